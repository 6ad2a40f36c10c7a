//! One row for each approximate function, in a file for each family. `expand.rs` describes the fields.

use super::formulas::{self, is_integer};
use super::{Point, Real, Row, is_special};
use crate::Case;
use crate::oracle::Oracle;
use crate::verdict::{Expected, Want};
use core::f64::consts::{FRAC_PI_2, LN_2, LN_10, PI};
use devmath::Type;
#[cfg(feature = "std")]
use {
    super::{gamma_zeros::ZEROS, precise},
    crate::plan::aims::{ANY, Aims, Scale},
    std::f64::consts::{LOG10_2, SQRT_2},
};

/// Declares each family's file, and gathers their rows.
macro_rules! families {
    ($($family:ident,)*) => {
        $(mod $family; pub use $family::*;)*

        /// Every real function, whether or not the catalog has it.
        #[cfg(feature = "std")]
        pub fn reals() -> impl Iterator<Item = Row> {
            [$($family::ROWS),*].into_iter().flatten().copied()
        }
    };
}

families! {
    exponential,
    logarithm,
    root,
    trigonometric,
    inverse,
    error_function,
    gamma,
    bessel,
    activation,
}

const UP_TO_ONE: [f64; 2] = [0.0, 1.0];

#[inline(always)]
fn is_special_or_one(x: f64) -> bool {
    is_special(x) || x == 1.0
}

/// The oracle of a function that gives the results of two others.
pub struct Both<First, Second>(First, Second);

impl<First: Real + Oracle, Second: Real + Oracle> Oracle for Both<First, Second> {
    const REALS: &[Row] = &[First::REALS[0], Second::REALS[0]];

    #[inline(always)]
    fn expect(ty: Type, case: Case) -> Expected {
        [First::want(ty, case), Second::want(ty, case)]
    }
}
