//! Estimates of the trigonometric functions and their inverses.
//!
//! The hardware's sine has an absolute error that would leave a third of all warps in doubt in `f16`,
//! so these use a polynomial.

use super::coefficients::{ARCCOSINE, ARCTANGENT, SINE, TANGENT};
use super::details::Arctangent;
use super::estimate::{Estimate, is_bf16};
use crate::machine::Machine;
use crate::types::Float;
use core::f32::consts::{FRAC_1_PI, FRAC_2_PI, FRAC_PI_2, PI};

/// A sum with this has an integer in its last bits.
const ROUNDER: f32 = 12_582_912.0;

/// The `value` of a periodic function, where `x` is small enough to reduce.
#[inline(always)]
fn periodic<T: Float>(x: f32, value: f32, bounds: [u32; 2]) -> Estimate {
    Estimate::new::<T>(value, bounds).in_bf16_only_if::<T>(x.abs() < 65536.0)
}

/// `x` - `count` `share` pi.
#[inline(always)]
fn reduced(machine: impl Machine, x: f32, count: f32, share: f32) -> f32 {
    // Both parts are positive, which keeps the sign of a zero.
    const HIGH: f32 = PI.next_down();
    const LOW: f32 = (core::f64::consts::PI - HIGH as f64) as f32;
    machine.fma(count, -LOW * share, machine.fma(count, -HIGH * share, x))
}

/// sin `r`, negated if `rounded` is odd, plus a `zero`.
#[inline(always)]
fn sine(machine: impl Machine, r: f32, rounded: f32, zero: f32) -> f32 {
    let signed = f32::from_bits(r.to_bits() ^ rounded.to_bits() << 31);
    machine.fma(signed, machine.fma(SINE.horner(machine, r * r), r * r, 1.0), zero)
}

/// atan `t` for |t| <= 1, plus an `offset`.
#[inline(always)]
fn arctangent(machine: impl Machine, t: f32, offset: f32) -> f32 {
    machine.fma(t, ARCTANGENT.horner(machine, t * t), offset)
}

/// `unit` atan `x`.
#[inline(always)]
fn atan<T: Float>(machine: impl Machine, x: f32, unit: f32, bounds: [u32; 2]) -> Estimate {
    let inverse = -machine.reciprocal_estimate(x.abs());
    let (t, offset) = if x.abs() > 1.0 { (inverse, FRAC_PI_2) } else { (x.abs(), 0.0) };
    Estimate::new::<T>((arctangent(machine, t, offset) * unit).copysign(x), bounds)
        .in_bf16_only_if::<T>(!x.is_nan())
}

/// Two factors of `unit` acos |`x`|.
#[inline(always)]
fn arccosine(machine: impl Machine, x: f32, unit: f32) -> (f32, f32) {
    (machine.sqrt_estimate(1.0 - x.abs()), ARCCOSINE.horner(machine, x.abs()) * unit)
}

/// `unit` asin `x`.
#[inline(always)]
fn asin<T: Float>(machine: impl Machine, x: f32, unit: f32, bounds: [u32; 2]) -> Estimate {
    let (root, factor) = arccosine(machine, x, unit);
    Estimate::new::<T>(machine.fma(-root, factor, FRAC_PI_2 * unit).copysign(x), bounds)
        .scaled(unit)
}

/// `unit` acos `x`.
#[inline(always)]
fn acos<T: Float>(machine: impl Machine, x: f32, unit: f32, bounds: [u32; 2]) -> Estimate {
    let (root, factor) = arccosine(machine, x, unit);
    let value = if x < 0.0 { machine.fma(-root, factor, PI * unit) } else { root * factor };
    Estimate::new::<T>(value, bounds).in_bf16_only_if::<T>(x.abs() <= 1.0)
}

estimates! {
    /// A polynomial, after a reduction by pi.
    Sin<T>(machine, x) {
        let rounded = machine.fma(x, FRAC_1_PI, ROUNDER);
        let r = reduced(machine, x, rounded - ROUNDER, 1.0);
        periodic::<T>(x, sine(machine, r, rounded, -0.0), [1, 0])
    }

    /// The same, a quarter of a turn on.
    Cos<T>(machine, x) {
        let rounded = machine.fma(x, FRAC_1_PI, 0.5) + ROUNDER;
        let r = reduced(machine, x, rounded - ROUNDER - 0.5, 1.0);
        periodic::<T>(x, sine(machine, r, rounded, -0.0), [1, 0])
    }

    /// A polynomial or its reciprocal, after a reduction by pi / 2.
    Tan<T>(machine, x) {
        let rounded = machine.fma(x, FRAC_2_PI, ROUNDER);
        let r = reduced(machine, x, rounded - ROUNDER, 0.5);
        let tangent = r * machine.fma(TANGENT.horner(machine, r * r), r * r, 1.0);
        let inverse = machine.reciprocal_estimate(-tangent);
        periodic::<T>(x, if rounded.to_bits() & 1 == 0 { tangent } else { inverse }, [2, 0])
    }

    /// The sine's polynomial. A zero has the sign of x.
    Sinpi<T>(machine, x) {
        let rounded = x.abs() + ROUNDER;
        let r = (x.abs() - (rounded - ROUNDER)) * PI;
        periodic::<T>(x, sine(machine, r, rounded, 0.0).times_sign(x), [0, 0])
    }

    /// The same, a quarter of a turn on. A zero is positive.
    Cospi<T>(machine, x) {
        let rounded = x + ROUNDER;
        let r = (0.5 - (x - (rounded - ROUNDER)).abs()) * PI;
        periodic::<T>(x, sine(machine, r, rounded, 0.0), [1, 2])
    }

    /// A polynomial of x or its reciprocal.
    Atan<T>(machine, x) { atan::<T>(machine, x, 1.0, [1, 0]) }

    /// The same in half turns.
    Atanpi<T>(machine, x) { atan::<T>(machine, x, FRAC_1_PI, [2, 0]) }

    /// pi / 2 - acos |x|, with the sign of x.
    Asin<T>(machine, x) { asin::<T>(machine, x, 1.0, [4, 4]) }

    /// The same in half turns.
    Asinpi<T>(machine, x) { asin::<T>(machine, x, FRAC_1_PI, [8, 7]) }

    /// sqrt(1 - |x|) times a polynomial, or pi less that.
    Acos<T>(machine, x) { acos::<T>(machine, x, 1.0, [5, 0]) }

    /// The same in half turns.
    Acospi<T>(machine, x) { acos::<T>(machine, x, FRAC_1_PI, [4, 0]) }

    /// The arctangent of the lesser side over the greater, where that quotient is normal.
    ///
    /// With u = 2^-24 the quotient is off by 4 u, the fit by 2 u and its evaluation by 2 u. A
    /// reflection only enlarges the angle, and the roundings and pi's own add under 3 ULP.
    Atan2<T>(machine, y, x): Arctangent {
        let is_steep = y.abs() > x.abs();
        let (lesser, greater) = if is_steep { (-x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
        let t = lesser * machine.reciprocal_estimate(greater);
        let angle = arctangent(machine, t, if is_steep { FRAC_PI_2 } else { 0.0 });
        let value = if x < 0.0 { PI - angle } else { angle };
        // A flushed side makes the quotient infinite.
        let is_normal = match is_bf16::<T>() {
            true => (t.abs() > 1e-30) & (t.abs() < 2.0),
            false => t.abs() > 6.2e-5,
        };
        Estimate::new::<T>(value.copysign(y), [11; 2]).only_if(is_normal)
    }
}
