//! x times the normal distribution function.
//!
//! With the tail beyond |x| as 2^n C, the result is 2^n |x| (0 - C) for a negative x, and
//! 2^n |x| (2^-n - C) for a positive one. The bracket is a pair and at least C in magnitude, so it
//! has at most the error of `normcdf` before that rounds. A subnormal result is rounded again, to a
//! spacing at least twice as wide. In `f32` the bound rests on trying every input.

use crate::approx::{Pair, Shortcut, Unary};
use crate::error_function::{Tail, normal_limit};
use crate::machine::Machine;
use crate::types::Native;

/// From here the result rounds to x.
const SATURATED: f64 = 9.0;

/// `gelu`.
pub struct Gelu;

impl Unary for Gelu {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let (zero, limit) = (T::of(0.0), normal_limit());
        let size = if x.abs() > limit { limit } else { x.abs() };
        let tail = Tail::normal(machine, size);
        let (whole, part) =
            (tail.argument.exponent.unscale_normal(T::of(1.0)), tail.unscaled(machine));
        let bracket = Pair::fast_two_sum(if x > zero { whole } else { zero }, -part.high);
        // Scaled up first, the product keeps its low word on a device that flushes.
        let (first, second) = tail.scales();
        let product =
            machine.fma(size * first, bracket.high, size * first * (bracket.low - part.low));
        (if x > T::of(SATURATED) { x } else { (product * second).copysign(x) }, true)
    }

    #[inline(always)]
    fn shortcut<T: Native>(_: impl Machine, x: T) -> Shortcut<T> {
        super::like_a_ramp(x, normal_limit())
    }
}
