//! Powers and roots, as 2^p with p = y log2 |x|. A root's y is 1 / n.
//!
//! No sweep can try every pair, so the error is derived. With log2 |x| = k + l, an absolute error in p
//! is ln 2 times as much in the result. |y l| is at most 1.001 |p|, and |p| at most 152. The unit is
//! u^2, as in the logarithm's table: 2^-48, and 2^-106 in the last step.
//!
//! | Source | Pairs | Last |
//! |---|---|---|
//! | l | 143 \|y l\| | 34 \|y l\| |
//! | Rounding the low word in k + l, and in the product with y | 22 \|y l\| + 3 \|p\| | 10 \|y l\| + 3 \|p\| |
//! | For a root: 1 / n, and the terms of its low word | 22 \|y l\| + 40 \|p\| | 10 \|y l\| + 8 \|p\| |
//! | 2^p: approximation | 26 | 12 |
//! | 2^p: the terms from r^6 on, which are 57 u of it and off by 1.1 u | 63 | 0 |
//! | 2^p: the other steps, and the rounding test's own error | 30 | 20 |
//! | The result's relative error | 119 + 115 \|y l\| + 2.1 \|p\| | under 5000 |
//! | The same for a root | 119 + 130 \|y l\| + 30 \|p\| | under 6900 |
//! | What the step allows | 256 + 256 \|y l\| + 4 \|p\| (a root: 64 \|p\|) | 16384 |
//!
//! In `f64`, p is within a relative 11.2 * 2^-48, so the result is within 1210 * 2^-48. The step
//! allows 2048.
//!
//! An exact result is far from every midpoint. A tie fails the first step's test, and the last step
//! finds it within 2^-92 of the midpoint. That step could misround only a value that is no tie and yet
//! within 2^-91.4 of a midpoint. None is known: the closest published case is about 2^-82 away.

use super::reduction::{Logarithm, is_reducible};
use crate::approx::{OfInteger, OfTwo, Unary};
use crate::logarithm as plain;
use crate::machine::Machine;
use crate::machine::schedule::blends;
use crate::rounded::exponential::reduction::{
    self as base, NORMAL, VANISHING, exp_of_wide, vanishing,
};
use crate::rounded::formula::within;
use crate::rounded::{AndInteger, Formula, Precision, Two, Value, Wide};
use crate::types::{Float, Native};
use core::hint::select_unpredictable;

const FIRST_BITS: i32 = 40;

/// What the first step allows for each unit of |p| in pairs, and for everything in `f64`, over
/// 2^-`FIRST_BITS`.
const POWER_GROWTH: f64 = 1.0 / 64.0;
const ROOT_GROWTH: f64 = 1.0 / 4.0;
const DOUBLE_GROWTH: f64 = 8.0;

/// |`x`|^`y`.
#[inline(always)]
fn power<P: Precision>(machine: impl Machine, x: P::Word, y: Wide<P>, growth: f64) -> Value<P> {
    let (log, part) = Logarithm::of(x.abs()).with_part::<base::Two>(machine);
    let product = log.times(machine, y);
    let (p, is_in_range) = within::<P>(machine, product.high, [NORMAL, VANISHING]);
    let is_clamped = P::IS_FOR_F64 && p != product.high;
    let low = if is_clamped { Native::of(0.0) } else { product.low };
    let (factor, exponent) = exp_of_wide::<base::Two, P>(machine, Wide { high: p, low });

    let growth = if P::IS_PAIR {
        let of_part = machine.fma(y.high.abs(), part.abs(), Native::of(1.0));
        machine.fma(p.abs(), Native::of(growth), of_part)
    } else {
        Native::of(DOUBLE_GROWTH)
    };
    // SIMD lanes keep zeros, which are common in data. In `f64` one is reduced as 2^-1023.
    let saturates = (x == Native::of(0.0)) & (p.abs() == Native::of(VANISHING));
    let is_valid = is_reducible(x.abs()) | (blends(machine) && saturates);
    Value::of(factor).times_power(exponent).with_error_times(growth).only_if(is_in_range & is_valid)
}

/// Whether |`x`|^`y` is far below the least subnormal.
#[inline(always)]
fn vanishes<T: Native>(machine: impl Machine, x: T, y: T) -> bool {
    plain::Log::<plain::Two>::general(machine, x.abs()) * y < -vanishing::<T>()
}

/// `magnitude`, with the sign of `x` if the power `is_odd`.
#[inline(always)]
fn signed<P: Precision>(magnitude: Value<P>, x: P::Word, is_odd: bool) -> Value<P> {
    magnitude.with_sign_of(select_unpredictable(is_odd, x, Native::of(1.0)))
}

pub struct Pow;

