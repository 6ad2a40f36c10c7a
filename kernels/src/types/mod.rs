//! The number types that functions take and return.

mod float;
mod narrow;
#[cfg(target_arch = "nvptx64")]
mod pinned;
mod word;

use crate::forms::{Operand, number_operand};
pub use float::{Float, Native, Single};
pub use narrow::{bf16, f16};
pub use word::Word;

#[cfg(target_arch = "nvptx64")]
use pinned::Pinned;
/// No other target's compiler contracts Rust's arithmetic.
#[cfg(not(target_arch = "nvptx64"))]
type Pinned<T> = T;

/// Keeps the number traits closed, so that they can grow.
pub trait Sealed {}

/// Any argument or result type.
///
/// ```
/// use devmath::Scalar;
///
/// assert_eq!((f32::from_raw(0x3f80_0000), (-1_i8).to_raw()), (1.0, 0xff));
/// ```
pub trait Scalar: Sealed + Operand<Self> + Copy + Default + Send + Sync + 'static {
    /// This type as a value.
    const TYPE: Type;
    /// The value with the low bits of `raw`.
    fn from_raw(raw: u64) -> Self;
    /// The bits of the value, extended with zeros.
    fn to_raw(self) -> u64;
}

macro_rules! types {
    ($($variant:ident $name:ident)*) => {
        /// A [`Scalar`] type as a value.
        ///
        /// ```
        /// use devmath::{Scalar, Type};
        ///
        /// let ty = <devmath::bf16 as Scalar>::TYPE;
        /// assert_eq!((ty.name(), ty.bytes(), ty.bits(), ty.precision()), ("bf16", 2, 16, Some(8)));
        /// assert!(ty.is_float() && Type::I8.is_signed_integer());
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Type {
            $(#[doc = concat!("`", stringify!($name), "`")] $variant,)*
        }

        impl Type {
            /// Every type.
            pub const ALL: &[Type] = &[$(Type::$variant),*];

            /// The name in symbols and on the command line.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Type::$variant => stringify!($name),)*
                }
            }

            /// The size in memory.
            #[inline]
            pub const fn bytes(self) -> usize {
                match self {
                    $(Type::$variant => size_of::<$name>(),)*
                }
            }
        }

        $(impl Sealed for $name {})*
        $(number_operand!($name);)*
    };
}

types! {
    F16 f16 Bf16 bf16 F32 f32 F64 f64
    I8 i8 I16 i16 I32 i32 I64 i64 U8 u8 U16 u16 U32 u32 U64 u64
    Bool bool
}

impl Type {
    /// The size in bits.
    #[inline]
    pub const fn bits(self) -> u32 {
        8 * self.bytes() as u32
    }

    /// The bits in a float's significand, the hidden one included.
    #[inline]
    pub const fn precision(self) -> Option<u32> {
        match self {
            Type::F16 => Some(11),
            Type::Bf16 => Some(8),
            Type::F32 => Some(24),
            Type::F64 => Some(53),
            _ => None,
        }
    }

    /// Whether this is a floating-point type.
    #[inline]
    pub const fn is_float(self) -> bool {
        self.precision().is_some()
    }

    /// Whether this is a signed integer type.
    #[inline]
    pub const fn is_signed_integer(self) -> bool {
        matches!(self, Type::I8 | Type::I16 | Type::I32 | Type::I64)
    }
}

impl core::fmt::Display for Type {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.pad(self.name())
    }
}

macro_rules! integer_scalars {
    ($($variant:ident $name:ident $unsigned:ident,)*) => {$(
        impl Scalar for $name {
            const TYPE: Type = Type::$variant;
            #[inline(always)]
            fn from_raw(raw: u64) -> Self {
                raw as Self
            }
            #[inline(always)]
            fn to_raw(self) -> u64 {
                self as $unsigned as u64
            }
        }
    )*};
}

integer_scalars! {
    I8 i8 u8, I16 i16 u16, I32 i32 u32, I64 i64 u64,
    U8 u8 u8, U16 u16 u16, U32 u32 u32, U64 u64 u64,
}

impl Scalar for bool {
    const TYPE: Type = Type::Bool;
    #[inline(always)]
    fn from_raw(raw: u64) -> Self {
        raw as u8 != 0
    }
    #[inline(always)]
    fn to_raw(self) -> u64 {
        self.into()
    }
}
