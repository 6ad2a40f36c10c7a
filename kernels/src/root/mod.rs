//! Roots, and the integer seeds that most of them start from.

mod array;
pub mod catalog;
mod cbrt;
mod coefficients;
mod hypot;
mod norm;
mod rsqrt;
mod seed;

pub use array::{norm, rnorm};
pub use cbrt::{Cbrt, Rcbrt};
pub use hypot::Hypot;
pub use norm::{InverseLength, Length, OfSides};
pub use rsqrt::Rsqrt;
pub use seed::square_root;
