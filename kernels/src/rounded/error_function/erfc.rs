//! erfc a = e^(-a^2) F(a) with a = |x|, and erfc(-a) = 2 - erfc a.
//!
//! a^2 is exact, and the difference from 2 does not cancel. In `f32`, F is s P(s - 5/32) with
//! s = 1 / (a + 4). In pairs the error is the exponential's 2^-41, and as much again from s and P.
//!
//! In `f64`, F is in pieces.
//!
//! | Relative error in `f64`, in 2^-74 | |
//! |---|---|
//! | The exponential | 8.9 |
//! | The pieces, and their roundings | 1.9 + 4 |
//! | The product of the low words, which are within 2^-20 and 2.5 u, and is omitted | 5 |
//! | Rounding the low word in the product, the difference and the rounding test | 6 |
//! | Total, of the 32 allowed | 25.8 |

use super::coefficients::{ERFC, ERFC_CENTRE, ERFC_PIECES};
use super::fraction::Fraction;
use super::pieces::piece;
use crate::approx::OfOne;
use crate::error_function as plain;
use crate::machine::Machine;
use crate::rounded::exponential::reduction::{E, exp_of_wide};
use crate::rounded::formula::{clamped, lift};
use crate::rounded::{Formula, One, Precision, Value, Wide};
use crate::types::{Float, Native, Scalar};

/// The result rounds to 0 from a little before these, in `f32` and in `f64`.
const LIMIT: f64 = 161.0 / 16.0;
const DOUBLE_LIMIT: f64 = 27.3;
const SHIFT: f64 = 4.0;

/// F for `f64`. A piece's centre is 1 less than `a` + 1 rounded to five bits. Ties round down, or the
/// distance from 1/16 of an `a` just under 1/32 would not be exact.
#[inline(always)]
fn from_pieces<P: Precision>(machine: impl Machine, a: P::Word) -> Wide<P> {
    const DROPPED: u32 = f64::MANTISSA_DIGITS - 5;
    let one = P::Word::of(1.0);
    let leading = (a + one).to_raw().wrapping_add((1 << (DROPPED - 1)) - 1) >> DROPPED;
    let centre = P::Word::from_raw(leading << DROPPED) - one;
    piece(machine, &ERFC_PIECES, leading.wrapping_sub(one.to_raw() >> DROPPED) as u32, a - centre)
}

pub struct Erfc;

impl Formula for Erfc {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Erfc, T>;
    const FIRST_BITS: i32 = 40;
    const DOUBLE_BITS: i32 = 69;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let limit = if P::IS_FOR_F64 { DOUBLE_LIMIT } else { LIMIT };
        let (a, lift) = (clamped(x.abs(), f64::NEG_INFINITY, limit), lift::<P>());
        let (gaussian, n) = exp_of_wide::<E, P>(machine, Wide::product(machine, -a, a));
        let scaled = if const { P::IS_FOR_F64 } {
            from_pieces(machine, a)
        } else {
            // An integer first term makes a Fast2Sum exact, whichever is larger.
            let y = Wide::fast_sum(Native::of(SHIFT), a);
            const { Fraction::new(ERFC, ERFC_CENTRE, 1.0 / SHIFT) }.at(machine, y)
        };

        let unit = lift.times_sign(x);
        let tail = scaled.times(machine, gaussian).scaled(n.scale_normal(unit));
        let value = Value::of(Wide::of(lift - unit).plus_smaller(tail)).lowered();
        value.exactly_if(P::IS_SINGLE && x > Native::of(LIMIT), Native::of(0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Baseline;
    use crate::rounded::DoublePairs;

    #[test]
    fn the_first_pieces_meet_with_the_slope_of_the_function() {
        let mut a = 1.0 / 32.0 - f64::EPSILON;
        while a < 1.0 / 32.0 + f64::EPSILON {
            let [here, next] = [a, a.next_up()].map(|a| from_pieces::<DoublePairs>(Baseline, a));
            let slope = (next.high - here.high + (next.low - here.low)) / (a.next_up() - a);
            assert!((slope + 1.068).abs() < 0.01, "{slope} at {a}");
            a = a.next_up();
        }
    }
}
