//! erf x = x R(|x|).
//!
//! In `f32`, R is s P(s - 17/512) with s = 1 / (x^2 + 24), which needs two thirds of the terms that a
//! polynomial in x^2 does. In pairs the error is the fit's 2^-42 and the roundings of P's low words.
//!
//! In `f64`, R is in pieces. Their 2^-74 and their roundings' 2^-72.6 make under 2^-72.1, and the product
//! with x and the rounding test add a few u^2.

use super::coefficients::{ERF, ERF_CENTRE, ERF_PIECES, ERF_SPACING};
use super::fraction::Fraction;
use super::pieces::piece;
use crate::approx::{Biased, OfOne};
use crate::error_function as plain;
use crate::machine::Machine;
use crate::rounded::formula::{clamped, lift};
use crate::rounded::{Formula, One, Precision, Value, Wide};
use crate::types::Native;

/// The result rounds to 1 from a little before these, in `f32` and in `f64`.
const LIMIT: f64 = 63.0 / 16.0;
const DOUBLE_LIMIT: f64 = 6.0;
const SHIFT: f64 = 24.0;

pub struct Erf;

impl Formula for Erf {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Erf, T>;
    const FIRST_BITS: i32 = 41;
    const DOUBLE_BITS: i32 = 72;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let a =
            clamped(x.abs(), f64::NEG_INFINITY, if P::IS_FOR_F64 { DOUBLE_LIMIT } else { LIMIT });
        let ratio = if const { P::IS_FOR_F64 } {
            let [spacing, ..] = ERF_SPACING.0;
            let row = Biased::nearest_product(machine, a, Native::of(1.0 / spacing));
            let h = machine.fma(row.value(), Native::of(-spacing), a);
            piece(machine, &ERF_PIECES, row.to_i32() as u32, h)
        } else {
            let y = Wide::of(a).times_float_plus(machine, a, Wide::of(Native::of(SHIFT)));
            const { Fraction::new(ERF, ERF_CENTRE, 1.0 / SHIFT) }.at(machine, y)
        };
        Value::of(ratio.times_float(machine, a * lift::<P>())).with_sign_of(x).lowered()
    }
}
