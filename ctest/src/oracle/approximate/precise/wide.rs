//! Double-double numbers that neither overflow nor lose bits to underflow.

use crate::verdict::Near;
use libm::frexp;
use xprec::Df64;

pub const PI: Df64 = Df64::new_full(std::f64::consts::PI, 1.2246467991473532e-16);
pub const LN_2: Df64 = Df64::new_full(std::f64::consts::LN_2, 2.3190468138462996e-17);
pub const LN_10: Df64 = Df64::new_full(std::f64::consts::LN_10, -2.1707562233822494e-16);

/// Beside 1, anything smaller than this is nothing, and 1 is nothing beside its reciprocal.
pub const TINY: f64 = 1e-40;

/// `significand * 2^exponent`. The sign counts only where a function cancels.
#[derive(Clone, Copy, Debug)]
pub struct Wide {
    pub(super) significand: Df64,
    pub(super) exponent: i32,
}

/// `value * 2^exponent`, by one product where that power is normal.
#[inline(always)]
fn ldexp(value: f64, exponent: i32) -> f64 {
    match exponent {
        -1022..=1023 => value * f64::from_bits(((exponent + 1023) as u64) << 52),
        _ => libm::ldexp(value, exponent),
    }
}

/// The same of a double-double.
#[inline(always)]
pub fn scale(value: Df64, exponent: i32) -> Df64 {
    Df64::new_full(ldexp(value.hi(), exponent), ldexp(value.lo(), exponent))
}

impl From<Df64> for Wide {
    fn from(significand: Df64) -> Wide {
        Wide { significand, exponent: 0 }
    }
}

impl From<f64> for Wide {
    fn from(value: f64) -> Wide {
        let (significand, exponent) = frexp(value);
        Wide { significand: significand.into(), exponent }
    }
}

impl Wide {
    /// The sum with a float, for a number that is not zero.
    pub fn plus(self, term: f64) -> Wide {
        let exponent = if term == 0.0 { self.exponent } else { self.exponent.max(frexp(term).1) };
        let significand =
            scale(self.significand, self.exponent - exponent) + ldexp(term, -exponent);
        Wide { significand, exponent }
    }

    /// The product.
    pub fn times(self, factor: impl Into<Wide>) -> Wide {
        let Wide { significand, exponent } = factor.into();
        Wide { significand: self.significand * significand, exponent: self.exponent + exponent }
    }

    /// The quotient.
    pub fn over(self, divisor: impl Into<Wide>) -> Wide {
        let Wide { significand, exponent } = divisor.into();
        Wide { significand: self.significand / significand, exponent: self.exponent - exponent }
    }

    /// The same number, which must not overflow.
    pub fn narrow(self) -> Df64 {
        scale(self.significand, self.exponent)
    }

    /// The relative error in the magnitude of `(high + low) * 2^exponent`.
    pub fn error_of(self, [high, low]: [f64; 2], exponent: i32) -> f64 {
        let (truth, power) = (self.significand.abs(), exponent - self.exponent);
        let [high, low] = [high.abs(), low * high.signum()].map(|word| ldexp(word, power));
        ((high - truth.hi() + low - truth.lo()) / truth.hi()).abs()
    }

    /// `near`, with its sign kept and this magnitude.
    pub fn replace_magnitude(self, near: Near) -> Near {
        let magnitude = self.significand.abs();
        let (fraction, exponent) = frexp(magnitude.hi());
        let exponent = exponent + self.exponent;
        if exponent > f64::MAX_EXP + i32::from(fraction < 0.5001) {
            return Near { value: f64::INFINITY.copysign(near.value), ..near };
        }
        // Noise must not move an exact power of two into the binade above.
        let is_noise = magnitude.lo().abs() < magnitude.hi() * 1e-26;
        let low = if is_noise { 0.0 } else { magnitude.lo() };
        let exponent = exponent - i32::from(fraction == 0.5 && low <= 0.0);
        let ulp = exponent.clamp(f64::MIN_EXP, f64::MAX_EXP) - f64::MANTISSA_DIGITS as i32;
        let [high, low] = [magnitude.hi(), low].map(|part| ldexp(part, self.exponent - ulp));
        let value = ldexp(high.round_ties_even(), ulp).min(f64::MAX);
        let excess = (high - ldexp(value, -ulp) + low) as f32;
        Near { value: value.copysign(near.value), excess, ..near }
    }
}
