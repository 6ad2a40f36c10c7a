//! Double-word arithmetic: a number as the unevaluated sum of two floats.
//!
//! To save instructions no operation normalises its result. The stated errors are for operands
//! whose low word is within a few u of the high one, and barring overflow and underflow. An
//! infinite operand gives a NaN.

use crate::machine::Machine;
use crate::types::Native;
use core::ops::{Add, Neg, Sub};

/// The number `high + low`.
#[derive(Clone, Copy, Debug)]
pub struct Pair<T> {
    /// The leading word.
    pub high: T,
    /// The correction.
    pub low: T,
}

impl<T: Native> Pair<T> {
    /// `x` itself. The low word is -0, which the compiler can drop from a sum.
    #[inline(always)]
    pub fn of(x: T) -> Self {
        Pair { high: x, low: T::of(-0.0) }
    }

    /// 2Sum: exactly `a + b`, in 6 operations.
    #[inline(always)]
    pub fn two_sum(a: T, b: T) -> Self {
        let high = a + b;
        let from_b = high - a;
        Pair { high, low: (a - (high - from_b)) + (b - from_b) }
    }

    /// Fast2Sum: exactly `large + small` in 3 operations, if `large` is zero or its exponent is at
    /// least that of `small`.
    #[inline(always)]
    pub fn fast_two_sum(large: T, small: T) -> Self {
        let high = large + small;
        Pair { high, low: (large - high) + small }
    }

    /// 2Prod: exactly `a b`, in 2 operations.
    #[inline(always)]
    pub fn two_product(machine: impl Machine, a: T, b: T) -> Self {
        let high = a * b;
        Pair { high, low: machine.fma(a, b, -high) }
    }

    /// `a b + large` within u^2 in 3 operations, if the result is within a factor 2 of `large`.
    #[inline(always)]
    pub fn product_plus(machine: impl Machine, a: T, b: T, large: T) -> Self {
        let high = machine.fma(a, b, large);
        Pair { high, low: machine.fma(a, b, large - high) }
    }

    /// The nearest float.
    #[inline(always)]
    pub fn rounded(self) -> T {
        self.high + self.low
    }

    /// The same number with the nearest float as its high word.
    #[inline(always)]
    pub fn normalised(self) -> Self {
        Self::fast_two_sum(self.high, self.low)
    }

    /// The number with `small` added to its low word.
    #[inline(always)]
    pub fn plus_low(self, small: T) -> Self {
        Pair { high: self.high, low: self.low + small }
    }

    /// `self + small` in 5 operations, on the terms of [`Pair::fast_two_sum`].
    #[inline(always)]
    pub fn plus_smaller(self, small: Self) -> Self {
        Self::fast_two_sum(self.high, small.high).plus_low(self.low + small.low)
    }

    /// Each word times `factor`: exact for a power of two of either sign.
    #[inline(always)]
    pub fn scaled(self, factor: T) -> Self {
        Pair { high: self.high * factor, low: self.low * factor }
    }

    /// The product with a float within a few u^2, in 3 operations.
    #[inline(always)]
    pub fn times_float(self, machine: impl Machine, factor: T) -> Self {
        let Pair { high, low } = Self::two_product(machine, self.high, factor);
        Pair { high, low: machine.fma(self.low, factor, low) }
    }

    /// The product within a few u^2, in 4 operations. It omits the product of the low words.
    #[inline(always)]
    pub fn times(self, machine: impl Machine, other: Self) -> Self {
        let Pair { high, low } = self.times_float(machine, other.high);
        Pair { high, low: machine.fma(self.high, other.low, low) }
    }

    /// The quotient within a few u^2, in one division and 5 operations. The divisor's reciprocal
    /// must be normal.
    #[inline(always)]
    pub fn over(self, machine: impl Machine, divisor: Self) -> Self {
        self.over_with(machine, divisor, T::of(1.0) / divisor.high)
    }

    /// The same from the `reciprocal` of the divisor's high word, which may be a few u off.
    #[inline(always)]
    pub fn over_with(self, machine: impl Machine, divisor: Self, reciprocal: T) -> Self {
        let high = self.high * reciprocal;
        let rest = machine.fma(-high, divisor.high, self.high) + self.low;
        Pair { high, low: machine.fma(-high, divisor.low, rest) * reciprocal }
    }
}

/// Within a few u^2 of the larger operand, in 8 operations.
impl<T: Native> Add for Pair<T> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::two_sum(self.high, other.high).plus_low(self.low + other.low)
    }
}

impl<T: Native> Sub for Pair<T> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<T: Native> Neg for Pair<T> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Pair { high: -self.high, low: -self.low }
    }
}
