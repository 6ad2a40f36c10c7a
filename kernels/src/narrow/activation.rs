//! Estimates of the activations and the error functions.

use super::coefficients::{ERFC, ERFCX, LOG1P, TAIL};
use super::details::Gated;
use super::estimate::Estimate;
use crate::machine::Machine;
use crate::types::Float;
use core::f32::consts::LOG2_E;
use core::f64::consts as double;

/// Above this, e^x is normal.
const LEAST: f32 = -87.0;
/// Where `TAIL` ends.
const TAIL_END: f32 = 6.125;

/// 1 / (1 + 2^`exponent`).
#[inline(always)]
fn logistic(machine: impl Machine, exponent: f32) -> f32 {
    machine.reciprocal_estimate(1.0 + machine.exp2_estimate(exponent))
}

/// `factor` normcdf `x`. In the lower tail the error grows with the exponent.
#[inline(always)]
fn normal<T: Float>(machine: impl Machine, x: f32, factor: f32, bounds: [u32; 2]) -> Estimate {
    let exponent = TAIL.horner(machine, machine.min(x.abs(), TAIL_END));
    let tail = machine.exp2_estimate(exponent);
    let (share, growth) = if x < 0.0 { (tail, exponent - 2.0) } else { (1.0 - tail, 2.0) };
    let value = factor * share;
    Estimate::new::<T>(value, bounds).scaled(value * growth).only_if(x > -TAIL_END)
}

/// Two factors of erfcx |`x`|, up to 30.
#[inline(always)]
fn scaled_erfc(machine: impl Machine, x: f32) -> (f32, f32) {
    let t = machine.reciprocal_estimate(x.abs() + 2.5);
    (t, ERFCX.horner(machine, t))
}

estimates! {
    /// 1 / (1 + e^-x).
    Sigmoid<T>(machine, x) {
        let value = logistic(machine, x * -LOG2_E);
        Estimate::new::<T>(value, [6, 5]).in_bf16_only_if::<T>(x > LEAST)
    }

    /// x times that.
    Silu<T>(machine, x): Gated {
        let value = x * logistic(machine, x * -LOG2_E);
        Estimate::new::<T>(value, [7, 6]).scaled(value).only_if(x > LEAST)
    }

    /// x / (1 + e^-(A x + B x^3)), with A = sqrt(8 / pi) and B = 0.044715 A.
    GeluTanh<T>(machine, x): Gated {
        const LINEAR: f64 = -double::SQRT_2 * double::FRAC_2_SQRT_PI * double::LOG2_E;
        let (cubic, linear) = const { ((LINEAR * 0.044715) as f32, LINEAR as f32) };
        let exponent = x * machine.fma(x * x, cubic, linear);
        let value = x * logistic(machine, exponent);
        let scale = value * machine.max(exponent, 3.0);
        Estimate::new::<T>(value, [3, 2]).scaled(scale).only_if(exponent < 125.0)
    }

    /// max(x, 0) + ln(1 + e^-|x|).
    Softplus<T>(machine, x) {
        let power = machine.exp2_estimate(x.abs() * -LOG2_E);
        let value = machine.fma(power, LOG1P.horner(machine, power), machine.max(x, 0.0));
        Estimate::new::<T>(value, [2, 2]).in_bf16_only_if::<T>(x > LEAST)
    }

    /// x normcdf x.
    Gelu<T>(machine, x): Gated { normal::<T>(machine, x, x, [4, 3]) }

    /// Two to the power of a polynomial, or one less that.
    Normcdf<T>(machine, x) { normal::<T>(machine, x, 1.0, [2, 1]) }

    /// 1 - erfc |x|, with the sign of x.
    Erf<T>(machine, x) {
        // The other factor keeps a NaN.
        let exponent = x.abs() * ERFC.horner(machine, machine.min(x.abs(), 4.0));
        let magnitude = 1.0 - machine.exp2_estimate(exponent);
        Estimate::new::<T>(magnitude.copysign(x), [3, 2]).scaled(1.0)
    }

    /// e^-x^2 erfcx |x|, or two less that.
    Erfc<T>(machine, x) {
        let (t, factor) = scaled_erfc(machine, x);
        let power = machine.exp2_estimate(x * x * -LOG2_E) * t;
        let value = if x < 0.0 { machine.fma(-power, factor, 2.0) } else { power * factor };
        let scale = power * machine.fma(x, x, 4.0);
        Estimate::new::<T>(value, [9, 4]).scaled(scale).only_if(x.abs() < 9.125)
    }

    /// erfcx |x|, or 2 e^x^2 less that.
    Erfcx<T>(machine, x) {
        let (t, factor) = scaled_erfc(machine, x);
        let twice = machine.exp2_estimate(machine.fma(x * x, LOG2_E, 1.0));
        let value = if x < 0.0 { machine.fma(-t, factor, twice) } else { t * factor };
        Estimate::new::<T>(value, [11, 3]).only_if((x > -5.0) & (x < 30.0))
    }
}
