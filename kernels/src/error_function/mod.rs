//! The error function, its complement and the normal distribution, and their inverses.

pub mod catalog;
mod coefficients;
mod erf;
mod erfc;
mod erfcx;
mod inverse;

pub use erf::Erf;
pub use erfc::{Erfc, Normcdf, Tail, normal_limit};
pub use erfcx::Erfcx;
pub use inverse::{Erfcinv, Erfinv, Normcdfinv};
