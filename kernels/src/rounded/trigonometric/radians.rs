//! sin, cos and tan.
//!
//! One series gives sin r over a whole half turn, so that no lane chooses between two. Its fit costs
//! 2^-43.5, and the reduction as much where r is tiny. In pairs of `f32`, the terms that are one float
//! are under 2^-22 of either series, and the tangent's quotient costs up to 2^-42.
//!
//! For `f64` the errors are these, in units of 2^-71.
//!
//! | | Sine, cosine | Tangent |
//! |---|---|---|
//! | The fit | 1.2 | 0.2 |
//! | Its roundings, at a square whose low word is within 5 u, or 3 u for the tangent | 6.5 | 3.1 |
//! | The reduction, the operations on pairs and the rounding test | 0.1 | 0.1 |
//! | The bound | 8 | 4 |
//!
//! Next to a zero, the third row grows to 1 with the low word of r, but the second one vanishes.

use super::coefficients::{COTANGENT, SINE};
use super::reduction::{Multiples, Reduced, sign_from};
use crate::approx::is_tiny;
use crate::machine::Machine;
use crate::rounded::formula::lift;
use crate::rounded::{Formula, One, Precision, Value, Wide};
use crate::trigonometric::{self as plain, OfRadians};
use crate::types::{Float, Native};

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
    const DOUBLE_BITS: i32 = 68;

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
    const DOUBLE_BITS: i32 = 68;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        wave(machine, x, Multiples::Odd, Native::of(1.0))
    }
}

/// The tangent times a power of two `size`, from `r` and `ratio` = r cot r. It is -cot r if the
/// quadrant `is_odd`.
#[inline(always)]
pub fn tangent<P: Precision>(
    machine: impl Machine,
    is_odd: bool,
    r: Wide<P>,
    ratio: Wide<P>,
    size: P::Word,
) -> Wide<P> {
    let numerator = Wide::blend(machine, is_odd, -ratio, r);
    numerator.scaled(size).over(machine, Wide::blend(machine, is_odd, r, ratio))
}

pub struct Tan;

impl Formula for Tan {
    type Shape = One;
    type Plain<T: Native> = OfRadians<plain::Tan, T>;
    const FIRST_BITS: i32 = 41;
    const DOUBLE_BITS: i32 = 69;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let Reduced { count, r, is_valid } = Reduced::<P>::of(machine, x.abs(), Multiples::All);
        let (r, is_odd) = (r.normalised(), sign_from::<P::Word>(count).has_sign());
        let ratio = COTANGENT.at(machine, r.times(machine, r));
        let size = if P::IS_FOR_F64 { Native::of(1.0) } else { lift::<P>() };
        let value = Value::of(tangent(machine, is_odd, r, ratio, size).times_sign(x));
        // `lowered` would take the quotient of a SIMD lane's unreduced angle for an underflow.
        if P::IS_FOR_F64 { value.exactly_if(is_tiny(x), x) } else { value.lowered() }
            .only_if(is_valid)
    }
}
