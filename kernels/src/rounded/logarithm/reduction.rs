//! log x = k log 2 + s P(s^2), where x = 2^k (1 + f) and s = f / (2 + f). For `f64` results, 1 + f goes
//! to a [`table`] instead.
//!
//! 1 + f is within about sqrt 2 of 1, so |s| <= 0.1717 and the sum cancels by at most a half.
//! These are bounds on the relative error of s P in pairs of `f32` where x is one word, in u^2 = 2^-48.
//! The powers rely on them.
//!
//! | Source | u^2 |
//! |---|---|
//! | s. Its low word is within 7 u, and has the reciprocal's 6 u and three roundings | 64 |
//! | Approximation | 10 |
//! | The terms from s^8 on, which are 1.5 u of P. They see only the high word of s^2, 15 u off | 25 |
//! | The other steps of P, whose low word is within 2.2 u | 10 |
//! | The product: two roundings, and the low words' product. Its low word is within 11 u | 34 |
//! | Total | 143 |
//!
//! In plain `f64` it is the approximation and about ten roundings: under 11 * 2^-48.

use super::coefficients::{LOG, LOG2, LOG2_E, LOG10, LOG10_E, LOWEST};
use super::table;
use crate::approx::{Biased, Pair};
use crate::logarithm::is_finite_from;
use crate::machine::Machine;
use crate::rounded::exponential::coefficients::{LN_2, LOG10_2};
use crate::rounded::exponential::reduction::{E, Ten, Two};
use crate::rounded::{Constant, Precision, Value, Wide};
use crate::types::{Float, Native};

/// The base of a logarithm.
pub trait Base {
    /// log e, unless that is 1.
    const OF_E: Option<Constant>;
    /// k log 2.
    fn steps<P: Precision>(machine: impl Machine, k: P::Word) -> Wide<P>;
    /// P, at the `square` of s.
    fn slope<P: Precision>(machine: impl Machine, square: Wide<P>) -> Wide<P>;
}

macro_rules! bases {
    ($($base:ty: $of_e:expr, $series:ident, |$machine:pat_param, $k:ident| $steps:expr;)*) => {$(
        impl Base for $base {
            const OF_E: Option<Constant> = $of_e;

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
    E: None, LOG, |machine, k| Wide::constant(LN_2).times_float(machine, k);
    Two: Some(LOG2_E), LOG2, |_, k| Wide::of(k);
    Ten: Some(LOG10_E), LOG10, |machine, k| Wide::constant(LOG10_2).times_float(machine, k);
}

/// Whether `x` is positive, finite and normal, as the argument of a [`Logarithm`] must be.
#[inline(always)]
pub fn is_reducible<T: Native>(x: T) -> bool {
    is_finite_from(x, T::power_of_two(T::MIN_EXPONENT))
}

/// The argument of a logarithm, reduced. A precision uses either the quotient s or the significand, and
/// the compiler drops the other.
#[derive(Clone, Copy)]
pub struct Logarithm<P: Precision> {
    pub k: P::Word,
    pub numerator: Wide<P>,
    pub denominator: Wide<P>,
    /// 1 + f, and its low word if it has one.
    pub significand: (P::Word, Option<P::Word>),
}

impl<P: Precision> Logarithm<P> {
    /// Of one word, for which f is exact.
    #[inline(always)]
    pub fn of(x: P::Word) -> Self {
        let k = Self::binade(x);
        let m = k.unscale_normal(x);
        Self::of_parts(k, Wide::of(m - Native::of(1.0)), (m, None))
    }

    /// Of a wide number. Its low word must be negligible if its reciprocal is subnormal.
    #[inline(always)]
    pub fn of_wide(x: Wide<P>) -> Self {
        let k = Self::binade(x.high);
        let m = k.unscale_normal(x.high);
        let (f, rest) = (m - Native::of(1.0), x.low * Self::scale(k));
        Self::of_parts(k, Wide::either(f, Pair::fast_two_sum(f, rest)), (m, Some(rest)))
    }

    /// Of 1 + `x`, which is at least u.
    #[inline(always)]
    pub fn of_one_plus(x: Wide<P>) -> Self {
        let one = P::Word::of(1.0);
        if const { P::IS_FOR_F64 } {
            return Self::of_wide(Wide::of(one) + x);
        }
        // f = (2^-k - 1) + 2^-k x is `x` itself where k is 0.
        let k = Self::binade(one + x.high);
        let scale = Self::scale(k);
        let scaled = Wide::either(
            x.high * scale,
            Pair { high: k.unscale_normal(x.high), low: x.low * scale },
        );
        // Where the terms of either Fast2Sum are in the wrong order, their sum is exact.
        let f = Wide::fast_sum(-one, scale).plus_smaller(scaled);
        Self::of_parts(k, f, (one + f.high, None))
    }

    #[inline(always)]
    fn binade(x: P::Word) -> Biased<P::Word> {
        Biased::binade(x, if P::IS_FOR_F64 { Native::of(table::START) } else { LOWEST.word() })
    }

    #[inline(always)]
    fn of_parts(k: Biased<P::Word>, f: Wide<P>, significand: (P::Word, Option<P::Word>)) -> Self {
        let denominator = Wide::of(Native::of(2.0)).plus_smaller(f);
        Logarithm { k: k.value(), numerator: f, denominator, significand }
    }

    /// 2^-k, or the least normal word if that is more.
    #[inline(always)]
    fn scale(k: Biased<P::Word>) -> P::Word {
        let capped = if P::IS_PAIR { k.at_most(-P::Word::MIN_EXPONENT) } else { k };
        capped.unscale_normal(Native::of(1.0))
    }

    /// The logarithm to the base `B`, with the growth of its error.
    #[inline(always)]
    pub fn value<B: Base>(self, machine: impl Machine) -> Value<P> {
        let value = Value::of(self.to_base::<B>(machine));
        match const { P::IS_FOR_F64 } {
            true => value.with_error_times(table::growth(self.to_base::<E>(machine).high)),
            false => value,
        }
    }

    /// The logarithm to the base `B`.
    #[inline(always)]
    pub fn to_base<B: Base>(self, machine: impl Machine) -> Wide<P> {
        self.with_part::<B>(machine).0
    }

    /// The same, and that to which most of its error is proportional: roughly s P, or the table's z^3.
    #[inline(always)]
    pub fn with_part<B: Base>(self, machine: impl Machine) -> (Wide<P>, P::Word) {
        if const { P::IS_FOR_F64 } {
            let (log, cube) =
                table::natural(machine, self.k, self.significand.0, self.significand.1);
            let in_base = match B::OF_E {
                Some(factor) => log.times(machine, Wide::constant(factor)),
                None => log,
            };
            return (in_base, cube);
        }
        let s = self.numerator.over(machine, self.denominator);
        let slope = B::slope(machine, s.times(machine, s));
        let (whole, part) = (B::steps::<P>(machine, self.k), slope.times(machine, s));
        let fused = machine.fma(slope.high, s.high, whole.high);
        (Wide::either(fused, whole.pair().plus_smaller(part.pair())), part.high)
    }
}
