//! Conversions of whole arrays between a 16-bit float and `f32`, in the default mode.

use super::{Simd, vectorised};
use crate::types::{Float, Scalar};
use core::mem::MaybeUninit;
use core::slice::{from_raw_parts, from_raw_parts_mut};

/// Defines a conversion. With F16C, whole vectors of `f16` go through `$vector`.
macro_rules! conversion {
    ($name:ident: $from:ty => $to:ty, $one:expr, $vector:expr) => {
        /// # Safety
        /// The arrays must have `count` values and not overlap, and the CPU must have `simd`.
        #[inline(never)]
        pub unsafe fn $name<T: Float>(simd: Simd, from: *const $from, to: *mut $to, count: usize) {
            // SAFETY: the caller's promise. Every set beyond the baseline includes F16C.
            unsafe {
                let from = from_raw_parts(from, count);
                vectorised(
                    simd,
                    from_raw_parts_mut(to.cast::<MaybeUninit<$to>>(), count),
                    #[inline(always)]
                    |to| {
                        #[cfg(target_arch = "x86_64")]
                        if T::TYPE == crate::Type::F16 && simd > Simd::Baseline && count >= 8 {
                            use core::arch::x86_64::*;
                            // The last vector reaches back over values that are done.
                            for vector in 0..count.div_ceil(8) {
                                let start = (8 * vector).min(count - 8);
                                let vector = from.as_ptr().add(start).cast::<[$from; 8]>().read();
                                let converted =
                                    $vector(core::mem::transmute::<[$from; 8], _>(vector));
                                to.as_mut_ptr()
                                    .add(start)
                                    .cast::<[$to; 8]>()
                                    .write(core::mem::transmute(converted));
                            }
                            return;
                        }
                        for (to, &from) in to.iter_mut().zip(from) {
                            to.write($one(from));
                        }
                    },
                );
            }
        }
    };
}

conversion!(widen_all: u16 => f32, |bits: u16| f32::from_raw(T::from_raw(bits.into()).widen().to_raw()), _mm256_cvtph_ps);
conversion!(narrow_all: f32 => u16, |x: f32| T::rounded(Scalar::from_raw(x.to_raw())).to_raw() as u16, _mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>);
