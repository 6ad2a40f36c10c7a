//! The catalog's rows for this family, in a file for each kind of function.

pub mod arithmetic;
pub mod exponent;
pub mod integral;
pub mod operators;
pub mod order;
pub mod relational;
pub mod sign;
