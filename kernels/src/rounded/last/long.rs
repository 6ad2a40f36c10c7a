//! Floats of several 32-bit limbs. Each operation truncates, and errs by about one unit of the last limb.

use crate::types::{Float, Native};

/// The limbs of the longest number, and one more that guards a result until it is normalised.
pub const ROOM: usize = 7;

/// How many limbs serve a result of this `precision`.
pub const fn limbs_for(precision: u32) -> usize {
    if precision > f32::MANTISSA_DIGITS { 6 } else { 4 }
}

/// A value whose bits after a midpoint's are zeros, but for this many last ones, is a tie.
pub const TIE_BITS: u32 = 24;

/// Below every other exponent, and safe to add to one.
const ZERO_EXPONENT: i32 = -(1 << 28);

/// The number 0.`limbs` 2^`exponent`. A normalised one is zero or has its first bit set.
#[derive(Clone, Copy, Debug)]
pub struct Long {
    /// The most significant comes first.
    pub limbs: [u32; ROOM],
    /// The power of two.
    pub exponent: i32,
    /// The sign.
    pub is_negative: bool,
}

/// The low word of `high`:`low` >> `shift`, which is at most 32.
#[inline(always)]
const fn funnel(high: u32, low: u32, shift: u32) -> u32 {
    (((high as u64) << 32 | low as u64) >> shift) as u32
}

impl Long {
    pub(super) const ONE: Long = Long::positive(1, [1 << 31, 0, 0, 0, 0, 0, 0]);

    #[inline(always)]
    pub(super) const fn positive(exponent: i32, limbs: [u32; ROOM]) -> Long {
        Long { limbs, exponent, is_negative: false }
    }

    /// Not normalised.
    #[inline(always)]
    pub(super) const fn of_integer(n: i32) -> Long {
        Long { limbs: [n.unsigned_abs(), 0, 0, 0, 0, 0, 0], exponent: 32, is_negative: n < 0 }
    }

    /// A finite `x`, not normalised.
    #[inline(always)]
    pub(super) fn of_float<T: Native>(x: T) -> Long {
        let bits = x.to_raw() & u64::MAX >> (65 - T::TYPE.bits());
        let binade = (bits >> (T::PRECISION - 1)).saturating_sub(1);
        let significand = (bits - (binade << (T::PRECISION - 1))) << (64 - T::PRECISION);
        let limbs = [(significand >> 32) as u32, significand as u32, 0, 0, 0, 0, 0];
        Long { limbs, exponent: binade as i32 + T::MIN_EXPONENT + 1, is_negative: x.has_sign() }
    }

    /// The value of a normalised integer below 2^31.
    #[inline(always)]
    pub(super) fn integer(self) -> i32 {
        let magnitude =
            self.limbs[0].wrapping_shr(32_i32.wrapping_sub(self.exponent) as u32) as i32;
        if self.is_negative { -magnitude } else { magnitude }
    }

    /// The exponent and the sign, as they are stored before the limbs.
    #[inline(always)]
    pub(super) const fn head(self) -> u32 {
        (self.exponent << 1) as u32 | self.is_negative as u32
    }

    /// The number with this [head](Long::head), and the first `count` limbs that `limb` gives.
    #[inline(always)]
    pub(super) fn stored(head: u32, count: usize, limb: impl Fn(usize) -> u32) -> Long {
        let mut limbs = [0; ROOM];
        for (index, word) in limbs.iter_mut().enumerate().take(count) {
            *word = limb(index);
        }
        Long { limbs, exponent: head as i32 >> 1, is_negative: head & 1 != 0 }
    }

    /// Times 2^`exponent`.
    #[inline(always)]
    pub(super) const fn scaled(self, exponent: i32) -> Long {
        Long { exponent: self.exponent + exponent, ..self }
    }

    /// The first `count` limbs and the guard, shifted up as far as they go.
    #[inline(always)]
    pub(super) const fn normalised(mut self, count: usize) -> Long {
        // Compilers would unroll a separate loop that moves whole limbs, at the cost of many registers.
        loop {
            let (zeros, mut index) = (self.limbs[0].leading_zeros(), 0);
            while index < count {
                self.limbs[index] = funnel(self.limbs[index], self.limbs[index + 1], 32 - zeros);
                index += 1;
            }
            self.limbs[count] = funnel(self.limbs[count], 0, 32 - zeros);
            self.exponent -= zeros as i32;
            if (self.limbs[0] as i32) < 0 {
                return self;
            }
            let mut any = 0;
            while index > 0 {
                index -= 1;
                any |= self.limbs[index];
            }
            if any == 0 {
                return Long { exponent: ZERO_EXPONENT, is_negative: false, ..self };
            }
        }
    }

