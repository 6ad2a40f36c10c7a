//! The rows of the exponentials and hyperbolic functions.

use super::*;

reals! {
    exp(x) {
        value: libm::exp(x),
        precise: precise::exp(x),
        witness: fpmath::exp(x),
        aims: |scale| scale.exponential(LN_2),
    }
    exp2(x) {
        value: libm::exp2(x),
        precise: precise::exp2(x),
        witness: fpmath::exp2(x),
        aims: |scale| scale.exponential(1.0),
    }
    exp10(x) {
        value: libm::exp10(x),
        precise: precise::exp10(x),
        witness: fpmath::exp10(x),
        aims: |scale| scale.exponential(LOG10_2),
    }
    expm1(x) {
        value: libm::expm1(x),
        precise: precise::expm1(x),
        witness: fpmath::exp_m1(x),
        aims: |scale| scale.exponential(LN_2),
    }
    exp2m1(x) {
        value: libm::expm1(x * LN_2),
        precise: precise::exp2m1(x),
        witness: fpmath::exp2_m1(x),
        aims: |scale| scale.exponential(1.0).around(&[0.5]),
    }
    exp10m1(x) {
        value: libm::expm1(x * LN_10),
        precise: precise::exp10m1(x),
        witness: fpmath::exp10_m1(x),
        aims: |scale| scale.exponential(LOG10_2).around(&[LOG10_2 / 2.0]),
    }
    sinh(x) {
        value: libm::sinh(x),
        precise: precise::sinh(x),
        witness: fpmath::sinh(x),
        aims: |scale| scale.exponential(LN_2),
    }
    cosh(x) {
        value: libm::cosh(x),
        precise: precise::cosh(x),
        witness: fpmath::cosh(x),
        range: [1.0, f64::INFINITY],
        aims: |scale| scale.exponential(LN_2),
    }
    tanh(x) {
        value: libm::tanh(x),
        precise: precise::tanh(x),
        witness: fpmath::tanh(x),
        range: UP_TO_ONE,
        aims: |scale| scale.up_to(32.0, &[1.0, 4.0, 20.0]).multiples(LN_2 / 512.0, 32.0),
    }
}
