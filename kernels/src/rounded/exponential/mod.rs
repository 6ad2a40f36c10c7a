//! Exponentials and hyperbolic functions.

pub(super) mod coefficients;
mod exp;
mod hyperbolic;
pub(super) mod reduction;
mod table;

pub use exp::{Exp, Exp2, Exp2m1, Exp10, Exp10m1, Expm1};
pub use hyperbolic::{Cosh, Sinh, Tanh};
