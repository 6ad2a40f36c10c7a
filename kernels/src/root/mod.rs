//! Roots, and the integer seeds that most of them start from.

mod array;
pub mod catalog;
mod cbrt;
mod coefficients;
mod hypot;
mod norm;
mod rcbrt;
mod rsqrt;
mod seed;
mod unit;

pub use array::{norm, rnorm};
pub use cbrt::{Cbrt, cube_root, lifted};
pub use hypot::{Hypot, sides};
pub use norm::{InverseLength, Length, OfSides};
pub use rcbrt::Rcbrt;
pub use rsqrt::{Rsqrt, short_inverse_root};
pub use seed::{rough_inverse_root, square_root};
