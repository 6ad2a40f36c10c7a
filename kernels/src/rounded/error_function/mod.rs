//! The error function and its complement. Each has one formula for all arguments, and no table.

mod coefficients;
mod erf;
mod erfc;
mod fraction;

pub use erf::Erf;
pub use erfc::Erfc;
