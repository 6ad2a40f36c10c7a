//! The error function, its complement and the normal distribution.

pub mod catalog;
mod coefficients;
mod erf;
mod erfc;
mod erfcx;

pub use erf::Erf;
pub use erfc::{Erfc, Normcdf, Tail, normal_limit};
pub use erfcx::Erfcx;
