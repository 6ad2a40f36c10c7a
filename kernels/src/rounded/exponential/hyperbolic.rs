//! sinh, cosh and tanh.
//!
//! With |x| = n ln 2 + r, c = cosh r, s = sinh r and t = 4^-n, sinh |x| = 2^(n-1) ((1 - t) c + (1 + t) s),
//! and cosh has the signs of t exchanged. At n = 0 the first term of sinh is exactly zero.
//!
//! `f64` has the same form with the steps of `table.rs`: A c + B s, where A and B are the difference
//! and the sum of the powers for k and -k. A is at most twice the result, and B s at most 1.002 times.
//!
//! | Relative error in `f64`, in 2^-74 | |
//! |---|---|
//! | c - 1, which is under 2^-20: rounding r, its square, the series, their product and A | 2 (2.8 + 1 + 2 + 1 + 2) |
//! | s: the fit, and the roundings of its low word | 1 + 5.1 |
//! | Rounding the result's low word, and again in the rounding test | 3.3 + 3.3 |
//! | Total, of the 32 allowed | 30.3 |

use super::coefficients::{COSH, SINH};
use super::reduction::{E, Exponent, limits, minus_one};
use super::table::Steps;
use crate::approx::{Biased, OfOne, Pair, Unary};
use crate::exponential as plain;
use crate::machine::Machine;
use crate::rounded::formula::{clamped, within};
use crate::rounded::{Formula, One, Precision, Value, Wide};
use crate::types::Native;
use core::marker::PhantomData;

pub type Sinh = Hyperbolic<true, plain::Sinh>;
pub type Cosh = Hyperbolic<false, plain::Cosh>;

/// Whether sinh `x` and tanh `x` round to `x`, and pairs must say so because their words could underflow.
#[inline(always)]
fn is_tiny<P: Precision>(x: P::Word) -> bool {
    P::IS_PAIR && x.abs() < Native::power_of_two(if P::IS_SINGLE { -13 } else { -27 })
}

/// e^`a` - `sign` e^-`a` for `f32`, as a number and a power of two.
#[inline(always)]
fn doubled<P: Precision>(
    machine: impl Machine,
    a: P::Word,
    sign: P::Word,
) -> (Wide<P>, Biased<P::Word>) {
    let Exponent { n, r } = Exponent::<P>::of::<E>(machine, a);
    let square = r.times(machine, r);
    let (even, odd) = (COSH.at(machine, square), SINH.at(machine, square).times(machine, r));

    // 4^-40 is negligible, and leaves room for a low word.
    let capped = if P::IS_SINGLE { n.at_most(40) } else { n };
    let t = capped.unscale_normal(capped.unscale_normal(sign));
    (even.plus_smaller(even.scaled(-t)).plus_smaller(odd.plus_smaller(odd.scaled(t))), n)
}

/// The same for `f64`.
#[inline(always)]
fn doubled_from_table<P: Precision>(
    machine: impl Machine,
    a: P::Word,
    sign: P::Word,
) -> (Wide<P>, Biased<P::Word>) {
    let steps = Steps::of::<E>(machine, a);
    let (up, down) = (steps.row(machine, false), steps.row(machine, true));
    // 2^-128 is negligible.
    let gap = Biased::of(up.n.to_i32().wrapping_sub(down.n.to_i32()).min(128));
    let (large, small) = (up.power, gap.unscale_normal(down.power * sign));
    let with = |small: P::Word| {
        let low = machine.fma(small, down.shortfall, large * up.shortfall);
        Pair::fast_two_sum(large, small).plus_low(low)
    };
    let (of_even, of_odd) = (with(-small), with(small));

    let rest = steps.rest::<E>(machine, a, Native::of(-0.0));
    let (r, square) = (rest.rounded(), rest.rounded() * rest.rounded());
    let even_low = square * COSH.double.in_words(machine, 1, square);
    let odd_low = machine.fma(square * r, SINH.double.in_words(machine, 1, square), rest.low);

    let Pair { high, low } = Pair::product_plus(machine, of_odd.high, rest.high, of_even.high);
    let low = machine.fma(of_odd.low, r, low + of_even.low);
    let low = machine.fma(of_even.rounded(), even_low, machine.fma(of_odd.high, odd_low, low));
    (Wide { high, low }, up.n)
}

pub struct Hyperbolic<const IS_ODD: bool, Plain>(PhantomData<Plain>);

impl<const IS_ODD: bool, Plain: Unary> Formula for Hyperbolic<IS_ODD, Plain> {
    type Shape = One;
    type Plain<T: Native> = OfOne<Plain, T>;
    const FIRST_BITS: i32 = 40;
    const DOUBLE_BITS: i32 = 69;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let limits = if P::IS_FOR_F64 { limits::<E, P>() } else { [88.0, 90.0] };
        let (magnitude, is_valid) = within::<P>(machine, x.abs(), limits);
        let sign = Native::of(if IS_ODD { 1.0 } else { -1.0 });
        let (sum, n) = match const { P::IS_FOR_F64 } {
            true => doubled_from_table(machine, magnitude, sign),
            false => doubled(machine, magnitude, sign),
        };
        let value = Value::of(sum).times_power(n.plus(-1)).only_if(is_valid);
        let signed = match IS_ODD {
            true => value.with_sign_of(x).exactly_if(is_tiny::<P>(x), x),
            false => value,
        };
        signed.saturated(machine, magnitude, limits[1])
    }
}

/// tanh |x| = m / (m + 2), with m = e^(2 |x|) - 1. Its relative error is at most that of m.
pub struct Tanh;

impl Formula for Tanh {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Tanh, T>;
    const FIRST_BITS: i32 = 39;
    const DOUBLE_BITS: i32 = 71;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        // From here on, the result rounds to 1.
        let magnitude =
            clamped(x.abs(), f64::NEG_INFINITY, if P::IS_FOR_F64 { 20.0 } else { 10.0 });
        let m = minus_one::<E, P>(machine, magnitude + magnitude);
        let m = if P::IS_FOR_F64 { m.normalised() } else { m };
        let quotient = m.over(machine, m + Wide::of(Native::of(2.0)));
        Value::of(quotient).with_sign_of(x).exactly_if(is_tiny::<P>(x), x)
    }
}
