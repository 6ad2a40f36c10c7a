//! Stand-ins for a GPU's approximate instructions, about as accurate as those.
//!
//! They are Taylor series, whose coefficients follow from a formula.

use super::Machine;
use crate::types::Float;
use core::f32::consts::{FRAC_1_PI, FRAC_1_SQRT_2, LOG2_E, PI};
use core::f64::consts::LN_2;

/// Adding this rounds to an integer, and leaves that in the low bits.
const ROUNDER: f32 = (3 << 22) as f32;

/// The terms `scale^k / k!` for k = `first`, `first + step` and so on, each times `sign` more.
const fn factorial_series<const N: usize>(
    scale: f64,
    first: usize,
    step: usize,
    sign: f64,
) -> [f32; N] {
    let (mut terms, mut term, mut k) = ([0.0; N], 1.0, 0);
    while k < first + step * N {
        if k >= first && (k - first).is_multiple_of(step) {
            terms[(k - first) / step] = term as f32;
            term *= sign;
        }
        k += 1;
        term *= scale / k as f64;
    }
    terms
}

/// The polynomial with these coefficients, lowest first.
#[inline(always)]
pub fn polynomial<const N: usize>(machine: impl Machine, x: f32, coefficients: [f32; N]) -> f32 {
    let mut sum = coefficients[N - 1];
    for index in (0..N - 1).rev() {
        sum = machine.fma(sum, x, coefficients[index]);
    }
    sum
}

#[inline(always)]
pub fn exp2(machine: impl Machine, x: f32) -> f32 {
    let rounded = x + ROUNDER;
    let series = const { factorial_series::<7>(LN_2, 0, 1, 1.0) };
    let power = polynomial(machine, x - (rounded - ROUNDER), series);
    let scaled = f32::from_bits(power.to_bits().wrapping_add(rounded.to_bits() << 23));
    let bounded = if x < 128.0 { scaled } else { x + f32::INFINITY };
    if x < -126.0 { 0.0 } else { bounded }
}

/// With x = m 2^e and m within a factor of sqrt 2 of 1, ln m = 2 atanh((m - 1) / (m + 1)).
#[inline(always)]
pub fn log2(machine: impl Machine, x: f32) -> f32 {
    let exponent = x.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()) as i32 >> 23;
    let m = f32::from_bits(x.to_bits().wrapping_sub((exponent << 23) as u32));
    let s = (m - 1.0) / (m + 1.0);
    let series = polynomial(machine, s * s, [2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0]);
    let logarithm = machine.fma(s * LOG2_E, series, machine.to_float(exponent));
    let finite = if x < f32::INFINITY { logarithm } else { x + x };
    let outside = if x <= -f32::MIN_POSITIVE { f32::NAN } else { f32::NEG_INFINITY };
    if x < f32::MIN_POSITIVE { outside } else { finite }
}

/// sin(`x` - `half_turns` pi), negated if `parity` is odd, from `N` terms of the series.
///
/// Up to `x` = 2^16, three parts of pi leave a small relative error even next to a zero.
#[inline(always)]
fn shifted_sine<const N: usize>(
    machine: impl Machine,
    x: f32,
    half_turns: f32,
    parity: u32,
) -> f32 {
    const PI_REST: f64 = core::f64::consts::PI - PI as f64;
    const PI_LAST: f32 = (PI_REST - PI_REST as f32 as f64 + PI_BEYOND_F64) as f32;
    /// What the `f64` constant lacks of pi, which is also its sine.
    const PI_BEYOND_F64: f64 = 1.224_646_8e-16;

    let r = machine.fma(-half_turns, PI, x);
    let r = machine.fma(-half_turns, PI_REST as f32, r);
    let r = machine.fma(-half_turns, PI_LAST, r);
    let sine = r * polynomial(machine, r * r, const { factorial_series::<N>(1.0, 1, 2, -1.0) });
    sine.times_sign(f32::from_bits(parity << 31))
}

/// The sine for |`x`| <= 2^16. Four terms give 12 bits, and six give 22.
#[inline(always)]
pub fn sin<const N: usize>(machine: impl Machine, x: f32) -> f32 {
    let rounded = machine.fma(x.abs(), FRAC_1_PI, ROUNDER);
    shifted_sine::<N>(machine, x.abs(), rounded - ROUNDER, rounded.to_bits()).times_sign(x)
}

/// The cosine, as for [`sin`]. For an integer k, cos x = (-1)^k sin(x - (k - 1/2) pi).
#[inline(always)]
pub fn cos<const N: usize>(machine: impl Machine, x: f32) -> f32 {
    let rounded = machine.fma(x.abs(), FRAC_1_PI, 0.5) + ROUNDER;
    let cosine = shifted_sine::<N>(machine, x.abs(), rounded - ROUNDER - 0.5, rounded.to_bits());
    if x == 0.0 { 1.0 } else { cosine }
}
