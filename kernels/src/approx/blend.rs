//! A choice between two floats that costs a CPU no mispredicted branch.

use crate::machine::{IS_GPU, Machine};
use crate::types::{Native, Scalar};
use core::hint::{black_box, select_unpredictable};

/// `yes` or `no`, by a `condition` that is as often true as not.
#[inline(always)]
pub fn blend<T: Native>(machine: impl Machine, condition: bool, yes: T, no: T) -> T {
    if IS_GPU || machine.is_simd() || !cfg!(target_arch = "x86_64") {
        return select_unpredictable(condition, yes, no);
    }
    // x86 has no conditional move of floats, and LLVM would turn a mask that it knew into a branch.
    let mask = black_box(T::Bits::from_raw(u64::from(condition).wrapping_neg()));
    T::from_bits(no.to_bits() ^ (no.to_bits() ^ yes.to_bits()) & mask)
}
