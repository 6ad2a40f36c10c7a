//! Powers and roots, as 2^p with p = y log2 |x|, or in `f64` as e^p with p = y ln |x|. A root's y is 1 / n.
//!
//! No sweep can try every pair, so the error is derived. For `f32`, let log2 |x| = k + l. An absolute error
//! in p is ln 2 times as much in the result. |y l| is at most 1.001 |p|, and |p| at most 152.
//!
//! | Source in pairs of `f32` | 2^-48 |
//! |---|---|
//! | l | 143 \|y l\| |
//! | Rounding the low word in k + l, and in the product with y | 22 \|y l\| + 3 \|p\| |
//! | For a root: 1 / n, and the terms of its low word | 22 \|y l\| + 40 \|p\| |
//! | 2^p: approximation | 26 |
//! | 2^p: the terms from r^6 on, which are 57 u of it and off by 1.1 u | 63 |
//! | 2^p: the other steps, and the rounding test's own error | 30 |
//! | The result's relative error | 119 + 115 \|y l\| + 2.1 \|p\| |
//! | The same for a root | 119 + 130 \|y l\| + 30 \|p\| |
//! | What the step allows | 256 + 256 \|y l\| + 4 \|p\| (a root: 64 \|p\|) |
//!
//! In plain `f64`, p is within a relative 11.2 * 2^-48, so the result is within 1210 * 2^-48. The step
//! allows 2048.
//!
//! | Source for `f64`, with the z of the logarithm's table | 2^-74 |
//! |---|---|
//! | The logarithm's series, 6.2 u t | 1.04 * 2^22 \|y z^3\| |
//! | Its row, the product with y, and a root's 1 / n | 0.14 \|p\| |
//! | e^p, and the rounding test's own error | 11.2 |
//! | What the step allows | 16 + 1.25 * 2^22 \|y z^3\| + 0.25 \|p\| |
//!
//! An exact result is far from every midpoint. A tie fails the first step's test, and goes to the last.

use super::reduction::{Base, Logarithm, is_reducible};
use crate::approx::{Known, OfInteger, OfTwo, Unary};
use crate::logarithm as plain;
use crate::machine::Machine;
use crate::machine::schedule::blends;
use crate::rounded::exponential::reduction::{self as base, exp_of_wide, limits, vanishing};
use crate::rounded::formula::within;
use crate::rounded::{AndInteger, Formula, Precision, Two, Value, Wide};
use crate::types::{Float, Native};
use core::hint::select_unpredictable;

const FIRST_BITS: i32 = 40;
const DOUBLE_BITS: i32 = 70;

/// The growth of the error bound: for each unit of |p| in pairs, the same for an `f32` root, for each unit
/// of |y z^3|, and for everything in plain `f64`.
const POWER_GROWTH: f64 = 1.0 / 64.0;
const ROOT_GROWTH: f64 = 1.0 / 4.0;
const CUBE_GROWTH: f64 = (5 << 16) as f64;
const DOUBLE_GROWTH: f64 = 8.0;

/// |`x`|^`y`.
#[inline(always)]
fn power<P: Precision>(machine: impl Machine, x: P::Word, y: Wide<P>, growth: f64) -> Value<P> {
    match const { P::IS_FOR_F64 } {
        true => power_in::<base::E, P>(machine, x, y, POWER_GROWTH),
        false => power_in::<base::Two, P>(machine, x, y, growth),
    }
}

/// The same, by way of the base `B`.
#[inline(always)]
fn power_in<B: Base + base::Base, P: Precision>(
    machine: impl Machine,
    x: P::Word,
    y: Wide<P>,
    growth: f64,
) -> Value<P> {
    let (zero, limits) = (P::Word::of(0.0), limits::<B, P>());
    let (log, part) = Logarithm::of(x.abs()).with_part::<B>(machine);
    // The table leaves a low word that is too large for the exponential.
    let product = if P::IS_FOR_F64 { log.normalised() } else { log }.times(machine, y);
    let (p, is_in_range) = within::<P>(machine, product.high, limits);
    let (factor, exponent) = exp_of_wide::<B, P>(machine, Wide { high: p, low: product.low });

    let growth = if P::IS_PAIR {
        let part = if P::IS_FOR_F64 { part * Native::of(CUBE_GROWTH) } else { part };
        let of_part = machine.fma(y.high.abs(), part.abs(), Native::of(1.0));
        machine.fma(p.abs(), Native::of(growth), of_part)
    } else {
        Native::of(DOUBLE_GROWTH)
    };
    // SIMD lanes keep zeros, which are common in data. In `f64` words one is reduced as 2^-1023.
    let is_clamped_zero = !P::IS_FOR_F64 & (x == zero) & (p.abs() == Native::of(limits[1]));
    let is_valid = is_reducible(x.abs()) | (blends(machine) && is_clamped_zero);
    Value::of(factor)
        .times_power(exponent)
        .with_error_times(growth)
        .only_if(is_in_range & is_valid)
        .saturated(machine, select_unpredictable(is_valid | (x == zero), p, zero), limits[1])
}

