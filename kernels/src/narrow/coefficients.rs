//! Generated from `coefficients.sollya` by `scripts/coefficients`. Do not edit.
#![allow(clippy::approx_constant, clippy::excessive_precision)]

use crate::approx::Numbers;

/// sin r / r in r^2, for |r| <= 1.58.
///
/// Approximation error: 1.15e-1 u.
pub const SINE: Numbers<4, 0> =
    Numbers { single: [-1.66666597e-1, 8.33306648e-3, -1.98094334e-4, 2.60510524e-6], double: [] };

/// ln(1 + t) / t, for t from 0 to 1.
///
/// Approximation error: 9.65e-1 u.
pub const LOG1P: Numbers<9, 0> = Numbers {
    single: [
        9.99999940e-1,
        -4.99993324e-1,
        3.33167255e-1,
        -2.48276442e-1,
        1.90539569e-1,
        -1.35636181e-1,
        7.71435872e-2,
        -2.88826656e-2,
        5.08546084e-3,
    ],
    double: [],
};

/// log2 normcdf(-a), for a from 0 to 6.125. The error is over 1 + a^2 / 4.
///
/// Approximation error: 2.81 u.
pub const TAIL: Numbers<11, 0> = Numbers {
    single: [
        -9.99999821e-1,
        -1.15111220,
        -4.59161192e-1,
        -5.26098162e-2,
        7.18229823e-3,
        -1.83721044e-4,
        -1.94559863e-4,
        5.25896430e-5,
        -6.99708698e-6,
        4.98904626e-7,
        -1.51492774e-8,
    ],
    double: [],
};

/// log2(erfc a) / a, for a from 0 to 4. The error is that of erf a.
///
/// Approximation error: 1.28 u.
pub const ERFC: Numbers<7, 0> = Numbers {
    single: [
        -1.62791371,
        -9.18328166e-1,
        -1.48966685e-1,
        2.94588991e-2,
        -2.30831560e-3,
        -4.58954048e-4,
        9.98088071e-5,
    ],
    double: [],
};

/// atan t / t in t^2, for t from 0 to 1.
///
/// Approximation error: 1.78 u.
pub const ARCTANGENT: Numbers<8, 0> = Numbers {
    single: [
        9.99999940e-1,
        -3.33321214e-1,
        1.99709967e-1,
        -1.40250206e-1,
        9.92679968e-2,
        -5.96389025e-2,
        2.43477803e-2,
        -4.71727643e-3,
    ],
    double: [],
};

/// acos a / sqrt(1 - a), for a from 0 to 1.
///
/// Approximation error: 1.99 u.
pub const ARCCOSINE: Numbers<7, 0> = Numbers {
    single: [
        1.57079613,
        -2.14583635e-1,
        8.87395069e-2,
        -4.87387404e-2,
        2.67821420e-2,
        -1.10443356e-2,
        2.26263143e-3,
    ],
    double: [],
};

/// tan r / r in r^2, for |r| <= 0.79.
///
/// Approximation error: 3.30e-1 u.
pub const TANGENT: Numbers<6, 0> = Numbers {
    single: [
        3.33331406e-1,
        1.33392349e-1,
        5.33743203e-2,
        2.45646741e-2,
        2.90049566e-3,
        9.51717328e-3,
    ],
    double: [],
};

/// erfcx a / t in t = 1 / (a + 2.5), for a from 0 to 30.
///
/// Approximation error: 2.01 u.
pub const ERFCX: Numbers<9, 0> = Numbers {
    single: [
        5.64187706e-1,
        1.41055334,
        3.24477363,
        6.61702871,
        1.35810509e1,
        -4.18749243e-1,
        1.00896515e2,
        -2.76049500e2,
        1.90060593e2,
    ],
    double: [],
};
