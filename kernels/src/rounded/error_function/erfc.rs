//! erfc a = e^(-a^2) s P(s - 5/32), with a = |x| and s = 1 / (a + 4), and erfc(-a) = 2 - erfc a.
//!
//! a^2 is exact, and the difference from 2 does not cancel. So in pairs of `f32` the error is the
//! exponential's 2^-41, and as much again from s and P. The last step's is the fit's 2^-78.

use super::coefficients::{ERFC, ERFC_CENTRE};
use super::fraction::Fraction;
use crate::approx::OfOne;
use crate::error_function as plain;
use crate::machine::Machine;
use crate::rounded::exponential::reduction::{E, exp_of_wide};
use crate::rounded::formula::{clamped, lift};
use crate::rounded::{Formula, One, Precision, Value, Wide};
use crate::types::{Float, Native};

/// The result rounds to 0 from a little before this.
const LIMIT: f64 = 161.0 / 16.0;
const SHIFT: f64 = 4.0;

pub struct Erfc;

impl Formula for Erfc {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Erfc, T>;
    const FIRST_BITS: i32 = 40;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let (a, lift) = (clamped(x.abs(), f64::NEG_INFINITY, LIMIT), lift::<P>());
        let (gaussian, n) = exp_of_wide::<E, P>(machine, Wide::product(machine, -a, a));
        // An integer first term makes a Fast2Sum exact, whichever is larger.
        let y = Wide::fast_sum(Native::of(SHIFT), a);
        let scaled = const { Fraction::new(ERFC, ERFC_CENTRE, 1.0 / SHIFT) }.at(machine, y);

        let unit = lift.times_sign(x);
        let tail = scaled.times(machine, gaussian).scaled(n.scale_normal(unit));
        let value = Value::of(Wide::of(lift - unit).plus_smaller(tail)).lowered();
        value.exactly_if(P::IS_SINGLE && x > Native::of(LIMIT), Native::of(0.0))
    }
}
