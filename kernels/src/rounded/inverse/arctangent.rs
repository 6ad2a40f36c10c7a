//! The angle of a point, and the inverse tangent as the angle of (1, x).
//!
//! With a the lesser and b the greater of |x| and |y|, atan(a / b) = atan c + atan t, where
//! t = (a - c b) / (b + c a). The angle is a multiple of pi / 2 plus or minus that sum. It is no smaller
//! than |atan t|, so its relative error is no greater. Two arguments cannot be swept, so the bounds
//! rest on the sums below.
//!
//! # For `f32`
//!
//! c is 0 up to a slope of tan(pi / 8), and then 1. The errors are for pairs of `f32`, in units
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
//! The total is 171, and the bound is 256. In plain `f64` there is the fit and under one unit more.
//!
//! # For `f64`
//!
//! c is the nearest multiple of 1/128, and a table has its angle. In units of 2^-71:
//!
//! - 0.2 for the fit.
//! - 5.7 for its roundings, at a square whose low word is within 3 u.
//! - 0.1 for the quotient, the table, the operations on pairs and the rounding test.
//!
//! The total is 6, and the bound is 8.

use super::arc::{Arc, Unit};
use super::coefficients::{ARCTANGENT, ARCTANGENTS};
use crate::approx::{Aligned, OfOne, OfTwo, Pair};
use crate::inverse as plain;
use crate::machine::Machine;
use crate::rounded::formula::{clamped, lift};
use crate::rounded::{Formula, One, Precision, Two, Value, Wide};
use crate::types::{Native, Scalar};
use core::f64::consts::SQRT_2;
use core::hint::select_unpredictable;
use core::marker::PhantomData;

/// A point (b, a) that is turned back by atan c, which is `eighths` pi / 4 + `tabled`.
struct Turned<P: Precision> {
    eighths: P::Word,
    tabled: Option<Wide<P>>,
    /// a - c b.
    numerator: Wide<P>,
    /// b + c a.
    denominator: Wide<P>,
}

impl<P: Precision> Turned<P> {
    #[inline(always)]
    fn by_eighth(machine: impl Machine, lesser: P::Word, greater: P::Word) -> Self {
        let is_turned = lesser > greater * Native::of(SQRT_2 - 1.0);
        let turn = select_unpredictable(is_turned, P::Word::of(1.0), Native::of(0.0));
        let numerator = Wide::either(
            machine.fma(-turn, greater, lesser),
            Pair::fast_two_sum(-turn * greater, lesser),
        );
        let denominator = Wide::either(
            machine.fma(turn, lesser, greater),
            Pair::fast_two_sum(greater, turn * lesser),
        );
        Turned { eighths: turn, tabled: None, numerator, denominator }
    }

    /// The numerator is exact. It is a multiple of ULP(b) / 128 and under b / 128, or else c is 1/128
    /// and Sterbenz's lemma applies, since the bias keeps a above b / 256.
    #[inline(always)]
    fn by_table(machine: impl Machine, lesser: P::Word, greater: P::Word) -> Self {
        let of = P::Word::of;
        // Floats of this size are 1/128 apart.
        let rounder = P::Word::power_of_two(45);
        let bias = of(1.0) - P::Word::power_of_two(-20);
        let sum = machine.fma(lesser * bias, machine.reciprocal_estimate(greater), rounder);
        let (turn, row) = (sum - rounder, (sum.to_raw() as u32).min(128) as usize);
        let [high, low] = const { &Aligned(ARCTANGENTS).0 }[row];
        Turned {
            eighths: of(0.0),
            tabled: Some(Wide { high: of(high), low: of(low) }.scaled(lift::<P>())),
            numerator: Wide::of(machine.fma(-turn, greater, lesser)),
            denominator: Wide::either(greater, Pair::product_plus(machine, turn, lesser, greater)),
        }
    }
}

/// The angle of (`x`, `y`), which are at least 0. In pairs the greater must be from 1 to [`steepest`].
#[inline(always)]
fn arctangent<P: Precision>(machine: impl Machine, y: P::Word, x: P::Word) -> Arc<P> {
    let one = P::Word::of(1.0);
    // A NaN stays in one of them.
    let (lesser, greater) = (if y < x { y } else { x }, if y < x { x } else { y });
    let Turned { eighths, tabled, numerator, denominator } = match P::IS_FOR_F64 {
        true => Turned::<P>::by_table(machine, lesser, greater),
        false => Turned::by_eighth(machine, lesser, greater),
    };
    let lifted = numerator.scaled(lift::<P>()).over(machine, denominator).normalised();
    let t = lifted.scaled(one / lift::<P>());

    // Above the diagonal, the angle is counted back from the y axis.
    let factor = one.copysign(x - y);
    let eighths = machine.fma(eighths - one, factor, one);
    Arc { eighths, factor, tabled, lifted, ratio: ARCTANGENT.at(machine, t.times(machine, t)) }
}

/// A slope whose angle is a right one, to within the first step's error.
#[inline(always)]
fn steepest<P: Precision>() -> f64 {
    f64::power_of_two(if P::IS_FOR_F64 { 80 } else { 40 })
}

pub struct Atan<U>(PhantomData<U>);

impl<U: Unit> Formula for Atan<U> {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Atan<U>, T>;
    const FIRST_BITS: i32 = 41;
    const DOUBLE_BITS: i32 = 68;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let magnitude = clamped(x.abs(), f64::NEG_INFINITY, steepest::<P>());
        let arc = arctangent(machine, magnitude, Native::of(1.0));
        Value::of(arc.measure::<U>(machine)).with_sign_of(x).lowered()
    }
}

pub struct Atan2<U>(PhantomData<U>);

impl<U: Unit> Formula for Atan2<U> {
    type Shape = Two;
    type Plain<T: Native> = OfTwo<plain::Atan2<U>, T>;
    const FIRST_BITS: i32 = 40;
    const DOUBLE_BITS: i32 = 68;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (y, x): (P::Word, P::Word)) -> Value<P> {
        let scale =
            if P::IS_PAIR { normaliser(machine.max(x.abs(), y.abs())) } else { Native::of(1.0) };
        let arc = arctangent(machine, y.abs() * scale, x.abs() * scale);
        // A negative x mirrors the angle.
        let arc = arc.past_right_angle(machine, P::Word::of(1.0).copysign(x), 2.0);
        Value::of(arc.measure::<U>(machine)).with_sign_of(y).lowered()
    }
}

/// The power of two that takes a normal `greater` into [2, 4). For any other, the angle becomes a NaN.
///
/// If the lesser side then underflows, the slope is subnormal. The angle is then declined, or rounds
/// to zero, or is too large to feel the loss.
#[inline(always)]
fn normaliser<T: Native>(greater: T) -> T {
    let exponent_field = T::of(f64::INFINITY).to_bits();
    T::from_bits(!greater.to_bits() & exponent_field)
}
