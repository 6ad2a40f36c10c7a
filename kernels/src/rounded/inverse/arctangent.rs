//! The angle of a point, and the inverse tangent as the angle of (1, x).
//!
//! With a the lesser and b the greater of |x| and |y|, the slope t is a / b up to tan(pi / 8), and
//! beyond it (a - b) / (a + b), an eighth of a turn further on. The angle is a multiple of pi / 4
//! plus or minus atan t, and no smaller than that term, so its relative error is no greater.
//!
//! # The first step
//!
//! Two arguments cannot be swept, so the bound rests on this sum. It is for pairs of `f32`, in units
//! of u^2 = 2^-48. The numerator and denominator are exact, with low words within u.
//!
//! - 77 for the quotient. The reciprocal is within 5 u, so the low word is within 8 u. It has a relative
//!   error of 7 u, and its residual has three roundings, of 6, 7 and 8.
//! - 9 for the fit.
//! - 24 for the terms in one float. They are under 2^-21.6 of the series. With t normalised, the
//!   square's high word is within 3 u, and their own sum within 1.5 u.
//! - 6 for the other terms and the square. The last step of Horner's rule rounds three low words
//!   within u, and all that comes before it counts a twentieth.
//! - 20 for the products with 1 / pi and the series, whose low words are within 3 u and 5 u.
//! - 25 for the eighths, which are at most twice the angle, and the sum with them.
//! - 10 for the rounding test, which rounds that sum's low word.
//!
//! The total is 171, and the bound is 256. In `f64` there is the fit and under one unit more.
//!
//! # The last step
//!
//! It is within 2^-100, so a result is right unless its true value is within 2^-95 of a midpoint.
//! That is known to happen only where y / x is itself a subnormal midpoint, and atan t is just below
//! it. No search has covered all pairs. If their 2^55 or so different angles fall at random, the
//! closest is about 2^-79 from a midpoint, as the closest published one is, and the chance that
//! any is too close is about 2^-16.

use super::arc::{Arc, Unit};
use super::coefficients::ARCTANGENT;
use crate::approx::{OfOne, OfTwo, Pair};
use crate::inverse as plain;
use crate::machine::Machine;
use crate::rounded::formula::{clamped, lift};
use crate::rounded::{Formula, One, Precision, Two, Value, Wide};
use crate::types::Native;
use core::f64::consts::SQRT_2;
use core::hint::select_unpredictable;
use core::marker::PhantomData;

/// The angle of (`x`, `y`), which are at least 0. In pairs of `f32` the greater must be in [1, 2^40].
#[inline(always)]
fn arctangent<P: Precision>(machine: impl Machine, y: P::Word, x: P::Word) -> Arc<P> {
    let one = P::Word::of(1.0);
    // A NaN stays in one of them.
    let (lesser, greater) = (if y < x { y } else { x }, if y < x { x } else { y });
    let is_turned = lesser > greater * Native::of(SQRT_2 - 1.0);
    let turn = select_unpredictable(is_turned, one, Native::of(0.0));
    let numerator = Wide::<P>::either(
        machine.fma(-turn, greater, lesser),
        Pair::fast_two_sum(-turn * greater, lesser),
    );
    let denominator = Wide::either(
        machine.fma(turn, lesser, greater),
        Pair::fast_two_sum(greater, turn * lesser),
    );
    let lifted = numerator.scaled(lift::<P>()).over(machine, denominator).normalised();
    let t = lifted.scaled(one / lift::<P>());

    // Above the diagonal, the angle is counted back from the y axis.
    let factor = one.copysign(x - y);
    let eighths = machine.fma(turn - one, factor, one);
    Arc { eighths, factor, lifted, ratio: ARCTANGENT.at(machine, t.times(machine, t)) }
}

pub struct Atan<U>(PhantomData<U>);

impl<U: Unit> Formula for Atan<U> {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Atan<U>, T>;
    const FIRST_BITS: i32 = 41;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        // From here on, the result rounds to a right angle.
        let magnitude = clamped(x.abs(), f64::NEG_INFINITY, (1_u64 << 40) as f64);
        let arc = arctangent(machine, magnitude, Native::of(1.0));
        Value::of(arc.measure::<U>(machine)).with_sign_of(x).lowered()
    }
}

pub struct Atan2<U>(PhantomData<U>);

impl<U: Unit> Formula for Atan2<U> {
    type Shape = Two;
    type Plain<T: Native> = OfTwo<plain::Atan2<U>, T>;
    const FIRST_BITS: i32 = 40;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (y, x): (P::Word, P::Word)) -> Value<P> {
        let scale =
            if P::IS_SINGLE { normaliser(machine.max(x.abs(), y.abs())) } else { Native::of(1.0) };
        let arc = arctangent(machine, y.abs() * scale, x.abs() * scale);
        // A negative x mirrors the angle.
        let arc = arc.past_right_angle(machine, P::Word::of(1.0).copysign(x), 2.0);
        Value::of(arc.measure::<U>(machine)).with_sign_of(y).lowered()
    }
}

/// The power of two that takes a normal `greater` into [2, 4). For any other, the angle becomes a NaN.
///
/// If the lesser side then underflows, the slope is below 2^-127. The angle is then declined, or rounds
/// to zero, or is too large to feel the loss.
#[inline(always)]
fn normaliser<T: Native>(greater: T) -> T {
    let exponent_field = T::of(f64::INFINITY).to_bits();
    T::from_bits(!greater.to_bits() & exponent_field)
}
