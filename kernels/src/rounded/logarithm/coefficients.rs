//! Generated from `coefficients.sollya` by `scripts/coefficients`. Do not edit.
#![allow(clippy::approx_constant, clippy::excessive_precision)]

use crate::rounded::{Constant, Fit, Series};

/// The least 1 + f of the reduction.
pub const LOWEST: Constant = Constant([7.0703125000000000e-1, 0.0, 0.0]);

/// ln((1 + s) / (1 - s)) / s in s^2, for |s| <= 0.1717.
///
/// For `f32` the fit errs by 2^-44.8.
pub const LOG: Series<6, 0> = Series {
    single: Fit {
        terms: [
            2.0000000000000000,
            6.6666666675850195e-1,
            3.9999995605880301e-1,
            2.8572110836168640e-1,
            2.2176110744476318e-1,
            1.9585442543029785e-1,
        ],
        rests: &[0.0, 0.0, 0.0, 0.0],
        is_dominated: true,
    },
    double: Fit::EMPTY,
};

/// The same to the base 2.
///
/// For `f32` the fit errs by 2^-45.0.
pub const LOG2: Series<6, 0> = Series {
    single: Fit {
        terms: [
            2.8853900817778566,
            9.6179669410940249e-1,
            5.7707794301690640e-1,
            4.1220920885477064e-1,
            3.1990694999694824e-1,
            2.8288745880126953e-1,
        ],
        rests: &[0.0, 0.0, 0.0, 0.0],
        is_dominated: true,
    },
    double: Fit::EMPTY,
};

/// The same to the base 10.
///
/// For `f32` the fit errs by 2^-45.0.
pub const LOG10: Series<6, 0> = Series {
    single: Fit {
        terms: [
            8.6858896380648076e-1,
            2.8952965465857261e-1,
            1.7371777045873671e-1,
            1.2408735381354452e-1,
            9.6300959587097168e-2,
            8.5166215896606445e-2,
        ],
        rests: &[0.0, 0.0, 0.0, 0.0],
        is_dominated: true,
    },
    double: Fit::EMPTY,
};
