//! Bessel functions of whole orders: a table of polynomials below 8, and asymptotic forms beyond.

pub mod catalog;
mod coefficients;
mod debye;
mod decay;
mod modified;
mod ordinary;
mod recurrence;
mod table;
mod wave;

pub use modified::Modified;
pub use ordinary::{FirstKind, SecondKind};
pub use recurrence::{Jn, Yn};

/// Where the tables end.
const FAR: f64 = 8.0;

/// J or Y.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    First,
    Second,
}
