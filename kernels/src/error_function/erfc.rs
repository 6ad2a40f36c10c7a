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
//! `normcdf` is erfc(-x / sqrt 2) / 2. There a is a pair, whose low word joins the residual and so
//! costs 0.01 u, and a^2 comes from x.

use super::coefficients::{EXPONENT, EXPONENT_LOW, SLOPE, SQRT_HALF};
use crate::approx::{Biased, Pair, Shortcut, Unary, per_width, short_reciprocal};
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

/// erfc a, as 2^`exponent` `s` `power`.
pub struct Tail<T> {
    pub exponent: Biased<T>,
    s: T,
    power: Pair<T>,
}

impl<T: Native> Tail<T> {
    /// For an a up to the limit, which may have a `low` word. The product of `square` is a^2.
    #[inline(always)]
    fn new(machine: impl Machine, a: T, low: Option<T>, square: [T; 2]) -> Self {
        let two = T::of(2.0);
        let reciprocal = refine_reciprocal(machine, a + two, short_reciprocal(machine, a + two));
        let lack = machine.fma(reciprocal, T::of(-4.0), two);
        let (s, q) = (two - lack, T::of(1.0) - lack);
        let residual = machine.fma(-s, a, lack + lack);
        let residual = if let Some(low) = low { machine.fma(-s, low, residual) } else { residual };

        // The constant term is so short that its difference from any such sum is exact.
        let gaussian = Pair::product_plus(machine, -square[0], square[1], EXPONENT.at(0));
        let upper = EXPONENT.horner_from(2, machine, q);
        let factor = Pair::product_plus(machine, q, upper, EXPONENT.at(1));
        let small = machine.fma(residual, SLOPE.horner(machine, q), EXPONENT_LOW.value());
        let exponent = Pair::product_plus(machine, q, factor.high, gaussian.high)
            .plus_low(machine.fma(q, factor.low, small) + gaussian.low);

        let reduced = ExpArgument::new(machine, exponent);
        Tail { exponent: reduced.exponent, s, power: reduced.exp(machine).normalised() }
    }

    /// The normal distribution's tail beyond a `size` up to [`normal_limit`]: erfc(`size` / sqrt 2) / 2.
    #[inline(always)]
    pub fn normal(machine: impl Machine, size: T) -> Self {
        let a = SQRT_HALF.pair().times_float(machine, size);
        let tail = Self::new(machine, a.high, Some(a.low), [size * T::of(0.5), size]);
        Tail { exponent: tail.exponent.plus(-1), ..tail }
    }

    /// The value without its power of two.
    #[inline(always)]
    pub fn unscaled(&self, machine: impl Machine) -> Pair<T> {
        self.power.times_float(machine, self.s)
    }

    #[inline(always)]
    fn rounded(&self, machine: impl Machine) -> T {
        self.exponent.scale(machine.fma(self.s, self.power.high, self.s * self.power.low))
    }
}

/// `erfc`.
pub struct Erfc;

impl Unary for Erfc {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let a = if x.abs() > limit() { limit() } else { x.abs() };
        let positive = Tail::new(machine, a, None, [a, a]).rounded(machine);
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
        let tail = Tail::normal(machine, size).rounded(machine);
        (if x > T::of(0.0) { T::of(1.0) - tail } else { tail }, true)
    }

    #[inline(always)]
    fn shortcut<T: Native>(_: impl Machine, x: T) -> Shortcut<T> {
        let half = T::of(0.5);
        Shortcut::at_both_ends(x, half, normal_limit(), half + half.copysign(x))
    }
}
