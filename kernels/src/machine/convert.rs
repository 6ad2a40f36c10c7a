//! Conversions between `f32` and the bits of the 16-bit floats, without branches so that
//! they vectorise.

#[cfg(any(devmath_llvm, target_arch = "nvptx64"))]
pub use super::llvm::{f16_to_f32, f32_to_f16};

/// The difference between the exponent biases of `f32` and `f16`, in an `f32`'s exponent field.
#[cfg(not(any(devmath_llvm, target_arch = "nvptx64")))]
const REBIAS: u32 = (127 - 15) << 23;
#[cfg(not(any(devmath_llvm, target_arch = "nvptx64")))]
const F16_MIN_NORMAL: f32 = 1.0 / 16384.0;

#[cfg(not(any(devmath_llvm, target_arch = "nvptx64")))]
#[inline(always)]
pub fn f16_to_f32(bits: u16) -> f32 {
    let bits = u32::from(bits);
    let magnitude = bits & 0x7fff;
    let normal = (magnitude << 13) + REBIAS;
    let wide = if magnitude >= 0x7c00 {
        normal + REBIAS
    } else if magnitude < 0x0400 {
        // Lend the subnormal a hidden bit, then take its value away again.
        (f32::from_bits(normal + (1 << 23)) - F16_MIN_NORMAL).to_bits()
    } else {
        normal
    };
    f32::from_bits(wide | (bits & 0x8000) << 16)
}

#[cfg(not(any(devmath_llvm, target_arch = "nvptx64")))]
#[inline(always)]
pub fn f32_to_f16(value: f32) -> u16 {
    let magnitude = value.abs();
    let narrow = if value.is_nan() {
        0x7e00
    } else if magnitude < F16_MIN_NORMAL {
        // The spacing of floats above 0.5 is that of f16 subnormals, so the sum rounds for us.
        (magnitude + 0.5).to_bits() - 0.5_f32.to_bits()
    } else {
        shift_to_even(magnitude.to_bits() - REBIAS, 13).min(0x7c00)
    };
    (narrow | value.to_bits() >> 16 & 0x8000) as u16
}

#[inline(always)]
pub fn bf16_to_f32(bits: u16) -> f32 {
    f32::from_bits(u32::from(bits) << 16)
}

#[inline(always)]
pub fn f32_to_bf16(value: f32) -> u16 {
    let bits = value.to_bits();
    let narrow = if value.is_nan() { bits >> 16 | 0x40 } else { shift_to_even(bits, 16) };
    narrow as u16
}

/// `bits / 2^shift` rounded to nearest, ties to even.
#[inline(always)]
fn shift_to_even(bits: u32, shift: u32) -> u32 {
    bits.wrapping_add((1 << (shift - 1)) - 1 + (bits >> shift & 1)) >> shift
}
