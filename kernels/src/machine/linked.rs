//! The primitives of `llvm.rs` in the device build, where `devmath-compiler` defines each symbol
//! for its target.

use crate::types::Native;

macro_rules! operations {
    ($($name:ident($($operand:ident),+) $types:tt: $llvm:literal, $ptx:tt, $c:literal;)*) => {$(
        #[inline(always)]
        #[allow(dead_code, reason = "some are left to Rust's own operators")]
        pub fn $name<T: Native>($($operand: T),+) -> T {
            // SAFETY: the compiler defines these as pure functions with these signatures.
            unsafe extern "C" {
                #[link_name = concat!("devmath.", stringify!($name), ".f32")]
                safe fn single($($operand: f32),+) -> f32;
                #[link_name = concat!("devmath.", stringify!($name), ".f64")]
                safe fn double($($operand: f64),+) -> f64;
            }
            T::by_width([$($operand),+], |[$($operand),+]| single($($operand),+), |[$($operand),+]| double($($operand),+))
        }
    )*};
}

crate::with_operations!(operations);

// SAFETY: as above.
unsafe extern "C" {
    #[link_name = "devmath.to_int.f32"]
    pub safe fn to_int_f32(x: f32) -> i32;
    #[link_name = "devmath.to_int.f64"]
    pub safe fn to_int_f64(x: f64) -> i32;
    #[link_name = "devmath.widen.f16"]
    pub safe fn f16_to_f32(bits: u16) -> f32;
    #[link_name = "devmath.narrow.f16"]
    pub safe fn f32_to_f16(value: f32) -> u16;
    /// The processor's own conversion if it has one, and otherwise `in_software`.
    #[link_name = "devmath.narrow.bf16"]
    pub safe fn f32_to_bf16_or(value: f32, in_software: u32) -> u32;
    #[link_name = "devmath.opaque"]
    pub safe fn opaque(word: u32) -> u32;
    #[link_name = "devmath.has_bounded_estimates"]
    pub safe fn has_bounded_estimates() -> u32;
    #[link_name = "devmath.has_estimates"]
    pub safe fn has_estimates() -> u32;
    #[link_name = "devmath.has_f16"]
    pub safe fn has_f16() -> u32;
    #[link_name = "devmath.has_fast_f64"]
    pub safe fn has_fast_f64() -> u32;
    #[link_name = "devmath.may_flush"]
    pub safe fn may_flush() -> u32;
}
