//! b^x and b^x - 1.
//!
//! In `f64` the errors are those of `table.rs` and the rounding test's. In units of 2^-74 that makes
//! 8.9 + 2 of the 16 allowed for b^x, and 6.1 + 0.7 of 8 for b^x - 1.

use super::reduction::{Base, E, Ten, Two, exp, limits, minus_one, vanishing};
use crate::approx::{Biased, OfOne, Unary};
use crate::exponential as plain;
use crate::machine::Machine;
use crate::rounded::formula::{clamped, lift_exponent, within};
use crate::rounded::{Formula, One, Precision, Value};
use crate::types::{Float, Native};
use core::marker::PhantomData;

pub type Exp = Power<E, plain::Exp>;
pub type Exp2 = Power<Two, plain::Exp2>;
pub type Exp10 = Power<Ten, plain::Exp10>;
pub type Expm1 = MinusOne<E, plain::Expm1>;
pub type Exp2m1 = MinusOne<Two, plain::Exp2m1>;
pub type Exp10m1 = MinusOne<Ten, plain::Exp10m1>;

pub struct Power<B, Plain>(PhantomData<(B, Plain)>);

impl<B: Base, Plain: Unary> Formula for Power<B, Plain> {
    type Shape = One;
    type Plain<T: Native> = OfOne<Plain, T>;
    const FIRST_BITS: i32 = 41;
    const DOUBLE_BITS: i32 = 70;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let limits = limits::<B, P>();
        let (x, is_valid) = within::<P>(machine, x, limits);
        let (factor, n) = exp::<B, P>(machine, x);
        Value::of(factor).times_power(n).only_if(is_valid).saturated(machine, x, limits[1])
    }

    #[inline(always)]
    fn is_plain_right<T: Native>(_: impl Machine, (x,): (T,)) -> bool {
        x < vanishing::<T>() * T::of(-B::STEP)
    }
}

pub struct MinusOne<B, Plain>(PhantomData<(B, Plain)>);

impl<B: Base, Plain: Unary> Formula for MinusOne<B, Plain> {
    type Shape = One;
    type Plain<T: Native> = OfOne<Plain, T>;
    const FIRST_BITS: i32 = 39;
    const DOUBLE_BITS: i32 = 71;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let [normal, vanishing] = limits::<B, P>();
        // Below this, the result rounds to -1.
        let least = if P::IS_FOR_F64 { -56.0 } else { -27.0 } * B::STEP;
        let fits = x < Native::of(normal);
        // Unless the series starts with 1, the product with a tiny x needs its low word.
        let is_natural = B::STEP == E::STEP;
        if !P::IS_FOR_F64 {
            let fits = fits & (is_natural || x.abs() > Native::power_of_two(-80));
            let wide = minus_one::<B, P>(machine, clamped(x, least, vanishing));
            return Value::of(wide).with_sign_of(x).only_if(fits || !P::IS_SINGLE);
        }
        // So there a tiny x is lifted, which the function is linear enough to allow.
        let has_normal_result = x.abs() > Native::power_of_two(P::Word::MIN_EXPONENT + 1);
        let is_lifted = !is_natural & has_normal_result & (x.abs() < Native::power_of_two(-900));
        let back = Biased::of(if is_lifted { -lift_exponent::<P>() } else { 0 });
        let inside = clamped(x, least, f64::INFINITY);
        Value::of(minus_one::<B, P>(machine, back.unscale_normal(inside)))
            .times_power(back)
            .with_sign_of(x)
            .only_if(fits & (is_natural | has_normal_result | (x == Native::of(0.0))))
            .saturated(machine, inside, vanishing)
    }
}

#[cfg(test)]
mod tests {
    use crate::{cr_exp2, cr_exp2m1, cr_exp10, cr_exp10m1};

    /// The conversions of integers round ties to even. 10^23, 2^54 - 1 and 2^-1075 are ties.
    #[test]
    fn exact_results_and_ties_of_f64_round_to_nearest_even() {
        for n in 0..=38 {
            assert_eq!(cr_exp10(f64::from(n)), 10_u128.pow(n) as f64, "{n}");
            assert_eq!(cr_exp10m1(f64::from(n)), (10_u128.pow(n) - 1) as f64, "{n}");
        }
        for n in (-1080..-1015).chain(-60..60).chain(1015..1030) {
            let power = libm::ldexp(1.0, n);
            assert_eq!(cr_exp2(f64::from(n)), power, "{n}");
            assert_eq!(cr_exp2m1(f64::from(n)), power - 1.0, "{n}");
        }
    }
}
