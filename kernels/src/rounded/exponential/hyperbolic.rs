//! sinh, cosh and tanh.
//!
//! With |x| = n ln 2 + r, c = cosh r, s = sinh r and t = 4^-n, sinh |x| = 2^(n-1) ((1 - t) c + (1 + t) s),
//! and cosh has the signs of t exchanged. At n = 0 the first term of sinh is exactly zero.

use super::coefficients::{COSH, SINH};
use super::reduction::{E, Exponent};
use crate::approx::{OfOne, Unary};
use crate::exponential as plain;
use crate::machine::Machine;
use crate::rounded::formula::{clamped, within};
use crate::rounded::{Formula, One, Precision, Value, Wide};
use crate::types::Native;
use core::marker::PhantomData;

pub type Sinh = Hyperbolic<true, plain::Sinh>;
pub type Cosh = Hyperbolic<false, plain::Cosh>;

/// Below this, sinh x and tanh x round to x.
const TINY: f64 = 1.0 / 8192.0;

pub struct Hyperbolic<const IS_ODD: bool, Plain>(PhantomData<Plain>);

impl<const IS_ODD: bool, Plain: Unary> Formula for Hyperbolic<IS_ODD, Plain> {
    type Shape = One;
    type Plain<T: Native> = OfOne<Plain, T>;
    const FIRST_BITS: i32 = 40;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let (magnitude, is_valid) = within::<P>(machine, x.abs(), [88.0, 90.0]);
        let Exponent { n, r } = Exponent::<P>::of::<E>(machine, magnitude);
        let square = r.times(machine, r);
        let (even, odd) = (COSH.at(machine, square), SINH.at(machine, square).times(machine, r));

        // 4^-40 is negligible, and leaves room for a low word.
        let capped = if P::IS_SINGLE { n.at_most(40) } else { n };
        let t = capped.unscale_normal(capped.unscale_normal(Native::of(if IS_ODD {
            1.0
        } else {
            -1.0
        })));
        let sum = even.plus_smaller(even.scaled(-t)).plus_smaller(odd.plus_smaller(odd.scaled(t)));
        let value = Value::of(sum).times_power(n.plus(-1)).only_if(is_valid);
        if IS_ODD {
            value.with_sign_of(x).exactly_if(P::IS_SINGLE && x.abs() < Native::of(TINY), x)
        } else {
            value
        }
    }
}

/// tanh |x| = m / (m + 2), with m = e^(2 |x|) - 1.
pub struct Tanh;

impl Formula for Tanh {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Tanh, T>;
    const FIRST_BITS: i32 = 39;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        // From 10 on, the result rounds to 1.
        let magnitude = clamped(x.abs(), f64::NEG_INFINITY, 10.0);
        let m = Exponent::<P>::of::<E>(machine, magnitude + magnitude).minus_one::<E>(machine);
        let quotient = m.over(machine, m + Wide::of(Native::of(2.0)));
        Value::of(quotient)
            .with_sign_of(x)
            .exactly_if(P::IS_SINGLE && x.abs() < Native::of(TINY), x)
    }
}
