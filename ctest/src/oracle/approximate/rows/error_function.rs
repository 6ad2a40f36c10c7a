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
}
