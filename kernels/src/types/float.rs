//! One typed view of a float's bits, so that exact operations are written once.

use super::{Pinned, Scalar, Type, Word};
use crate::machine::convert;
use core::fmt::{Debug, Display};
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// `f16`, `bf16`, `f32` or `f64`.
///
/// It has the type's own operators, but not `%`, which GPUs get wrong: call [`fmod`](crate::fmod).
///
/// ```
/// use devmath::{Float, f16};
///
/// fn logistic<T: Float>(x: T) -> T {
///     let one = T::from_f64(1.0);
///     one / (one + devmath::exp(-x))
/// }
/// assert_eq!(logistic(0.0_f64), 0.5);
/// assert_eq!(logistic(f16::from(0_u8)).to_string(), "0.5");
///
/// // With only one rounding to 16 bits:
/// fn softplus<T: Float>(x: T) -> T {
///     T::narrow(devmath::log1p(devmath::exp(x.widen())))
/// }
/// assert_eq!(softplus(f16::from_bits(0)).to_bits(), 0x398c);
/// ```
pub trait Float:
    Scalar
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign
    + DivAssign
    + Debug
    + Display
{
    /// The unsigned integer of the same size.
    type Bits: Word;
    /// The type that arithmetic is done in: `f32` for the 16-bit types.
    type Wide: Native;
    /// The wide type as kernels compute in it, with each operation rounded on every compiler.
    #[doc(hidden)]
    type Working: Native<Working = Self::Working>;

    /// The bits in the significand, the hidden one included.
    const PRECISION: u32 = Self::TYPE.precision().unwrap();
    /// The exponent of the largest finite value, which is also the bias.
    const MAX_EXPONENT: i32 = (1 << (Self::TYPE.bits() - Self::PRECISION - 1)) - 1;
    /// The exponent of the smallest normal value.
    const MIN_EXPONENT: i32 = 1 - Self::MAX_EXPONENT;

    /// The value with these bits.
    fn from_bits(bits: Self::Bits) -> Self;
    /// The bits of the value.
    fn to_bits(self) -> Self::Bits;
    /// The same value in the wide type.
    fn widen(self) -> Self::Wide;
    /// The nearest value, ties to even.
    fn narrow(wide: Self::Wide) -> Self;

    /// The nearest value, ties to even, with one rounding.
    #[inline(always)]
    fn from_f64(value: f64) -> Self {
        Self::narrow(match Self::TYPE.bits() {
            16 => Self::Wide::from_raw(convert::f64_to_odd_f32(value).into()),
            _ => Self::Wide::of(value),
        })
    }

    /// The same value in the working type.
    #[doc(hidden)]
    #[inline(always)]
    fn working(self) -> Self::Working {
        same_width(self.widen())
    }

    /// The nearest value, ties to even.
    #[doc(hidden)]
    #[inline(always)]
    fn rounded(value: Self::Working) -> Self {
        Self::narrow(same_width(value))
    }

    /// The sign bit, in place.
    #[doc(hidden)]
    #[inline(always)]
    fn sign_bit(self) -> Self::Bits {
        self.to_bits() & Self::Bits::from_raw(1 << (Self::TYPE.bits() - 1))
    }

    /// The value, negated if the sign bit of `other` is set.
    #[doc(hidden)]
    #[inline(always)]
    fn times_sign(self, other: Self) -> Self {
        Self::from_bits(self.to_bits() ^ other.sign_bit())
    }

    /// Whether the sign bit is set.
    #[doc(hidden)]
    #[inline(always)]
    fn has_sign(self) -> bool {
        self.sign_bit() != Self::Bits::default()
    }
}

/// The same float as another type.
#[inline(always)]
fn same_width<A: Native, B: Native>(x: A) -> B {
    const { assert!(size_of::<A>() == size_of::<B>()) };
    // SAFETY: both are an `f32` or both an `f64`, bare or in a transparent wrapper.
    unsafe { core::mem::transmute_copy(&x) }
}

