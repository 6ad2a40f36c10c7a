//! e^(x^2) erfc x, by one polynomial for all a = |x|, and erfcx(-a) = 2 e^(a^2) - erfcx a.
//!
//! With r = 1 / (a + 2) and t = 2 r - 1/2, erfcx a = r G(t). G rises from 0.56 to 2 and is nearly a
//! parabola, so only its three lowest terms need pairs. What r lacks enters as a factor, and what t
//! lacks through the slope of G. r is scaled up, so that it is normal for the largest a.
//!
//! | Relative error, in u | |
//! |---|---|
//! | rounding the upper terms of G, at t = -1/2 | 0.13 |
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

/// r times the headroom, and G, for a finite `a` that is not negative.
#[inline(always)]
fn factors<T: Native>(machine: impl Machine, a: T) -> (T, Pair<T>) {
    let (one, down) = (T::of(1.0), headroom::<T>().1);
    let (a, two) = (a * down, T::of(2.0) * down);
    let r = refine_reciprocal(machine, a + two, short_reciprocal(machine, a + two));
    // 1 - 2 r as a pair. Its high word's differences from 1 and from 1/2 are exact.
    let lack = Pair::product_plus(machine, -r, two, one);
    let residual = machine.fma(-r, a, lack.high) + lack.low;
    let (t, t_low) = (T::of(0.5) - lack.high, machine.fma(one - lack.high, residual, -lack.low));

    let upper = SCALED.horner_from(3, machine, t);
    let second = Pair::product_plus(machine, t, upper, SCALED.at(2));
    let first = Pair::product_plus(machine, t, second.high, SCALED.at(1));
    let whole = Pair::product_plus(machine, t, first.high, SCALED.at(0));
    let slope = machine.fma(machine.fma(upper, t, second.high), t, first.high);
    let low = machine.fma(machine.fma(second.low, t, first.low), t, whole.low);
    let low = machine.fma(t_low, slope, low + SCALED_LOW.value());
    (r, Pair { high: whole.high, low: machine.fma(whole.high, residual, low) })
}

/// `erfcx`.
pub struct Erfcx;

impl Unary for Erfcx {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let (r, g) = factors(machine, x.abs());
        let result = machine.fma(g.high, r, g.low * r) * headroom::<T>().1;
        (result, (x >= T::of(0.0)) & (x < T::of(f64::INFINITY)))
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T) -> T {
        let reduced = ExpArgument::new(machine, Pair::two_product(machine, x, x));
        // The limit keeps the power normal, where it is negligible anyway.
        let power = reduced.exponent.at_most(64).unscale_normal(T::of(-0.5) * headroom::<T>().1);
        let (r, g) = factors(machine, x.abs());
        let linear = Pair::fast_two_sum(T::of(1.0), reduced.head);
        // The product takes away at most half.
        let Pair { high, low } = Pair::product_plus(machine, g.high, r * power, linear.high);
        let half =
            high + reduced.plus_rest(machine, machine.fma(g.low, r * power, low) + linear.low);
        // The power of two is in two factors, as it alone can overflow.
        let result =
            half * reduced.exponent.scale_normal(T::power_of_two(-10)) * T::power_of_two(11);
        let far = if x < T::of(0.0) { T::of(f64::INFINITY) } else { T::of(0.0) };
        // Below the negative of this the result has overflowed.
        if x.abs() > per_width(9.5, 26.75) { far } else { result }
    }

    #[inline(always)]
    fn shortcut<T: Native>(_: impl Machine, x: T) -> Shortcut<T> {
        Shortcut::near_zero(x, T::of(1.0))
    }
}
