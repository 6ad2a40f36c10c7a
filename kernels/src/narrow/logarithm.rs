//! Estimates of the logarithms and what is made of them.

use super::estimate::Estimate;
use crate::machine::Machine;
use crate::machine::estimate::polynomial;
use crate::types::Float;
use core::f32::consts::{LN_2, LOG2_E, LOG10_2};

/// `factor` log2 `x`, whose error is absolute near 1. An infinity is never sure, and so neither is a
/// flushed `x`.
#[inline(always)]
fn logarithm<T: Float>(machine: impl Machine, x: f32, factor: f32, bounds: [u32; 2]) -> Estimate {
    let value = machine.log2_estimate(x) * factor;
    Estimate::new::<T>(value, bounds).scaled(machine.max(value.abs(), factor))
}

/// Whether `x` is neither flushed nor 1, whose logarithm need not come out as zero.
#[inline(always)]
fn is_plain(x: f32) -> bool {
    (x >= f32::MIN_POSITIVE) & (x != 1.0)
}

/// log2 gamma(`x`) for a positive `x`, from Stirling's series at z = x + 3, and the scale of its error.
#[inline(always)]
fn log2_gamma(machine: impl Machine, x: f32) -> (f32, f32) {
    const SERIES: [f32; 3] = [LOG2_E / 12.0, LOG2_E / -360.0, LOG2_E / 1260.0];
    /// log2 sqrt(2 pi) - 3 log2 e.
    const CONSTANT: f32 = -3.002_337;
    let z = x + 3.0;
    let (inverse, logarithm) = (machine.reciprocal_estimate(z), machine.log2_estimate(z));
    let series = polynomial(machine, inverse * inverse, SERIES);
    let rest = machine.fma(series, inverse, machine.fma(x, -LOG2_E, CONSTANT));
    let rising = machine.log2_estimate(x * machine.fma(x, z, 2.0));
    let value = machine.fma(x + 2.5, logarithm, rest) - rising;
    (value, machine.fma(z, logarithm, rising.abs()))
}

estimates! {
    /// The hardware's, scaled.
    Log<T>(machine, x) { logarithm::<T>(machine, x, LN_2, [4, 4]) }

    /// The hardware's.
    Log2<T>(machine, x) {
        logarithm::<T>(machine, x, 1.0, [4, 0]).in_bf16_only_if::<T>(is_plain(x))
    }

    /// The hardware's, scaled.
    Log10<T>(machine, x) {
        logarithm::<T>(machine, x, LOG10_2, [5, 0]).in_bf16_only_if::<T>(is_plain(x))
    }

    /// The logarithm of the sum.
    Log1p<T>(machine, x) { logarithm::<T>(machine, x + 1.0, LN_2, [5, 4]) }

    /// The logarithm of the sum.
    Log2p1<T>(machine, x) { logarithm::<T>(machine, x + 1.0, 1.0, [4, 4]) }

    /// The logarithm of the sum.
    Log10p1<T>(machine, x) { logarithm::<T>(machine, x + 1.0, LOG10_2, [5, 4]) }

    /// ln(|x| + sqrt(x^2 + 1)), with the sign of x.
    Asinh<T>(machine, x) {
        let sum = x.abs() + machine.sqrt_estimate(machine.fma(x, x, 1.0));
        let value = machine.log2_estimate(sum) * LN_2.copysign(x);
        Estimate::new::<T>(value, [5, 4]).scaled(machine.max(value.abs(), 1.0))
    }

    /// ln(x + sqrt(x^2 - 1)).
    Acosh<T>(machine, x) {
        let sum = x + machine.sqrt_estimate(machine.fma(x, x, -1.0));
        logarithm::<T>(machine, sum, LN_2, [6, 1]).only_if(x > 1.0)
    }

    /// ln((1 + x) / (1 - x)) / 2.
    Atanh<T>(machine, x) {
        let ratio = (1.0 + x) * machine.reciprocal_estimate(1.0 - x);
        logarithm::<T>(machine, ratio, LN_2 / 2.0, [11, 5])
    }

    /// 2^(y L) with L = log2 x. The condition fails unless x is positive and normal, and y finite.
    ///
    /// With u = 2^-24 and M = |y| max(|L|, 1), the exponent is off by 4 u M from L and u M from the
    /// product. So the value is off by 5 ln 2 u M, and 5 u from the power, and the test adds u: under
    /// 4 u (M + 2) in all. Twice that keeps a sure error within a quarter of a step of `bf16`.
    Pow<T>(machine, x, y) {
        let logarithm = machine.log2_estimate(x);
        let exponent = y * logarithm;
        let value = machine.exp2_estimate(exponent);
        let growth = machine.fma(y.abs(), machine.max(logarithm.abs(), 1.0), 2.0);
        // A scale that overflows is never sure.
        Estimate::new::<T>(value, [4, 8]).scaled(value * growth).only_if(exponent.abs() < 120.0)
    }

    /// Stirling's series.
    Lgamma<T>(machine, x) {
        let (logarithm, scale) = log2_gamma(machine, x);
        let is_in_range = (x > 1e-30) & (x < 1e12);
        Estimate::new::<T>(logarithm * LN_2, [3, 3]).scaled(scale).only_if(is_in_range)
    }

    /// Two to the power of that.
    Tgamma<T>(machine, x) {
        let (logarithm, scale) = log2_gamma(machine, x);
        let value = machine.exp2_estimate(logarithm);
        Estimate::new::<T>(value, [3, 3]).scaled(value * scale).only_if((x > 1e-30) & (x < 35.0))
    }
}
