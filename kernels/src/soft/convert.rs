//! Conversions, and roundings to an integer.

use super::{DOUBLE, Format, NAN, Parts, SIGN, SINGLE, is_nan};

const ONE: u64 = 1.0_f64.to_bits();
/// From 2^52 on, every number is an integer.
const WHOLE: u64 = ONE + (52 << 52);

#[inline(always)]
fn converted(bits: u64, from: Format, to: Format) -> u64 {
    let sign = bits >> (from.0 + from.1);
    let magnitude = match bits - (sign << (from.0 + from.1)) {
        0 => 0,
        finite if finite < from.infinity() => to.rounded(from.parts(finite)),
        other => to.infinity() | u64::from(other > from.infinity()) << (to.0 - 1),
    };
    sign << (to.0 + to.1) | magnitude
}

/// The same value.
#[inline(always)]
pub fn f64_from_f32(a: u64) -> u64 {
    converted(a, SINGLE, DOUBLE)
}

/// The nearest value.
#[inline(always)]
pub fn f32_from_f64(a: u64) -> u64 {
    converted(a, DOUBLE, SINGLE)
}

/// The nearest value.
#[inline(always)]
pub fn f64_from_i64(a: u64) -> u64 {
    let significand = (a as i64).unsigned_abs();
    if a == 0 { 0 } else { a & SIGN | DOUBLE.rounded(Parts { significand, exponent: 0 }) }
}

/// The integer part if it fits, and anything otherwise.
#[inline(always)]
pub fn i64_from_f64(a: u64) -> u64 {
    let (significand, places) = (a << 11 | SIGN, 1086_u64.wrapping_sub((a & !SIGN) >> 52));
    let magnitude = if places < 64 { significand >> places } else { 0 };
    if a & SIGN == 0 { magnitude } else { magnitude.wrapping_neg() }
}

/// Rounds to an integer. `goes_up` gets the dropped part of the magnitude, one half in the same
/// units, and whether the integer part is odd.
#[inline(always)]
fn integral(a: u64, goes_up: impl FnOnce(u64, u64, bool) -> bool) -> u64 {
    let magnitude = a & !SIGN;
    if magnitude >= WHOLE {
        return if is_nan(a) { NAN } else { a };
    }
    let (unit, half, rest) = if magnitude < ONE {
        (ONE, 0.5_f64.to_bits(), magnitude)
    } else {
        let unit = 1 << (((WHOLE >> 52) - (magnitude >> 52)) & 63);
        (unit, unit / 2, magnitude & (unit - 1))
    };
    a - rest + if goes_up(rest, half, (magnitude - rest) & unit != 0) { unit } else { 0 }
}

/// The nearest integer, ties to even.
#[inline(always)]
pub fn rint(a: u64) -> u64 {
    integral(a, |rest, half, is_odd| rest + u64::from(is_odd) > half)
}

/// The largest integer that is not above `a`.
#[inline(always)]
pub fn floor(a: u64) -> u64 {
    integral(a, |rest, _, _| rest != 0 && a & SIGN != 0)
}

/// The smallest integer that is not below `a`.
#[inline(always)]
pub fn ceil(a: u64) -> u64 {
    floor(a ^ SIGN) ^ SIGN
}

/// The integer part.
#[inline(always)]
pub fn trunc(a: u64) -> u64 {
    integral(a, |_, _, _| false)
}
