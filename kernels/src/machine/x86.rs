//! Primitives for x86-64 CPUs with FMA, chosen at run time.
//!
//! The single-lane intrinsics here reach LLVM as its generic scalar operations, which its loop
//! vectoriser then widens. That needs each kernel inlined whole into a `target_feature`
//! function, which is why kernels are `#[inline(always)]` throughout.

pub use super::portable::Baseline;
use super::{Abilities, Machine, Simd, mode, plain, rounding};
use crate::kernel::{First, Kernel, Second, Source};
use crate::types::Native;
use core::arch::x86_64::*;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

cpufeatures::new!(avx2, "avx2", "fma", "bmi1", "bmi2", "f16c");
cpufeatures::new!(avx512, "avx512f", "avx512vl", "avx512dq", "avx512bw", "avx512cd");

pub const HAS_SIMD: bool = true;

#[inline]
pub fn detect() -> Simd {
    match (avx2::get(), avx512::get()) {
        (true, true) => Simd::Avx512,
        (true, false) => Simd::Avx2,
        (false, _) => Simd::Baseline,
    }
}

/// Made only inside functions that are compiled for FMA.
#[derive(Clone, Copy)]
struct Fused<const IS_SIMD: bool>;

impl<const IS_SIMD: bool> Machine for Fused<IS_SIMD> {
    #[inline(always)]
    fn abilities(self) -> Abilities {
        if IS_SIMD { Abilities::SIMD } else { Abilities::SCALAR }
    }

    #[inline(always)]
    fn fma<T: Native>(self, a: T, b: T, c: T) -> T {
        T::by_width(
            [a, b, c],
            #[inline(always)]
            // SAFETY: `self` exists, so the CPU has FMA.
            |[a, b, c]| unsafe {
                _mm_cvtss_f32(_mm_fmadd_ss(_mm_set_ss(a), _mm_set_ss(b), _mm_set_ss(c)))
            },
            #[inline(always)]
            // SAFETY: as above.
            |[a, b, c]| unsafe {
                _mm_cvtsd_f64(_mm_fmadd_sd(_mm_set_sd(a), _mm_set_sd(b), _mm_set_sd(c)))
            },
        )
    }

    by_width!(sqrt: sqrtf, sqrt;);
    rounding::methods!(rint, floor, ceil, trunc);
}

#[inline(always)]
pub fn sqrtf(x: f32) -> f32 {
    // SAFETY: every x86-64 CPU has SSE2.
    unsafe { _mm_cvtss_f32(_mm_sqrt_ss(_mm_set_ss(x))) }
}

#[inline(always)]
pub fn sqrt(x: f64) -> f64 {
    // SAFETY: as above.
    unsafe { _mm_cvtsd_f64(_mm_sqrt_sd(_mm_setzero_pd(), _mm_set_sd(x))) }
}

/// The default mode's fingerprint once the CPU is known to have AVX2 and FMA, so that a call pays for
/// only one test.
static READY: AtomicU32 = AtomicU32::new(0);

/// Whether the thread is in the default mode, and [`get_ready`] has found AVX2 and FMA.
#[inline(always)]
pub fn is_ready() -> bool {
    mode::fingerprint() == READY.load(Relaxed)
}

/// Whether the CPU has AVX2 and FMA.
#[inline(always)]
pub fn get_ready() -> bool {
    let has_features = avx2::get();
    // Threads in another mode come here on every call, and must not contend for the line.
    if has_features && READY.load(Relaxed) == 0 {
        READY.store(mode::DEFAULT_FINGERPRINT, Relaxed);
    }
    has_features
}

/// The machine of [`lanes`](super::lanes).
///
/// # Safety
/// The CPU must have FMA.
#[inline(always)]
pub unsafe fn vectors() -> impl Machine {
    Fused::<true>
}

#[inline(always)]
pub fn scalar<K: Kernel>(arguments: K::Arguments) -> K::Output {
    #[inline]
    #[target_feature(enable = "avx2,fma,bmi1,bmi2")]
    fn fused<K: Kernel>(arguments: K::Arguments) -> K::Output {
        K::evaluate(Fused::<false>, arguments).0
    }

    #[inline(always)]
    fn detecting<K: Kernel>(arguments: K::Arguments) -> K::Output {
        if get_ready() {
            // SAFETY: the CPU has these features.
            unsafe { fused::<K>(arguments) }
        } else {
            plain::out_of_line::<K>(arguments)
        }
    }

    if is_ready() {
        // SAFETY: as above.
        unsafe { fused::<K>(arguments) }
    } else {
        mode::after_switching(arguments, detecting::<K>)
    }
}

/// # Safety
/// `source` and `second` must be as long as `first`, and the CPU must have `simd`.
#[inline(always)]
pub unsafe fn slices<K: Kernel>(
    simd: Simd,
    source: impl Source<Item = K::Arguments>,
    first: &mut [First<K>],
    second: &mut [Second<K>],
) {
    // SAFETY: the caller's promise.
    unsafe {
        match simd {
            Simd::Avx512 => with_avx512::slices::<K>(source, first, second),
            Simd::Avx2 => with_avx2::slices::<K>(source, first, second),
            Simd::Baseline => plain::slices::<K>(simd, source, first, second),
        }
    }
}

/// See [`plain::vectorised`]. `data` is a parameter so that LLVM knows that nothing overlaps it.
///
/// # Safety
/// The CPU must have `simd`.
#[inline(always)]
pub unsafe fn vectorised<T, R>(simd: Simd, data: &mut [T], work: impl FnOnce(&mut [T]) -> R) -> R {
    #[target_feature(enable = "avx2,f16c")]
    fn with_avx2<T, R>(data: &mut [T], work: impl FnOnce(&mut [T]) -> R) -> R {
        work(data)
    }

    #[target_feature(enable = "avx512f,avx512vl,avx512bw")]
    fn with_avx512<T, R>(data: &mut [T], work: impl FnOnce(&mut [T]) -> R) -> R {
        work(data)
    }

    // SAFETY: the caller's promise.
    unsafe {
        match simd {
            Simd::Avx512 => with_avx512(data, work),
            Simd::Avx2 => with_avx2(data, work),
            Simd::Baseline => work(data),
        }
    }
}

slice_form!(
    #[target_feature(enable = "avx2,fma,bmi1,bmi2")]
    with_avx2, Fused::<true>, has_narrow_masks: false
);
slice_form!(
    #[target_feature(enable = "avx512f,avx512vl,avx512dq,avx512bw,avx512cd,bmi1,bmi2")]
    with_avx512, Fused::<true>, has_narrow_masks: true
);
