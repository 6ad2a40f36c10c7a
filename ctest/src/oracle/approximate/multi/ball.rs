//! Ball arithmetic: numbers of any precision that carry a bound on their own error.
//!
//! A formula needs no error analysis, as whatever cancels shows in the radius. An operation that
//! loses nothing keeps a radius of zero, which is how a tie is told from a near one.

use crate::format::Format;
use dashu_int::ops::{BitTest, DivRem, SquareRootRem, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};
use devmath::Type;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// The most bits of a radius. More would only keep digits of the centre that mean nothing.
const RADIUS_BITS: usize = 32;

/// Some number within `radius * 2^exponent` of `centre * 2^exponent`.
#[derive(Clone, Debug)]
pub struct Ball {
    centre: IBig,
    radius: UBig,
    exponent: i64,
    /// The bits that are kept of a result. The more precise operand decides.
    pub(super) bits: usize,
}

impl From<IBig> for Ball {
    fn from(centre: IBig) -> Ball {
        Ball { centre, radius: UBig::ZERO, exponent: 0, bits: 64 }
    }
}

impl From<f64> for Ball {
    fn from(value: f64) -> Ball {
        let double = Format::of(Type::F64);
        let scaled = double.decode(value.to_bits());
        let zeros = scaled.significand.trailing_zeros() % 64;
        let odd = (scaled.significand >> zeros) as i64;
        let exponent = i64::from(scaled.shift + zeros) + i64::from(double.least_exponent());
        Ball::from(IBig::from(if value < 0.0 { -odd } else { odd })).scaled(exponent)
    }
}

impl From<&Ball> for Ball {
    fn from(ball: &Ball) -> Ball {
        ball.clone()
    }
}

impl Ball {
    /// Exactly `value`, for arithmetic with this many `bits`.
    pub fn new(value: impl Into<Ball>, bits: usize) -> Ball {
        Ball { bits, ..value.into() }.trimmed()
    }

    /// Exactly `value`, with the precision of `self`.
    pub(super) fn constant(&self, value: impl Into<Ball>) -> Ball {
        Ball::new(value, self.bits)
    }

    /// `self * 2^power`.
    pub fn scaled(self, power: i64) -> Ball {
        Ball { exponent: self.exponent + power, ..self }
    }

    /// An `e` for which every magnitude in the ball is below 2^e.
    pub(super) fn top(&self) -> i64 {
        let length = self.centre.bit_len().max(self.radius.bit_len());
        if self.is_zero() { i64::MIN / 4 } else { self.exponent + length as i64 + 1 }
    }

    /// Whether it is exactly zero.
    pub fn is_zero(&self) -> bool {
        self.centre.is_zero() && self.radius.is_zero()
    }

    /// Whether `self` is below the last bit that is kept of `other`.
    pub(super) fn is_nothing_beside(&self, other: &Ball) -> bool {
        self.top() < other.top() - other.bits as i64
    }

    /// `self`, with anything below 2^`top` as a further error.
    pub(super) fn widened(self, top: i64) -> Ball {
        self + Ball { centre: IBig::ZERO, radius: UBig::ONE, exponent: top, bits: 0 }
    }

    /// The centre alone.
    pub(super) fn centre(self) -> Ball {
        Ball { radius: UBig::ZERO, ..self }
    }

    /// The integer that is nearest to the centre.
    pub(super) fn nearest_integer(&self) -> IBig {
        (self.clone().at(-1).centre + 1_u8) >> 1_usize
    }

    /// The centre as an `f64`.
    pub fn rough(&self) -> f64 {
        f64::from_bits(self.round_end(self.centre.clone(), Format::of(Type::F64)))
    }

    /// The centre as a sum of two `f64`s, and a power of two to multiply that by.
    pub fn words(&self) -> ([f64; 2], i32) {
        let fraction = self.clone().scaled(-self.top());
        let high = fraction.rough();
        ([high, (fraction - high).rough()], self.top() as i32)
    }

    /// The nearest float, ties to even, if that is the same for the whole ball.
    pub fn rounded(&self, format: Format) -> Option<u64> {
        let ends = [&self.centre - &self.radius, &self.centre + &self.radius];
        let [low, high] = ends.map(|end| self.round_end(end, format));
        (low == high).then_some(low)
    }

    fn round_end(&self, end: IBig, format: Format) -> u64 {
        let (sign, magnitude) = end.into_parts();
        let dropped = magnitude.bit_len().saturating_sub(128);
        let sticky = magnitude.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let kept = u128::try_from(magnitude >> dropped).expect("128 bits are left");
        let exponent = (self.exponent + dropped as i64).clamp(-1 << 20, 1 << 20) as i32;
        let sign = if sign == Sign::Negative { format.sign_mask() } else { 0 };
        sign | format.round(kept | u128::from(sticky), exponent)
    }

