//! The primitives of `llvm.rs`, for a kernel that Rust compiles for NVIDIA GPUs itself.
//!
//! They are inline PTX, which both rustc's own back end and rustc_codegen_nvvm take as it is.
//! The latter would swap the `libm` crate's functions for libdevice's.

use crate::types::Native;

macro_rules! instruction {
    ($out:ident = $text:expr, $($class:ident $operand:ident),+) => {{
        let result;
        // SAFETY: the instruction reads its operands and writes its result, and no more.
        unsafe {
            core::arch::asm!(
                concat!($text, " {}", $(", {", stringify!($operand), "}",)+ ";"),
                lateout($out) result,
                $($operand = in($class) $operand,)+
                options(pure, nomem, nostack),
            );
        }
        result
    }};
}

macro_rules! operations {
    ($($name:ident($($operand:ident),+) $types:tt: $llvm:literal, [$($ptx:literal),+], $c:literal;)*) => {$(
        #[inline(always)]
        #[allow(dead_code, reason = "some are left to Rust's own operators")]
        pub fn $name<T: Native>($($operand: T),+) -> T {
            T::by_width(
                [$($operand),+],
                |[$($operand),+]| instruction!(reg32 = concat!($($ptx, ".f32"),+), $(reg32 $operand),+),
                |[$($operand),+]| instruction!(reg64 = concat!($($ptx, ".f64"),+), $(reg64 $operand),+),
            )
        }
    )*};
}

crate::with_operations!(operations);

macro_rules! others {
    ($($name:ident($ty:ty) -> $result:ty = |$operand:pat_param| $value:expr;)*) => {$(
        #[inline(always)]
        pub fn $name($operand: $ty) -> $result {
            $value
        }
    )*};
}

others! {
    to_int_f32(f32) -> i32 = |a| instruction!(reg32 = "cvt.rzi.s32.f32", reg32 a);
    to_int_f64(f64) -> i32 = |a| instruction!(reg32 = "cvt.rzi.s32.f64", reg64 a);
    f16_to_f32(u16) -> f32 = |a| instruction!(reg32 = "cvt.f32.f16", reg16 a);
    f32_to_f16(f32) -> u16 = |a| instruction!(reg16 = "cvt.rn.f16.f32", reg32 a);
    opaque(u32) -> u32 = |a| instruction!(reg32 = "mov.b32", reg32 a);
}

/// The formulas that rely on the bounds use Rust's operators, which libNVVM would contract.
#[inline(always)]
pub fn has_bounded_estimates() -> u32 {
    0
}

#[inline(always)]
pub fn has_estimates() -> u32 {
    1
}

#[inline(always)]
pub fn has_f16() -> u32 {
    1
}

/// Rust has no stable name for the processor.
#[inline(always)]
pub fn has_fast_f64() -> u32 {
    0
}

#[inline(always)]
pub fn may_flush() -> u32 {
    0
}
