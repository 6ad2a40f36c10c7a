//! Generated from `coefficients.sollya` by `scripts/coefficients`. Do not edit.
#![allow(clippy::approx_constant, clippy::excessive_precision)]

use crate::rounded::{Constant, Fit, Series};

/// ln 2.
pub const LN_2: Constant =
    Constant([6.9314718055994529e-1, 2.3190468138462996e-17, 5.7077084384162121e-34]);

/// log10(2).
pub const LOG10_2: Constant =
    Constant([3.0102999566398120e-1, -2.8037281277851704e-18, 5.4719484023146385e-35]);

/// (e^r - 1) / r, for |r| <= ln 2 / 2.
///
/// For `f32` the fit errs by 2^-42.3.
pub const EXP: Series<9, 0> = Series {
    single: Fit {
        terms: [
            1.0000000000000000,
            5.0000000000000000e-1,
            1.6666666666834296e-1,
            4.1666666798757745e-2,
            8.3333332689040640e-3,
            1.3888832181692123e-3,
            1.9841303583234549e-4,
            2.4872933863662183e-5,
            2.7596524887485430e-6,
        ],
        rests: &[0.0, 0.0, 0.0, 0.0, 0.0],
        is_dominated: true,
    },
    double: Fit::EMPTY,
};

/// (2^r - 1) / r, for |r| <= 1/2.
///
/// For `f32` the fit errs by 2^-42.1.
pub const EXP2: Series<9, 0> = Series {
    single: Fit {
        terms: [
            6.9314718055994007e-1,
            2.4022650695831160e-1,
            5.5504108665412666e-2,
            9.6181291535119562e-3,
            1.3333558048796157e-3,
            1.5403458382934332e-4,
            1.5252771845553070e-5,
            1.3255084923002869e-6,
            1.0185857490796479e-7,
        ],
        rests: &[0.0, 0.0, 0.0, 0.0, 0.0],
        is_dominated: true,
    },
    double: Fit::EMPTY,
};

/// (10^r - 1) / r, for |r| <= log10(2) / 2.
///
/// For `f32` the fit errs by 2^-42.2.
pub const EXP10: Series<9, 0> = Series {
    single: Fit {
        terms: [
            2.3025850929940361,
            2.6509490552289066,
            2.0346785923104704,
            1.1712551555046318,
            5.3938292680388500e-1,
            2.0699477195739746e-1,
            6.8089365959167480e-2,
            1.9659578800201416e-2,
            5.0227418541908264e-3,
        ],
        rests: &[0.0, 0.0, 0.0, 0.0, 0.0],
        is_dominated: true,
    },
    double: Fit::EMPTY,
};

/// cosh r in r^2, for |r| <= ln 2 / 2.
///
/// For `f32` the fit errs by 2^-45.2.
pub const COSH: Series<5, 0> = Series {
    single: Fit {
        terms: [
            1.0000000000000000,
            4.9999999999589129e-1,
            4.1666667009943703e-2,
            1.3888804242014885e-3,
            2.4883716832846403e-5,
        ],
        rests: &[0.0, 0.0, 0.0],
        is_dominated: true,
    },
    double: Fit::EMPTY,
};

/// sinh r / r in r^2, for |r| <= ln 2 / 2.
///
/// For `f32` the fit errs by 2^-46.6.
pub const SINH: Series<5, 0> = Series {
    single: Fit {
        terms: [
            1.0000000000000000,
            1.6666666666630370e-1,
            8.3333333640778773e-3,
            1.9841198809444904e-4,
            2.7626920200418681e-6,
        ],
        rests: &[0.0, 0.0, 0.0],
        is_dominated: true,
    },
    double: Fit::EMPTY,
};
