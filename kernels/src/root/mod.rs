//! Roots, and the integer seeds that most of them start from.

pub mod catalog;
mod cbrt;
mod coefficients;
mod hypot;
mod rsqrt;
mod seed;

pub use cbrt::{Cbrt, Rcbrt, cube_root, lifted};
pub use hypot::{Hypot, sides};
pub use rsqrt::Rsqrt;
pub use seed::square_root;
