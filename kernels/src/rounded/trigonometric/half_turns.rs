//! sinpi, cospi and tanpi. Their reductions are exact, and the rest has the errors of `radians.rs`.
//!
//! For `f64`, in units of 2^-71, the fits cost 1.1, 1.1 and 0.5. The squares' low words are within u, 3 u
//! and u, so the roundings cost 2, 4 and 1.6. The rest is under 0.1, and the bounds are 4, 8 and 4.

use super::coefficients::{COTANGENT_PI, SINE_PI};
use super::radians::tangent;
use super::reduction::sign_from;
use crate::approx::{Biased, OfOne, blend};
use crate::machine::Machine;
use crate::rounded::formula::lift;
use crate::rounded::{Formula, One, Precision, Value, Wide};
use crate::trigonometric::{self as plain, modulo_two, reduce_half_turns};
use crate::types::{Float, Native};

/// `size` sin(pi `x`) for a positive power of two `size`: within 2^-42 for `f32` and 2^-69 for `f64`. It is
/// zero at an integer, and a NaN unless `x` is finite. Pairs need a result above 2^-80 in `f32`, and
/// above 2^-900 in `f64`.
#[inline(always)]
pub fn sine_pi<P: Precision>(machine: impl Machine, x: P::Word, size: P::Word) -> Wide<P> {
    let (r, factor) = reduce_half_turns(machine, x, size);
    SINE_PI.at(machine, Wide::product(machine, r, r)).times_float(machine, factor).times_sign(x)
}

pub struct Sinpi;

impl Formula for Sinpi {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Sinpi, T>;
    const FIRST_BITS: i32 = 41;
    const DOUBLE_BITS: i32 = 69;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        Value::of(sine_pi(machine, x, lift::<P>())).lowered()
    }
}

/// cos(pi y) = sin(pi (1/2 - y)), for y in [0, 1].
pub struct Cospi;

impl Formula for Cospi {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Cospi, T>;
    const FIRST_BITS: i32 = 41;
    const DOUBLE_BITS: i32 = 68;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let r = Wide::<P>::fast_sum(Native::of(0.5), -modulo_two(machine, x).abs());
        Value::of(SINE_PI.at(machine, r.times(machine, r)).times(machine, r))
    }
}

pub struct Tanpi;

impl Formula for Tanpi {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Tanpi, T>;
    const FIRST_BITS: i32 = 41;
    const DOUBLE_BITS: i32 = 69;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let (of, y) = (P::Word::of, modulo_two(machine, x.abs()));
        let quadrant = Biased::nearest_product(machine, y, of(2.0));
        let r = machine.fma(quadrant.value(), of(-0.5), y);
        let ratio = COTANGENT_PI.at(machine, Wide::<P>::product(machine, r, r));
        let lifted = tangent(machine, quadrant.is_odd(), Wide::of(r), ratio, lift::<P>());

        // The zeros and poles are negative in the second half of the turn.
        let magnitude = blend(machine, quadrant.is_odd(), of(f64::INFINITY), of(0.0));
        let exact = magnitude.times_sign(sign_from(quadrant.bits() >> 1)).times_sign(x);
        Value::of(lifted.times_sign(x)).lowered().exactly_if(r == of(0.0), exact)
    }
}
