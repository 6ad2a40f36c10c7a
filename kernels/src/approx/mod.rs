//! The tools that approximations are written with. `docs/approximations.md` shows their use.
//!
//! Error budgets count in u = 2^-p at precision p, the largest relative error of one rounding.
//! A relative error of 1 u is between 0.5 and 1 ULP.

mod biased;
mod numbers;
mod pair;
mod reciprocal;
mod widened;

pub use crate::kernel::Profile;
pub use crate::machine::schedule::{
    General, Method, blend, or_from_table, prefers, read_table, unless_idle, unless_idle_lane,
};
pub use crate::machine::shortcut::{Known, Shortcut, is_tiny};
pub use biased::Biased;
pub use numbers::{Aligned, Numbers, headroom, is_single, per_width};
pub use pair::Pair;
pub use reciprocal::short_reciprocal;
pub use widened::{Binary, OfInteger, OfOne, OfTwo, Unary, WithInteger};
