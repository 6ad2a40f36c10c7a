//! Roots, from integer seeds. They need no division, no square root and no hardware estimate.

mod cbrt;
mod coefficients;
mod hypot;
mod rsqrt;
mod seed;

pub use cbrt::Cbrt;
pub use hypot::Hypot;
pub use rsqrt::Rsqrt;
pub use seed::square_root;
