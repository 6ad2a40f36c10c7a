//! Unsigned integers as generic code needs them.

use super::Scalar;
use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// An unsigned integer, such as the bits of a float.
pub trait Word:
    Scalar
    + Ord
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The sum modulo the word size.
    fn wrapping_add(self, other: Self) -> Self;
    /// The difference modulo the word size.
    fn wrapping_sub(self, other: Self) -> Self;
}

macro_rules! words {
    ($($name:ident)*) => {$(
        impl Word for $name {
            #[inline(always)]
            fn wrapping_add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn wrapping_sub(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    )*};
}

words!(u8 u16 u32 u64);