/// `f32`, for the functions that OpenCL has in no other type.
pub trait Single: Float<Wide = f32> {}

impl Single for f32 {}

/// A float that hardware computes in: `f32` or `f64`.
pub trait Native: Float<Wide = Self> {
    /// A constant. The conversion happens at compile time, so `f32` code stays free of `f64`.
    fn of(constant: f64) -> Self;
    /// The magnitude.
    fn abs(self) -> Self;
    /// The magnitude with the sign bit of `sign`.
    fn copysign(self, sign: Self) -> Self;
    /// Whether the value is a NaN.
    fn is_nan(self) -> bool;
    /// Calls whichever of the two functions is for this type.
    fn by_width<const N: usize>(
        arguments: [Self; N],
        single: impl FnOnce([f32; N]) -> f32,
        double: impl FnOnce([f64; N]) -> f64,
    ) -> Self;
    /// The same for a result of any other type.
    fn with_width<R>(self, single: impl FnOnce(f32) -> R, double: impl FnOnce(f64) -> R) -> R;

    /// 2^`exponent`, for an exponent in the normal range.
    #[inline(always)]
    fn power_of_two(exponent: i32) -> Self {
        let field = Self::Bits::from_raw(exponent.wrapping_add(Self::MAX_EXPONENT) as u64);
        Self::from_bits(field << (Self::PRECISION - 1))
    }

    /// The exponent of a positive normal value.
    #[inline(always)]
    fn exponent(self) -> i32 {
        (self.to_bits() >> (Self::PRECISION - 1)).to_raw() as i32 - Self::MAX_EXPONENT
    }

    /// The significand of a normal value, in [1, 2).
    #[inline(always)]
    fn significand(self) -> Self {
        let fraction = Self::Bits::from_raw((1 << (Self::PRECISION - 1)) - 1);
        Self::from_bits(self.to_bits() & fraction | Self::of(1.0).to_bits())
    }
}

macro_rules! natives {
    ($($variant:ident $name:ident $bits:ident $chosen:tt,)*) => {$(
        impl Scalar for $name {
            const TYPE: Type = Type::$variant;
            #[inline(always)]
            fn from_raw(raw: u64) -> Self {
                Self::from_bits(raw as $bits)
            }
            #[inline(always)]
            fn to_raw(self) -> u64 {
                self.to_bits().into()
            }
        }

        impl Float for $name {
            type Bits = $bits;
            type Wide = Self;
            type Working = Pinned<Self>;
            #[inline(always)]
            fn from_bits(bits: $bits) -> Self {
                Self::from_bits(bits)
            }
            #[inline(always)]
            fn to_bits(self) -> $bits {
                self.to_bits()
            }
            #[inline(always)]
            fn widen(self) -> Self {
                self
            }
            #[inline(always)]
            fn narrow(wide: Self) -> Self {
                wide
            }
        }

        impl Native for $name {
            #[inline(always)]
            fn of(constant: f64) -> Self {
                constant as Self
            }
            #[inline(always)]
            fn abs(self) -> Self {
                self.abs()
            }
            #[inline(always)]
            fn copysign(self, sign: Self) -> Self {
                self.copysign(sign)
            }
            #[inline(always)]
            fn is_nan(self) -> bool {
                self.is_nan()
            }
            #[inline(always)]
            fn by_width<const N: usize>(
                arguments: [Self; N],
                single: impl FnOnce([f32; N]) -> f32,
                double: impl FnOnce([f64; N]) -> f64,
            ) -> Self {
                (single, double).$chosen(arguments)
            }
            #[inline(always)]
            fn with_width<R>(self, single: impl FnOnce(f32) -> R, double: impl FnOnce(f64) -> R) -> R {
                (single, double).$chosen(self)
            }
        }
    )*};
}

natives! {
    F32 f32 u32 0,
    F64 f64 u64 1,
}
