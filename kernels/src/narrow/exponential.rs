//! Estimates of the exponentials and the hyperbolic functions.

use super::estimate::{Estimate, is_bf16};
use crate::machine::Machine;
use crate::types::Float;
use core::f32::consts::{LOG2_10, LOG2_E};

/// 2^(`x` `factor`). The hardware flushes the subnormals of `bf16`, and a square does not.
#[inline(always)]
fn power<T: Float>(machine: impl Machine, x: f32, factor: f32) -> f32 {
    if is_bf16::<T>() {
        let root = machine.exp2_estimate(x * (factor / 2.0));
        root * root
    } else {
        machine.exp2_estimate(x * factor)
    }
}

/// 2^`exponent` - 1.
#[inline(always)]
fn less_one<T: Float>(machine: impl Machine, exponent: f32, bounds: [u32; 2]) -> Estimate {
    let power = machine.exp2_estimate(exponent);
    Estimate::new::<T>(power - 1.0, bounds).scaled(power + 0.25)
}

/// e^`x` / 2 and e^-`x` / 2.
#[inline(always)]
fn halves(machine: impl Machine, x: f32) -> (f32, f32) {
    let (rising, falling) = (machine.fma(x, LOG2_E, -1.0), machine.fma(x, -LOG2_E, -1.0));
    (machine.exp2_estimate(rising), machine.exp2_estimate(falling))
}

estimates! {
    /// A power of two.
    Exp<T>(machine, x) { Estimate::new::<T>(power::<T>(machine, x, LOG2_E), [3, 15]) }

    /// The hardware's. Half of the least subnormal is a tie.
    Exp2<T>(machine, x) {
        let is_clear = if is_bf16::<T>() { x > -126.0 } else { x != -25.0 };
        Estimate::new::<T>(machine.exp2_estimate(x), [3, 0]).only_if(is_clear)
    }

    /// A power of two.
    Exp10<T>(machine, x) { Estimate::new::<T>(power::<T>(machine, x, LOG2_10), [4, 5]) }

    /// A power of two, less one.
    Expm1<T>(machine, x) { less_one::<T>(machine, x * LOG2_E, [4, 11]) }

    /// A power of two, less one.
    Exp2m1<T>(machine, x) { less_one::<T>(machine, x, [4, 4]) }

    /// A power of two, less one.
    Exp10m1<T>(machine, x) { less_one::<T>(machine, x * LOG2_10, [4, 4]) }

    /// The difference of two powers.
    Sinh<T>(machine, x) {
        let (rising, falling) = halves(machine, x);
        Estimate::new::<T>(rising - falling, [4, 11]).scaled(rising + falling)
    }

    /// Their sum.
    Cosh<T>(machine, x) {
        let (rising, falling) = halves(machine, x);
        Estimate::new::<T>(rising + falling, [3, 11])
    }

    /// 1 - 2 / (e^2x + 1), or a small x itself.
    Tanh<T>(machine, x) {
        let share = machine.reciprocal_estimate(machine.exp2_estimate(x * (2.0 * LOG2_E)) + 1.0);
        let is_small = x.abs() < if is_bf16::<T>() { 0.09 } else { 0.027 };
        let value = if is_small { x } else { machine.fma(share, -2.0, 1.0) };
        Estimate::new::<T>(value, [7, 0]).scaled(if is_small { 0.0 } else { 1.0 })
    }
}
