//! The reduction and the kernel that the logarithms share.
//!
//! Biased operations split x into 2^k (1 + f) with -5/16 <= f < 3/8, and f is exact. Then
//! ln x = k ln 2 + f + f^2 P(f). P is long, but that is cheaper than a division and a short one.
//!
//! | Absolute error of f^2 P, in u | f = -5/16 | f = -0.22 | f = 3/8 |
//! |---|---|---|---|
//! | rounding P | 0.06 | 0.03 | 0.05 |
//! | rounding f^2, or f P | 0.04 | 0.03 | 0.05 |
//! | approximation | 0.03 | 0.02 | 0.03 |

use super::coefficients::{LN_2, LOG};
use crate::approx::{Biased, Pair, is_single};
use crate::machine::Machine;
use crate::types::{Native, Scalar, Word};

/// The least 1 + f. It keeps the largest errors away from results just below a power of two.
pub const LOWEST: f64 = 11.0 / 16.0;

/// A number as 2^k (1 + f).
#[derive(Clone, Copy)]
pub struct LogArgument<T> {
    /// k.
    pub exponent: T,
    /// f.
    pub fraction: T,
}

impl<T: Native> LogArgument<T> {
    /// Reduces a positive normal `x`, so that 1 + f is in [`lowest`, 2 `lowest`).
    #[inline(always)]
    pub fn of_normal(x: T, lowest: f64) -> Self {
        Self::of_scaled(x, Biased::of(0), lowest)
    }

    /// The same for an `x` that may be subnormal.
    #[inline(always)]
    pub fn of_any(x: T, lowest: f64) -> Self {
        // A product would do, but a subnormal factor costs some CPUs a hundred cycles.
        let one = T::of(1.0);
        let scaled = T::from_bits(x.to_bits() | one.to_bits()) - one;
        let is_subnormal = upper_word(x) < upper_word(T::power_of_two(T::MIN_EXPONENT));
        let (normal, shift) = match is_subnormal {
            true => (scaled, Biased::of(-T::MIN_EXPONENT)),
            false => (x, Biased::of(0)),
        };
        Self::of_scaled(normal, shift, lowest)
    }

    /// Reduces 1 + `x`, which must be above zero and finite, and gives what f lacks.
    ///
    /// k comes from the rounded 1 + x, but f = x 2^-k + (2^-k - 1) comes from x. The sum is exact
    /// but for one bit where k is 1 and x < 1/2, which is the first part that f lacks. The second
    /// part is the 2^-k that the bracket loses once k > p.
    #[inline(always)]
    pub fn of_one_plus(machine: impl Machine, x: T, lowest: f64) -> (Self, [T; 2]) {
        let (one, quarter) = (T::of(1.0), T::of(0.25));
        let exponent = Biased::binade(one + x, T::of(lowest));
        // 2^-k can be subnormal, but four times that is not.
        let power = exponent.unscale_normal(T::of(4.0));
        let offset = machine.fma(power, quarter, -one);
        let Pair { high, low } = Pair::fast_two_sum(offset, exponent.unscale_normal(x));
        let lost = machine.fma(power, quarter, -(offset + one));
        (LogArgument { exponent: exponent.value(), fraction: high }, [low, lost])
    }

    /// Reduces `x` 2^-`shift`.
    #[inline(always)]
    fn of_scaled(x: T, shift: Biased<T>, lowest: f64) -> Self {
        let exponent = Biased::binade(x, T::of(lowest));
        LogArgument {
            exponent: exponent.minus(shift),
            fraction: exponent.unscale_normal(x) - T::of(1.0),
        }
    }

    /// ln(1 + f), with the error in the table above.
    #[inline(always)]
    pub fn log_of_significand(self, machine: impl Machine) -> Pair<T> {
        let f = self.fraction;
        Pair::product_plus(machine, f, f * LOG.two_chains(machine, f), f)
    }

    /// The natural logarithm plus a correction of a few u, if there is one.
    ///
    /// ln(1 + f) rounds first. Where it is above 1/4 and the result is below 1/2, adding k ln 2
    /// is exact: 0.5 ULP plus 0.32 from the table and the correction's rounding. Where it is just
    /// under 1/4, it has 0.5 ULP plus 0.42 if k is 0, and otherwise both round: 0.75 plus 0.16.
    #[inline(always)]
    pub fn log(self, machine: impl Machine, correction: Option<T>) -> T {
        let LogArgument { exponent, fraction: f } = self;
        let (ln_2, polynomial) = (LN_2.pair::<T>(), LOG.two_chains(machine, f));
        // In f32 the low word of ln 2 is worth at most 0.06 ULP, and is left out.
        let small = match is_single::<T>() {
            true => correction,
            false => Some(machine.fma(exponent, ln_2.low, correction.unwrap_or(T::of(-0.0)))),
        };
        let of_significand = match small {
            Some(small) => f + machine.fma(f * f, polynomial, small),
            None => machine.fma(f * f, polynomial, f),
        };
        machine.fma(exponent, ln_2.high, of_significand)
    }
}

/// ln `x` as a pair with the error in the table above, for a positive `x` that may be subnormal.
#[inline(always)]
pub fn log_as_pair<T: Native>(machine: impl Machine, x: T) -> Pair<T> {
    let reduced = LogArgument::of_any(x, LOWEST);
    plus_steps(machine, reduced.log_of_significand(machine), reduced.exponent, LN_2.pair())
}

/// `part + count step`, for an integer `count` and a `part` below 0.72 `step`, where `step` is
/// ln 2 times a power of two. The high word's rounding error is then a float, and is found exactly.
#[inline(always)]
pub fn plus_steps<T: Native>(
    machine: impl Machine,
    part: Pair<T>,
    count: T,
    step: Pair<T>,
) -> Pair<T> {
    let high = machine.fma(count, step.high, part.high);
    let lost = machine.fma(count, step.high, -high) + part.high;
    Pair { high, low: machine.fma(count, step.low, lost) + part.low }
}

/// The 32 leading bits, so that a GPU compares an `f64` in one register.
#[inline(always)]
fn upper_word<T: Native>(x: T) -> u32 {
    (x.to_raw() >> (T::TYPE.bits() - 32)) as u32
}

/// Whether `x` is finite and at least a positive `least`, which has no bits past its leading 32.
#[inline(always)]
pub fn is_finite_from<T: Native>(x: T, least: T) -> bool {
    let above = |value: T| upper_word(value).wrapping_sub(upper_word(least));
    above(x) < above(T::of(f64::INFINITY))
}

/// Whether `x` is above zero and finite.
#[inline(always)]
pub fn is_positive_finite<T: Native>(x: T) -> bool {
    let before = |value: T| value.to_bits().wrapping_sub(T::Bits::from_raw(1));
    before(x) < before(T::of(f64::INFINITY))
}

/// A logarithm of an `x` that is zero, negative, infinite or a NaN.
#[inline(always)]
pub fn special<T: Native>(machine: impl Machine, x: T) -> T {
    let infinity = T::of(f64::INFINITY);
    if x == T::of(0.0) { -infinity } else { machine.fma(x, infinity, infinity) }
}
