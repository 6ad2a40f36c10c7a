//! The scale at which the squares of a vector's sides neither overflow nor matter if they underflow.

use crate::approx::{Method, is_single, prefers};
use crate::machine::Machine;
use crate::types::Native;

/// A power of two. In it, the magnitude that it is near is below 8, and at least 1/2 if it is normal.
#[derive(Clone, Copy)]
pub struct Unit<T> {
    pub size: T,
    pub reciprocal: T,
}

impl<T: Native> Unit<T> {
    /// Ending the exponent's field in 01 makes both the unit and its reciprocal normal.
    #[inline(always)]
    pub fn near(x: T) -> Self {
        let field = T::of(f64::INFINITY).to_bits();
        let (upper, lowest) = (field & field << 2, T::power_of_two(T::MIN_EXPONENT).to_bits());
        let kept = x.to_bits() & upper;
        Unit {
            size: T::from_bits(kept | lowest),
            reciprocal: T::from_bits(kept ^ (upper | lowest)),
        }
    }
}

/// The larger of a `magnitude` and that of `side`. A NaN in `side` is passed over.
#[inline(always)]
pub fn larger<T: Native>(machine: impl Machine, magnitude: T, side: T) -> T {
    if is_single::<T>() && prefers(machine, Method::TakingMaximum) {
        machine.max(magnitude, side.abs())
    } else if side.abs() > magnitude {
        side.abs()
    } else {
        magnitude
    }
}
