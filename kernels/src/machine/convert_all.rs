//! Conversions of whole arrays between a 16-bit float and `f32`, in the default mode.

use super::{Simd, vectorised};
use crate::types::{Float, Scalar};
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::*;
use core::mem::MaybeUninit;
use core::slice::{from_raw_parts, from_raw_parts_mut};

/// Defines a conversion of which `$one` does one value. With F16C, `$eight` does a vector of `f16`.
macro_rules! conversion {
    ($name:ident: $from:ty => $to:ty, $one:expr, $eight:expr) => {
        /// # Safety
        /// The arrays must have `count` values and not overlap, and the CPU must have `simd`.
        #[inline(never)]
        pub unsafe fn $name<T: Float>(simd: Simd, from: *const $from, to: *mut $to, count: usize) {
            // SAFETY: the caller's promise. Every set beyond the baseline includes F16C.
            unsafe {
                vectorised(
                    simd,
                    from_raw_parts_mut(to.cast::<MaybeUninit<$to>>(), count),
                    #[inline(always)]
                    |to| {
                        #[cfg(target_arch = "x86_64")]
                        if T::TYPE == crate::Type::F16 && simd > Simd::Baseline && count >= 8 {
                            let to = to.as_mut_ptr().cast::<$to>();
                            for vector in 0..count / 8 {
                                $eight(from.add(8 * vector), to.add(8 * vector));
                            }
                            // This reaches back over values that are done.
                            return $eight(from.add(count - 8), to.add(count - 8));
                        }
                        for (to, &from) in to.iter_mut().zip(from_raw_parts(from, count)) {
                            to.write($one(from));
                        }
                    },
                );
            }
        }
    };
}

conversion! {
    widen_all: u16 => f32,
    |bits: u16| f32::from_raw(T::from_raw(bits.into()).widen().to_raw()),
    widen_eight
}

conversion! {
    narrow_all: f32 => u16,
    |x: f32| T::rounded(Scalar::from_raw(x.to_raw())).to_raw() as u16,
    narrow_eight
}

/// # Safety
/// Both arrays must have eight values, and the CPU must have F16C.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
unsafe fn widen_eight(from: *const u16, to: *mut f32) {
    // SAFETY: the caller's promise.
    unsafe { _mm256_storeu_ps(to, _mm256_cvtph_ps(_mm_loadu_si128(from.cast()))) }
}

/// # Safety
/// As for [`widen_eight`].
#[cfg(target_arch = "x86_64")]
#[inline(always)]
unsafe fn narrow_eight(from: *const f32, to: *mut u16) {
    // SAFETY: the caller's promise.
    unsafe {
        _mm_storeu_si128(
            to.cast(),
            _mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(_mm256_loadu_ps(from)),
        )
    }
}
