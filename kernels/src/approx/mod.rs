//! The tools that approximations are written with. `docs/approximations.md` shows their use.
//!
//! Error budgets count in u = 2^-p at precision p, the largest relative error of one rounding.
//! A relative error of 1 u is between 0.5 and 1 ULP.

mod blend;
mod integer;
mod numbers;
mod pair;
mod reciprocal;
mod shortcut;
mod widened;

pub use blend::blend;
pub use integer::Integer;
pub use numbers::{Numbers, is_single, per_width};
pub use pair::Pair;
pub use reciprocal::short_reciprocal;
pub use shortcut::{Shortcut, is_tiny, unless_idle};
pub use widened::{Binary, OfInteger, OfOne, OfTwo, Unary, WithInteger};
