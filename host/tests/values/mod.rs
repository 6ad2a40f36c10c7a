//! Particular values through every form of every function.

mod algebra;
pub mod conversions;
mod exact;
mod forms;
mod logarithms;
mod modes;
mod nans;
mod reduced;
mod regressions;
mod remainders;
mod slices;
pub mod thread_mode;
