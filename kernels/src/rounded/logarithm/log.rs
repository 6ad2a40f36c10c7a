//! The logarithms of x and of 1 + x. Their error is that of the reduction's table.

use super::reduction::{Base, Logarithm, is_reducible};
use crate::approx::{OfOne, Unary};
use crate::logarithm as plain;
use crate::machine::Machine;
use crate::machine::schedule::blends;
use crate::rounded::exponential::reduction::{self as exponential, E, Ten, Two};
use crate::rounded::{Formula, One, Precision, Value, Wide};
use crate::types::Native;
use core::marker::PhantomData;

pub type Log = OfArgument<E, plain::Log<plain::Natural>>;
pub type Log2 = OfArgument<Two, plain::Log<plain::Two>>;
pub type Log10 = OfArgument<Ten, plain::Log<plain::Ten>>;
pub type Log1p = OfOnePlus<E, plain::Log1p>;
pub type Log2p1 = OfOnePlus<Two, plain::LogOfOnePlus<2>>;
pub type Log10p1 = OfOnePlus<Ten, plain::LogOfOnePlus<10>>;

pub struct OfArgument<B, Plain>(PhantomData<(B, Plain)>);

impl<B: Base, Plain: Unary> Formula for OfArgument<B, Plain> {
    type Shape = One;
    type Plain<T: Native> = OfOne<Plain, T>;
    const FIRST_BITS: i32 = 41;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        // Zeros are common in data, and a lane that is declined leaves SIMD code.
        Value::of(Logarithm::of(x).to_base::<B>(machine))
            .only_if(is_reducible(x))
            .exactly_if(blends(machine) && x == Native::of(0.0), Native::of(f64::NEG_INFINITY))
    }
}

pub struct OfOnePlus<B, Plain>(PhantomData<(B, Plain)>);

impl<B: Base + exponential::Base, Plain: Unary> Formula for OfOnePlus<B, Plain> {
    type Shape = One;
    type Plain<T: Native> = OfOne<Plain, T>;
    const FIRST_BITS: i32 = 41;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let wide = Logarithm::of_one_plus(Wide::of(x)).to_base::<B>(machine);
        let value = Value::of(wide).with_sign_of(x).only_if(is_reducible(x + Native::of(1.0)));
        // Here the low words of `f32` pairs underflow, and ln(1 + x) rounds to x.
        let is_tiny = P::IS_SINGLE && x.abs() < Native::power_of_two(-80);
        match B::STEP == <E as exponential::Base>::STEP {
            true => value.exactly_if(is_tiny, x),
            false => value.only_if(!is_tiny | (x == Native::of(0.0))),
        }
    }
}
