//! The natural logarithm as a pair, for functions that multiply it by a large number.
//!
//! With x = 2^k (1 + f) and 1 + f within about sqrt 2 of 1, ln x = k ln 2 + 2 atanh s, where
//! s = f / (2 + f) is at most 0.1717. A polynomial and Newton steps give s to a few u. Its residual
//! f - s (2 + f) is nearly exact, and enters through the slope of atanh, 1 + s^2 + s^4.
//! In atanh s = s + s^3 P(s^2), the cube and the last step of P are pairs. What still rounds is
//! the s^5 term, which is at most 1/5700 of the result.
//!
//! | Relative error at the ends, in u / 1000 | f32 | f64 |
//! |---|---|---|
//! | rounding s^2 and P in the s^5 term | 0.22 | 0.22 |
//! | the slope's missing terms | 0.08 | 0.10 |
//! | approximation | 0.49 | 0.07 |

use super::coefficients::{ATANH, LN_2, RECIPROCAL};
use super::reduction::{LogArgument, plus_steps};
use crate::approx::{Pair, is_single, short_reciprocal};
use crate::machine::{Machine, refine_reciprocal};
use crate::types::Native;

const LOWEST: f64 = 181.0 / 256.0;

/// ln `x` for a positive normal `x`, within a relative 0.0008 u in `f32` and 0.0004 u in `f64`.
/// The low word is within a few u of the high one.
#[inline(always)]
pub fn extended<T: Native>(machine: impl Machine, x: T) -> Pair<T> {
    half_log(machine, LogArgument::of_normal(x, LOWEST), None).scaled(T::of(2.0))
}

/// The same for an `x` that may be subnormal.
#[inline(always)]
pub fn extended_of_any<T: Native>(machine: impl Machine, x: T) -> Pair<T> {
    half_extended(machine, x).scaled(T::of(2.0))
}

/// ln(1 + `x`) with the same relative error, for an `x` from -0.29 to 0.41.
#[inline(always)]
pub fn extended_of_one_plus<T: Native>(machine: impl Machine, x: Pair<T>) -> Pair<T> {
    let reduced = LogArgument { exponent: T::of(0.0), fraction: x.high };
    let slope = short_reciprocal(machine, T::of(1.0) + x.high);
    half_log(machine, reduced, None).scaled(T::of(2.0)).plus_low(x.low * slope)
}

/// Half of [`extended_of_any`], for a caller that can double something else for less.
#[inline(always)]
pub fn half_extended<T: Native>(machine: impl Machine, x: T) -> Pair<T> {
    half_log(machine, LogArgument::of_any(x, LOWEST), None)
}

/// Half of ln(1 + `x`) with the same relative error, for any finite `x` above -1.
#[inline(always)]
pub fn half_extended_of_one_plus<T: Native>(machine: impl Machine, x: T) -> Pair<T> {
    let (reduced, [first, second]) = LogArgument::of_one_plus(machine, x, LOWEST);
    half_log(machine, reduced, Some(first + second))
}

/// k ln 2 / 2 + atanh s. f may have a `low` word, which joins the residual.
#[inline(always)]
fn half_log<T: Native>(machine: impl Machine, reduced: LogArgument<T>, low: Option<T>) -> Pair<T> {
    let LogArgument { exponent, fraction } = reduced;
    let divisor = fraction + T::of(2.0);
    let mut reciprocal = refine_reciprocal(machine, divisor, RECIPROCAL.horner(machine, divisor));
    if !is_single::<T>() {
        reciprocal = refine_reciprocal(machine, divisor, reciprocal);
    }
    let s = fraction * reciprocal;
    let residual = machine.fma(-s, fraction, machine.fma(s, T::of(-2.0), fraction));
    let residual =
        if let Some(low) = low { residual + machine.fma(-s, low, low) } else { residual };

    let square = Pair::two_product(machine, s, s);
    let cube = square.times_float(machine, s);
    let z = square.high;
    let factor = Pair::product_plus(machine, z, ATANH.horner_from(1, machine, z), ATANH.value());
    let Pair { high, low } = Pair::product_plus(machine, cube.high, factor.high, s);
    let low = machine.fma(cube.low, factor.high, machine.fma(cube.high, factor.low, low));
    let slope = machine.fma(reciprocal, machine.fma(z, z, z), reciprocal);
    let low = machine.fma(residual, slope, low);
    plus_steps(machine, Pair { high, low }, exponent, LN_2.pair().scaled(T::of(0.5)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Baseline;

    #[test]
    fn the_pair_keeps_its_stated_error() {
        let next_to_one = (0.5_f32.to_bits()..2.0_f32.to_bits()).step_by(37);
        for x in next_to_one.chain((1..f32::MAX.to_bits()).step_by(20_011)).map(f32::from_bits) {
            let Pair { high, low } = extended_of_any(Baseline, x);
            let expected = libm::log(x.into());
            let error = (f64::from(high) + f64::from(low) - expected).abs();
            assert!(error <= 0.0008 / f64::from(1 << 24) * expected.abs(), "{x}");
            assert!(low.abs() <= 4.0 * f32::EPSILON * high.abs(), "{x}");
        }
    }
}