    /// The first `count` limbs and the guard, shifted down by at most 32 `bits`.
    #[inline(always)]
    fn shifted(mut self, count: usize, bits: u32) -> Long {
        for index in (1..count + 1).rev() {
            self.limbs[index] = funnel(self.limbs[index - 1], self.limbs[index], bits);
        }
        self.limbs[0] = funnel(0, self.limbs[0], bits);
        self.scaled(bits as i32)
    }

    /// Sets the limbs to their sum with those of `other`, or the difference, and gives the carry.
    #[inline(always)]
    fn add_limbs(&mut self, count: usize, other: [u32; ROOM], subtracts: bool) -> bool {
        let (mask, mut carry) = (u32::from(subtracts).wrapping_neg(), u64::from(subtracts));
        for index in (0..count + 1).rev() {
            let sum = u64::from(self.limbs[index]) + u64::from(other[index] ^ mask) + carry;
            (self.limbs[index], carry) = (sum as u32, sum >> 32);
        }
        carry != 0
    }

    /// The sum with a number whose exponent is no greater. It is exact wherever much cancels.
    #[inline(always)]
    pub(super) fn plus_smaller(self, count: usize, mut small: Long) -> Long {
        // The first bit is left for a carry.
        let mut sum = self.shifted(count, 1);
        let mut gap = ((sum.exponent - small.exponent) as u32).min(32 * ROOM as u32);
        loop {
            let bits = gap.min(32);
            (small, gap) = (small.shifted(count, bits), gap - bits);
            if gap == 0 {
                break;
            }
        }
        let subtracts = self.is_negative != small.is_negative;
        if !sum.add_limbs(count, small.limbs, subtracts) & subtracts {
            let wrapped = core::mem::take(&mut sum.limbs);
            sum.add_limbs(count, wrapped, true);
            sum.is_negative = small.is_negative;
        }
        sum
    }

    /// One row of a product: the guarded `sum` moves down a limb, and gains `self` times `limb`.
    #[inline(always)]
    pub(super) fn add_row(self, count: usize, limb: u32, sum: &mut [u32; ROOM]) {
        let mut carry = 0;
        for index in (0..count).rev() {
            let row =
                u64::from(self.limbs[index]) * u64::from(limb) + u64::from(sum[index]) + carry;
            (sum[index + 1], carry) = (row as u32, row >> 32);
        }
        sum[0] = carry as u32;
    }

    /// A normalised constant times `numerator` / `denominator`, within 2^-200 for a ratio of at least 2^-20.
    pub(super) const fn times_ratio(self, numerator: i64, denominator: u32) -> Long {
        // A long division leaves limbs that are too large, and their excess is then carried up.
        let (mut quotient, mut rest, mut index) = ([0_u128; ROOM], 0_u128, 0);
        while index < ROOM {
            rest = (rest << 32) + self.limbs[index] as u128 * numerator.unsigned_abs() as u128;
            (quotient[index], rest) = (rest / denominator as u128, rest % denominator as u128);
            index += 1;
        }
        let (mut result, mut carry) = (self, 0);
        while index > 0 {
            index -= 1;
            carry += quotient[index];
            (result.limbs[index], carry) = (carry as u32, carry >> 32);
        }
        if carry != 0 {
            let [a, b, c, d, e, f, _] = result.limbs;
            result = Long::positive(result.exponent + 32, [carry as u32, a, b, c, d, e, f]);
        }
        Long { is_negative: self.is_negative != (numerator < 0), ..result }.normalised(ROOM - 1)
    }

    /// The float nearest to a normalised magnitude, with ties to even.
    #[inline(always)]
    pub fn rounded<T: Float>(self) -> T {
        let last = limbs_for(T::PRECISION) - 1;
        let mut rest = self.limbs[1] & 1 | self.limbs[last] >> TIE_BITS;
        for limb in &self.limbs[2..last] {
            rest |= limb;
        }
        let top = u64::from(self.limbs[0]) << 31 | u64::from(self.limbs[1] >> 1 | rest.min(1));
        let binade = (self.exponent - 1).min(T::MAX_EXPONENT + 1) - T::MIN_EXPONENT;
        let shift = 63 - T::PRECISION + (-binade).max(0) as u32;
        let significand = match shift {
            ..64 => (top + (1 << (shift - 1)) - 1 + (top >> shift & 1)) >> shift,
            _ => 0,
        };
        let infinity = ((2 * T::MAX_EXPONENT + 1) as u64) << (T::PRECISION - 1);
        T::from_raw((((binade.max(0) as u64) << (T::PRECISION - 1)) + significand).min(infinity))
    }
}
