//! Exact remainders, by the method of AMD's OCML: scale by powers of two, take one reciprocal,
//! reduce with fma, and break the tie to even.

mod ladder;
mod ocml;
mod reduction;
mod remquo;

pub use remquo::{OcmlRemquo, Remquo};
