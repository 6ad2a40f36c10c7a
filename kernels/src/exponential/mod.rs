//! Exponentials and hyperbolic functions, on one reduction.

mod coefficients;
mod expm1;
mod reduction;

pub use expm1::Expm1;
pub use reduction::Reduced;
