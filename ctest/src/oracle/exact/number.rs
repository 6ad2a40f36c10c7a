//! IEEE arithmetic on the bits of floats, done with integers alone.

use crate::format::{Format, Scaled};

/// `significand * 2^exponent`, with a sign bit that is already in place.
#[derive(Clone, Copy)]
pub struct Number {
    pub sign: u64,
    pub significand: u128,
    pub exponent: i32,
}

impl Number {
    /// The value of finite bits.
    #[inline(always)]
    pub fn of(format: Format, raw: u64) -> Number {
        let Scaled { significand, shift } = format.decode(raw);
        let exponent = shift as i32 + format.least_exponent();
        Number { sign: raw & format.sign_mask(), significand: significand.into(), exponent }
    }

    /// The nearest float, ties to even.
    #[inline(always)]
    pub fn round(self, format: Format) -> u64 {
        self.sign | format.round(self.significand, self.exponent)
    }

    /// The floor of the base-2 logarithm of a nonzero magnitude.
    #[inline(always)]
    pub fn log2(self) -> i32 {
        self.exponent + 127 - self.significand.leading_zeros() as i32
    }

    /// The same nonzero value, with its leading one moved up to bit `top`.
    #[inline(always)]
    fn with_top(self, top: u32) -> Number {
        let shift = top + self.significand.leading_zeros() - 127;
        let significand = self.significand << shift;
        Number { significand, exponent: self.exponent - shift as i32, ..self }
    }

    #[inline(always)]
    fn times(self, other: Number) -> Number {
        Number {
            sign: self.sign ^ other.sign,
            significand: self.significand * other.significand,
            exponent: self.exponent + other.exponent,
        }
    }

    /// The sum of numbers of up to 106 bits. Bits that fall off the end leave a one in the last
    /// place. That needs a gap of over 20, so the one stays far below any rounding position.
    #[inline(always)]
    fn plus(self, other: Number) -> Number {
        match (self.significand, other.significand) {
            (0, 0) => return Number { sign: self.sign & other.sign, ..self },
            (0, _) => return other,
            (_, 0) => return self,
            _ => {}
        }
        let (a, b) = (self.with_top(126), other.with_top(126));
        let is_ordered = (a.exponent, a.significand) >= (b.exponent, b.significand);
        let (large, small) = if is_ordered { (a, b) } else { (b, a) };
        let gap = (large.exponent - small.exponent).min(127);
        let kept = small.significand >> gap;
        let aligned = kept | u128::from(kept << gap != small.significand);
        let significand = if a.sign == b.sign {
            large.significand + aligned
        } else {
            large.significand - aligned
        };
        let sign = if significand == 0 { 0 } else { large.sign };
        Number { sign, significand, exponent: large.exponent }
    }
}

/// `a * b + c`.
#[inline(always)]
pub fn fma(format: Format, a: u64, b: u64, c: u64) -> u64 {
    let [a_size, b_size] = [format.magnitude(a), format.magnitude(b)];
    let infinite_product = (a ^ b) & format.sign_mask() | format.infinity();
    if format.is_nan(a) || format.is_nan(b) || format.is_nan(c) {
        format.quiet_nan()
    } else if a_size.max(b_size) == format.infinity() {
        let is_invalid = a_size.min(b_size) == 0 || c == infinite_product ^ format.sign_mask();
        if is_invalid { format.quiet_nan() } else { infinite_product }
    } else if !format.is_finite(c) {
        c
    } else {
        Number::of(format, a).times(Number::of(format, b)).plus(Number::of(format, c)).round(format)
    }
}

/// The bits of 1.
#[inline(always)]
pub fn one(format: Format) -> u64 {
    format.infinity() >> 1 & format.infinity()
}

/// `x + y`.
#[inline(always)]
pub fn sum(format: Format, x: u64, y: u64) -> u64 {
    fma(format, x, one(format), y)
}

/// `x - y`.
#[inline(always)]
pub fn difference(format: Format, x: u64, y: u64) -> u64 {
    sum(format, x, y ^ format.sign_mask())
}

/// `x / y`.
#[inline(always)]
pub fn ratio(format: Format, x: u64, y: u64) -> u64 {
    let (x_size, y_size, infinity) = (format.magnitude(x), format.magnitude(y), format.infinity());
    let sign = (x ^ y) & format.sign_mask();
    if x_size.max(y_size) > infinity || x_size == y_size && (x_size == 0 || x_size == infinity) {
        return format.quiet_nan();
    } else if x_size == infinity || y_size == 0 {
        return sign | infinity;
    } else if x_size == 0 || y_size == infinity {
        return sign;
    }
    let x = Number::of(format, x).with_top(2 * format.precision + 2);
    let y = Number::of(format, y);
    let whole = match 2 * format.precision + 2 < 64 {
        true => (x.significand as u64 / (y.significand as u64).max(1)).into(),
        false => x.significand / y.significand.max(1),
    };
    let significand = 2 * whole + u128::from(whole * y.significand != x.significand);
    Number { sign, significand, exponent: x.exponent - y.exponent - 1 }.round(format)
}

/// The square root of `x`.
#[inline(always)]
pub fn root(format: Format, x: u64) -> u64 {
    if format.magnitude(x) == 0 || x == format.infinity() {
        return x;
    } else if x > format.infinity() {
        return format.quiet_nan();
    }
    let x = Number::of(format, x).with_top(2 * format.precision + 2);
    let square = x.significand << (x.exponent & 1);
    let with_bit = |whole: u64, bit: u32| {
        let trial = whole | 1 << bit;
        if u128::from(trial) * u128::from(trial) <= square { trial } else { whole }
    };
    let whole = u128::from((0..format.precision + 2).rev().fold(0, with_bit));
    let significand = 2 * whole + u128::from(whole * whole != square);
    Number { sign: 0, significand, exponent: (x.exponent >> 1) - 1 }.round(format)
}

/// `x` cut to an integer. `goes_up` takes that integer, the fraction and a half, the last two
/// in one unit, and says whether to add 1 to the magnitude.
#[inline(always)]
pub fn integral(format: Format, x: u64, goes_up: impl Fn(u64, u64, u64) -> bool) -> u64 {
    let number = Number::of(format, x);
    if !format.is_finite(x) || number.exponent >= 0 {
        return x;
    }
    let (significand, places) = (number.significand as u64, (-number.exponent).min(63));
    let whole = significand >> places;
    let is_up = goes_up(whole, significand - (whole << places), 1 << (places - 1));
    Number { significand: (whole + u64::from(is_up)).into(), exponent: 0, ..number }.round(format)
}
