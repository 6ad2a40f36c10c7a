//! Correctly rounded functions, by Ziv's strategy. `docs/rounding.md` describes it.
//!
//! Each function is one [`Formula`] over [`Wide`] numbers. The first step runs it to some 15 bits
//! more than the result has, and keeps the result if both ends of that error round alike. The rest go to
//! the [`last`] step.

pub mod catalog;
mod error_function;
mod exponential;
mod formula;
mod gamma;
mod inverse;
pub mod last;
mod logarithm;
mod root;
mod series;
mod steps;
mod trigonometric;
mod wide;

pub use formula::{AndInteger, Arguments, Formula, One, Shape, Two, Value};
pub use series::{Constant, Fit, Series};
pub use steps::{Ziv, first_step, value};
pub use wide::{DoublePairs, Doubles, Pairs, Precision, Wide};
