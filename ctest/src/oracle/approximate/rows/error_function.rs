//! The rows of the error function and its kin.

use super::*;

reals! {
    erf(x) {
        value: libm::erf(x),
        precise: precise::erf(x),
        witness: fpmath::erf(x),
        range: UP_TO_ONE,
        aims: |scale| scale.up_to(8.0, &[1.5, 6.0]),
    }
    erfc(x) {
        value: libm::erfc(x),
        precise: precise::erfc(x),
        witness: fpmath::erfc(x),
        range: [0.0, 2.0],
        aims: |scale| scale.up_to(32.0, &[1.5, 6.0, (-scale.zero * LN_2).sqrt()]),
    }
    erfcx(x) {
        value: formulas::erfcx(x),
        precise: precise::erfcx(x),
        witness: fpmath::erfcx(x),
        mpfr: None,
        aims: |scale| scale.unbounded(&[1.5, 6.0, 32.0, 1024.0]),
    }
    normcdf(x) {
        value: formulas::normcdf(x),
        precise: precise::normcdf(x),
        mpfr: None,
        range: UP_TO_ONE,
        aims: |scale| scale.normal_distribution(),
    }
    erfinv(x) {
        value: formulas::erfinv(x),
        precise: precise::erfinv(x),
        mpfr: None,
        prescribed: is_special_or_one(x.abs()),
        aims: |scale| scale.up_to(1.0, &[1.0]).around(&[1.0]).around(&turns(|x| x)),
    }
    erfcinv(x) {
        value: formulas::erfcinv(x),
        precise: precise::erfcinv(x),
        mpfr: None,
        prescribed: is_special_or_one(x) || x == 2.0,
        aims: |_| between_poles(2.0),
    }
    normcdfinv(x) {
        value: formulas::normcdfinv(x),
        precise: precise::normcdfinv(x),
        mpfr: None,
        prescribed: is_special_or_one(x) || x == 0.5,
        aims: |_| between_poles(1.0),
    }
}

/// The `argument`s of the x at which the reduction of 1 - x^2 first changes, and the tail begins.
#[cfg(feature = "std")]
fn turns(argument: impl Fn(f64) -> f64) -> [f64; 3] {
    [1.0, 2.0, 512.0_f64].map(|power| argument((1.0 - 11.0 / 16.0 / power).sqrt()))
}

/// The aims of an inverse that has poles at 0 and `end`.
#[cfg(feature = "std")]
fn between_poles(end: f64) -> Aims {
    Aims::line([0.0, end], &[end, end / 2.0, end / 512.0])
        .around(&[end / 2.0, end])
        .around(&turns(|x| (1.0 - x) * end / 2.0))
        .positive()
}