    /// The magnitude.
    pub fn abs(self) -> Ball {
        Ball { centre: self.centre.unsigned_abs().into(), ..self }
    }

    /// The square root of a number that is not negative.
    pub(super) fn sqrt(self) -> Ball {
        if self.is_zero() {
            return self;
        }
        let exponent = (self.top() - 2 * self.bits as i64 - 4).div_euclid(2);
        let Ball { centre, radius, bits, .. } = self.at(2 * exponent);
        let (root, rest) = UBig::try_from(centre).expect("a root is of a positive").sqrt_rem();
        // |sqrt(a) - sqrt(c)| is at most |a - c| / sqrt(c).
        let radius = quotient_up(radius, &root) + u8::from(!rest.is_zero());
        Ball { centre: root.into(), radius, exponent, bits }.trimmed()
    }

    /// The same ball in units of 2^`exponent`, or one around it.
    fn at(self, exponent: i64) -> Ball {
        let shift = self.exponent.abs_diff(exponent) as usize;
        if exponent <= self.exponent {
            let (centre, radius) = (self.centre << shift, self.radius << shift);
            return Ball { centre, radius, exponent, ..self };
        }
        let loses = |zeros: Option<usize>| u8::from(zeros.is_some_and(|zeros| zeros < shift));
        let lost = loses(self.centre.trailing_zeros()) + loses(self.radius.trailing_zeros());
        Ball {
            centre: self.centre >> shift,
            radius: (self.radius >> shift) + lost,
            exponent,
            ..self
        }
    }

    fn trimmed(self) -> Ball {
        let excess = (self.centre.bit_len().saturating_sub(self.bits))
            .max(self.radius.bit_len().saturating_sub(RADIUS_BITS));
        let exponent = self.exponent + excess as i64;
        self.at(exponent)
    }

    fn sum(self, other: Ball) -> Ball {
        let bits = self.bits.max(other.bits);
        let last = self.top().max(other.top()) - bits as i64 - 2;
        let exponent = self.exponent.min(other.exponent).max(last);
        let (one, other) = (self.at(exponent), other.at(exponent));
        let (centre, radius) = (one.centre + other.centre, one.radius + other.radius);
        Ball { centre, radius, exponent, bits }.trimmed()
    }

    fn difference(self, other: Ball) -> Ball {
        self.sum(-other)
    }

    fn product(self, other: Ball) -> Ball {
        let centre = &self.centre * &other.centre;
        let radius = (self.centre.unsigned_abs() + &self.radius) * other.radius
            + other.centre.unsigned_abs() * self.radius;
        let (exponent, bits) = (self.exponent + other.exponent, self.bits.max(other.bits));
        Ball { centre, radius, exponent, bits }.trimmed()
    }

    fn quotient(self, divisor: Ball) -> Ball {
        let bits = self.bits.max(divisor.bits);
        let shift = (bits + divisor.centre.bit_len()).saturating_sub(self.centre.bit_len());
        let (centre, rest) = (self.centre << shift).div_rem(&divisor.centre);
        let size = divisor.centre.unsigned_abs();
        assert!(size > divisor.radius, "a divisor may be zero");
        let spread = (self.radius << shift) + ((&centre).unsigned_abs() + 1_u8) * &divisor.radius;
        let radius = quotient_up(spread, &(size - divisor.radius)) + u8::from(!rest.is_zero());
        let exponent = self.exponent - divisor.exponent - shift as i64;
        Ball { centre, radius, exponent, bits }.trimmed()
    }
}

fn quotient_up(dividend: UBig, divisor: &UBig) -> UBig {
    let (quotient, rest) = dividend.div_rem(divisor);
    quotient + u8::from(!rest.is_zero())
}

impl Neg for Ball {
    type Output = Ball;

    fn neg(self) -> Ball {
        Ball { centre: -self.centre, ..self }
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $body:ident,)*) => {$(
        impl<T: Into<Ball>> $operator<T> for Ball {
            type Output = Ball;

            fn $method(self, other: T) -> Ball {
                self.$body(other.into())
            }
        }

        impl<T: Into<Ball>> $operator<T> for &Ball {
            type Output = Ball;

            fn $method(self, other: T) -> Ball {
                self.clone().$body(other.into())
            }
        }
    )*};
}

operators! {
    Add add sum,
    Sub sub difference,
    Mul mul product,
    Div div quotient,
}
