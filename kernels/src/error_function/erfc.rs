//! `erfc`, by one formula for all a = |x|, and erfc(-a) = 2 - erfc(a).
//!
//! With s = 4 / (a + 2) and q = s - 1, erfc a = s e^(P(q) - a^2). P is nearly a straight line, so
//! only its two lowest terms need pairs. s is rounded so that q and 2 - s are exact. Then one fma
//! gives the residual 4 - s (a + 2), which enters the exponent through the slope of ln s + P.
//!
//! | Relative error, in u | |
//! |---|---|
//! | the exponential | 0.26 |
//! | rounding the upper terms of P, at either end | 0.12 |
//! | approximation of P and of its slope | 0.07 |
//!
//! A subnormal result, or one for a negative x, is rounded again, to a spacing at least twice as wide.
//!
//! `normcdf` has a P of its own for a = |x| / 2, which is exact, and 2 a^2 in the exponent. Its slope
//! costs 0.02 u more. In `f32` it takes a shorter product, and its bound rests on trying every input.

use super::coefficients::{
    EXPONENT, EXPONENT_LOW, NORMAL_EXPONENT, NORMAL_EXPONENT_LOW, NORMAL_SLOPE, SLOPE,
};
use crate::approx::{Numbers, Pair, Shortcut, Unary, is_single, per_width, short_reciprocal};
use crate::exponential::ExpArgument;
use crate::machine::{Machine, refine_reciprocal};
use crate::types::Native;

/// The result rounds to 0 from a little before this.
#[inline(always)]
fn limit<T: Native>() -> T {
    per_width(10.25, 27.5)
}

/// Just under sqrt 2 times that. The normal distribution's tail rounds to 0 here, even times x.
#[inline(always)]
pub fn normal_limit<T: Native>() -> T {
    per_width(14.49, 38.89)
}

/// P, the rest of its constant term, and the slope of ln s + P.
type Fits<const DOUBLE: usize> = (Numbers<12, DOUBLE>, Numbers<1, 1>, Numbers<4, 4>);

/// A tail, as `s` times the exponential of `argument`.
pub struct Tail<T> {
    pub argument: ExpArgument<T>,
    s: T,
}

impl<T: Native> Tail<T> {
    /// For an `a` up to the limit. The exponent is P - `a` `b`.
    #[inline(always)]
    fn new<const N: usize>(machine: impl Machine, a: T, b: T, (p, p_low, slope): Fits<N>) -> Self {
        let two = T::of(2.0);
        let reciprocal = refine_reciprocal(machine, a + two, short_reciprocal(machine, a + two));
        let lack = machine.fma(reciprocal, T::of(-4.0), two);
        let (s, q) = (two - lack, T::of(1.0) - lack);
        let residual = machine.fma(-s, a, lack + lack);

        // The constant term is so short that its difference from any such sum is exact.
        let gaussian = Pair::product_plus(machine, -a, b, p.at(0));
        let factor = Pair::product_plus(machine, q, p.horner_from(2, machine, q), p.at(1));
        let small = machine.fma(residual, slope.horner(machine, q), p_low.value());
        let exponent = Pair::product_plus(machine, q, factor.high, gaussian.high)
            .plus_low(machine.fma(q, factor.low, small) + gaussian.low);
        Tail { argument: ExpArgument::new(machine, exponent), s }
    }

    /// The normal distribution's tail beyond a `size` up to [`normal_limit`].
    #[inline(always)]
    pub fn normal(machine: impl Machine, size: T) -> Self {
        let fits = (NORMAL_EXPONENT, NORMAL_EXPONENT_LOW, NORMAL_SLOPE);
        Self::new(machine, size * T::of(0.5), size, fits)
    }

    /// The value without its power of two. In `f32` the low word is up to 7% of it, and has
    /// 0.08 u more error, which saves five operations.
    #[inline(always)]
    pub fn unscaled(&self, machine: impl Machine) -> Pair<T> {
        let Tail { argument, s } = *self;
        if !is_single::<T>() {
            return argument.exp(machine).normalised().times_float(machine, s);
        }
        let Pair { high, low } = Pair::product_plus(machine, s, argument.head, s);
        Pair { high, low: machine.fma(s, argument.plus_rest(machine, T::of(-0.0)), low) }
    }

    /// The power of two, as two factors that are normal. Only the second makes a result subnormal.
    #[inline(always)]
    pub fn scales(&self) -> (T, T) {
        (self.argument.exponent.scale_normal(T::power_of_two(96)), T::power_of_two(-96))
    }
}

/// `erfc`.
pub struct Erfc;

impl Unary for Erfc {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let a = if x.abs() > limit() { limit() } else { x.abs() };
        let tail = Tail::new(machine, a, a, (EXPONENT, EXPONENT_LOW, SLOPE));
        let (power, (first, second)) = (tail.argument.exp(machine).normalised(), tail.scales());
        let positive = machine.fma(tail.s, power.high, tail.s * power.low) * first * second;
        (if x < T::of(0.0) { T::of(2.0) - positive } else { positive }, true)
    }

    #[inline(always)]
    fn shortcut<T: Native>(_: impl Machine, x: T) -> Shortcut<T> {
        Shortcut::at_both_ends(x, T::of(1.0), limit(), T::of(1.0) - T::of(1.0).copysign(x))
    }
}

/// `normcdf`.
pub struct Normcdf;

impl Unary for Normcdf {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let size = if x.abs() > normal_limit() { normal_limit() } else { x.abs() };
        let tail = Tail::normal(machine, size);
        let (first, second) = tail.scales();
        let tail = tail.unscaled(machine).rounded() * first * second;
        (if x > T::of(0.0) { T::of(1.0) - tail } else { tail }, true)
    }

    #[inline(always)]
    fn shortcut<T: Native>(_: impl Machine, x: T) -> Shortcut<T> {
        let half = T::of(0.5);
        Shortcut::at_both_ends(x, half, normal_limit(), half + half.copysign(x))
    }
}
