//! Primitives for any CPU, from the `libm` crate.

use super::Machine;
use crate::types::Native;
// The crate's square root is inline assembly on x86, which does not vectorise.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use super::x86::{sqrt, sqrtf};
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
use libm::{sqrt, sqrtf};

/// The machine that every CPU has.
#[derive(Clone, Copy)]
pub struct Portable;

impl Machine for Portable {
    #[inline(always)]
    fn fma<T: Native>(self, a: T, b: T, c: T) -> T {
        T::by_width([a, b, c], |[a, b, c]| libm::fmaf(a, b, c), |[a, b, c]| libm::fma(a, b, c))
    }

    by_width! {
        sqrt: sqrtf, sqrt;
        rint: libm::rintf, libm::rint;
        floor: libm::floorf, libm::floor;
        ceil: libm::ceilf, libm::ceil;
        trunc: libm::truncf, libm::trunc;
    }
}
