//! The fields of a float of any width.

use crate::machine::{Baseline, Machine};
use crate::types::{Float, Scalar};

/// The bits of the smallest normal value, which are also the unit of the exponent field.
#[inline(always)]
pub fn min_normal<T: Float>() -> T::Bits {
    T::Bits::from_raw(1 << (T::PRECISION - 1))
}

/// The bits of 2^`exponent`, for a normal exponent or the one that stands for infinity.
#[inline(always)]
pub fn power_of_two<T: Float>(exponent: i32) -> T::Bits {
    T::Bits::from_raw((exponent + T::MAX_EXPONENT) as u64) << (T::PRECISION - 1)
}

/// The bits of infinity, which are also the mask of the exponent field.
#[inline(always)]
pub fn infinity<T: Float>() -> T::Bits {
    power_of_two::<T>(T::MAX_EXPONENT + 1)
}

/// The sign bit, hidden from LLVM where it would turn logic on it into float instructions, which
/// do not set the sign of a NaN.
#[inline(always)]
pub fn sign_mask<T: Float>() -> T::Bits {
    let width = T::TYPE.bits();
    let upper = Baseline.opaque(1 << (width.min(32) - 1));
    T::Bits::from_raw(u64::from(upper) << width.saturating_sub(32))
}

/// The bits without the sign.
#[inline(always)]
pub fn magnitude<T: Float>(x: T) -> T::Bits {
    x.to_bits() & !sign_mask::<T>()
}

/// The exponent of a normal value.
#[inline(always)]
pub fn exponent<T: Float>(x: T) -> i32 {
    (magnitude(x) >> (T::PRECISION - 1)).to_raw() as i32 - T::MAX_EXPONENT
}

/// Whether `x` is finite and neither zero nor subnormal.
#[inline(always)]
pub fn is_normal<T: Float>(x: T) -> bool {
    (T::MIN_EXPONENT..=T::MAX_EXPONENT).contains(&exponent(x))
}

/// Whether `x` is below the normal range and not zero.
#[inline(always)]
pub fn is_subnormal<T: Float>(x: T) -> bool {
    (T::Bits::from_raw(1)..min_normal::<T>()).contains(&magnitude(x))
}

/// The value with the top bit of its fraction set, which makes a NaN quiet.
#[inline(always)]
pub fn quieted<T: Float>(x: T) -> T {
    T::from_bits(x.to_bits() | min_normal::<T>() >> 1)
}
