//! log x = k log 2 + s P(s^2), where x = 2^k (1 + f) and s = f / (2 + f).
//!
//! 1 + f is within about sqrt 2 of 1, so |s| <= 0.1717 and the sum cancels by at most a half.
//! These are bounds on the relative error of s P where x is one word, in u^2: 2^-48 for pairs of
//! `f32`, and 2^-106 for the last step. The powers rely on them.
//!
//! | Source | Pairs | Last |
//! |---|---|---|
//! | s. Its low word is within 7 u (3 u), and has the reciprocal's 6 u (2 u) and three roundings | 64 | 15 |
//! | Approximation | 10 | 1 |
//! | The terms from s^8 on, which are 1.5 u of P. They see only the high word of s^2, 15 u off | 25 | 0 |
//! | The other steps of P, whose low word is within 2.2 u (u) | 10 | 6 |
//! | The product: two roundings, and the low words' product. Its low word is within 11 u (5 u) | 34 | 12 |
//! | Total | 143 | 34 |
//!
//! In `f64` it is the approximation and about ten roundings: under 11 * 2^-48.

use super::coefficients::{LOG, LOG2, LOG10, LOWEST};
use crate::approx::{Biased, Pair};
use crate::logarithm::is_finite_from;
use crate::machine::Machine;
use crate::rounded::exponential::coefficients::{LN_2, LOG10_2};
use crate::rounded::exponential::reduction::{E, Ten, Two};
use crate::rounded::{Precision, Wide};
use crate::types::{Float, Native};

/// The base of a logarithm.
pub trait Base {
    /// k log 2.
    fn steps<P: Precision>(machine: impl Machine, k: P::Word) -> Wide<P>;
    /// P, at the `square` of s.
    fn slope<P: Precision>(machine: impl Machine, square: Wide<P>) -> Wide<P>;
}

macro_rules! bases {
    ($($base:ty: $series:ident, |$machine:pat_param, $k:ident| $steps:expr;)*) => {$(
        impl Base for $base {
            #[inline(always)]
            fn steps<P: Precision>($machine: impl Machine, $k: P::Word) -> Wide<P> {
                $steps
            }

            #[inline(always)]
            fn slope<P: Precision>(machine: impl Machine, square: Wide<P>) -> Wide<P> {
                $series.at(machine, square)
            }
        }
    )*};
}

bases! {
    E: LOG, |machine, k| Wide::constant(LN_2).times_float(machine, k);
    Two: LOG2, |_, k| Wide::of(k);
    Ten: LOG10, |machine, k| Wide::constant(LOG10_2).times_float(machine, k);
}

/// Whether `x` is positive, finite and normal, as the argument of a [`Logarithm`] must be.
#[inline(always)]
pub fn is_reducible<T: Native>(x: T) -> bool {
    is_finite_from(x, T::power_of_two(T::MIN_EXPONENT))
}

/// The argument of a logarithm, reduced. s is the quotient.
#[derive(Clone, Copy)]
pub struct Logarithm<P: Precision> {
    pub k: P::Word,
    pub numerator: Wide<P>,
    pub denominator: Wide<P>,
}

impl<P: Precision> Logarithm<P> {
    /// Of one word, for which f is exact.
    #[inline(always)]
    pub fn of(x: P::Word) -> Self {
        let k = Biased::binade(x, LOWEST.word());
        Self::of_parts(k, Wide::of(k.unscale_normal(x) - Native::of(1.0)))
    }

    /// Of a wide number. In `f32` its low word must be negligible if it is above 2^126.
    #[inline(always)]
    pub fn of_wide(x: Wide<P>) -> Self {
        let k = Biased::binade(x.high, LOWEST.word());
        let f = k.unscale_normal(x.high) - Native::of(1.0);
        Self::of_parts(k, Wide::either(f, Pair::fast_two_sum(f, x.low * Self::scale(k))))
    }

    /// Of 1 + `x`, which is at least 2^-24. f = (2^-k - 1) + 2^-k x is `x` itself where k is 0.
    #[inline(always)]
    pub fn of_one_plus(x: Wide<P>) -> Self {
        let one = P::Word::of(1.0);
        let k = Biased::binade(one + x.high, LOWEST.word());
        let scale = Self::scale(k);
        let scaled = Wide::either(
            x.high * scale,
            Pair { high: k.unscale_normal(x.high), low: x.low * scale },
        );
        // Where the terms of either Fast2Sum are in the wrong order, their sum is exact.
        Self::of_parts(k, Wide::fast_sum(-one, scale).plus_smaller(scaled))
    }

    #[inline(always)]
    fn of_parts(k: Biased<P::Word>, f: Wide<P>) -> Self {
        let denominator = Wide::of(Native::of(2.0)).plus_smaller(f);
        Logarithm { k: k.value(), numerator: f, denominator }
    }

    /// 2^-k, or the least normal word if that is more.
    #[inline(always)]
    fn scale(k: Biased<P::Word>) -> P::Word {
        let capped = if P::IS_SINGLE { k.at_most(-P::Word::MIN_EXPONENT) } else { k };
        capped.unscale_normal(Native::of(1.0))
    }

    /// The logarithm to the base `B`.
    #[inline(always)]
    pub fn to_base<B: Base>(self, machine: impl Machine) -> Wide<P> {
        self.with_part::<B>(machine).0
    }

    /// The same, and roughly s P, to which most of its error is proportional.
    #[inline(always)]
    pub fn with_part<B: Base>(self, machine: impl Machine) -> (Wide<P>, P::Word) {
        let s = self.numerator.over(machine, self.denominator);
        let slope = B::slope(machine, s.times(machine, s));
        let (whole, part) = (B::steps::<P>(machine, self.k), slope.times(machine, s));
        let fused = machine.fma(slope.high, s.high, whole.high);
        (Wide::either(fused, whole.pair().plus_smaller(part.pair())), part.high)
    }
}
