//! Runs a kernel with the best instructions that the processor has, in the default mode.

use super::schedule::General;
use super::{Baseline, mode, plain, platform};
use crate::kernel::{First, Kernel, Needs, Output, Second, Source};

/// The instruction sets that slices are compiled for, from narrowest to widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Simd {
    /// Whatever the build's target always has.
    Baseline,
    /// AVX2 with FMA.
    Avx2,
    /// AVX-512 F, VL, DQ, BW and CD.
    Avx512,
}

impl Simd {
    /// Every instruction set.
    pub const ALL: [Simd; 3] = [Simd::Baseline, Simd::Avx2, Simd::Avx512];
    /// The limit that leaves the choice to the CPU.
    pub const WIDEST: Simd = Simd::Avx512;

    /// The widest set that this CPU has.
    #[inline]
    pub fn detect() -> Simd {
        platform::detect()
    }
}

/// Runs a kernel on one case.
#[inline(always)]
pub fn scalar<K: Kernel>(arguments: K::Arguments) -> K::Output {
    if const { matches!(K::PROFILE.needs, Needs::Primitives) } {
        platform::scalar::<K>(arguments)
    } else if const { matches!(K::PROFILE.needs, Needs::Bits) } {
        K::evaluate(Baseline, arguments).0
    } else {
        plain::scalar::<K>(arguments)
    }
}

/// The same for a rare case. A CPU has one copy of the code for all callers.
#[cfg_attr(any(devmath_llvm, target_arch = "nvptx64"), inline(always))]
#[cfg_attr(not(any(devmath_llvm, target_arch = "nvptx64")), inline(never))]
pub fn apart<K: Kernel>(arguments: K::Arguments) -> K::Output {
    core::hint::cold_path();
    scalar::<K>(arguments)
}

/// Runs a kernel on slices, with the widest instruction set up to `limit` that the CPU has.
///
/// # Panics
/// If the slices differ in length.
#[inline]
#[track_caller]
pub fn slices<K: Kernel>(
    limit: Simd,
    source: impl Source<Item = K::Arguments>,
    first: &mut [First<K>],
    second: &mut [Second<K>],
) {
    let length = first.len();
    assert!(source.has_length(length) && second.len() == length, "the slices differ in length");
    let needs_default = !matches!(K::PROFILE.needs, Needs::Bits) && !mode::is_default();
    let _mode = needs_default.then(mode::DefaultMode::enter);
    // SAFETY: the lengths were just checked, and the CPU has every set up to the detected one.
    unsafe { K::slices(Simd::detect().min(limit), source, first, second) }
}

/// The usual [`Kernel::slices`].
///
/// # Safety
/// As for that.
#[inline(always)]
pub unsafe fn in_blocks<K: Kernel>(
    simd: Simd,
    source: impl Source<Item = K::Arguments>,
    first: &mut [First<K>],
    second: &mut [Second<K>],
) {
    if const { matches!(K::PROFILE.general, General::Looping) } {
        for (index, (first, second)) in first.iter_mut().zip(second).enumerate() {
            // SAFETY: the caller's promise.
            (*first, *second) = scalar::<K>(unsafe { source.item(index) }).split();
        }
    } else {
        // SAFETY: the caller's promise.
        unsafe { platform::slices::<K>(simd, source, first, second) }
    }
}
