//! Estimates of the roots and lengths.

use super::details::InverseLength;
use super::estimate::{Estimate, is_bf16};
use crate::machine::Machine;
use crate::types::Float;

/// |`x`|^`exponent`, with the sign of `x`. The error grows with the logarithm, so that has a limit.
#[inline(always)]
fn odd_power<T: Float>(machine: impl Machine, x: f32, exponent: f32, bounds: [u32; 2]) -> Estimate {
    let logarithm = machine.log2_estimate(x.abs());
    Estimate::new::<T>(machine.exp2_estimate(logarithm * exponent).copysign(x), bounds)
        .in_bf16_only_if::<T>(logarithm.abs() < 32.0)
}

/// The `root` of x^2 + y^2, where it is normal. With u = 2^-24, the sum is off by little more than u,
/// and the root by half of that and 2.2 u more: under 3 ULP.
#[inline(always)]
fn of_squares<T: Float>(
    machine: impl Machine,
    x: f32,
    y: f32,
    root: impl Fn(f32) -> f32,
) -> Estimate {
    let sum = machine.fma(x, x, y * y);
    let (least, most) = if is_bf16::<T>() { (1e-30, f32::MAX) } else { (4e-9, 2.6e8) };
    Estimate::new::<T>(root(sum), [3; 2]).only_if((sum > least) & (sum < most))
}

estimates! {
    /// The hardware's.
    Rsqrt<T>(machine, x) {
        Estimate::new::<T>(machine.rsqrt_estimate(x), [0, 0])
            .in_bf16_only_if::<T>(x >= f32::MIN_POSITIVE)
    }

    /// A power.
    Cbrt<T>(machine, x) { odd_power::<T>(machine, x, 1.0 / 3.0, [11, 3]) }

    /// A power.
    Rcbrt<T>(machine, x) { odd_power::<T>(machine, x, -1.0 / 3.0, [10, 19]) }

    /// The hardware's root of the sum of squares.
    Hypot<T>(machine, x, y) { of_squares::<T>(machine, x, y, |sum| machine.sqrt_estimate(sum)) }

    /// Its reciprocal root.
    Rhypot<T>(machine, x, y): InverseLength {
        of_squares::<T>(machine, x, y, |sum| machine.rsqrt_estimate(sum))
    }
}
