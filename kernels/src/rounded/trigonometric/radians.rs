//! sin, cos and tan.
//!
//! One series gives sin r over a whole half turn, so that no lane chooses between two. Its fit costs
//! 2^-43.5, and the reduction as much where r is tiny. In pairs of `f32`, the terms that are one float
//! are under 2^-22 of either series, and the tangent's quotient costs up to 2^-42.

use super::coefficients::{COTANGENT, SINE};
use super::reduction::{Multiples, Reduced, sign_from};
use crate::machine::Machine;
use crate::rounded::formula::lift;
use crate::rounded::{Formula, One, Precision, Value, Wide};
use crate::trigonometric::{self as plain, OfRadians};
use crate::types::{Float, Native};

/// The reduction can leave the last step only 92 bits.

pub type Sincos = (Sin, Cos);

/// The sine or cosine of |`x`|, negated if `sign` is negative.
#[inline(always)]
fn wave<P: Precision>(
    machine: impl Machine,
    x: P::Word,
    zeros: Multiples,
    sign: P::Word,
) -> Value<P> {
    let Reduced { count, r, is_valid } = Reduced::<P>::of(machine, x.abs(), zeros);
    let sine = SINE.at(machine, r.times(machine, r)).times(machine, r);
    Value::of(sine.times_sign(sign_from::<P::Word>(count).times_sign(sign))).only_if(is_valid)
}

pub struct Sin;

impl Formula for Sin {
    type Shape = One;
    type Plain<T: Native> = OfRadians<plain::Sin, T>;
    const FIRST_BITS: i32 = 41;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        wave(machine, x, Multiples::Even, x)
    }
}

pub struct Cos;

impl Formula for Cos {
    type Shape = One;
    type Plain<T: Native> = OfRadians<plain::Cos, T>;
    const FIRST_BITS: i32 = 41;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        wave(machine, x, Multiples::Odd, Native::of(1.0))
    }
}

/// The tangent times [`lift`], from `r` and `ratio` = r cot r. It is -cot r if the quadrant `is_odd`.
#[inline(always)]
pub fn tangent<P: Precision>(
    machine: impl Machine,
    is_odd: bool,
    r: Wide<P>,
    ratio: Wide<P>,
) -> Wide<P> {
    let numerator = Wide::blend(machine, is_odd, -ratio, r);
    numerator.scaled(lift::<P>()).over(machine, Wide::blend(machine, is_odd, r, ratio))
}

pub struct Tan;

impl Formula for Tan {
    type Shape = One;
    type Plain<T: Native> = OfRadians<plain::Tan, T>;
    const FIRST_BITS: i32 = 41;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let Reduced { count, r, is_valid } = Reduced::<P>::of(machine, x.abs(), Multiples::All);
        let (r, is_odd) = (r.normalised(), sign_from::<P::Word>(count).has_sign());
        let lifted = tangent(machine, is_odd, r, COTANGENT.at(machine, r.times(machine, r)));
        Value::of(lifted.times_sign(x)).lowered().only_if(is_valid)
    }
}
