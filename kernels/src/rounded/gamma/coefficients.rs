//! Generated from `coefficients.sollya` by `scripts/coefficients`. Do not edit.
#![allow(clippy::approx_constant, clippy::excessive_precision)]

use crate::rounded::{Constant, Fit, Series};

/// ln sqrt(2 pi / e).
pub const CONSTANT: Constant =
    Constant([4.1893853320467273e-1, 1.6728209650585413e-17, -1.3239715968498070e-33]);

/// The same, less ln pi.
pub const REFLECTED_CONSTANT: Constant =
    Constant([-7.2579135264472738e-1, -4.9048892743380241e-17, -1.1867454703281494e-33]);

/// z S(z) in 1 / z^2, for z >= 3 - 2^-10.
///
/// For `f32` the fit errs by 2^-39.2.
pub const STIRLING: Series<7, 0> = Series {
    single: Fit {
        terms: [
            8.3333333333204251e-2,
            -2.7777776576170393e-3,
            7.9363242576905788e-4,
            -5.9416843578219414e-4,
            8.1105995923280716e-4,
            -1.4307601377367973e-3,
            1.8123481422662735e-3,
        ],
        rests: &[0.0, 0.0, 0.0],
        is_dominated: true,
    },
    double: Fit::EMPTY,
};
