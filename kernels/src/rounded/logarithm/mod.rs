//! Logarithms, and the functions that are built on them.

mod coefficients;
mod inverse_hyperbolic;
mod log;
mod power;
pub(super) mod reduction;
mod table;
#[cfg(test)]
mod tie_tests;

pub use inverse_hyperbolic::{Acosh, Asinh, Atanh};
pub use log::{Log, Log1p, Log2, Log2p1, Log10, Log10p1};
pub use power::{Pow, Pown, Powr, Rootn};
