//! Primitives for the device build. `devmath-compiler` defines each symbol for its target.

use super::{Machine, refine_reciprocal};
use crate::types::Native;

// SAFETY: the compiler defines all of these as pure functions with these signatures.
unsafe extern "C" {
    #[link_name = "devmath.fma.f32"]
    safe fn fma_f32(a: f32, b: f32, c: f32) -> f32;
    #[link_name = "devmath.fma.f64"]
    safe fn fma_f64(a: f64, b: f64, c: f64) -> f64;
    /// Within 1 ULP.
    #[link_name = "devmath.reciprocal.f32"]
    safe fn reciprocal_f32(x: f32) -> f32;
    /// Good to 19 bits.
    #[link_name = "devmath.reciprocal.f64"]
    safe fn reciprocal_f64(x: f64) -> f64;
    #[link_name = "devmath.widen.f16"]
    pub safe fn f16_to_f32(bits: u16) -> f32;
    #[link_name = "devmath.narrow.f16"]
    pub safe fn f32_to_f16(value: f32) -> u16;
}

/// A GPU, through LLVM.
#[derive(Clone, Copy)]
pub struct Llvm;

impl Machine for Llvm {
    #[inline(always)]
    fn fma<T: Native>(self, a: T, b: T, c: T) -> T {
        T::by_width([a, b, c], |[a, b, c]| fma_f32(a, b, c), |[a, b, c]| fma_f64(a, b, c))
    }

    #[inline(always)]
    fn reciprocal_estimate<T: Native>(self, x: T) -> T {
        T::by_width(
            [x],
            |[x]| reciprocal_f32(x),
            |[x]| {
                // 1/x = r (1 + e + e^2 + ...) with e = 1 - x r; three terms give 57 bits.
                let rough = reciprocal_f64(x);
                let error = fma_f64(-x, rough, 1.0);
                fma_f64(rough, fma_f64(error, error, error), rough)
            },
        )
    }

    #[inline(always)]
    fn reciprocal<T: Native>(self, x: T) -> T {
        refine_reciprocal(self, x, self.reciprocal_estimate(x))
    }
}
