//! Particular values through every form of every function.

mod conversions;
mod forms;
mod nans;
mod regressions;
