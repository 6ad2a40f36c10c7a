//! Runs a kernel on one vector register, for callers that have vectorised their own loop.

pub use super::platform::{get_ready, is_ready};
use super::{blocks, platform};
use crate::kernel::{First, Kernel, Output, Source, no_second};
use core::arch::asm;

/// `N`. LLVM unrolls a loop of a few turns before it would vectorise it, so it is told only that there
/// are N or 2 N. It makes whole vectors of those, then drops the second as out of bounds.
#[inline(always)]
fn count<const N: usize>() -> usize {
    let mut zero = 0_usize;
    // SAFETY: the assembly is empty.
    unsafe { asm!("/* {} */", inout(reg) zero, options(pure, nomem, nostack, preserves_flags)) };
    ((zero & 1) + 1) * N
}

/// Runs the common path on `N` cases, and says whether it was enough for all.
///
/// # Safety
/// [`is_ready`] must hold, and `source` must have `N` cases.
#[inline(always)]
pub unsafe fn try_common<K: Kernel<Output: Output<Second = ()>>, const N: usize>(
    source: impl Source<Item = K::Arguments>,
    results: &mut [First<K>; N],
) -> bool {
    // SAFETY: the caller's promise.
    unsafe {
        blocks::try_common::<K>(platform::vectors(), source, results, no_second(N), count::<N>())
    }
}

/// Computes `N` cases for which the common path was not enough.
///
/// # Safety
/// As for [`try_common`].
#[inline(always)]
pub unsafe fn general<K: Kernel<Output: Output<Second = ()>>, const N: usize>(
    source: impl Source<Item = K::Arguments>,
    results: &mut [First<K>; N],
) {
    // One hard lane of a long path is better left to a scalar call.
    let seem_easy = const { K::PROFILE.is_long() };
    // SAFETY: the caller's promise.
    unsafe {
        blocks::block::<K>(
            platform::vectors(),
            source,
            results,
            no_second(N),
            0,
            count::<N>(),
            seem_easy,
        )
    };
}
