//! The functions that `libm` lacks or is slow at, from those that it has.

use super::angle::{half_turns, quarter_turns};
use super::gamma_zeros;
use core::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI, FRAC_PI_2, PI, SQRT_2};

#[inline(always)]
pub fn is_integer(x: f64) -> bool {
    libm::trunc(x) == x
}

#[inline(always)]
fn is_odd(x: f64) -> bool {
    is_integer(x) && !is_integer(0.5 * x)
}

/// The sine of `angle + quarters * pi / 2`. A zero is positive.
#[inline(always)]
fn turned_sine(angle: f64, quarters: u32) -> f64 {
    let value = if quarters & 1 == 0 { libm::sin(angle) } else { libm::cos(angle) };
    if quarters & 2 == 0 { value } else { 0.0 - value }
}

#[inline(always)]
fn times_sign(value: f64, x: f64) -> f64 {
    if x.is_sign_negative() { -value } else { value }
}

/// |x| as an angle that `libm` is quick at, and a count of quarter turns.
#[inline(always)]
fn reduced(x: f64) -> (f64, u32) {
    if !(1.0..f64::INFINITY).contains(&x.abs()) {
        return (x.abs(), 0);
    }
    let ([a, b, c, d], quarters) = quarter_turns(x);
    ((a + b + c + d) * FRAC_PI_2, quarters)
}

#[inline(always)]
pub fn sin(x: f64) -> f64 {
    let (angle, quarters) = reduced(x);
    times_sign(turned_sine(angle, quarters), x)
}

#[inline(always)]
pub fn cos(x: f64) -> f64 {
    let (angle, quarters) = reduced(x);
    turned_sine(angle, quarters + 1)
}

#[inline(always)]
pub fn tan(x: f64) -> f64 {
    let (angle, quarters) = reduced(x);
    let value = libm::tan(angle);
    times_sign(if quarters & 1 == 0 { value } else { -1.0 / value }, x)
}

#[inline(always)]
pub fn sinpi(x: f64) -> f64 {
    let (rest, quarters) = half_turns(x);
    times_sign(turned_sine(PI * rest, quarters), x)
}

#[inline(always)]
pub fn cospi(x: f64) -> f64 {
    let (rest, quarters) = half_turns(x);
    turned_sine(PI * rest, quarters + 1)
}

/// The quotient has OpenCL's signs at the zeros and poles.
#[inline(always)]
pub fn tanpi(x: f64) -> f64 {
    sinpi(x) / cospi(x)
}

#[inline(always)]
pub fn powr(x: f64, y: f64) -> f64 {
    let is_indeterminate = y == 0.0 && super::is_special(x) || x == 1.0 && !y.is_finite();
    if x < 0.0 || is_indeterminate { f64::NAN } else { libm::pow(x.abs(), y) }
}

/// Rounding `1 / n` costs at most 2^-46 of a result in the range of `f32`.
#[inline(always)]
pub fn rootn(x: f64, n: f64) -> f64 {
    let magnitude = libm::pow(x.abs(), 1.0 / n);
    match is_odd(n) {
        true => magnitude.copysign(x),
        false if n == 0.0 || x < 0.0 => f64::NAN,
        false => magnitude,
    }
}

/// Rounding the exponent costs at most 2^-45 of a result in the range of `f32`.
#[inline(always)]
pub fn compoundn(x: f64, n: f64) -> f64 {
    match x {
        _ if x < -1.0 => f64::NAN,
        _ if n == 0.0 => 1.0,
        // This keeps a power of two exact.
        _ if (1.0 + x) - 1.0 == x => libm::pow(1.0 + x, n),
        _ => libm::exp(n * libm::log1p(x)),
    }
}

/// From 26 on `erfc` nears underflow, and the asymptotic series is within 2^-53 after 7 terms.
#[inline(always)]
pub fn erfcx(x: f64) -> f64 {
    if x < 26.0 {
        return libm::exp(x * x) * libm::erfc(x);
    }
    let (step, mut sum) = (-0.5 / (x * x), 1.0);
    for odd in [11.0, 9.0, 7.0, 5.0, 3.0, 1.0] {
        sum = 1.0 + odd * step * sum;
    }
    0.5 * FRAC_2_SQRT_PI * sum / x
}

#[inline(always)]
pub fn normcdf(x: f64) -> f64 {
    0.5 * libm::erfc(-x * FRAC_1_SQRT_2)
}

/// The z with erf z = `x`, where `t` is 1 - |x|. Whichever of the two is smaller must be exact.
///
/// Winitzki's formula starts within 0.4%, and each step of Newton's method squares that. In the
/// tails it solves for the logarithm of `erfc`, which is nearly a parabola.
#[inline(always)]
fn inverse_erf(x: f64, t: f64) -> f64 {
    const BEND: f64 = 0.147;
    if t == 0.0 {
        return f64::INFINITY.copysign(x);
    }
    let is_tail = t < 0.5;
    let w = -if is_tail { libm::log(t * (2.0 - t)) } else { libm::log1p(-x * x) };
    let offset = 2.0 / (PI * BEND) - 0.5 * w;
    let mut z = libm::sqrt(w / BEND / (libm::sqrt(offset * offset + w / BEND) + offset));
    let log = libm::log(t);
    for _ in 0..3 {
        let step = if is_tail {
            let scaled = erfcx(z);
            (libm::log(scaled) - z * z - log) * scaled
        } else {
            (x.abs() - libm::erf(z)) * libm::exp(z * z)
        };
        z += step / FRAC_2_SQRT_PI;
    }
    z.copysign(x)
}

#[inline(always)]
pub fn erfinv(x: f64) -> f64 {
    inverse_erf(x, 1.0 - x.abs())
}

#[inline(always)]
pub fn erfcinv(y: f64) -> f64 {
    inverse_erf(1.0 - y, if y > 1.0 { 2.0 - y } else { y })
}

#[inline(always)]
pub fn normcdfinv(p: f64) -> f64 {
    0.0 - SQRT_2 * erfcinv(2.0 * p)
}

/// What ln(e^x + e^y) adds to the larger argument.
#[inline(always)]
pub fn logaddexp_excess(x: f64, y: f64) -> f64 {
    libm::log1p(libm::exp(if x == y { 0.0 } else { -(x - y).abs() }))
}

#[inline(always)]
pub fn sigmoid(x: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-x))
}

/// (1 + tanh y) / 2 is the sigmoid of 2 y, which does not cancel.
#[inline(always)]
pub fn tanh_gate(x: f64) -> f64 {
    sigmoid(SQRT_2 * FRAC_2_SQRT_PI * (x + 0.044715 * x * x * x))
}

/// `x` times a `gate` that falls faster than `x` grows.
#[inline(always)]
pub fn gated(x: f64, gate: f64) -> f64 {
    if x == f64::NEG_INFINITY { -0.0 } else { x * gate }
}

/// Next to the zeros below -2, `libm` has an absolute error of up to 2^-48.
#[inline(always)]
pub fn lgamma(x: f64) -> f64 {
    let value = libm::lgamma(x);
    if x < 0.0 && value.abs() < 0.0625 { gamma_zeros::lgamma(x, libm::log1p) } else { value }
}

/// The sign of the gamma function, or 0 where it has none: at its poles, -inf and NaN.
#[inline(always)]
pub fn gamma_sign(x: f64) -> i32 {
    match x {
        _ if x > 0.0 => 1,
        _ if x.is_nan() || is_integer(x) => 0,
        _ if is_odd(libm::floor(x)) => -1,
        _ => 1,
    }
}
