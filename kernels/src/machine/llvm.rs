//! The machine of GPUs. Its primitives come from `linked.rs` or `nvptx.rs`.

pub use super::plain::{HAS_SIMD, detect, scalar, slices, vectorised};
use super::primitives::*;
use super::{Abilities, Machine, refine_reciprocal};
use crate::types::Native;

macro_rules! forward {
    ($($name:ident$(<$generic:ident>)?($($operand:ident),+): $ty:ty,)*) => {$(
        #[inline(always)]
        fn $name$(<$generic: Native>)?(self, $($operand: $ty),+) -> $ty {
            $name($($operand),+)
        }
    )*};
}

/// A GPU, through LLVM.
#[derive(Clone, Copy)]
pub struct Baseline;

impl Machine for Baseline {
    #[inline(always)]
    fn abilities(self) -> Abilities {
        Abilities::GPU
    }

    forward! {
        fma<T>(a, b, c): T, sqrt<T>(x): T, min<T>(x, y): T, max<T>(x, y): T,
        rint<T>(x): T, floor<T>(x): T, ceil<T>(x): T, trunc<T>(x): T,
        sqrt_estimate(x): f32, rsqrt_estimate(x): f32, exp2_estimate(x): f32,
        log2_estimate(x): f32, sin_estimate(x): f32, cos_estimate(x): f32,
        opaque(word): u32,
    }

    #[inline(always)]
    fn to_int<T: Native>(self, x: T) -> i32 {
        x.with_width(|x| to_int_f32(x), |x| to_int_f64(x))
    }

    #[inline(always)]
    fn may_flush(self) -> bool {
        may_flush() != 0
    }

    #[inline(always)]
    fn has_fast_f64(self) -> bool {
        has_fast_f64() != 0
    }

    #[inline(always)]
    fn has_bounded_estimates(self) -> bool {
        has_bounded_estimates() != 0
    }

    #[inline(always)]
    fn has_estimates(self) -> bool {
        has_estimates() != 0
    }

    #[inline(always)]
    fn reciprocal_estimate<T: Native>(self, x: T) -> T {
        let rough = reciprocal_estimate(x);
        if T::TYPE.bits() == 32 {
            return rough;
        }
        // 1/x = r (1 + e + e^2 + ...) with e = 1 - x r; three terms give 57 bits.
        let error = fma(-x, rough, T::of(1.0));
        fma(rough, fma(error, error, error), rough)
    }

    #[inline(always)]
    fn quotient_estimate(self, x: f32, y: f32) -> f32 {
        x * reciprocal_estimate(y)
    }

    #[inline(always)]
    fn reciprocal<T: Native>(self, x: T) -> T {
        refine_reciprocal(self, x, self.reciprocal_estimate(x))
    }
}
