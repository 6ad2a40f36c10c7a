//! Functions that set bits and compute nothing, so that a NaN keeps its payload.

use super::bits::{infinity, min_normal, quieted};
use crate::machine::Machine;
use crate::types::{Float, Scalar, Word};

/// The sign bit, hidden from LLVM where it would turn the logic into float instructions.
#[inline(always)]
fn sign_mask<T: Float>(machine: impl Machine) -> T::Bits {
    let width = T::TYPE.bits();
    let upper = machine.opaque(1 << (width.min(32) - 1));
    T::Bits::from_raw(u64::from(upper) << width.saturating_sub(32))
}

kernels! {
    /// `fabs`.
    inline Fabs(machine, x: T) -> T {
        T::from_bits(x.to_bits() & !sign_mask::<T>(machine))
    };

    /// `negation`.
    inline Negation(machine, x: T) -> T {
        T::from_bits(x.to_bits() ^ sign_mask::<T>(machine))
    };

    /// `copysign`.
    inline Copysign(machine, x: T, y: T) -> T {
        let sign = sign_mask::<T>(machine);
        T::from_bits(x.to_bits() & !sign | y.to_bits() & sign)
    };

    /// `assignment`.
    inline Assignment(_, x: T) -> T {
        x
    };

    /// `nan`.
    inline Nan(_, code: T::Bits) -> T {
        let fraction = min_normal::<T>().wrapping_sub(T::Bits::from_raw(1));
        quieted(T::from_bits(infinity::<T>() | code & fraction))
    };
}
