//! Generated from `coefficients.sollya` by `scripts/coefficients`. Do not edit.
#![allow(clippy::approx_constant, clippy::excessive_precision)]

use crate::rounded::{Constant, Fit, Series};

/// P in erf x = x s P(s - 17/512), where s = 1 / (x^2 + 24) and |x| <= 63/16.
///
/// For `f32` the fit errs by 2^-43.3.
pub const ERF: Series<16, 0> = Series {
    single: Fit {
        terms: [
            1.2170968124793546e1,
            5.3019096388346225e2,
            5.4227896155483788e4,
            4.5742438670029640e6,
            3.7264664631245613e8,
            2.5489260809424072e10,
            1.4139978411159766e12,
            5.8764549418759750e13,
            1.5998667102314080e15,
            1.4812229884329792e16,
            -7.1446979760943923e17,
            -2.4422287863650058e19,
            1.8617870081978270e20,
            1.9434095241615750e22,
            -3.8893518727535831e22,
            -1.2122923504080812e25,
        ],
        rests: &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
        is_dominated: false,
    },
    double: Fit::EMPTY,
};

/// The centre of that fit.
pub const ERF_CENTRE: Constant = Constant([3.3203125000000000e-2, 0.0, 0.0]);

/// P in erfc x = e^(-x^2) s P(s - 5/32), where s = 1 / (x + 4) and 0 <= x <= 161/16.
///
/// For `f32` the fit errs by 2^-44.1.
pub const ERFC: Series<16, 0> = Series {
    single: Fit {
        terms: [
            1.3983919010369732,
            1.1913085333360016e1,
            8.5450620877928486e1,
            5.1623577520158869e2,
            2.6053551093311544e3,
            1.0765878331051150e4,
            3.4902441987868631e4,
            8.0008639055075590e4,
            8.4353867162010167e4,
            -1.9025335240628384e5,
            -9.2242832155828923e5,
            -6.8231797051624581e5,
            4.7195520000000000e6,
            1.0693432000000000e7,
            -1.8441008000000000e7,
            -7.1713856000000000e7,
        ],
        rests: &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
        is_dominated: false,
    },
    double: Fit::EMPTY,
};

/// The centre of that fit.
pub const ERFC_CENTRE: Constant = Constant([1.5625000000000000e-1, 0.0, 0.0]);
