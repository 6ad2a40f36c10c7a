//! Symmetry of the approximate functions, and the checks that need MPFR.

mod mpfr;
mod symmetry;
