//! Generated from `coefficients.sollya` by `scripts/coefficients`. Do not edit.
#![allow(clippy::approx_constant, clippy::excessive_precision)]

use crate::approx::Numbers;

/// pi / 4.
pub const EIGHTH_TURN: Numbers<2, 2> = Numbers {
    single: [7.85398245e-1, -8.14603425e-8],
    double: [7.8539816339744828e-1, 3.0616169978683830e-17],
};

/// 1 / pi.
pub const ONE_OVER_PI: Numbers<2, 2> = Numbers {
    single: [3.18309873e-1, 1.28412765e-8],
    double: [3.1830988618379069e-1, -1.9678676675182486e-17],
};

/// P in asin t = t + t^3 P(t^2), for |t| <= 1/2.
///
/// Approximation error: 8.15e-2 u in f32, 1.34e-1 u in f64.
pub const ARCSINE: Numbers<5, 12> = Numbers {
    single: [1.66667521e-1, 7.49531016e-2, 4.54690233e-2, 2.41854638e-2, 4.21571136e-2],
    double: [
        1.6666666666665408e-1,
        7.5000000003371065e-2,
        4.4642856828264445e-2,
        3.0381959139283272e-2,
        2.2371758000219483e-2,
        1.7359705460574970e-2,
        1.3885229045980748e-2,
        1.2169251312243851e-2,
        6.5278123966110687e-3,
        1.9528691667192143e-2,
        -1.6224897478384164e-2,
        3.1912697985008329e-2,
    ],
};

/// P in atan t = t + t^3 P(t^2), for |t| <= 1/2.
///
/// Approximation error: 9.11e-2 u in f32, 3.65e-2 u in f64.
pub const ARCTANGENT: Numbers<5, 12> = Numbers {
    single: [-3.33332330e-1, 1.99941859e-1, -1.41745821e-1, 1.01581648e-1, -5.12977205e-2],
    double: [
        -3.3333333333332982e-1,
        1.9999999999903120e-1,
        -1.4285714276387132e-1,
        1.1111110659693257e-1,
        -9.0908962461201365e-2,
        7.6920739330101018e-2,
        -6.6638108121350542e-2,
        5.8583001451397672e-2,
        -5.1220108737854424e-2,
        4.1865175982645518e-2,
        -2.7435148639459252e-2,
        1.0116977982296096e-2,
    ],
};
