//! Writes an angle as x = n pi / 2 + r, with r a pair and |r| at most a little over pi / 4.
//!
//! Both reductions are exactly odd. No float is nearer to a multiple of pi / 2 than 2^-30 in
//! `f32` (7.729179e28) or 2^-61 in `f64` (6381956970095103 * 2^797), which sets their precision.

use super::coefficients::{DIGITS, PI, STEP, TWO_OVER_PI};
use crate::approx::{Integer, Pair, per_width};
use crate::machine::Machine;
use crate::types::{Native, Scalar};

/// The angle `quadrant` pi / 2 + `rest`.
#[derive(Clone, Copy)]
pub struct Angle<T> {
    /// Right modulo 4.
    pub quadrant: Integer<T>,
    /// Where it is near pi / 4, its low word is under 0.7 ULP of the high one. Next to a multiple
    /// of pi / 2, the words may be of similar size.
    pub rest: Pair<T>,
}

impl<T: Native> Angle<T> {
    /// Whether [`Angle::of_moderate`] applies.
    #[inline(always)]
    pub fn is_moderate(x: T) -> bool {
        x.abs() < per_width(4096.0, 1_048_576.0)
    }

    /// Cody and Waite's reduction: subtracts n times three parts of pi / 2.
    ///
    /// The first difference is exact. The second part is short enough for an exact product with
    /// n, so that difference is exact as a pair. The third costs n 2^-62 in `f32` and n 2^-139 in
    /// `f64`. A zero keeps its sign and has the low word -0.
    #[inline(always)]
    pub fn of_moderate(machine: impl Machine, x: T) -> Self {
        let quadrant = Integer::nearest_product(machine, x, TWO_OVER_PI.value());
        let n = quadrant.value();
        let head = machine.fma(-n, STEP.at(0), x);
        let high = machine.fma(-n, STEP.at(1), head);
        let excess = machine.fma(n, STEP.at(2), machine.fma(n, STEP.at(1), high - head));
        Self { quadrant, rest: Pair { high, low: -excess } }
    }

    /// Payne and Hanek's reduction, for |`x`| >= 2. The rest is a NaN unless `x` is finite.
    ///
    /// Let x = m s 2^k, with |m| in [1, 2), k fixed for a row of the table, and s a power of two
    /// up to 2^7 in `f32` or 2^31 in `f64`. A row holds 2^k 2 / pi in digits of p - 1 bits, less
    /// the leading ones, which give whole turns. Each product of m and a digit is split exactly at
    /// the digits' boundary, and its upper half joins the lower half of the one before, as in
    /// long multiplication. The result is within s 2^(5 - 3 p) quadrants: under 0.02 u of r.
    #[inline(always)]
    pub fn of_large(machine: impl Machine, x: T) -> Self {
        let row_bits = if T::PRECISION == f32::MANTISSA_DIGITS { 3 } else { 5 };
        let field = (x.to_bits() >> (T::PRECISION - 1)).to_raw() as u32;
        let digit = |place: u32| digit::<T>((field >> row_bits) * 4 + place);
        let scale = T::power_of_two((field % (1 << row_bits)) as i32);
        let m = machine.fma(x, T::of(0.0), x.significand().copysign(x));

        let [first, second, third] = [0, 1, 2].map(
            #[inline(always)]
            |place| split_product(machine, m, digit(place), place),
        );
        let (upper, middle) = (first.low + second.high, second.low + third.high);
        let lower = machine.fma(m, digit(3), third.low);

        let quadrant = Integer::nearest_product(machine, upper, scale);
        // The first term is a multiple of the second one's ULP, so the order does not matter.
        let sum = Pair::ordered_sum(machine.fma(upper, scale, -quadrant.value()), middle * scale);
        let quadrants = Pair { high: sum.high, low: machine.fma(lower, scale, sum.low) };
        let rest = quadrants.times(machine, PI.pair().scaled(T::of(0.5))).normalised();
        Self { quadrant, rest }
    }

    /// Whether the quadrant is odd, which swaps sine and cosine.
    #[inline(always)]
    pub fn is_odd(self) -> bool {
        self.quadrant.bits().to_raw() & 1 != 0
    }
}

/// An entry of the table. The index wraps, which drops the sign and the top bit of the exponent.
#[inline(always)]
fn digit<T: Native>(index: u32) -> T {
    let (single, double) = const { (&DIGITS.single, &DIGITS.double) };
    let index = index as usize;
    T::by_width([], |[]| single[index % single.len()], |[]| double[index % double.len()])
}

/// Exactly `m digit`, with a high word that is a multiple of 8 * 2^(-`place` (p - 1)).
#[inline(always)]
fn split_product<T: Native>(machine: impl Machine, m: T, digit: T, place: u32) -> Pair<T> {
    let rounder = T::of(12.0) * T::power_of_two((1 - place as i32) * (T::PRECISION as i32 - 1));
    let high = machine.fma(m, digit, rounder) - rounder;
    Pair { high, low: machine.fma(m, digit, -high) }
}
