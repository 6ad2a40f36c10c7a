//! The numbers that a formula computes in.

use super::Constant;
use crate::approx::{Method, Pair, blend, prefers};
use crate::machine::Machine;
use crate::types::{Float, Native, Scalar};
use core::hint::select_unpredictable;
use core::ops::{Add, Neg, Sub};

/// A choice of arithmetic.
pub trait Precision: Copy {
    /// The float that numbers are made of.
    type Word: Native;
    /// Whether a number is two words.
    const IS_PAIR: bool;
    /// Whether the words are `f32`, so that a low word can underflow and a high one overflow.
    const IS_SINGLE: bool = Self::Word::TYPE.bits() == 32;
    /// Whether the arguments and the result are `f64`.
    const IS_FOR_F64: bool = Self::IS_PAIR && !Self::IS_SINGLE;
}

/// Pairs of `f32`, good to about 2^-45: for `f32` where `f64` is slow.
#[derive(Clone, Copy)]
pub struct Pairs;

impl Precision for Pairs {
    type Word = <f32 as Float>::Working;
    const IS_PAIR: bool = true;
}

/// Plain `f64`: for `f32` where that is fast.
#[derive(Clone, Copy)]
pub struct Doubles;

impl Precision for Doubles {
    type Word = <f64 as Float>::Working;
    const IS_PAIR: bool = false;
}

/// Pairs of `f64`, good to about 2^-103: for `f64`.
#[derive(Clone, Copy)]
pub struct DoublePairs;

impl Precision for DoublePairs {
    type Word = <f64 as Float>::Working;
    const IS_PAIR: bool = true;
}

/// The number `high + low`. An operation is that of [`Pair`] on its terms, or in [`Doubles`] one
/// rounded operation, whose low word is a constant zero.
#[derive(Clone, Copy)]
pub struct Wide<P: Precision> {
    /// The leading word.
    pub high: P::Word,
    /// The correction.
    pub low: P::Word,
}

impl<P: Precision> Wide<P> {
    /// The one of the two results that the precision has. The compiler drops the other.
    #[inline(always)]
    pub fn either(plain: P::Word, pair: Pair<P::Word>) -> Self {
        let Pair { high, low } = if P::IS_PAIR { pair } else { Pair::of(plain) };
        Wide { high, low }
    }

    /// A `pair`, in a precision that has two words.
    #[inline(always)]
    pub fn of_pair(pair: Pair<P::Word>) -> Self {
        Self::either(pair.high, pair)
    }

    /// The two words.
    #[inline(always)]
    pub fn pair(self) -> Pair<P::Word> {
        Pair { high: self.high, low: self.low }
    }

    /// `x` itself.
    #[inline(always)]
    pub fn of(x: P::Word) -> Self {
        Self::either(x, Pair::of(x))
    }

    /// A constant.
    #[inline(always)]
    pub fn constant(constant: Constant) -> Self {
        let [high, low, _] = constant.words();
        Self::either(high, Pair { high, low })
    }

    /// `a + b`, by 2Sum.
    #[inline(always)]
    pub fn sum(a: P::Word, b: P::Word) -> Self {
        Self::either(a + b, Pair::two_sum(a, b))
    }

    /// `large + small`, by Fast2Sum.
    #[inline(always)]
    pub fn fast_sum(large: P::Word, small: P::Word) -> Self {
        Self::either(large + small, Pair::fast_two_sum(large, small))
    }

    /// `a b`, by 2Prod.
    #[inline(always)]
    pub fn product(machine: impl Machine, a: P::Word, b: P::Word) -> Self {
        Self::either(a * b, Pair::two_product(machine, a, b))
    }

    /// Cody and Waite's `x - n step`, for the integer `n` nearest to `x / step`. Its error is
    /// absolute: a few u^2 of `step`, or `n` u^2 of it where the result is under `n` u `step`. In
    /// [`Doubles`] it is `n` u of `step`.
    #[inline(always)]
    pub fn reduced(machine: impl Machine, x: P::Word, n: P::Word, step: Constant) -> Self {
        let [first, second, third] = step.words();
        let exact = machine.fma(-n, first, x);
        let Pair { high, low } = Pair::product_plus(machine, -n, second, exact);
        // What the third word adds is below 2^-45 in `f32`.
        let low = if P::IS_FOR_F64 { machine.fma(-n, third, low) } else { low };
        Self::either(exact, Pair { high, low })
    }

