//! Exponentials and hyperbolic functions, on one reduction.

pub mod catalog;
mod coefficients;
mod exp;
mod expm1;
mod hyperbolic;
mod minus_one;
mod reduction;
mod tanh;

pub use exp::{Exp, Exp2, Exp10};
pub use expm1::Expm1;
pub use hyperbolic::{Cosh, Sinh};
pub use minus_one::{Exp2m1, Exp10m1};
pub use reduction::ExpArgument;
pub use tanh::Tanh;
