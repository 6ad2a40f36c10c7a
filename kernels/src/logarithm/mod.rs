//! Logarithms, and the functions that are built on them.

pub mod catalog;
mod coefficients;
mod extended;
mod inverse_hyperbolic;
mod log;
mod log1p;
mod power;
mod reduction;

pub use extended::{extended, extended_of_any, extended_of_one_plus};
pub use inverse_hyperbolic::{Acosh, Asinh, Atanh};
pub use log::{Log, Natural, Ten, Two};
pub use log1p::{Log1p, LogOfOnePlus, log1p_of_pair};
pub use power::{Compoundn, Pow, Pown, Powr, Rootn, oddness};
pub use reduction::{is_finite_from, log_as_pair};
