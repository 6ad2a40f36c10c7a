//! e^(x^2) erfc x, by one polynomial for all a = |x|, and erfcx(-a) = 2 e^(a^2) - erfcx a.
//!
//! With r = 1 / (a + 2) and q = 4 r - 1, erfcx a = r G(q). G rises from 0.56 to 2 and is nearly a
//! parabola, so only its three lowest terms need pairs. What r lacks enters as a factor, and what q
//! lacks through the slope of G. r is scaled up, so that it is normal for the largest a.
//!
//! | Relative error, in u | |
//! |---|---|
//! | rounding the upper terms of G, at q = -1 | 0.13 |
//! | approximation of G | 0.06 |
//! | the slope's missing terms | 0.06 |
//!
//! A subnormal result is rounded again, to a spacing at least twice as wide. For a negative x, the
//! exponential's 0.26 u is magnified by at most 1.25 at the ends of its reduction, and a quarter of
//! the table's total joins it: 0.39 u.

use super::coefficients::{SCALED, SCALED_LOW};
use crate::approx::{Pair, Shortcut, Unary, headroom, per_width, short_reciprocal};
use crate::exponential::ExpArgument;
use crate::machine::{Machine, refine_reciprocal};
use crate::types::Native;

/// erfcx `a` times the headroom, for a finite `a` that is not negative.
#[inline(always)]
fn lifted<T: Native>(machine: impl Machine, a: T) -> Pair<T> {
    let (one, down) = (T::of(1.0), headroom::<T>().1);
    let divisor = Pair::two_sum(a * down, T::of(2.0) * down);
    let r = refine_reciprocal(machine, divisor.high, short_reciprocal(machine, divisor.high));
    let residual = machine.fma(-r, divisor.low, machine.fma(-r, divisor.high, one));
    let s = r * (T::of(4.0) * down);
    let q = Pair::fast_two_sum(-one, s);

    let upper = SCALED.horner_from(3, machine, q.high);
    let second = Pair::product_plus(machine, q.high, upper, SCALED.at(2));
    let first = Pair::product_plus(machine, q.high, second.high, SCALED.at(1));
    let whole = Pair::product_plus(machine, q.high, first.high, SCALED.at(0));
    let slope = machine.fma(machine.fma(upper, q.high, second.high), q.high, first.high);
    let low = machine.fma(machine.fma(second.low, q.high, first.low), q.high, whole.low);
    let low = machine.fma(machine.fma(s, residual, q.low), slope, low + SCALED_LOW.value());
    Pair { high: whole.high, low: machine.fma(whole.high, residual, low) }.times_float(machine, r)
}

/// `erfcx`.
pub struct Erfcx;

impl Unary for Erfcx {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let result = lifted(machine, x.abs()).rounded() * headroom::<T>().1;
        (result, (x >= T::of(0.0)) & (x < T::of(f64::INFINITY)))
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T) -> T {
        let reduced = ExpArgument::new(machine, Pair::two_product(machine, x, x));
        // The limit keeps the power normal, where it is negligible anyway.
        let power = reduced.exponent.at_most(64).unscale_normal(T::of(-0.5) * headroom::<T>().1);
        let mirrored = lifted(machine, x.abs()).scaled(power);
        let half = reduced.exp(machine).normalised().plus_smaller(mirrored).rounded();
        let far = if x < T::of(0.0) { T::of(f64::INFINITY) } else { T::of(0.0) };
        // Below the negative of this the result has overflowed.
        if x.abs() > per_width(9.5, 26.75) { far } else { reduced.exponent.scale(half + half) }
    }

    #[inline(always)]
    fn shortcut<T: Native>(_: impl Machine, x: T) -> Shortcut<T> {
        Shortcut::near_zero(x, T::of(1.0))
    }
}
