//! Conversions between `f32` and the bits of the 16-bit floats. Their branches are short enough
//! to vectorise. No floating-point mode changes their results.

/// The difference between the exponent biases of `f32` and `f16`, in an `f32`'s exponent field.
const REBIAS: u32 = (127 - 15) << 23;
const F16_MIN_NORMAL: f32 = 1.0 / 16384.0;

#[inline(always)]
pub fn f16_to_f32(bits: u16) -> f32 {
    #[cfg(any(devmath_llvm, target_arch = "nvptx64"))]
    if super::primitives::has_f16() != 0 {
        return super::primitives::f16_to_f32(bits);
    }
    let bits = u32::from(bits);
    let magnitude = bits & 0x7fff;
    let normal = (magnitude << 13) + REBIAS;
    let wide = if magnitude >= 0x7c00 {
        normal + REBIAS
    } else if magnitude < 0x0400 {
        // Lend the subnormal a hidden bit, then take its value away. Rounding down makes -0 of 0.
        (f32::from_bits(normal + (1 << 23)) - F16_MIN_NORMAL).abs().to_bits()
    } else {
        normal
    };
    f32::from_bits(wide | (bits & 0x8000) << 16)
}

/// It is shorter for a caller that knows that the thread `rounds_to_nearest`, as a kernel does.
#[inline(always)]
pub fn f32_to_f16(value: f32, rounds_to_nearest: bool) -> u16 {
    #[cfg(any(devmath_llvm, target_arch = "nvptx64"))]
    if super::primitives::has_f16() != 0 {
        return super::primitives::f32_to_f16(value);
    }
    let magnitude = value.abs().to_bits();
    let narrow = if value.is_nan() {
        0x7e00
    } else if value.abs() >= F16_MIN_NORMAL {
        shift_to_even(magnitude - REBIAS, 13).min(0x7c00)
    } else if rounds_to_nearest {
        // The spacing of floats above 0.5 is that of f16 subnormals, so the sum rounds for us.
        (value.abs() + 0.5).to_bits() - 0.5_f32.to_bits()
    } else {
        // SAFETY: the scaled value is below 2^23.
        let units: i32 = unsafe { f32::from_bits(magnitude + (37 << 23)).to_int_unchecked() };
        // That counts 2^-13 of a subnormal's unit. The bits that it drops are among the low twelve,
        // which are zero in a tie.
        shift_to_even(units as u32 | magnitude & 0xfff, 13)
    };
    (narrow | value.to_bits() >> 16 & 0x8000) as u16
}

#[inline(always)]
pub fn bf16_to_f32(bits: u16) -> f32 {
    f32::from_bits(u32::from(bits) << 16)
}

#[inline(always)]
pub fn f32_to_bf16(value: f32, _: bool) -> u16 {
    let bits = value.to_bits();
    let narrow = if value.is_nan() { bits >> 16 | 0x40 } else { shift_to_even(bits, 16) };
    #[cfg(devmath_llvm)]
    let narrow = super::primitives::f32_to_bf16_or(value, narrow);
    narrow as u16
}

/// The bits of `value` cut to an `f32`, with the last one set if that is inexact. Every tie of a 16-bit
/// float is even there, so narrowing this rounds as if once. A zero becomes too small to matter.
#[inline(always)]
pub fn f64_to_odd_f32(value: f64) -> u32 {
    let magnitude = value.to_bits() & u64::MAX >> 1;
    let field = (magnitude >> 52) as i32 - (1023 - 127);
    let narrow = if field >= 255 {
        if magnitude > f64::INFINITY.to_bits() { 0x7fc0_0000 } else { 0x7f80_0000 }
    } else {
        let significand = magnitude & ((1 << 52) - 1) | 1 << 52;
        let shift = (30 - field).clamp(29, 63);
        let kept = significand >> shift;
        // The hidden bit adds one to the field.
        (((field - 1).max(0) as u32) << 23)
            + (kept as u32 | u32::from(kept << shift != significand))
    };
    narrow | (value.to_bits() >> 32) as u32 & 1 << 31
}

/// `bits / 2^shift` rounded to nearest, ties to even.
#[inline(always)]
fn shift_to_even(bits: u32, shift: u32) -> u32 {
    bits.wrapping_add((1 << (shift - 1)) - 1 + (bits >> shift & 1)) >> shift
}
