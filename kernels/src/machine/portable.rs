//! Primitives for any CPU, from the `libm` crate.

use super::Machine;
use crate::types::Native;

/// The machine that every CPU has.
#[derive(Clone, Copy)]
pub struct Portable;

impl Machine for Portable {
    #[inline(always)]
    fn fma<T: Native>(self, a: T, b: T, c: T) -> T {
        T::by_width([a, b, c], |[a, b, c]| libm::fmaf(a, b, c), |[a, b, c]| libm::fma(a, b, c))
    }
}
