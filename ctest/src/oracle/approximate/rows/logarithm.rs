//! The rows of the logarithms, and of the powers and inverse hyperbolic functions that are built on them.

use super::*;

reals! {
    log(x) {
        value: libm::log(x),
        precise: precise::log(x),
        witness: fpmath::ln(x),
        prescribed: is_special_or_one(x),
        aims: |scale| scale.logarithm(),
    }
    log2(x) {
        value: libm::log2(x),
        precise: precise::log2(x),
        witness: fpmath::log2(x),
        prescribed: is_special_or_one(x),
        aims: |scale| scale.logarithm(),
    }
    log10(x) {
        value: libm::log10(x),
        precise: precise::log10(x),
        witness: fpmath::log10(x),
        prescribed: is_special_or_one(x),
        aims: |scale| scale.logarithm(),
    }
    log1p(x) {
        value: libm::log1p(x),
        precise: precise::log1p(x),
        witness: fpmath::ln_1p(x),
        prescribed: is_special_or_one(-x),
        aims: |scale| scale.logarithm_of_one_plus(),
    }
    log2p1(x) {
        value: libm::log1p(x) / LN_2,
        precise: precise::log1p(x).over(precise::LN_2),
        witness: fpmath::log2_1p(x),
        prescribed: is_special_or_one(-x),
        aims: |scale| scale.logarithm_of_one_plus(),
    }
    log10p1(x) {
        value: libm::log1p(x) / LN_10,
        precise: precise::log1p(x).over(precise::LN_10),
        witness: fpmath::log10_1p(x),
        prescribed: is_special_or_one(-x),
        aims: |scale| scale.logarithm_of_one_plus().around(&[1.0 / 3.0]),
    }
    // The reduction of asinh and acosh changes where the result is ln(11/8).
    asinh(x) {
        value: libm::asinh(x),
        precise: precise::asinh(x),
        witness: fpmath::asinh(x),
        aims: |scale| scale.unbounded(&[1.0, 4.0, 64.0]).around(&[57.0 / 176.0]),
    }
    acosh(x) {
        value: if x < 1.0 { f64::NAN } else { libm::acosh(x) },
        precise: precise::acosh(x),
        witness: fpmath::acosh(x),
        prescribed: is_special_or_one(x),
        aims: |scale| Aims::line([1.0, 1.0 / scale.small], &[1.25, 3.0, 16.0])
            .around(&[1.0, 185.0 / 176.0])
            .positive(),
    }
    atanh(x) {
        value: libm::atanh(x),
        precise: precise::atanh(x),
        witness: fpmath::atanh(x),
        prescribed: is_special_or_one(x.abs()),
        aims: |scale| scale.up_to(1.0, &[1.0]).around(&[1.0, 49.0 / 192.0, 0.5, 177.0 / 320.0]),
    }

    pow(x, y) {
        value: libm::pow(x, y),
        precise: precise::pow(x, y),
        witness: fpmath::pow(x, y),
        prescribed: is_special_or_one(x) || is_special(y),
        aims: |scale| scale.power(),
    }
    powr(x, y) {
        value: formulas::powr(x, y),
        precise: precise::pow(x, y),
        witness: fpmath::pow(x, y),
        prescribed: is_special_or_one(x) || is_special(y),
        aims: |scale| scale.power(),
    }
    pown(x, n: i32) {
        value: libm::pow(x, n),
        precise: precise::pow(x, n),
        witness: fpmath::pow(x, n),
        mpfr: Some("pow_si"),
        aims: |scale| scale.whole_power(),
    }
    compoundn(x, n: i32) {
        value: formulas::compoundn(x, n),
        precise: precise::compoundn(x, n),
        mpfr: Some("compound_si"),
        prescribed: is_special_or_one(-x) || n == 0.0,
        aims: |scale| scale.compound(),
    }
    rootn(x, n: i32) {
        value: formulas::rootn(x, n),
        precise: precise::rootn(x, n),
        mpfr: Some("rootn_si"),
    }
}
