//! `tgamma`, as one exponential and one quotient. Its relative error is the absolute one of F, which
//! grows with |x|, and about 2^-40 from the exponential and the sine.

use super::stirling::{is_reflected, stirling};
use crate::approx::OfOne;
use crate::gamma as plain;
use crate::machine::Machine;
use crate::rounded::exponential::reduction::{E, exp_of_wide};
use crate::rounded::formula::clamped;
use crate::rounded::trigonometric::sine_pi;
use crate::rounded::{Formula, One, Precision, Value};
use crate::types::{Float, Native};

/// Beyond this magnitude the result rounds to infinity or zero, even next to a pole.
const LIMIT: f64 = 43.0;
/// The results between these are normal, unless x is subnormal or a pole.
const NORMAL: [f64; 2] = [-33.0, 35.0];

pub struct Tgamma;

impl Formula for Tgamma {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Tgamma, T>;
    const FIRST_BITS: i32 = 40;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let (of, is_reflected) = (P::Word::of, is_reflected(x));
        let inside = if P::IS_SINGLE { x } else { clamped(x, -LIMIT, LIMIT) };
        let (log, product) = stirling::<P>(machine, inside);
        let (power, n) = exp_of_wide::<E, P>(machine, if is_reflected { -log } else { log });
        let (dividend, divisor) = match is_reflected {
            true => (power.times(machine, product), sine_pi(machine, x, of(1.0))),
            false => (power, product),
        };
        let is_normal = (x > of(NORMAL[0]))
            & (x < of(NORMAL[1]))
            & (x.abs() >= Native::power_of_two(f32::MIN_EXPONENT));
        Value::of(dividend.over(machine, divisor))
            .times_power(n)
            .with_error_times(machine.fma(inside.abs(), of(3.0 / 32.0), of(1.0)))
            .only_if(is_normal || !P::IS_SINGLE)
            .exactly_if(is_reflected & (divisor.high == of(0.0)), of(f64::NAN))
    }

    #[inline(always)]
    fn is_plain_right<T: Native>(_: impl Machine, (x,): (T,)) -> bool {
        x < T::of(-LIMIT)
    }
}
