//! The length of a vector, as the rounded root of S = a^2 + b^2, with a >= b.
//!
//! Where a < 2 b, S is also 2 a b + (a - b)^2, and that difference is exact. Either way one fma
//! adds an exact product to a square of at most S / 5, so S is within 0.625 ULP. That moves the
//! root by at most 0.44 ULP, just above S = 2, before its own rounding. A subnormal result is
//! rounded twice.

use super::unit::Unit;
use crate::approx::{Binary, General, Profile, Shortcut};
use crate::machine::Machine;
use crate::types::{Native, Scalar, Word};
use core::hint::select_unpredictable;

/// `hypot`.
pub struct Hypot;

/// The larger magnitude and the smaller. They order as their bits do, with NaNs on top.
#[inline(always)]
pub fn sides<T: Native>(x: T, y: T) -> (T, T) {
    let (x, y) = (x.abs().to_bits(), y.abs().to_bits());
    (T::from_bits(x.max(y)), T::from_bits(x.min(y)))
}

#[inline(always)]
fn length<T: Native>(machine: impl Machine, a: T, b: T) -> T {
    let is_close = a < b + b;
    let factor = select_unpredictable(is_close, b + b, a);
    let rest = select_unpredictable(is_close, a - b, b);
    machine.sqrt(machine.fma(a, factor, rest * rest))
}

impl Binary for Hypot {
    const PROFILES: [Profile; 2] = [Profile::with(General::WholeButLonger); 2];

    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T, y: T) -> (T, bool) {
        let (x, y) = (x.abs(), y.abs());
        let (a, b) = (if x > y { x } else { y }, if x < y { x } else { y });
        let limit = T::MAX_EXPONENT / 4;
        let is_moderate = (a < T::power_of_two(limit)) & (b > T::power_of_two(-limit));
        (length(machine, a, b), is_moderate & !x.is_nan())
    }

    /// Scales both sides by a power of two near the larger, so that nothing overflows and only a
    /// negligible square underflows.
    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T, y: T) -> T {
        let ((a, b), infinity) = (sides(x, y), T::of(f64::INFINITY));
        let unit = Unit::near(a);
        let length = length(machine, a * unit.reciprocal, b * unit.reciprocal) * unit.size;
        // An infinite side wins even over a NaN.
        if (x.abs() == infinity) | (y.abs() == infinity) { infinity } else { length }
    }

    /// The root of a rounded square is the number itself, so a negligible side changes nothing.
    #[inline(always)]
    fn shortcut<T: Native>(_: impl Machine, x: T, y: T) -> Shortcut<T> {
        let (a, b) = sides(x, y);
        let gap = T::Bits::from_raw(u64::from(T::PRECISION + 2) << (T::PRECISION - 1));
        let is_negligible = a.to_bits().wrapping_sub(b.to_bits()) > gap;
        let infinity = T::of(f64::INFINITY);
        let applies = is_negligible | (a.to_bits() >= infinity.to_bits());
        Shortcut::new(applies, select_unpredictable(b == infinity, b, a + b))
    }
}
