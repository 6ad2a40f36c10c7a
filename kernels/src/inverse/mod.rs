//! The inverse trigonometric functions, in radians and in half turns.

mod arcsine;
mod arctangent;
pub mod catalog;
mod coefficients;
mod unit;

pub use arcsine::{Acos, Asin};
pub use arctangent::{Atan, Atan2};
pub use unit::{HalfTurns, Radians, Unit};
