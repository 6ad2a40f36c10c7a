//! Generated from `coefficients.sollya` by `scripts/coefficients`. Do not edit.
#![allow(clippy::approx_constant, clippy::excessive_precision)]

use crate::approx::Numbers;

/// P in (1 - e)^(-1/2) = 1 + e P(e), for |e| <= 0.072.
///
/// Approximation error: 2.13e1 u in f32, 1.14e10 u in f64.
pub const INVERSE_SQUARE_ROOT: Numbers<3, 3> = Numbers {
    single: [4.99998778e-1, 3.76178682e-1, 3.13894391e-1],
    double: [4.9999877525847414e-1, 3.7617867936645055e-1, 3.1389504509439464e-1],
};

/// P in (1 - e)^(-1/3) = 1 + e P(e), for |e| <= 0.12.
///
/// Approximation error: 8.72e1 u in f32, 4.68e10 u in f64.
pub const INVERSE_CUBE_ROOT: Numbers<3, 3> = Numbers {
    single: [3.33326608e-1, 2.23957360e-1, 1.75004140e-1],
    double: [3.3332662470869678e-1, 2.2395736532689006e-1, 1.7500273003265601e-1],
};

/// The same P, for e in [-0.116, 0.105] in f32 and [-2.4e-5, 7e-5] in f64.
///
/// Approximation error: 1.33e-1 u in f32, 9.20e-4 u in f64.
pub const RCBRT: Numbers<5, 3> = Numbers {
    single: [3.33333284e-1, 2.22215295e-1, 1.72865167e-1, 1.45889848e-1, 1.23471677e-1],
    double: [3.3333333333332621e-1, 2.2222222213182552e-1, 1.7285203743931774e-1],
};
