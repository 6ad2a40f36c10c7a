//! The error and gamma functions of [`Term`]s.

use super::coefficients::{
    EIGHTH_POWERS, INVERSE_SPACING, LN_ROOT_TWO_PI, ONE_OVER_PI, PI, TWO_OVER_ROOT_PI,
};
use super::elementary::Series;
use super::long::Long;
use super::program::Term;

/// The terms of Stirling's series. From 24 on, the rest is under 2^-103.
const STIRLING: [(i64, u32); 12] = [
    (1, 12),
    (-1, 360),
    (1, 1260),
    (-1, 1680),
    (1, 1188),
    (-691, 360_360),
    (1, 156),
    (-3617, 122_400),
    (43_867, 244_188),
    (-174_611, 125_400),
    (77_683, 5796),
    (-236_364_091, 1_506_960),
];

impl<'r> Term<'r> {
    /// erfc of a positive x, by the trapezoidal rule with the spacing h = sqrt(ln 2 / 8). With v = x / h,
    /// it is e^(-x^2) v / pi times the sum over all k of 2^(-k^2 / 8) / (k^2 + v^2). A pole takes off
    /// 2 / (e^(2 pi v) - 1) while x < pi / h. The rule errs by about e^(-pi^2 / h^2), or 2^-164.
    const fn tail(self) -> Term<'r> {
        let v = self.by(INVERSE_SPACING);
        let square = v.square();
        let (mut numerator, mut denominator, mut k) = (self.integer(1), square, 1);
        while k * k < 8 * self.bits() && k <= 36 {
            let weight = EIGHTH_POWERS[(k * k % 8 / 2 + k % 2) as usize].scaled(1 - k * k / 8);
            let factor = square.plus_integer(k * k);
            numerator = numerator.times(factor).plus(denominator.by(weight));
            (denominator, k) = (denominator.times(factor), k + 1);
        }
        let sum = numerator.over(denominator).times(v).by(ONE_OVER_PI);
        let rule = sum.times(self.square().negated().exp());
        let pole = self.integer(2).over(v.by(PI.scaled(1)).expm1());
        self.minus(self.dyadic(683, -6)).if_negative(rule.minus(pole), rule)
    }

    /// erf |x| and erfc |x|. Above 2^-16 the first is 1 less the second, which loses at most 16 bits.
    pub const fn error_functions(self) -> (Term<'r>, Term<'r>) {
        let x = self.abs().at_most(self.integer(28));
        let tail = x.tail();
        let series =
            x.square().negated().sum_of(Series::Error, -32.0).times(x).by(TWO_OVER_ROOT_PI);
        let (beyond, one) = (x.minus(x.dyadic(1, -16)), x.integer(1));
        (beyond.if_negative(series, one.minus(tail)), beyond.if_negative(one.minus(series), tail))
    }

    /// ln |gamma(x)| within 2^-102, and a relative 2^-118, for `f32`. It is Stirling's series at b + 24,
    /// where b is x, or 1 - x in the reflection formula.
    pub const fn log_gamma(self) -> Term<'r> {
        let b = self.if_negative(self.integer(1).minus(self), self);
        let (mut rising, mut k) = (b, 1);
        while k < 24 {
            (rising, k) = (rising.times(b.plus_integer(k)), k + 1);
        }
        let divisor =
            self.if_negative(rising.by(PI).over(self.sine_pi(0).abs()), rising).log_plus(0);

        let z = b.plus_integer(24);
        let inverse = z.reciprocal();
        let (square, mut series, mut k) = (inverse.square(), self.integer(0), STIRLING.len());
        while k > 0 {
            k -= 1;
            let term = Long::ONE.times_ratio(STIRLING[k].0, STIRLING[k].1);
            series = series.times(square).plus(self.constant(term));
        }
        let rest = series.times(inverse).plus(self.constant(LN_ROOT_TWO_PI)).minus(divisor);
        let log = z.log_plus(0).times(z.minus(z.dyadic(1, -1))).minus(z).plus(rest);
        self.if_negative(log.negated(), log)
    }
}
