//! Primitives for 64-bit Arm, where NEON and fma are part of the baseline.
//!
//! These intrinsics reach LLVM as its generic operations, which its loop vectoriser widens.

pub use super::mode::is_default as is_ready;
pub use super::plain::{detect, scalar, vectorised};
use super::{Abilities, Machine, Simd, rounding};
use crate::kernel::{First, Kernel, Second, Source};
use crate::types::Native;
use core::arch::aarch64::*;

pub const HAS_SIMD: bool = true;

/// The machine that every 64-bit Arm CPU has.
#[derive(Clone, Copy)]
pub struct Neon<const IS_SIMD: bool>;

/// That machine for scalar calls.
pub type Baseline = Neon<false>;
/// Its value, under the name that a unit struct has on the other targets.
#[allow(non_upper_case_globals)]
pub const Baseline: Baseline = Neon;

impl<const IS_SIMD: bool> Machine for Neon<IS_SIMD> {
    #[inline(always)]
    fn abilities(self) -> Abilities {
        if IS_SIMD { Abilities::SIMD } else { Abilities::SCALAR }
    }

    #[inline(always)]
    fn fma<T: Native>(self, a: T, b: T, c: T) -> T {
        T::by_width(
            [a, b, c],
            // SAFETY: this module is built only for targets with NEON.
            |[a, b, c]| unsafe { vfmas_lane_f32::<0>(c, a, vdup_n_f32(b)) },
            // SAFETY: as above.
            |[a, b, c]| unsafe { vfmad_lane_f64::<0>(c, a, vdup_n_f64(b)) },
        )
    }

    by_width!(sqrt: sqrtf, sqrt;);
    rounding::methods!(rint, floor, ceil, trunc);
}

#[inline(always)]
fn sqrtf(x: f32) -> f32 {
    // SAFETY: this module is built only for targets with NEON.
    unsafe { vget_lane_f32::<0>(vsqrt_f32(vset_lane_f32::<0>(x, vdup_n_f32(0.0)))) }
}

#[inline(always)]
fn sqrt(x: f64) -> f64 {
    // SAFETY: as above.
    unsafe { vgetq_lane_f64::<0>(vsqrtq_f64(vsetq_lane_f64::<0>(x, vdupq_n_f64(0.0)))) }
}

/// Every CPU has the instructions.
#[inline(always)]
pub fn get_ready() -> bool {
    true
}

/// The machine of [`lanes`](super::lanes).
///
/// # Safety
/// Nothing is needed here. On x86-64 the CPU must have FMA.
#[inline(always)]
pub unsafe fn vectors() -> impl Machine {
    Neon::<true>
}

/// # Safety
/// `source` and `second` must be as long as `first`.
#[inline(always)]
pub unsafe fn slices<K: Kernel>(
    _: Simd,
    source: impl Source<Item = K::Arguments>,
    first: &mut [First<K>],
    second: &mut [Second<K>],
) {
    // SAFETY: the caller's promise.
    unsafe { with_neon::slices::<K>(source, first, second) }
}

slice_form!(with_neon, Neon::<true>, has_narrow_masks: false);