/// Whether |`x`|^`y` is far below the least subnormal, or far above the greatest float.
#[inline(always)]
fn is_far_out<T: Native>(machine: impl Machine, x: T, y: T) -> bool {
    let p = plain::Log::<plain::Two>::general(machine, x.abs()) * y;
    (p < -vanishing::<T>()) | (p > T::of(T::MAX_EXPONENT as f64 + 1.25))
}

/// `magnitude`, with the sign of `x` if the power `is_odd`.
#[inline(always)]
fn signed<P: Precision>(magnitude: Value<P>, x: P::Word, is_odd: bool) -> Value<P> {
    let sign = select_unpredictable(is_odd, x, Native::of(1.0));
    let known = Known { result: magnitude.known.result.copysign(sign), ..magnitude.known };
    Value { known, ..magnitude.with_sign_of(sign) }
}

/// Declines the case unless it `is_defined`, even if the `value` is saturated.
#[inline(always)]
fn defined_if<P: Precision>(value: Value<P>, is_defined: bool) -> Value<P> {
    let known = Known { applies: value.known.applies & is_defined, ..value.known };
    Value { known, ..value.only_if(is_defined) }
}

/// Whether `y` is odd, and whether it is even.
#[inline(always)]
fn parity<T: Native>(machine: impl Machine, y: T) -> [bool; 2] {
    let oddness = plain::oddness(machine, y);
    [oddness == T::of(1.0), oddness == T::of(0.0)]
}

pub struct Pow;

impl Formula for Pow {
    type Shape = Two;
    type Plain<T: Native> = OfTwo<plain::Pow, T>;
    const FIRST_BITS: i32 = FIRST_BITS;
    const DOUBLE_BITS: i32 = DOUBLE_BITS;
    const CONFIRMS_OVERFLOW: bool = true;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x, y): (P::Word, P::Word)) -> Value<P> {
        let magnitude = power(machine, x, Wide::of(y), POWER_GROWTH);
        let [is_odd, is_even] = match const { P::IS_FOR_F64 } {
            true => parity(machine, y),
            false => parity(machine, y.with_width(|y| y, |y| y as f32).working()),
        };
        defined_if(signed(magnitude, x, is_odd), (x >= Native::of(0.0)) | is_odd | is_even)
    }

    #[inline(always)]
    fn is_plain_right<T: Native>(machine: impl Machine, (x, y): (T, T)) -> bool {
        is_far_out(machine, x, y)
    }
}

pub struct Powr;

impl Formula for Powr {
    type Shape = Two;
    type Plain<T: Native> = OfTwo<plain::Powr, T>;
    const FIRST_BITS: i32 = FIRST_BITS;
    const DOUBLE_BITS: i32 = DOUBLE_BITS;
    const CONFIRMS_OVERFLOW: bool = true;
    const DOMAIN: [f64; 2] = [0.0, f64::INFINITY];

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x, y): (P::Word, P::Word)) -> Value<P> {
        defined_if(power(machine, x, Wide::of(y), POWER_GROWTH), x >= Native::of(0.0))
    }

    #[inline(always)]
    fn is_plain_right<T: Native>(machine: impl Machine, (x, y): (T, T)) -> bool {
        is_far_out(machine, x, y)
    }
}

pub struct Pown;

impl Formula for Pown {
    type Shape = AndInteger;
    type Plain<T: Native> = OfInteger<plain::Pown, T>;
    const FIRST_BITS: i32 = FIRST_BITS;
    const DOUBLE_BITS: i32 = DOUBLE_BITS;
    const CONFIRMS_OVERFLOW: bool = true;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x, n): (P::Word, i32)) -> Value<P> {
        let y: P::Word = machine.to_float(n);
        let is_exact = !P::IS_SINGLE || y.abs() < Native::power_of_two(f32::PRECISION as i32);
        signed(power(machine, x, Wide::of(y), POWER_GROWTH), x, n & 1 != 0).only_if(is_exact)
    }

    #[inline(always)]
    fn is_plain_right<T: Native>(machine: impl Machine, (x, n): (T, i32)) -> bool {
        is_far_out(machine, x, machine.to_float(n))
    }
}

pub struct Rootn;

impl Formula for Rootn {
    type Shape = AndInteger;
    type Plain<T: Native> = OfInteger<plain::Rootn, T>;
    const FIRST_BITS: i32 = FIRST_BITS;
    const DOUBLE_BITS: i32 = DOUBLE_BITS;
    const CONFIRMS_OVERFLOW: bool = true;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x, n): (P::Word, i32)) -> Value<P> {
        // Where n rounds to an `f32`, |p| <= 2^-17. That costs 89 u^2, and 2^p then costs under 10.
        let (degree, is_odd) = (Wide::of(machine.to_float(n)), n & 1 != 0);
        let y = Wide::of(Native::of(1.0)).over(machine, degree).normalised();
        let is_defined = is_odd | (n != 0) & (x >= Native::of(0.0));
        defined_if(signed(power(machine, x, y, ROOT_GROWTH), x, is_odd), is_defined)
    }
}
