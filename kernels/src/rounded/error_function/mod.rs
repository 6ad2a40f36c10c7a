//! The error function and its complement. Each has one formula for all arguments of a type.

mod coefficients;
mod erf;
mod erfc;
mod fraction;
mod pieces;

pub use erf::Erf;
pub use erfc::Erfc;
