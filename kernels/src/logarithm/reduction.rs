//! The reduction and the kernel that the logarithms share.
//!
//! Integer operations split x into 2^k (1 + f) with -5/16 <= f < 3/8, and f is exact. Then
//! ln x = k ln 2 + f + f^2 P(f). P is long, but that is cheaper than a division and a short one.
//!
//! | Absolute error of f (f P), in u | f = -5/16 | f = -0.22 | f = 3/8 |
//! |---|---|---|---|
//! | rounding P | 0.06 | 0.03 | 0.05 |
//! | rounding f P | 0.04 | 0.03 | 0.05 |
//! | approximation | 0.03 | 0.02 | 0.03 |

use super::coefficients::{LN_2, LOG};
use crate::approx::{Integer, Pair};
use crate::machine::Machine;
use crate::types::Native;

/// The least 1 + f. It keeps the largest errors away from results just below a power of two.
pub const LOWEST: f64 = 11.0 / 16.0;

/// A number as 2^k (1 + f).
#[derive(Clone, Copy)]
pub struct Reduced<T> {
    /// k.
    pub exponent: T,
    /// f.
    pub fraction: T,
}

impl<T: Native> Reduced<T> {
    /// Reduces a positive normal `x`, so that 1 + f is in [`lowest`, 2 `lowest`).
    #[inline(always)]
    pub fn of_normal(x: T, lowest: f64) -> Self {
        let exponent = Integer::binade(x, T::of(lowest));
        Reduced { exponent: exponent.value(), fraction: exponent.unscale_normal(x) - T::of(1.0) }
    }

    /// The same for an `x` that may be subnormal.
    #[inline(always)]
    pub fn of_any(x: T, lowest: f64) -> Self {
        let (normal, shift) = if x < T::power_of_two(T::MIN_EXPONENT) {
            (x * T::power_of_two(T::PRECISION as i32), T::of(T::PRECISION as f64))
        } else {
            (x, T::of(0.0))
        };
        let Reduced { exponent, fraction } = Self::of_normal(normal, lowest);
        Reduced { exponent: exponent - shift, fraction }
    }

    /// f P(f).
    #[inline(always)]
    fn bend(self, machine: impl Machine) -> T {
        self.fraction * LOG.two_chains(machine, self.fraction)
    }

    /// ln(1 + f), with the error in the table above.
    #[inline(always)]
    pub fn log_of_significand(self, machine: impl Machine) -> Pair<T> {
        Pair::product_plus(machine, self.fraction, self.bend(machine), self.fraction)
    }

    /// The natural logarithm plus a correction of a few u, if there is one.
    ///
    /// ln(1 + f) rounds first. Where it is above 1/4 and the result is below 1/2, adding k ln 2
    /// is exact: 0.5 ULP plus 0.32 from the table and the correction's rounding. Where it is just
    /// under 1/4, both round: 0.75 ULP plus 0.19.
    #[inline(always)]
    pub fn log(self, machine: impl Machine, correction: Option<T>) -> T {
        let Reduced { exponent, fraction } = self;
        let (ln_2, bend) = (LN_2.pair::<T>(), self.bend(machine));
        // In f32 the low word of ln 2 is worth at most 0.06 ULP, and is left out.
        let small = match T::PRECISION == f64::MANTISSA_DIGITS {
            true => Some(machine.fma(exponent, ln_2.low, correction.unwrap_or(T::of(-0.0)))),
            false => correction,
        };
        let of_significand = match small {
            Some(small) => fraction + machine.fma(fraction, bend, small),
            None => machine.fma(fraction, bend, fraction),
        };
        machine.fma(exponent, ln_2.high, of_significand)
    }
}

/// Whether `x` is positive, finite and not subnormal.
#[inline(always)]
pub fn is_positive_normal<T: Native>(x: T) -> bool {
    (x >= T::power_of_two(T::MIN_EXPONENT)) & (x < T::of(f64::INFINITY))
}

/// A logarithm of an `x` that is zero, negative, infinite or a NaN.
#[inline(always)]
pub fn special<T: Native>(x: T) -> T {
    let infinity = T::of(f64::INFINITY);
    if x == T::of(0.0) {
        -infinity
    } else if x > T::of(0.0) {
        infinity
    } else {
        T::of(f64::NAN)
    }
}
