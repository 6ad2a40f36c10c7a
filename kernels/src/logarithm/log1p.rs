//! The logarithms of 1 + x.
//!
//! The reduction's f lacks one bit where 3/8 <= x < 1/2. There the logarithm's slope, 1 / (1 + f),
//! is within 5% of 1.39. What it lacks once k > p does not matter. The budget of `log1p` is the
//! logarithm's.

use super::coefficients::{LN_2, LOG1P_SLOPE, LOG2_E, LOG10_2, LOG10_E};
use super::reduction::{LOWEST, LogArgument, is_finite_from, plus_steps, special};
use crate::approx::{Pair, Unary, headroom, unless_idle};
use crate::machine::Machine;
use crate::types::Native;

/// 1 + `x` reduced, and what the bit that f lacks adds to the natural logarithm.
#[inline(always)]
fn reduce<T: Native>(machine: impl Machine, x: T) -> (LogArgument<T>, T) {
    let (reduced, [bit, _]) = LogArgument::of_one_plus(machine, x, LOWEST);
    (reduced, bit * T::of(1.39))
}

/// Whether 1 + `x` is above zero and finite.
#[inline(always)]
fn is_ordinary<T: Native>(x: T) -> bool {
    is_finite_from(T::of(1.0) + x, T::power_of_two(T::MIN_EXPONENT))
}

/// ln(1 + `x`) for a normalised `x` in (0, 1]. The error is that of `log_of_significand`, and
/// 0.02 u for the slopes.
#[inline(always)]
pub fn log1p_of_pair<T: Native>(machine: impl Machine, x: Pair<T>) -> Pair<T> {
    let (reduced, correction) = reduce(machine, x.high);
    let correction = machine.fma(x.low, LOG1P_SLOPE.horner(machine, x.high), correction);
    let part = reduced.log_of_significand(machine).plus_low(correction);
    plus_steps(machine, part, reduced.exponent, LN_2.pair())
}

/// `log1p`.
pub struct Log1p;

impl Unary for Log1p {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let is_idle = x.abs() < T::power_of_two(-2 - T::PRECISION as i32);
        let a = unless_idle(machine, is_idle, T::of(0.0), x);
        let (reduced, correction) = reduce(machine, a);
        let result = reduced.log(machine, Some(correction));
        (if a == T::of(0.0) { x } else { result }, is_ordinary(a))
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T) -> T {
        special(machine, T::of(1.0) + x)
    }
}

/// `log2p1` or `log10p1`: ln(1 + f) as a pair, times a pair, plus k log_b(2).
///
/// Only the last addition rounds. In base 2, ln(1 + f) adds 0.37 ULP at x = 3/8, and the slope
/// 0.05. In base 10 it adds 0.39 at x = 1/3. The sum is scaled up, so that its low word cannot
/// underflow. A subnormal result is rounded again, to a spacing at least twice as wide.
pub struct LogOfOnePlus<const BASE: u32>;

impl<const BASE: u32> Unary for LogOfOnePlus<BASE> {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        // Below this, the square of x is under a tenth of the low word's last bit.
        let is_idle = x.abs() < T::power_of_two(-8 - 2 * T::PRECISION as i32);
        let (reduced, correction) = reduce(machine, unless_idle(machine, is_idle, T::of(0.0), x));
        let natural = reduced.log_of_significand(machine).plus_low(correction);
        let leading = unless_idle(machine, is_idle, x, natural.high);

        let (up, down) = headroom::<T>();
        let factor = if BASE == 2 { LOG2_E } else { LOG10_E }.pair().scaled(up);
        let step = LOG10_2.pair().scaled(up);
        let whole = reduced.exponent * if BASE == 2 { up } else { step.high };
        // `whole - high` must be exact. A fused sum that cancels would have one bit too many.
        let high = leading * factor.high + whole;
        let low = machine.fma(leading, factor.low, machine.fma(leading, factor.high, whole - high));
        let low = if BASE == 2 { low } else { machine.fma(reduced.exponent, step.low, low) };
        let sum = high + machine.fma(natural.low, factor.high, low);
        ((sum * down).copysign(x), is_ordinary(x))
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T) -> T {
        Log1p::general(machine, x)
    }
}
