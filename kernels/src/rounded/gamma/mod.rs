//! The gamma function and its logarithm.

mod coefficients;
mod lgamma;
mod stirling;
mod tgamma;

pub use lgamma::{Lgamma, WithSign};
pub use tgamma::Tgamma;
