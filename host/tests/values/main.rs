//! Particular values through every form of every function.

mod conversions;
mod exact;
mod forms;
mod nans;
mod reduced;
mod regressions;
mod remainders;
