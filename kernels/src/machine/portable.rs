//! Primitives for any CPU, from the `libm` crate.

use super::Machine;
#[allow(unused_imports, reason = "x86-64 has its own")]
pub use super::plain::{HAS_SIMD, detect, scalar, slices, vectorised};
use crate::types::Native;
// The crate's square root is inline assembly on x86, which does not vectorise.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use super::x86::{sqrt, sqrtf};
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
use libm::{sqrt, sqrtf};

/// The crate returns a signalling NaN as it is, where hardware makes it quiet.
macro_rules! roundings {
    ($($double:ident $single:ident),*) => {$(
        #[inline(always)]
        fn $double<T: Native>(self, x: T) -> T {
            let rounded = T::by_width([x], |[x]| libm::$single(x), |[x]| libm::$double(x));
            if x.is_nan() { x + x } else { rounded }
        }
    )*};
}

/// The machine that every CPU has.
#[derive(Clone, Copy)]
pub struct Baseline;

impl Machine for Baseline {
    #[inline(always)]
    fn fma<T: Native>(self, a: T, b: T, c: T) -> T {
        T::by_width([a, b, c], |[a, b, c]| libm::fmaf(a, b, c), |[a, b, c]| libm::fma(a, b, c))
    }

    by_width! {
        sqrt: sqrtf, sqrt;
    }

    roundings!(rint rintf, floor floorf, ceil ceilf, trunc truncf);
}
