//! Correctly rounded functions, by Ziv's strategy. `docs/rounding.md` describes it.
//!
//! Each function is one [`Formula`] over [`Wide`] numbers. The first step runs it to about 2^-40, and
//! keeps the result if both ends of that error round alike. The last step runs it to about 2^-95.

pub mod catalog;
mod error_function;
mod exponential;
mod formula;
mod gamma;
mod inverse;
mod logarithm;
mod root;
mod series;
mod steps;
mod trigonometric;
mod wide;

pub use formula::{AndInteger, Arguments, Formula, Midpoints, One, Shape, Two, Value};
pub use series::{Constant, Series};
pub use steps::{Ziv, first_step, last_step, value};
pub use wide::{Doubles, Last, Pairs, Precision, Wide};
