//! The logarithms of x and of 1 + x. Their error is derived beside the reduction and its table.

use super::reduction::{Base, Logarithm, is_reducible};
use super::table;
use crate::approx::{OfOne, Unary};
use crate::logarithm as plain;
use crate::machine::Machine;
use crate::machine::schedule::blends;
use crate::rounded::exponential::reduction::{E, Ten, Two};
use crate::rounded::formula::lift;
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
    const DOUBLE_BITS: i32 = table::BITS;
    const DOMAIN: [f64; 2] = [0.0, f64::INFINITY];

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        // Zeros are common in data, and a lane that is declined leaves SIMD code.
        Logarithm::of(x)
            .value::<B>(machine)
            .only_if(is_reducible(x))
            .exactly_if(blends(machine) && x == Native::of(0.0), Native::of(f64::NEG_INFINITY))
    }
}

pub struct OfOnePlus<B, Plain>(PhantomData<(B, Plain)>);

impl<B: Base, Plain: Unary> Formula for OfOnePlus<B, Plain> {
    type Shape = One;
    type Plain<T: Native> = OfOne<Plain, T>;
    const FIRST_BITS: i32 = 41;
    const DOUBLE_BITS: i32 = table::BITS;
    const DOMAIN: [f64; 2] = [-1.0, f64::INFINITY];

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let log = Logarithm::of_one_plus(Wide::of(x));
        let value =
            log.value::<B>(machine).with_sign_of(x).only_if(is_reducible(x + Native::of(1.0)));
        if const { P::IS_FOR_F64 }
            && let Some(of_e) = B::OF_E
        {
            // The product with a tiny x needs its low word.
            let factor = Wide::constant(of_e).scaled(lift::<P>());
            return Value { wide: log.to_base::<E>(machine).times(machine, factor), ..value }
                .lowered();
        }
        // Here the low words of `f32` pairs underflow, and ln(1 + x) rounds to x.
        let is_tiny = P::IS_SINGLE && x.abs() < Native::power_of_two(-80);
        match B::OF_E.is_none() {
            true => value.exactly_if(is_tiny, x),
            false => value.only_if(!is_tiny | (x == Native::of(0.0))),
        }
    }
}
