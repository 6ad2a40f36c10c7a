//! gamma(x) = e^F / d, or if x is reflected, d e^-F / sin(pi x).
//!
//! Let b be x, or 1 - x if it is reflected. Below 3, gamma(b) = gamma(z) / d with z = b + 3 and
//! d = b (b + 1) (b + 2). From there on z is b and d is 1. F is ln gamma(z), less ln pi if x is
//! reflected, by Stirling's formula: ln gamma(z) = (z - 1/2) (ln z - 1) + ln sqrt(2 pi / e) + S(z).
//!
//! The absolute error of F is mostly z times that of the logarithm, about 2^-43.

use super::coefficients::{CONSTANT, REFLECTED_CONSTANT, STIRLING};
use crate::machine::Machine;
use crate::rounded::exponential::reduction::E;
use crate::rounded::logarithm::reduction::Logarithm;
use crate::rounded::{Precision, Wide};
use crate::types::Native;

/// Stirling's formula holds from about here.
pub const LEAST: f64 = 3.0;

/// Whether `x` takes the reflection formula. The tiny ones do not, as their sine could underflow.
#[inline(always)]
pub fn is_reflected<T: Native>(x: T) -> bool {
    x < -T::power_of_two(-10)
}

/// F and d.
#[inline(always)]
pub fn stirling<P: Precision>(machine: impl Machine, x: P::Word) -> (Wide<P>, Wide<P>) {
    let (of, is_reflected) = (P::Word::of, is_reflected(x));
    let (a, start) = if is_reflected { (-x, of(1.0)) } else { (x, of(-0.0)) };
    // An integer first term makes a Fast2Sum exact, whichever is larger.
    let b = Wide::<P>::fast_sum(start, a);
    let is_shifted = b.high < of(LEAST);
    let z = Wide::fast_sum(if is_shifted { start + of(LEAST) } else { start }, a);
    let product = Wide::of(of(2.0)).plus_smaller(z.times(machine, b)).times(machine, b);

    let one = Wide::of(of(1.0));
    let reciprocal = one.over(machine, z);
    let constant =
        Wide::select(is_reflected, Wide::constant(REFLECTED_CONSTANT), Wide::constant(CONSTANT));
    let series = STIRLING.at(machine, reciprocal.times(machine, reciprocal));
    let rest = series.times_plus(machine, reciprocal, constant);

    let log = Logarithm::of_wide(z).to_base::<E>(machine);
    let less_one = Wide::fast_sum(log.high - of(1.0), log.low);
    let leading = z.plus_smaller(Wide::of(of(-0.5))).times(machine, less_one);
    (leading + rest, Wide::select(is_shifted, product, one))
}
