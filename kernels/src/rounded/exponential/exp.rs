//! b^x and b^x - 1.

use super::reduction::{Base, E, Exponent, NORMAL, Ten, Two, VANISHING, vanishing};
use crate::approx::{OfOne, Unary};
use crate::exponential as plain;
use crate::machine::Machine;
use crate::rounded::formula::{clamped, within};
use crate::rounded::{Formula, One, Precision, Value};
use crate::types::Native;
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

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let (x, is_valid) = within::<P>(machine, x, [NORMAL * B::STEP, VANISHING * B::STEP]);
        let exponent = Exponent::of::<B>(machine, x);
        Value::of(exponent.factor::<B>(machine)).times_power(exponent.n).only_if(is_valid)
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

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        // Below the first, the result rounds to -1.
        let inside = clamped(x, -27.0 * B::STEP, VANISHING * B::STEP);
        // Unless the series starts with 1, the product with a tiny x needs its low word.
        let keeps_low = B::STEP == E::STEP || x.abs() > Native::power_of_two(-80);
        let fits = (x < Native::of(NORMAL * B::STEP)) & keeps_low;
        let wide = Exponent::of::<B>(machine, inside).minus_one::<B>(machine);
        Value::of(wide).with_sign_of(x).only_if(fits || !P::IS_SINGLE)
    }
}
