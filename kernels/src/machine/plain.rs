//! Runs kernels where there is no choice of instructions and no SIMD.

use super::{Baseline, Simd, mode};
use crate::kernel::{First, Kernel, Needs, Output, Second, Source};

pub const HAS_SIMD: bool = false;

/// Does `work`, whose loops may use the instructions of `simd`.
///
/// # Safety
/// The CPU must have those.
#[inline(always)]
pub unsafe fn vectorised<T, R>(_: Simd, data: &mut [T], work: impl FnOnce(&mut [T]) -> R) -> R {
    work(data)
}

#[inline]
pub fn detect() -> Simd {
    Simd::Baseline
}

#[inline(always)]
pub fn scalar<K: Kernel>(arguments: K::Arguments) -> K::Output {
    mode::in_default_mode(
        arguments,
        #[inline(always)]
        |arguments| K::evaluate(Baseline, arguments).0,
    )
}

/// One copy of a kernel for all its callers. Beside an fma in software, a call costs nothing.
#[inline(never)]
pub fn out_of_line<K: Kernel>(arguments: K::Arguments) -> K::Output {
    K::evaluate(Baseline, arguments).0
}

/// # Safety
/// `source` must be as long as `first`.
#[inline(never)]
pub unsafe fn slices<K: Kernel>(
    _: Simd,
    source: impl Source<Item = K::Arguments>,
    first: &mut [First<K>],
    second: &mut [Second<K>],
) {
    for (index, (first, second)) in first.iter_mut().zip(second).enumerate() {
        // SAFETY: the caller's promise.
        let arguments = unsafe { source.item(index) };
        (*first, *second) = match const { matches!(K::PROFILE.needs, Needs::Primitives) } {
            true => out_of_line::<K>(arguments).split(),
            false => K::evaluate(Baseline, arguments).0.split(),
        };
    }
}
