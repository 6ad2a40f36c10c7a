//! Constants and polynomials for every precision. `prelude.sollya` prints them.

use super::{Precision, Wide};
use crate::approx::{Method, Pair, is_single, prefers};
use crate::machine::Machine;
use crate::types::Native;

/// A number as the sum of three `f64`s.
#[derive(Clone, Copy)]
pub struct Constant(pub [f64; 3]);

impl Constant {
    /// The same as three words, of which a zero is -0, so that the compiler drops it from a sum.
    #[inline(always)]
    pub fn words<T: Native>(self) -> [T; 3] {
        let [mut first, mut second, mut third] = self.0;
        if is_single::<T>() {
            let high = f64::from(first as f32);
            let middle = f64::from((first - high + second) as f32);
            (first, second, third) = (high, middle, first - high - middle + second);
        }
        let word = |part: f64| T::of(if part == 0.0 { -0.0 } else { part });
        [T::of(first), word(second), word(third)]
    }

    /// The nearest word.
    #[inline(always)]
    pub fn word<T: Native>(self) -> T {
        self.words()[0]
    }
}

/// One function's fits for each type of result. That for a type which does not use it is empty.
#[derive(Clone, Copy)]
pub struct Series<const SINGLE: usize, const DOUBLE: usize> {
    /// For `f32`.
    pub single: Fit<SINGLE>,
    /// For `f64`.
    pub double: Fit<DOUBLE>,
}

impl<const SINGLE: usize, const DOUBLE: usize> Series<SINGLE, DOUBLE> {
    /// The polynomial at `x`.
    #[inline(always)]
    pub fn at<P: Precision>(self, machine: impl Machine, x: Wide<P>) -> Wide<P> {
        match const { P::IS_FOR_F64 } {
            true => self.double.at::<P, true>(machine, x),
            false => self.single.at::<P, true>(machine, x),
        }
    }

    /// The same at one word, which saves a pair one operation a term.
    #[inline(always)]
    pub fn at_float<P: Precision>(self, machine: impl Machine, x: P::Word) -> Wide<P> {
        match const { P::IS_FOR_F64 } {
            true => self.double.at::<P, false>(machine, Wide::of(x)),
            false => self.single.at::<P, false>(machine, Wide::of(x)),
        }
    }
}

/// A polynomial.
#[derive(Clone, Copy)]
pub struct Fit<const TERMS: usize> {
    /// The coefficients, from the lowest power up.
    pub terms: [f64; TERMS],
    /// The rest of each of the lowest ones, which need a pair of words.
    pub rests: &'static [f64],
    /// Whether each of those steps of Horner's rule ends within a factor 2 of its coefficient.
    pub is_dominated: bool,
}

impl<const TERMS: usize> Fit<TERMS> {
    /// Without any terms.
    pub const EMPTY: Self = Fit { terms: [0.0; TERMS], rests: &[], is_dominated: true };

    #[inline(always)]
    fn at<P: Precision, const HAS_LOW: bool>(self, machine: impl Machine, x: Wide<P>) -> Wide<P> {
        if !P::IS_PAIR {
            return Wide::of(self.in_words(machine, 0, x.high));
        }
        let mut index = self.rests.len();
        let tail = self.in_words(machine, index, x.high);
        let mut sum = Wide::of(tail);
        while index > 0 {
            index -= 1;
            let term = Wide::constant(Constant([self.terms[index], self.rests[index], 0.0]));
            sum = if !self.is_dominated {
                (term + sum.times(machine, x)).normalised()
            } else if index + 1 == self.rests.len() {
                // The tail's own error is as large as what `x.low` would add.
                let pair = Pair::product_plus(machine, tail, x.high, term.high);
                Wide::either(pair.high, pair.plus_low(term.low))
            } else if HAS_LOW {
                sum.times_plus(machine, x, term)
            } else {
                sum.times_float_plus(machine, x.high, term)
            };
        }
        sum
    }

    /// The terms from `lowest` up, over x^`lowest`.
    #[inline(always)]
    pub fn in_words<T: Native>(self, machine: impl Machine, lowest: usize, x: T) -> T {
        let mut index = const { TERMS.saturating_sub(1) };
        let mut sum = T::of(self.terms[index]);
        if TERMS > lowest + 5 && prefers(machine, Method::TwoChains) {
            index -= 1;
            let mut lower = T::of(self.terms[index]);
            while index > lowest {
                index -= 1;
                (lower, sum) = (machine.fma(sum, x * x, T::of(self.terms[index])), lower);
            }
            return machine.fma(sum, x, lower);
        }
        while index > lowest {
            index -= 1;
            sum = machine.fma(sum, x, T::of(self.terms[index]));
        }
        sum
    }
}
