//! The scale at which the squares of a vector's sides neither overflow nor matter if they underflow.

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

/// What the sides seen so far say about scale.
#[derive(Clone, Copy)]
pub struct Survey<T: Native> {
    /// Magnitudes order as their bits do. A float maximum would treat a signalling NaN as each CPU likes.
    largest: T::Bits,
    pub has_infinity: bool,
}

impl<T: Native> Survey<T> {
    #[inline(always)]
    pub fn empty() -> Self {
        Survey { largest: Default::default(), has_infinity: false }
    }

    #[inline(always)]
    pub fn with(self, side: T) -> Self {
        Survey {
            largest: self.largest.max(side.abs().to_bits()),
            has_infinity: self.has_infinity | (side.abs() == T::of(f64::INFINITY)),
        }
    }

    /// The unit near the largest side.
    #[inline(always)]
    pub fn unit(self) -> Unit<T> {
        Unit::near(T::from_bits(self.largest))
    }
}
