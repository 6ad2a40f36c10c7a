//! The primitives that `core` lacks, and the choice of instructions to run a kernel with.
//!
//! A [`Machine`] value is proof that its instructions exist. Kernels take one as their first
//! argument, so a single body serves GPUs, SIMD loops and CPUs without fma.

/// Defines [`Machine`] methods of one argument from a function for each width.
#[allow(unused_macros, reason = "GPUs have generic primitives")]
macro_rules! by_width {
    ($($method:ident: $single:path, $double:path;)*) => {$(
        #[inline(always)]
        fn $method<T: Native>(self, x: T) -> T {
            T::by_width([x], #[inline(always)] |[x]| $single(x), #[inline(always)] |[x]| $double(x))
        }
    )*};
}

pub(crate) mod convert;
pub(crate) mod convert_all;
mod dispatch;
pub(crate) mod estimate;
pub mod mode;
mod operations;
#[allow(dead_code, reason = "each platform replaces a part of it")]
mod plain;
#[cfg(test)]
mod reciprocal_tests;
pub mod schedule;
pub mod shortcut;

// Each `platform` has the `Baseline` machine, and says how to `detect` wider ones and to run a
// `scalar` call and `slices`.
cfg_select! {
    any(devmath_llvm, target_arch = "nvptx64") => {
        mod llvm;
        #[cfg_attr(target_arch = "nvptx64", path = "nvptx.rs")]
        #[cfg_attr(not(target_arch = "nvptx64"), path = "linked.rs")]
        pub(crate) mod primitives;
        use llvm as platform;
    }
    all(target_arch = "x86_64", target_feature = "sse2") => {
        #[macro_use]
        mod blocks;
        pub mod lanes;
        mod portable;
        mod rounding;
        mod x86;
        use x86 as platform;
    }
    all(target_arch = "aarch64", target_feature = "neon") => {
        #[macro_use]
        mod blocks;
        mod aarch64;
        pub mod lanes;
        mod rounding;
        use aarch64 as platform;
    }
    _ => {
        mod portable;
        use portable as platform;
    }
}

use crate::types::Native;
pub(crate) use dispatch::in_blocks;
pub use dispatch::{Simd, apart, scalar, slices};
pub use platform::Baseline;
pub(crate) use platform::{HAS_SIMD, vectorised};
use schedule::Abilities;

/// A set of primitive operations.
pub trait Machine: Copy {
    /// What it does well.
    #[inline(always)]
    fn abilities(self) -> Abilities {
        Abilities::SCALAR
    }

    /// `a * b + c`, rounded once.
    fn fma<T: Native>(self, a: T, b: T, c: T) -> T;

    /// The square root, correctly rounded.
    fn sqrt<T: Native>(self, x: T) -> T;

    /// The nearest integer, ties to even. Like the next three, it keeps the sign of `x`.
    fn rint<T: Native>(self, x: T) -> T;

    /// The largest integer that is not above `x`.
    fn floor<T: Native>(self, x: T) -> T;

    /// The smallest integer that is not below `x`.
    fn ceil<T: Native>(self, x: T) -> T;

    /// The integer part.
    fn trunc<T: Native>(self, x: T) -> T;

    /// The integer part where |`x`| < 2^31, and anything elsewhere. Unlike `as`, it pays
    /// nothing for saturation and it vectorises.
    #[inline(always)]
    fn to_int<T: Native>(self, x: T) -> i32 {
        let in_range = if x.abs() < T::power_of_two(31) { x } else { T::of(0.0) };
        // SAFETY: the value is finite and its integer part fits.
        in_range
            .with_width(|x| unsafe { x.to_int_unchecked() }, |x| unsafe { x.to_int_unchecked() })
    }

    /// The float nearest to `n`.
    #[inline(always)]
    fn to_float<T: Native>(self, n: i32) -> T {
        T::by_width([], |[]| n as f32, |[]| n as f64)
    }

    /// The lesser value, with -0 below +0. A NaN of either kind is passed over, and two give a
    /// quiet one.
    #[inline(always)]
    fn min<T: Native>(self, x: T, y: T) -> T {
        let [one, other] = [if x < y { x } else { y }, if y < x { y } else { x }];
        unless_nan(T::from_bits(one.to_bits() | other.to_bits()), x, y)
    }

    /// The greater value, by the rules of [`Machine::min`].
    #[inline(always)]
    fn max<T: Native>(self, x: T, y: T) -> T {
        let [one, other] = [if x > y { x } else { y }, if y > x { y } else { x }];
        unless_nan(T::from_bits(one.to_bits() & other.to_bits()), x, y)
    }

    /// `word`, hidden from LLVM on devices whose `abs` and `neg` may change a NaN. LLVM turns
    /// logic on a sign bit that it can see into those instructions.
    #[inline(always)]
    fn opaque(self, word: u32) -> u32 {
        word
    }

    /// Whether subnormals may be flushed where no build can tell. Normal arguments with normal
    /// results must be right even then.
    #[inline(always)]
    fn may_flush(self) -> bool {
        false
    }

    /// Whether `f64` has at least about half the rate of `f32`. Only a correctly rounded function
    /// may ask, since its bits do not depend on the answer.
    #[inline(always)]
    fn has_fast_f64(self) -> bool {
        true
    }

    /// Whether the estimates below are the hardware's own, and so cheap and of known accuracy.
    #[inline(always)]
    fn has_estimates(self) -> bool {
        false
    }

    /// Whether they keep to NVIDIA's documented errors, and its NaN. Only a correctly rounded
    /// function may ask.
    #[inline(always)]
    fn has_bounded_estimates(self) -> bool {
        false
    }

    /// Roughly `1 / x`: within 2 ULP where both are normal, and otherwise the same but for
    /// flushing either to zero, which may also give NaN. Only reduced-accuracy results may
    /// depend on the bits of this or any other estimate.
    #[inline(always)]
    fn reciprocal_estimate<T: Native>(self, x: T) -> T {
        T::of(1.0) / x
    }

    /// Roughly `x / y`, where `1 / y` is not subnormal.
    #[inline(always)]
    fn quotient_estimate(self, x: f32, y: f32) -> f32 {
        x / y
    }

    /// The square root within 4 ULP.
    #[inline(always)]
    fn sqrt_estimate(self, x: f32) -> f32 {
        self.sqrt(x)
    }

    /// `1 / sqrt(x)` within 4 ULP.
    #[inline(always)]
    fn rsqrt_estimate(self, x: f32) -> f32 {
        1.0 / self.sqrt(x)
    }

    /// 2^`x` within 8 ULP.
    #[inline(always)]
    fn exp2_estimate(self, x: f32) -> f32 {
        estimate::exp2(self, x)
    }

    /// log2 `x`, with an error of about 2^-22: absolute from 0.5 to 2, and relative elsewhere.
    #[inline(always)]
    fn log2_estimate(self, x: f32) -> f32 {
        estimate::log2(self, x)
    }

    /// The sine within 2^-20, for |`x`| <= 2 pi.
    #[inline(always)]
    fn sin_estimate(self, x: f32) -> f32 {
        estimate::sin::<6>(self, x)
    }

    /// The cosine within 2^-20, for |`x`| <= 2 pi.
    #[inline(always)]
    fn cos_estimate(self, x: f32) -> f32 {
        estimate::cos::<6>(self, x)
    }

    /// `a * b + c`, fused where every call can be without a test of the CPU.
    #[inline(always)]
    fn mad<T: Native>(self, a: T, b: T, c: T) -> T {
        let is_fused = cfg!(any(devmath_llvm, target_arch = "nvptx64", target_arch = "aarch64"));
        if is_fused { self.fma(a, b, c) } else { a * b + c }
    }

    /// `1 / x` where both are normal with a few ULP to spare, exact for a power of two and otherwise
    /// with a relative error of at most 2^-p (1 + 2^-10) at precision p. Not finite for 0 and NaN.
    /// Correctly rounded where `x` has at most p - 6 significant bits.
    #[inline(always)]
    fn reciprocal<T: Native>(self, x: T) -> T {
        T::of(1.0) / x
    }
}

/// `result` for two numbers, the number if there is only one, and otherwise a quiet NaN.
#[inline(always)]
fn unless_nan<T: Native>(result: T, x: T, y: T) -> T {
    match (x.is_nan(), y.is_nan()) {
        (false, false) => result,
        (false, true) => x,
        (true, false) => y,
        (true, true) => x + y,
    }
}

/// One Newton step from an estimate of `1 / x`.
#[inline(always)]
pub fn refine_reciprocal<T: Native>(machine: impl Machine, x: T, estimate: T) -> T {
    machine.fma(estimate, machine.fma(-x, estimate, T::of(1.0)), estimate)
}
