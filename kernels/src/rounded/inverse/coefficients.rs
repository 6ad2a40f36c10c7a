//! Generated from `coefficients.sollya` by `scripts/coefficients`. Do not edit.
#![allow(clippy::approx_constant, clippy::excessive_precision)]

use crate::rounded::{Constant, Fit, Series};

/// pi / 4.
pub const QUARTER_PI: Constant =
    Constant([7.8539816339744828e-1, 3.0616169978683830e-17, -7.4869245242958492e-34]);

/// 1 / pi.
pub const ONE_OVER_PI: Constant =
    Constant([3.1830988618379069e-1, -1.9678676675182486e-17, -1.0721436282893004e-33]);

/// asin t / t in t^2, for |t| <= 1/2.
///
/// For `f32` the fit errs by 2^-45.8.
pub const ARCSINE: Series<11, 0> = Series {
    single: Fit {
        terms: [
            1.0000000000000000,
            1.6666666666443142e-1,
            7.5000000426472813e-2,
            4.4642829013872509e-2,
            3.0382860124830047e-2,
            2.2355117644450750e-2,
            1.7547418948737792e-2,
            1.2560956180095673e-2,
            1.7899453639984131e-2,
            -7.2789788246154785e-3,
            3.1487584114074707e-2,
        ],
        rests: &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
        is_dominated: true,
    },
    double: Fit::EMPTY,
};

/// atan t / t in t^2, for |t| <= tan(pi / 8).
///
/// For `f32` the fit errs by 2^-44.9.
pub const ARCTANGENT: Series<9, 0> = Series {
    single: Fit {
        terms: [
            1.0000000000000000,
            -3.3333333331649584e-1,
            1.9999999679003544e-1,
            -1.4285693277849898e-1,
            1.1110442647266794e-1,
            -9.0790464984449315e-2,
            7.5679150638514603e-2,
            -5.8888286352157593e-2,
            3.0862390995025635e-2,
        ],
        rests: &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
        is_dominated: true,
    },
    double: Fit::EMPTY,
};
