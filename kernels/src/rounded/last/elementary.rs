//! The elementary functions of [`Term`]s.
//!
//! An operation's relative error is under 2 units, where a unit is 2^-128 for `f32` and 2^-192 for
//! `f64`. Each series is Taylor's, and stops where the rest is under 2 units. Its terms shrink quickly,
//! so it errs by under 16. Nothing cancels but exact differences, and each function here is within 256
//! units. An exponential also multiplies its argument's error by up to 745.

use super::coefficients::{LN_2, LOG2_E, PI};
use super::long::Long;
use super::program::Term;

/// The coefficient of z^k in a series.
#[derive(Clone, Copy)]
pub enum Series {
    /// 1 / (k + 1)!
    Exponential,
    /// 1 / (2 k + 1)!
    Sine,
    /// 1 / (2 k + 1)
    Arc,
    /// 1 / (k! (2 k + 1))
    Error,
}

impl<'r> Term<'r> {
    pub const fn by(self, constant: Long) -> Term<'r> {
        self.times(self.constant(constant))
    }

    pub const fn plus_integer(self, n: i32) -> Term<'r> {
        self.plus(self.integer(n))
    }

    pub const fn half(self) -> Term<'r> {
        self.times(self.dyadic(1, -1))
    }

    pub const fn square(self) -> Term<'r> {
        self.times(self)
    }

    pub const fn negated(self) -> Term<'r> {
        self.integer(0).minus(self)
    }

    pub const fn abs(self) -> Term<'r> {
        self.if_negative(self.negated(), self)
    }

    pub const fn at_most(self, limit: Term) -> Term<'r> {
        self.minus(limit).if_negative(self, limit)
    }

    /// An integer within about a half. The sum with a number whose last bit is 1 drops the fraction.
    pub const fn nearest(self) -> Term<'r> {
        let large = self.dyadic(3, self.bits() - 2);
        self.plus(self.dyadic(1, -1)).plus(large).minus(large)
    }

    /// 1 / sqrt, by Newton's method. Each step doubles the seed's 20 bits.
    pub const fn root_reciprocal(self) -> Term<'r> {
        let (half, mut root, mut bits) = (self.half(), self.root_seed(), 20);
        while bits < self.bits() {
            root = root.plus(root.times(self.dyadic(1, -1).minus(half.times(root.square()))));
            bits = 2 * bits - 1;
        }
        root
    }

    pub const fn root(self) -> Term<'r> {
        self.times(self.root_reciprocal())
    }

    pub const fn reciprocal(self) -> Term<'r> {
        self.times(self.square().root_reciprocal().square())
    }

    pub const fn over(self, divisor: Term) -> Term<'r> {
        self.times(divisor.reciprocal())
    }

    /// The sum of a `series`, where log2 of this number's magnitude is at most `reach`.
    pub const fn sum_of(self, series: Series, reach: f64) -> Term<'r> {
        self.terms_from(0, Long::ONE, series, reach)
    }

    const fn terms_from(self, k: u32, coefficient: Long, series: Series, reach: f64) -> Term<'r> {
        let (numerator, denominator) = match series {
            Series::Exponential => (1, k + 2),
            Series::Sine => (1, (2 * k + 2) * (2 * k + 3)),
            Series::Arc => (2 * k + 1, 2 * k + 3),
            Series::Error => (2 * k + 1, (k + 1) * (2 * k + 3)),
        };
        let next = coefficient.times_ratio(numerator as i64, denominator);
        if (next.exponent + self.bits()) as f64 + (k + 1) as f64 * reach < 0.0 {
            return self.constant(coefficient);
        }
        self.terms_from(k + 1, next, series, reach).times(self).plus(self.constant(coefficient))
    }

    /// The integer n and the e in 2^x = 2^n (1 + e). Far beyond every float, x is clamped.
    const fn split_power(self) -> (Term<'r>, Term<'r>) {
        const HALVINGS: i32 = 8;
        let limit = self.integer(2000);
        let x = self.at_most(limit).negated().at_most(limit).negated();
        let n = x.nearest();
        let r = x.minus(n).by(LN_2.scaled(-HALVINGS));
        let (mut excess, mut step) = (r.times(r.sum_of(Series::Exponential, -9.5)), 0);
        while step < HALVINGS {
            (excess, step) = (excess.times(excess.plus_integer(2)), step + 1);
        }
        (n, excess)
    }

    pub const fn exp2(self) -> Term<'r> {
        let (n, excess) = self.split_power();
        excess.plus_integer(1).scaled(n)
    }

    pub const fn exp2m1(self) -> Term<'r> {
        let (n, excess) = self.split_power();
        excess.scaled(n).plus(self.integer(1).scaled(n).plus_integer(-1))
    }

    pub const fn exp(self) -> Term<'r> {
        self.by(LOG2_E).exp2()
    }

    pub const fn expm1(self) -> Term<'r> {
        self.by(LOG2_E).exp2m1()
    }

    /// log2 of the sum with 0 or 1. That is 2^n (1 + d), where d loses nothing if n is 0.
    pub const fn log2_plus(self, whole: i32) -> Term<'r> {
        let n = self.plus_integer(whole).times(self.dyadic(181, -8)).exponent();
        let down = n.negated();
        let d = self.scaled(down).plus(self.integer(whole).scaled(down).plus_integer(-1));
        let s = d.over(d.plus_integer(2));
        n.plus(s.square().sum_of(Series::Arc, -5.08).times(s).by(LOG2_E.scaled(1)))
    }

    pub const fn log_plus(self, whole: i32) -> Term<'r> {
        self.log2_plus(whole).by(LN_2)
    }

    /// The magnitude to the power `y`.
    pub const fn power(self, y: Term) -> Term<'r> {
        self.abs().log2_plus(0).times(y).exp2()
    }

    /// The angle of the point (`x`, |y|). Each of three steps halves it.
    pub const fn angle(self, x: Term<'r>) -> Term<'r> {
        let (square, mut run, mut step) = (self.square(), x.abs(), 0);
        while step < 3 {
            (run, step) = (run.plus(run.square().plus(square).root()), step + 1);
        }
        let t = self.abs().over(run);
        let acute = t.square().negated().sum_of(Series::Arc, -4.65).times(t).times(t.integer(8));
        x.if_negative(x.constant(PI).minus(acute), acute)
    }

    /// The exact distance from an integer, after `quarters` of a turn are added to these half turns.
    const fn fraction(self, quarters: i32) -> Term<'r> {
        let moved = self.plus(self.dyadic(quarters, -1));
        moved.minus(moved.nearest())
    }

    /// sin(pi t), for |t| < 0.51.
    const fn sine_of_fraction(self) -> Term<'r> {
        let r = self.by(PI);
        r.square().negated().sum_of(Series::Sine, 1.37).times(r)
    }

    /// Plus or minus the sine of these half turns and `quarters` of a turn.
    pub const fn sine_pi(self, quarters: i32) -> Term<'r> {
        // Every larger float is an integer too.
        self.abs().at_most(self.dyadic(1, 60)).fraction(quarters).sine_of_fraction()
    }

    /// The same for an argument in radians, by Payne and Hanek's reduction. All that can cancel is exact.
    pub const fn sine(self, quarters: i32) -> Term<'r> {
        let x = self.abs();
        let t = x.times(x.digits(0)).fraction(quarters);
        t.plus(x.times(x.digits(1))).plus(x.times(x.digits(2))).sine_of_fraction()
    }
}