impl Formula for Pow {
    type Shape = Two;
    type Plain<T: Native> = OfTwo<plain::Pow, T>;
    const FIRST_BITS: i32 = FIRST_BITS;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x, y): (P::Word, P::Word)) -> Value<P> {
        let magnitude = power(machine, x, Wide::of(y), POWER_GROWTH);
        let oddness = plain::oddness(machine, y.with_width(|y| y, |y| y as f32).working());
        let is_odd = oddness == Native::of(1.0);
        signed(magnitude, x, is_odd)
            .only_if((x >= Native::of(0.0)) | is_odd | (oddness == Native::of(0.0)))
    }

    #[inline(always)]
    fn is_plain_right<T: Native>(machine: impl Machine, (x, y): (T, T)) -> bool {
        vanishes(machine, x, y)
    }
}

pub struct Powr;

impl Formula for Powr {
    type Shape = Two;
    type Plain<T: Native> = OfTwo<plain::Powr, T>;
    const FIRST_BITS: i32 = FIRST_BITS;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x, y): (P::Word, P::Word)) -> Value<P> {
        power(machine, x, Wide::of(y), POWER_GROWTH).only_if(x >= Native::of(0.0))
    }

    #[inline(always)]
    fn is_plain_right<T: Native>(machine: impl Machine, (x, y): (T, T)) -> bool {
        vanishes(machine, x, y)
    }
}

pub struct Pown;

impl Formula for Pown {
    type Shape = AndInteger;
    type Plain<T: Native> = OfInteger<plain::Pown, T>;
    const FIRST_BITS: i32 = FIRST_BITS;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x, n): (P::Word, i32)) -> Value<P> {
        let y: P::Word = machine.to_float(n);
        let is_exact = !P::IS_SINGLE || y.abs() < Native::power_of_two(f32::PRECISION as i32);
        signed(power(machine, x, Wide::of(y), POWER_GROWTH), x, n & 1 != 0).only_if(is_exact)
    }

    #[inline(always)]
    fn is_plain_right<T: Native>(machine: impl Machine, (x, n): (T, i32)) -> bool {
        vanishes(machine, x, machine.to_float(n))
    }
}

pub struct Rootn;

impl Formula for Rootn {
    type Shape = AndInteger;
    type Plain<T: Native> = OfInteger<plain::Rootn, T>;
    const FIRST_BITS: i32 = FIRST_BITS;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x, n): (P::Word, i32)) -> Value<P> {
        // Where n rounds to an `f32`, |p| <= 2^-17. That costs 89 u^2, and 2^p then costs under 10.
        let (degree, is_odd) = (Wide::of(machine.to_float(n)), n & 1 != 0);
        let y = Wide::of(Native::of(1.0)).over(machine, degree).normalised();
        let is_defined = is_odd | (n != 0) & (x >= Native::of(0.0));
        signed(power(machine, x, y, ROOT_GROWTH), x, is_odd).only_if(is_defined)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Baseline;
    use crate::rounded::last::{Defined, magnitude};
    use crate::rounded::{Arguments, Doubles, Pairs, first_step};

    /// Every step must round as a conversion of the `exact` result does.
    fn check<F: Defined>(arguments: Arguments<F, f32>, exact: f64) {
        let last: f32 = magnitude::<F, f32>(Baseline, arguments).rounded();
        assert_eq!(last, exact.abs() as f32, "{exact:e}");
        for step in [first_step::<F, Pairs, f32>, first_step::<F, Doubles, f32>] {
            let (result, is_valid) = step(Baseline, arguments);
            assert!(!is_valid || result.to_bits() == (exact as f32).to_bits(), "{exact:e}");
        }
    }

    /// The `f64` `odd`^`n` 2^(`exponent` `n`), if `odd`^`n` has at most `bits` bits.
    fn exact_power(odd: u64, exponent: i32, n: u32, bits: u32) -> Option<f64> {
        let whole = odd.checked_pow(n).filter(|whole| whole >> bits == 0)?;
        Some(libm::ldexp(whole as f64, exponent * n as i32))
    }

    /// A result of 25 bits is a tie. One of fewer is exact, or may be a tie among the subnormals.
    #[test]
    fn exact_results_and_ties_are_found() {
        for odd in (1..330).step_by(2).chain((331..5793).step_by(42)) {
            for (exponent, n) in (-80..64).flat_map(|exponent| (1..16).map(move |n| (exponent, n)))
            {
                let Some(result) = exact_power(odd, exponent, n, 25) else { continue };
                let base = libm::ldexp(odd as f64, exponent);
                let signed = if n % 2 == 1 { -result } else { result };
                check::<Pown>((-base as f32, n as i32), signed);
                check::<Pow>((-base as f32, n as f32), signed);
                for root in [2, 4, 8] {
                    let x = exact_power(odd, exponent, root, 24);
                    let Some(x) = x.filter(|&x| x > 0.0 && f64::from(x as f32) == x) else {
                        continue;
                    };
                    check::<Powr>((x as f32, n as f32 / root as f32), result);
                    check::<Rootn>((x as f32, root as i32), base);
                }
            }
        }
        for n in [2, 3, 5, 25, 75, 150] {
            check::<Pow>((libm::ldexpf(1.0, 150 / n), -n as f32), libm::ldexp(1.0, -150));
        }
    }
}
