//! The reduction and the kernel that all exponentials share.
//!
//! With n the integer nearest to x / ln 2 and r = x - n ln 2, e^x = 2^n e^r and |r| <= ln 2 / 2.
//! Split ln 2 into two floats H + L. Where n is not 0, |x| > 1/4, so x and n H are multiples of
//! u / 2. Their difference is below 1/2, so it is a float, and one fma gives it exactly. That is
//! the head of r, and -n L is its tail. Then e^r = 1 + r + r^2 P(r).

use super::coefficients::{EXPM1, LN_2, LOG2_E};
use crate::approx::{Integer, Pair};
use crate::machine::Machine;
use crate::types::Native;

/// An argument x as n ln 2 + r.
#[derive(Clone, Copy)]
pub struct Reduced<T> {
    /// n.
    pub exponent: Integer<T>,
    /// The exact part of r.
    pub head: T,
    /// The low word of x.
    low: T,
}

impl<T: Native> Reduced<T> {
    /// Reduces an `x` of magnitude up to 2000, whose low word is below 2^-16.
    #[inline(always)]
    pub fn new(machine: impl Machine, x: Pair<T>) -> Self {
        let exponent = Integer::nearest_product(machine, x.high, LOG2_E.value());
        let head = machine.fma(exponent.value(), -LN_2.value::<T>(), x.high);
        Reduced { exponent, head, low: x.low }
    }

    /// `addend` plus what the head lacks of r.
    #[inline(always)]
    fn plus_tail(self, machine: impl Machine, addend: T) -> T {
        machine.fma(self.exponent.value(), -LN_2.at::<T>(1), addend) + self.low
    }

    /// `addend + e^r - 1 - head`, for a small `addend`. It is at most 0.068.
    ///
    /// | Absolute error, in u | r = -0.35 | r = 0.35 |
    /// |---|---|---|
    /// | rounding r, times e^r - 1 | 0.07 | 0.10 |
    /// | rounding r^2, and P | 0.07 | 0.11 |
    /// | the last fma | 0.03 | 0.06 |
    /// | approximation | 0.01 | 0.01 |
    #[inline(always)]
    pub fn plus_rest(self, machine: impl Machine, addend: T) -> T {
        let r = self.plus_tail(machine, self.head);
        // In f64, L is large enough to round r at n = 1, where `expm1` cannot afford it. Moving
        // the whole tail into one factor halves that error.
        let square = if T::PRECISION == f64::MANTISSA_DIGITS {
            let twice_low = T::of(-2.0) * LN_2.at(1);
            let factor = machine.fma(self.exponent.value(), twice_low, self.head);
            self.head * (factor + (self.low + self.low))
        } else {
            r * r
        };
        machine.fma(square, EXPM1.horner(machine, r), self.plus_tail(machine, addend))
    }

    /// e^r, in [0.7, 1.42], with a relative error below 0.26 u. e^x is this times 2^`exponent`.
    ///
    /// The low word is up to 0.068: round or normalise the pair before other arithmetic.
    #[inline(always)]
    pub fn exp(self, machine: impl Machine) -> Pair<T> {
        let Pair { high, low } = Pair::ordered_sum(T::of(1.0), self.head);
        Pair { high, low: self.plus_rest(machine, low) }
    }
}
