//! What some functions' 16-bit forms need beyond the usual. A catalog row names it as `narrow`.

use super::Widened;
use super::estimate::Estimate;
pub use super::{activation::*, exponential::*, logarithm::*, root::*, trigonometric::*};
use crate::approx::Pair;
use crate::catalog::MAX_ARGUMENTS;
use crate::machine::Machine;
use crate::types::{Float, Native, Scalar, Type};

/// The facts, each with its usual answer.
pub trait Details {
    /// False for a function of several arguments whose `f64` form cannot decide the rounding.
    const IS_ROUNDED: bool = true;

    /// For one result: a short way to a value near it.
    #[inline(always)]
    fn estimate<T: Float>(_: impl Machine, _: Widened) -> Option<Estimate> {
        None
    }

    /// For one argument: the `f32` result, moved off a midpoint that even `f64` cannot tell from the
    /// true value.
    #[inline(always)]
    fn corrected<T: Float>(_x: f32, result: f32) -> f32 {
        result
    }

    /// For several: whether narrowing the `f32` result may be wrong.
    #[inline(always)]
    fn is_in_doubt<T: Float>(_: Widened, result: f32) -> bool {
        is_midpoint::<T>(result)
    }

    /// For several, where the `f64` result is a midpoint: 1 if the true value is further from zero,
    /// -1 if it is nearer, and 0 for a tie.
    #[inline(always)]
    fn excess(_: impl Machine, _arguments: [f64; MAX_ARGUMENTS], _result: f64) -> i8 {
        0
    }
}

/// True for every midpoint of `T`, and for few other values.
#[inline(always)]
fn is_midpoint<T: Float>(x: f32) -> bool {
    // The sum puts a subnormal of `f16` in the binade that has the same spacing.
    let least_normal = 1.0 / 16384.0;
    let is_subnormal = T::TYPE == Type::F16 && x.abs() < least_normal;
    let bits = if is_subnormal { x.abs() + least_normal } else { x }.to_bits();
    bits << (8 + T::PRECISION) == 1 << 31
}

/// Nothing.
pub struct Usual;

impl Details for Usual {}

/// x times a gate that is 1/2 at zero and rises, so that a tiny x gives a little more than x / 2.
pub type Gated = NearHalf<1, -1>;
/// A tiny x gives a little more than x / 2 in magnitude.
pub type OverHalf = NearHalf<1, 1>;
/// A tiny x gives a little less.
pub type UnderHalf = NearHalf<-1, -1>;

/// Next to zero, the magnitude is on this side of |x| / 2 for each sign of x.
pub struct NearHalf<const POSITIVE: i32, const NEGATIVE: i32>;

impl<const POSITIVE: i32, const NEGATIVE: i32> Details for NearHalf<POSITIVE, NEGATIVE> {
    #[inline(always)]
    fn corrected<T: Float>(x: f32, result: f32) -> f32 {
        // Only there does halving lose a bit.
        let limit = f32::power_of_two(T::MIN_EXPONENT + 1).to_bits();
        let is_tiny = x.abs().to_bits().wrapping_sub(1) < limit - 1;
        let step = if x.has_sign() { NEGATIVE } else { POSITIVE };
        f32::from_bits(result.to_bits().wrapping_add_signed(if is_tiny { step } else { 0 }))
    }
}

/// The arctangent of a tiny quotient is a little less than it, and is never a tie.
pub struct Arctangent;

impl Details for Arctangent {
    #[inline(always)]
    fn excess(_: impl Machine, _: [f64; MAX_ARGUMENTS], _: f64) -> i8 {
        -1
    }
}

/// (1 + x)^n, in which `f64` loses the 1 beside a large x.
pub struct Compound;

impl Details for Compound {
    #[inline(always)]
    fn excess(_: impl Machine, [x, n, ..]: [f64; MAX_ARGUMENTS], _: f64) -> i8 {
        if x > f64::power_of_two(40) { (n.to_bits() as i32).signum() as i8 } else { 0 }
    }
}

/// A sum that can cancel, and then has an absolute error below 2^-25.
pub struct Cancelling;

impl Details for Cancelling {
    #[inline(always)]
    fn is_in_doubt<T: Float>([x, y, ..]: Widened, result: f32) -> bool {
        let narrowed = |x: f32| T::rounded(Scalar::from_raw(x.to_raw())).to_raw();
        let (error, cancels) = (f32::EPSILON, (x < 0.0) & (y < 0.0) & (result.abs() < 1.0));
        is_midpoint::<T>(result) | cancels & (narrowed(result - error) != narrowed(result + error))
    }
}

/// A vector's length, which a side that is too short for `f64` can move off a midpoint.
pub type Length = OfSquares<false>;
/// Its reciprocal.
pub type InverseLength = OfSquares<true>;

/// Compares the sum S of the squares with m^2, or m^2 S with 1, for the midpoint m.
pub struct OfSquares<const IS_INVERSE: bool>;

impl<const IS_INVERSE: bool> Details for OfSquares<IS_INVERSE> {
    /// Each term is exact. From the largest down, a sum is exact too unless the rest cannot change
    /// its sign.
    #[inline(always)]
    fn excess(_: impl Machine, sides: [f64; MAX_ARGUMENTS], midpoint: f64) -> i8 {
        type Word = <f64 as Float>::Working;
        let (square, one) = (midpoint.working() * midpoint.working(), Word::of(1.0));
        let (factor, target) = if IS_INVERSE { (square, one) } else { (one, square) };
        let [a, b, c, d] = sides.map(|side| side.working() * side.working() * factor);
        let sorted = |x: Word, y: Word| if x < y { (y, x) } else { (x, y) };
        let ((a, b), (c, d)) = (sorted(a, b), sorted(c, d));
        let ((a, c), (b, d)) = (sorted(a, c), sorted(b, d));
        let (b, c) = sorted(b, c);
        let plus = |sum: Pair<Word>, term| {
            let Pair { high, low } = sum + Pair::of(term);
            Pair::two_sum(high, low)
        };
        let sum = plus(plus(plus(Pair::two_sum(a, -target), b), c), d);
        let sign = i8::from(sum.high > Word::of(0.0)) - i8::from(sum.high < Word::of(0.0));
        if IS_INVERSE { -sign } else { sign }
    }
}

/// Left as it narrows.
pub struct Unrounded;

impl Details for Unrounded {
    const IS_ROUNDED: bool = false;
}
