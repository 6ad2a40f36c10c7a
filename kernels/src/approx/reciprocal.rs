//! A reciprocal that is cheaper than a division on GPUs, yet has the same bits everywhere.

use crate::machine::Machine;
use crate::types::{Native, Scalar};

/// `1 / x` with a relative error below 130 u, where both are normal. Exact for a power of two.
///
/// It is the correctly rounded reciprocal of `x` cut to p - 6 bits, which is at least 32 u^2 from
/// any rounding boundary, relatively. One Newton step from an estimate within 2 ULP comes within
/// 16 u^2 before it rounds, so the estimate's bits do not matter.
#[inline(always)]
pub fn short_reciprocal<T: Native>(machine: impl Machine, x: T) -> T {
    machine.reciprocal(T::from_bits(x.to_bits() & T::Bits::from_raw(!63)))
}
