//! Constants and polynomials that differ by width. The choice is made at compile time.

use super::Pair;
use crate::machine::Machine;
use crate::types::Native;

/// Whether `T` is `f32`.
#[inline(always)]
pub fn is_single<T: Native>() -> bool {
    T::PRECISION == f32::MANTISSA_DIGITS
}

/// One constant for `f32` and another for `f64`, such as a threshold.
#[inline(always)]
pub fn per_width<T: Native>(single: f32, double: f64) -> T {
    T::by_width([], |[]| single, |[]| double)
}

/// 2^(p+8) and its reciprocal. Times the first, a result that is next to underflow has a low word
/// that loses nothing which matters, even on a device that flushes.
#[inline(always)]
pub fn headroom<T: Native>() -> (T, T) {
    let exponent = T::PRECISION as i32 + 8;
    (T::power_of_two(exponent), T::power_of_two(-exponent))
}

/// A table that a GPU can read 16 bytes at a time.
#[repr(align(16))]
pub struct Aligned<A>(pub A);

/// Coefficients from the lowest power up, or the parts of a constant from the largest down.
#[derive(Clone, Copy)]
pub struct Numbers<const SINGLE: usize, const DOUBLE: usize> {
    /// For `f32`.
    pub single: [f32; SINGLE],
    /// For `f64`.
    pub double: [f64; DOUBLE],
}

impl<const SINGLE: usize, const DOUBLE: usize> Numbers<SINGLE, DOUBLE> {
    /// The number at a constant `index`, or zero past the end.
    #[inline(always)]
    pub fn at<T: Native>(self, index: usize) -> T {
        per_width(
            if index < SINGLE { self.single[index] } else { 0.0 },
            if index < DOUBLE { self.double[index] } else { 0.0 },
        )
    }

    /// A constant, rounded to one float.
    #[inline(always)]
    pub fn value<T: Native>(self) -> T {
        self.at(0)
    }

    /// A constant, rounded to two floats.
    #[inline(always)]
    pub fn pair<T: Native>(self) -> Pair<T> {
        Pair { high: self.at(0), low: self.at(1) }
    }

    /// The polynomial at `x`, by Horner's rule.
    #[inline(always)]
    pub fn horner<T: Native>(self, machine: impl Machine, x: T) -> T {
        self.horner_from(0, machine, x)
    }

    /// `c[first] + c[first + 1] x + ...`, for a caller that takes more care over the lower terms.
    #[inline(always)]
    pub fn horner_from<T: Native>(self, first: usize, machine: impl Machine, x: T) -> T {
        let mut index = if is_single::<T>() { SINGLE } else { DOUBLE } - 1;
        let mut sum = self.at(index);
        while index > first {
            index -= 1;
            sum = machine.fma(sum, x, self.at(index));
        }
        sum
    }

    /// The polynomial with Horner's accuracy at a small `x`, and about half its latency in `f64`.
    /// There the terms from the third up go in two chains, which costs one operation.
    #[inline(always)]
    pub fn two_chains<T: Native>(self, machine: impl Machine, x: T) -> T {
        if is_single::<T>() {
            return self.horner(machine, x);
        }
        let mut index = DOUBLE - 2;
        let (mut lower, mut upper) = (self.at(index), self.at(index + 1));
        while index > 2 {
            index -= 1;
            (lower, upper) = (machine.fma(upper, x * x, self.at(index)), lower);
        }
        machine.fma(machine.fma(machine.fma(upper, x, lower), x, self.at(1)), x, self.at(0))
    }
}
