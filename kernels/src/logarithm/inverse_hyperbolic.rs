//! The inverse hyperbolic functions.

use super::coefficients::{LAST_ATANH, LN_2, WIDE_ATANH};
use super::reduction::{LOWEST, Reduced, is_finite_from};
use crate::approx::{Integer, Pair, Unary, short_reciprocal};
use crate::machine::Machine;
use crate::types::{Native, Word};

/// The square root of `square`, which is about `rough`, within a relative 2^-34 or 2^-67.
///
/// Halving the bits gives 1 / sqrt within 9%. One step of third order, and then Newton's, refine
/// the root and half its reciprocal together. The seed is exact at 1, and next to 1 the error
/// falls to about u^2, which `asinh` needs. A zero gives zero.
#[inline(always)]
fn root<T: Native>(machine: impl Machine, rough: T, square: Pair<T>) -> Pair<T> {
    let (one, half) = (T::of(1.0), T::of(0.5));
    let power = |at_one: T| {
        let origin = at_one.to_bits().wrapping_add(one.to_bits() >> 1);
        T::from_bits(origin.wrapping_sub(rough.to_bits() >> 1))
    };
    let (mut high, mut slope) = (rough * power(one), power(half));
    for step in 0..if T::PRECISION == f32::MANTISSA_DIGITS { 2 } else { 3 } {
        let error = machine.fma(-high, slope, half);
        let error = if step == 0 { error * machine.fma(error, T::of(1.5), one) } else { error };
        (high, slope) = (machine.fma(high, error, high), machine.fma(slope, error, slope));
    }
    Pair { high, low: (machine.fma(-high, high, square.high) + square.low) * slope }
}

/// ln(`x` 2^-`shift`), for `x` >= 1 with a low word of a relative 2^-17 at most.
///
/// The low word joins f, and what rounds off there, at most u / 4, enters with the slope 1 - f.
/// That adds up to 0.07 ULP to the logarithm's error, and 0.01 where that error is largest.
#[inline(always)]
fn log_of_pair<T: Native>(machine: impl Machine, x: Pair<T>, shift: Integer<T>) -> T {
    let one = T::of(1.0);
    let exponent = Integer::binade(x.high, T::of(LOWEST));
    let coarse = exponent.unscale_normal(x.high) - one;
    let Pair { high, low } =
        Pair::product_plus(machine, exponent.unscale_normal(one), x.low, coarse);
    let reduced = Reduced { exponent: exponent.minus(shift), fraction: high };
    reduced.log(machine, Some(machine.fma(-high, low, low)))
}

/// A positive `x` times a power of two that brings it below 2^(p+1), and that exponent.
///
/// From 2^p up, `asinh` and `acosh` are ln 2x, so they can take the smaller number, whose square
/// does not overflow.
#[inline(always)]
fn moderated<T: Native>(x: T) -> (T, Integer<T>) {
    let shift = Integer::of((T::PRECISION as i32 - x.exponent()).min(0));
    (shift.scale_normal(x), shift)
}

/// `asinh` x = ln(x + sqrt(x^2 + 1)).
pub struct Asinh;

impl Unary for Asinh {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let (a, shift) = moderated(x.abs());
        // The low word is wrong once x^2 > 2^p. That moves a result above 8 by u / 2.
        let square = Pair::product_plus(machine, a, a, T::of(1.0));
        let root = root(machine, square.high, square);
        let sum = Pair::ordered_sum(root.high, a).plus_low(root.low);
        let result = if is_finite_from(x.abs(), T::power_of_two(-(T::PRECISION as i32) / 2)) {
            log_of_pair(machine, sum, shift).copysign(x)
        } else {
            // x itself, but quiet if it is a NaN.
            machine.fma(x, T::power_of_two(-60), x)
        };
        (result, true)
    }
}

/// `acosh` x = ln(x + sqrt(x^2 - 1)).
pub struct Acosh;

impl Unary for Acosh {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let (one, infinity) = (T::of(1.0), T::of(f64::INFINITY));
        let (a, shift) = moderated(x);
        // As in `asinh`, the 1 is lost only where it does not matter.
        let Pair { high, low } = Pair::product(machine, a, a);
        let root = root(machine, machine.fma(a, a, -one), Pair { high: high - one, low });
        let sum = Pair::ordered_sum(a, root.high).plus_low(root.low);
        let result = match is_finite_from(x, one) {
            true => log_of_pair(machine, sum, shift),
            false => machine.fma(x - one, infinity, infinity),
        };
        (result, true)
    }
}

/// `atanh` x = k ln 2 / 2 + atanh s, where 2^k is near (1 + x) / (1 - x).
///
/// With c = 1 - 2^k (1 - x), s = (x + c) / (2 + x - c). The difference of the bits of 1 + x and
/// 1 - x gives k, biased so that k is 1 from x = 0.255 and 2 from x = 0.553. That makes c and
/// x + c exact, and keeps s between -0.1 and 0.283.
///
/// The worst results are just under 1/2, where atanh s rounds by 0.25 ULP, the sum by 0.5, and
/// x - c by 0.06.
pub struct Atanh;

impl Unary for Atanh {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let (one, two, magnitude) = (T::of(1.0), T::of(2.0), x.abs());
        let difference = (one + magnitude).to_bits().wrapping_sub((one - magnitude).to_bits());
        let ratio = T::from_bits(difference.wrapping_add(T::of(1.0 + 15.0 / 64.0).to_bits()));
        let exponent = Integer::binade(ratio, one);
        let power = exponent.scale_normal(one);
        let c = machine.fma(power, magnitude, one - power);
        let (numerator, excess) = (magnitude + c, magnitude - c);

        let reciprocal = short_reciprocal(machine, two + excess);
        let head = numerator * reciprocal;
        let residual = machine.fma(-head, excess, machine.fma(head, -two, numerator));
        let s = machine.fma(residual, reciprocal, head);
        let (k, step) = (exponent.value(), LN_2.pair::<T>().scaled(T::of(0.5)));
        let low = machine.fma(residual, reciprocal, k * step.low);
        let rest = machine.fma(s * s * s, WIDE_ATANH.horner(machine, s * s), low);
        (machine.fma(k, step.high, head + rest).copysign(x), magnitude < last_below_one())
    }

    #[inline(always)]
    fn general<T: Native>(_: impl Machine, x: T) -> T {
        let magnitude = if x.abs() == last_below_one() {
            LAST_ATANH.value()
        } else if x.abs() == T::of(1.0) {
            T::of(f64::INFINITY)
        } else {
            T::of(f64::NAN)
        };
        magnitude.copysign(x)
    }
}

/// 1 - u, the only argument of `atanh` whose 1 - 2^k is not a float.
#[inline(always)]
fn last_below_one<T: Native>() -> T {
    T::of(1.0) - T::power_of_two(-(T::PRECISION as i32))
}
