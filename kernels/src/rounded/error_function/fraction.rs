//! s P(s - centre) with s = 1 / y, the form that both functions have in `f32`.
//!
//! The terms of P fall slowly, so a step of Horner's rule can end far from its coefficient. Pairs of
//! `f32` then add an offset to the coefficient and take it off the high word afterwards. Both are
//! exact, and such a step has 7 operations where a 2Sum would make 12.

use crate::approx::Pair;
use crate::machine::Machine;
use crate::rounded::{Constant, Precision, Series, Wide};
use crate::types::Native;

#[derive(Clone, Copy)]
pub struct Fraction<const TERMS: usize> {
    series: Series<TERMS, 0>,
    /// So near every s that the difference is exact.
    centre: f64,
    /// For each coefficient: zero, or a short number of its sign, such that their sum is twice what
    /// the higher terms can add.
    offsets: [f64; TERMS],
}

impl<const TERMS: usize> Fraction<TERMS> {
    /// No s is further from the `centre` than the `greatest`.
    pub const fn new(series: Series<TERMS, 0>, centre: Constant, greatest: f64) -> Self {
        let Constant([centre, ..]) = centre;
        let (mut offsets, mut higher, mut index) = ([0.0; TERMS], 0.0, TERMS);
        while index > 0 {
            index -= 1;
            let coefficient = series.single.terms[index];
            if coefficient.abs() < 2.0 * higher {
                let rounded_up = f64::from_bits((((2.0 * higher).to_bits() >> 48) + 1) << 48);
                offsets[index] = rounded_up.copysign(coefficient);
            }
            higher = (higher + coefficient.abs()) * (greatest - centre);
        }
        Fraction { series, centre, offsets }
    }

    /// The value, for a `y` whose low word is within u.
    #[inline(always)]
    pub fn at<P: Precision>(self, machine: impl Machine, y: Wide<P>) -> Wide<P> {
        let one = Wide::<P>::of(Native::of(1.0));
        // P magnifies the error of s up to eight times, which is too much for a bare estimate.
        let refined = one.pair().over_with(machine, y.pair(), machine.reciprocal(y.high));
        let s =
            if P::IS_SINGLE { Wide::either(refined.high, refined) } else { one.over(machine, y) };
        let q = Wide::fast_sum(s.high - Native::of(self.centre), s.low);
        let sum = match P::IS_SINGLE {
            true => self.with_offsets(machine, q),
            false => self.series.at(machine, q),
        };
        sum.times(machine, s)
    }

    #[inline(always)]
    fn with_offsets<P: Precision>(self, machine: impl Machine, q: Wide<P>) -> Wide<P> {
        let mut index = self.series.single.rests.len();
        let mut sum = Wide::of(self.series.single.in_words(machine, index, q.high));
        while index > 0 {
            index -= 1;
            let offset = self.offsets[index];
            let term =
                Wide::constant(Constant([self.series.single.terms[index] + offset, 0.0, 0.0]));
            let Wide { high, low } = sum.times_plus(machine, q, term);
            sum = Wide::either(high, Pair { high: high - Native::of(offset), low });
        }
        sum
    }
}
