//! erf x = x s P(s - 17/512), with s = 1 / (x^2 + 24).
//!
//! That needs two thirds of the terms that a polynomial in x^2 does. In pairs of `f32` the error is
//! the fit's 2^-42 and the roundings of P's low words. The last step's is the fit's 2^-75.

use super::coefficients::{ERF, ERF_CENTRE};
use super::fraction::Fraction;
use crate::approx::OfOne;
use crate::error_function as plain;
use crate::machine::Machine;
use crate::rounded::formula::{clamped, lift};
use crate::rounded::{Formula, One, Precision, Value, Wide};
use crate::types::Native;

/// The result rounds to 1 from a little before this.
const LIMIT: f64 = 63.0 / 16.0;
const SHIFT: f64 = 24.0;

pub struct Erf;

impl Formula for Erf {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Erf, T>;
    const FIRST_BITS: i32 = 41;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let a = clamped(x.abs(), f64::NEG_INFINITY, LIMIT);
        let y = Wide::of(a).times_float_plus(machine, a, Wide::of(Native::of(SHIFT)));
        let ratio = const { Fraction::new(ERF, ERF_CENTRE, 1.0 / SHIFT) }.at(machine, y);
        Value::of(ratio.times_float(machine, a * lift::<P>())).with_sign_of(x).lowered()
    }
}
