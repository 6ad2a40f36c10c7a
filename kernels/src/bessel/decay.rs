//! 1 / sqrt x and 1 / x, each as an exact short number and a small factor, without a division.
//!
//! With the short s of `rsqrt` and e = 1 - x s^2, they are s (1 - e)^(-1/2) and s^2 / (1 - e). As
//! |e| < 2^-8.3 in `f32`, the series up to e^3 are within 0.002 u.

use crate::machine::Machine;
use crate::root::short_inverse_root;
use crate::types::Native;

/// The negative powers of a positive x, whose reciprocal must be normal.
#[derive(Clone, Copy)]
pub struct Decay<T> {
    /// s, which has under half of the precision.
    pub root: T,
    /// e.
    shortfall: T,
}

impl<T: Native> Decay<T> {
    #[inline(always)]
    pub fn of(machine: impl Machine, x: T) -> Self {
        let root = short_inverse_root(machine, x);
        Decay { root, shortfall: machine.fma(-x, root * root, T::of(1.0)) }
    }

    /// The t in 1 / x = s^2 (1 + t).
    #[inline(always)]
    pub fn reciprocal_excess(self, machine: impl Machine) -> T {
        let e = self.shortfall;
        machine.fma(machine.fma(e, e, e), e, e)
    }

    /// 1 / x, rounded.
    #[inline(always)]
    pub fn reciprocal(self, machine: impl Machine) -> T {
        let square = self.root * self.root;
        machine.fma(square, self.reciprocal_excess(machine), square)
    }

    /// The t in (1 + `small`) / sqrt x = s (1 + t).
    #[inline(always)]
    pub fn root_excess(self, machine: impl Machine, small: T) -> T {
        let e = self.shortfall;
        let series = machine.fma(machine.fma(e, T::of(0.3125), T::of(0.375)), e, T::of(0.5));
        machine.fma(machine.fma(e, small, e), series, small)
    }
}
