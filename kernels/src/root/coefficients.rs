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