    /// The same number with the nearest word as its high one.
    #[inline(always)]
    pub fn normalised(self) -> Self {
        Self::either(self.high, self.pair().normalised())
    }

    /// `yes` or `no`, without a branch.
    #[inline(always)]
    pub fn select(condition: bool, yes: Self, no: Self) -> Self {
        let high = select_unpredictable(condition, yes.high, no.high);
        Self::either(high, Pair { high, low: select_unpredictable(condition, yes.low, no.low) })
    }

    /// The same for a `condition` that a scalar call could not predict.
    #[inline(always)]
    pub fn blend(machine: impl Machine, condition: bool, yes: Self, no: Self) -> Self {
        let high = blend(machine, condition, yes.high, no.high);
        let low = select_unpredictable(condition, yes.low, no.low);
        Self::either(high, Pair { high, low })
    }

    /// The sum with a number whose exponent is no greater, unless `self` is zero.
    #[inline(always)]
    pub fn plus_smaller(self, small: Self) -> Self {
        Self::either(self.high + small.high, self.pair().plus_smaller(small.pair()))
    }

    /// The product with a power of two of either sign.
    #[inline(always)]
    pub fn scaled(self, factor: P::Word) -> Self {
        Self::either(self.high * factor, self.pair().scaled(factor))
    }

    /// The number, negated if the sign bit of `other` is set.
    #[inline(always)]
    pub fn times_sign(self, other: P::Word) -> Self {
        let high = self.high.times_sign(other);
        Self::either(high, Pair { high, low: self.low.times_sign(other) })
    }

    /// The product with one word.
    #[inline(always)]
    pub fn times_float(self, machine: impl Machine, factor: P::Word) -> Self {
        Self::either(self.high * factor, self.pair().times_float(machine, factor))
    }

    /// The product.
    #[inline(always)]
    pub fn times(self, machine: impl Machine, other: Self) -> Self {
        Self::either(self.high * other.high, self.pair().times(machine, other.pair()))
    }

    /// `self factor + large` in 5 operations, if the result is within a factor 2 of `large`.
    #[inline(always)]
    pub fn times_float_plus(self, machine: impl Machine, factor: P::Word, large: Self) -> Self {
        let Pair { high, low } = Pair::product_plus(machine, self.high, factor, large.high);
        Self::either(high, Pair { high, low: machine.fma(self.low, factor, low + large.low) })
    }

    /// The same with a wide `factor`, in 6.
    #[inline(always)]
    pub fn times_plus(self, machine: impl Machine, factor: Self, large: Self) -> Self {
        let Wide { high, low } = self.times_float_plus(machine, factor.high, large);
        Self::either(high, Pair { high, low: machine.fma(self.high, factor.low, low) })
    }

    /// The quotient within 2^-44 in [`Pairs`] and 2^-98 in [`DoublePairs`], with a low word within
    /// 10 u. The divisor's reciprocal must be normal, and both low words within 2 u. A larger low word
    /// of `self` adds 9 u of itself.
    #[inline(always)]
    pub fn over(self, machine: impl Machine, divisor: Self) -> Self {
        let reciprocal = machine.reciprocal_estimate(divisor.high);
        let plain = match prefers(machine, Method::Estimating) {
            true => self.high * reciprocal,
            false => self.high / divisor.high,
        };
        Self::either(plain, self.pair().over_with(machine, divisor.pair(), reciprocal))
    }

    /// The square root of a positive normal number, within 2^-42 in [`Pairs`]. In [`DoublePairs`] it is
    /// within 2^-100 above 2^-900, if the low word is within 4 u. Pairs make a NaN of zero.
    #[inline(always)]
    pub fn sqrt(self, machine: impl Machine) -> Self {
        let root = machine.sqrt(self.high);
        let reciprocal = Native::by_width(
            [self.high],
            #[inline(always)]
            |[square]| machine.rsqrt_estimate(square),
            #[inline(always)]
            |_| machine.reciprocal_estimate(root).with_width(f64::from, |wide| wide),
        );
        let high = if P::IS_SINGLE { self.high * reciprocal } else { root };
        let rest = machine.fma(-high, high, self.high) + self.low;
        Self::either(root, Pair { high, low: rest * (reciprocal * Native::of(0.5)) })
    }
}

impl<P: Precision> Add for Wide<P> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::either(self.high + other.high, self.pair() + other.pair())
    }
}

impl<P: Precision> Sub for Wide<P> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<P: Precision> Neg for Wide<P> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::either(-self.high, -self.pair())
    }
}
