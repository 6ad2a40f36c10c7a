//! Runs a kernel on one vector register, for callers that have vectorised their own loop.

pub use super::platform::{get_ready, is_ready};
use super::{blocks, platform};
use crate::kernel::{First, Kernel, Output, Source, no_second};
use core::arch::asm;

/// Runs the common path on `N` cases, and says whether it was enough for all.
///
/// # Safety
/// [`is_ready`] must hold, and `source` must have `N` cases.
#[inline(always)]
pub unsafe fn try_common<K: Kernel<Output: Output<Second = ()>>, const N: usize>(
    source: impl Source<Item = K::Arguments>,
    results: &mut [First<K>; N],
) -> bool {
    // LLVM unrolls a loop of a few turns before it would vectorise it. So it is told only that there
    // are N or 2 N. It makes whole vectors of those, then drops the second as out of bounds.
    let mut zero = 0_usize;
    // SAFETY: the assembly is empty, so the count is `N`. The rest is the caller's promise.
    unsafe {
        asm!("/* {} */", inout(reg) zero, options(pure, nomem, nostack, preserves_flags));
        let count = ((zero & 1) + 1) * N;
        blocks::try_common::<K>(platform::vectors(), source, results, no_second(N), count)
    }
}
