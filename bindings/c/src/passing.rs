//! How C passes each type by value.

use devmath::{bf16, f16};

pub trait Passed {
    type C;
    fn from_c(value: Self::C) -> Self;
    fn to_c(self) -> Self::C;
}

pub type C<T> = <T as Passed>::C;

/// The header's struct around a 16-bit float. Unlike an integer, its register is not extended.
#[repr(C)]
pub struct Bits<T>(T);

macro_rules! passed {
    ($($($ty:ty),+ => $c:ty: $from_c:expr, $to_c:expr;)*) => {$($(
        impl Passed for $ty {
            type C = $c;
            #[inline(always)]
            fn from_c(value: $c) -> Self {
                $from_c(value)
            }
            #[inline(always)]
            fn to_c(self) -> $c {
                $to_c(self)
            }
        }
    )+)*};
}

passed! {
    f32, f64, i8, i16, i32, i64, u8, u16, u32, u64 => Self: Self::from, Self::from;
    f16, bf16 => Bits<Self>: |Bits(value)| value, Bits;
    bool => i32: |value| value != 0, i32::from;
}

/// # Safety
/// `to` must be valid for a write.
#[inline(always)]
pub unsafe fn store_second<A, B>((first, second): (A, B), to: *mut B) -> A {
    // SAFETY: the caller's promise.
    unsafe { to.write(second) };
    first
}
