//! The 16-bit floats. Their arithmetic is done in `f32`, and rounds as if once.

use super::{Float, Pinned, Scalar, Type};
use crate::machine::convert;
use core::{cmp::Ordering, fmt, ops};

macro_rules! narrow_float_traits {
    ($name:ty, $variant:ident, $widen:ident, $narrow:ident) => {
        impl Scalar for $name {
            const TYPE: Type = Type::$variant;
            #[inline(always)]
            fn from_raw(raw: u64) -> Self {
                Self::from_bits(raw as u16)
            }
            #[inline(always)]
            fn to_raw(self) -> u64 {
                self.to_bits().into()
            }
        }

        impl Float for $name {
            type Bits = u16;
            type Wide = f32;
            type Working = Pinned<f32>;
            #[inline(always)]
            fn from_bits(bits: u16) -> Self {
                Self::from_bits(bits)
            }
            #[inline(always)]
            fn to_bits(self) -> u16 {
                self.to_bits()
            }
            #[inline(always)]
            fn widen(self) -> f32 {
                convert::$widen(self.to_bits())
            }
            #[inline(always)]
            fn narrow(wide: f32) -> Self {
                Self::from_bits(convert::$narrow(wide, false))
            }
            #[inline(always)]
            fn rounded(value: Pinned<f32>) -> Self {
                Self::from_bits(convert::$narrow(f32::from_bits(value.to_bits()), true))
            }
        }
    };
}

macro_rules! operators {
    ($name:ty: $($operator:ident $method:ident $assign:ident $assigning:ident = $function:ident),*) => {$(
        impl ops::$operator for $name {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                crate::$function(self, other)
            }
        }

        impl ops::$assign for $name {
            #[inline]
            fn $assigning(&mut self, other: Self) {
                *self = crate::$function(*self, other);
            }
        }
    )*};
}

macro_rules! formats {
    ($name:ty: $($format:ident)*) => {$(
        impl fmt::$format for $name {
            #[inline]
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::$format::fmt(&self.widen(), formatter)
            }
        }
    )*};
}

macro_rules! exact_conversions {
    ($name:ident => f32, $($from:ident => $to:ident),*) => {
        impl From<$name> for f32 {
            #[inline]
            fn from(value: $name) -> f32 {
                value.widen()
            }
        }

        $(impl From<$from> for $to {
            #[inline]
            fn from(value: $from) -> $to {
                <$to as Float>::narrow(f32::from(value).into())
            }
        })*
    };
}

macro_rules! narrow_float {
    ($(#[$doc:meta])* $name:ident, $variant:ident, $widen:ident, $narrow:ident) => {
        $(#[$doc])*
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy, Default)]
        #[repr(transparent)]
        pub struct $name(u16);

        impl $name {
            /// The value with these bits.
            ///
            /// ```
            #[doc = concat!("# use devmath::", stringify!($name), ";")]
            #[doc = concat!("assert_eq!(", stringify!($name), "::from_bits(0x4000).to_f32(), 2.0);")]
            /// ```
            #[inline(always)]
            pub const fn from_bits(bits: u16) -> Self {
                Self(bits)
            }
            /// The bits of the value.
            ///
            /// ```
            #[doc = concat!("# use devmath::", stringify!($name), ";")]
            #[doc = concat!("assert_eq!(", stringify!($name), "::from_f32(-2.0).to_bits(), 0xc000);")]
            /// ```
            #[inline(always)]
            pub const fn to_bits(self) -> u16 {
                self.0
            }
            /// The nearest value, ties to even.
            ///
            /// ```
            #[doc = concat!("# use devmath::", stringify!($name), ";")]
            #[doc = concat!("assert_eq!(", stringify!($name), "::from_f32(4097.0).to_f32(), 4096.0);")]
            /// ```
            #[inline(always)]
            pub fn from_f32(value: f32) -> Self {
                Self::narrow(value)
            }
            /// The same from an `f64`. A cast to `f32` on the way would round twice.
            ///
            /// ```
            #[doc = concat!("# use devmath::", stringify!($name), ";")]
            #[doc = concat!("assert_eq!(", stringify!($name), "::from_f64(0.75).to_f32(), 0.75);")]
            /// ```
            #[inline(always)]
            pub fn from_f64(value: f64) -> Self {
                Float::from_f64(value)
            }
            /// The same value as an `f32`.
            ///
            /// ```
            #[doc = concat!("# use devmath::", stringify!($name), ";")]
            #[doc = concat!("assert_eq!(devmath::sqrt(", stringify!($name), "::from_f32(2.25)).to_f32(), 1.5);")]
            /// ```
            #[inline(always)]
            pub fn to_f32(self) -> f32 {
                self.widen()
            }
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                crate::isequal(*self, *other)
            }
        }

        impl PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                let widened = |[x, y]: [Self; 2]| x.widen().partial_cmp(&y.widen());
                crate::machine::mode::in_default_mode([*self, *other], widened)
            }
        }

        impl ops::Neg for $name {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                crate::negation(self)
            }
        }

        operators!($name: Add add AddAssign add_assign = add, Sub sub SubAssign sub_assign = subtract,
            Mul mul MulAssign mul_assign = multiply, Div div DivAssign div_assign = divide,
            Rem rem RemAssign rem_assign = fmod);
        formats!($name: Debug Display LowerExp UpperExp);
        exact_conversions!($name => f32, $name => f64, i8 => $name, u8 => $name);

        narrow_float_traits!($name, $variant, $widen, $narrow);
        #[cfg(feature = "half")]
        impl super::Sealed for half::$name {}
        #[cfg(feature = "half")]
        crate::forms::number_operand!(half::$name);
        #[cfg(feature = "half")]
        narrow_float_traits!(half::$name, $variant, $widen, $narrow);
    };
}

narrow_float! {
    /// IEEE binary16.
    f16, F16, f16_to_f32, f32_to_f16
}

narrow_float! {
    /// The upper half of an `f32`: the same range with 8 bits of precision.
    bf16, Bf16, bf16_to_f32, f32_to_bf16
}
