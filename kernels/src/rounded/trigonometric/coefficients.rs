//! Generated from `coefficients.sollya` by `scripts/coefficients`. Do not edit.
#![allow(clippy::approx_constant, clippy::excessive_precision)]

use crate::rounded::{Constant, Fit, Series};

/// pi / 2.
pub const HALF_PI: Constant =
    Constant([1.5707963267948966, 6.1232339957367660e-17, -1.4973849048591698e-33]);

/// sin r / r in r^2, for |r| <= pi / 2.
///
/// For `f32` the fit errs by 2^-43.5.
pub const SINE: Series<7, 0> = Series {
    single: Fit {
        terms: [
            1.0000000000000000,
            -1.6666666666499541e-1,
            8.3333333207872284e-3,
            -1.9841266671051343e-4,
            2.7556948081954176e-6,
            -2.5030000988405452e-8,
            1.5406687037256006e-10,
        ],
        rests: &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
        is_dominated: true,
    },
    double: Fit::EMPTY,
};

/// sin(pi r) / r in r^2, for |r| <= 1/2.
///
/// For `f32` the fit errs by 2^-43.7.
pub const SINE_PI: Series<7, 0> = Series {
    single: Fit {
        terms: [
            3.1415926535895977,
            -5.1677127799773928,
            2.5501640354223127,
            -5.9926442578813877e-1,
            8.2144732567398737e-2,
            -7.3637868475716628e-3,
            4.4720293954014778e-4,
        ],
        rests: &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
        is_dominated: true,
    },
    double: Fit::EMPTY,
};

/// r cot r in r^2, for |r| <= pi / 4.
///
/// For `f32` the fit errs by 2^-45.0.
pub const COTANGENT: Series<8, 0> = Series {
    single: Fit {
        terms: [
            1.0000000000000000,
            -3.3333333333635906e-1,
            -2.2222222101459854e-2,
            -2.1164037537560604e-3,
            -2.1162967419270911e-4,
            -2.1413991034561456e-5,
            -2.0966217562090605e-6,
            -2.8352837944112252e-7,
        ],
        rests: &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
        is_dominated: true,
    },
    double: Fit::EMPTY,
};

/// r cot(pi r) in r^2, for |r| <= 1/4.
///
/// For `f32` the fit errs by 2^-45.2.
pub const COTANGENT_PI: Series<8, 0> = Series {
    single: Fit {
        terms: [
            3.1830988618379763e-1,
            -1.0471975512100258,
            -6.8902836630606501e-1,
            -6.4766125273396469e-1,
            -6.3918215204443385e-1,
            -6.3836019227511898e-1,
            -6.1656761169433594e-1,
            -8.2425975799560547e-1,
        ],
        rests: &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
        is_dominated: true,
    },
    double: Fit::EMPTY,
};
