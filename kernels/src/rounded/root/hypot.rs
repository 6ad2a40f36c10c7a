//! The length of a vector, as the root of S = a^2 + b^2, with a >= b.
//!
//! In plain `f64` both squares are exact, and the sum and the root leave 1.5 u. In pairs, a is first
//! scaled into [1, 2), so that only negligible terms underflow. The low word is (S - h^2) r / 2, where h
//! is the high word and r is near S^(-1/2). In `f32`, r is an estimate within 8 u and h = S r is within
//! 10 u. In `f64`, h is a square root within 2 u, and r its reciprocal within 4 u.
//!
//! | Relative error in pairs, in u^2 | `f32` | `f64` |
//! |---|---|---|
//! | two roundings in S's low word, halved | 2 | 2 |
//! | the roundings in S - h^2, which is under 20 u or 4 u, halved | 20 | 2 |
//! | the error of h, times the 14 u or 5 u by which r / 2 may differ from 1 / (h + sqrt S) | 140 | 10 |
//! | rounding the low word, and again in the rounding test | 20 | 4 |
//! | total | 182 | 18 |
//! | allowed | 256 | 32 |
//!
//! The plain function overflows only where its S, which is within 0.625 ULP, rounds to the square of the
//! first power of two out of range. The square of the last midpoint is nearly 1 ULP below that, so the
//! rounded result overflows too.

use crate::approx::{Biased, Method, OfTwo, Pair, prefers};
use crate::machine::Machine;
use crate::root::{self as plain, sides};
use crate::rounded::{Formula, Precision, Two, Value, Wide};
use crate::types::{Float, Native};

pub struct Hypot;

/// The result from sides whose squares are in range. Only pairs need `a` to be the larger.
#[inline(always)]
fn length<P: Precision>(machine: impl Machine, a: P::Word, b: P::Word) -> Value<P> {
    let square = Pair::two_product(machine, a, a);
    let sum = Pair::product_plus(machine, b, b, square.high).plus_low(square.low);
    Value::of(Wide::either(sum.high, sum).sqrt(machine))
}

impl Formula for Hypot {
    type Shape = Two;
    type Plain<T: Native> = OfTwo<plain::Hypot, T>;
    const FIRST_BITS: i32 = 40;
    const DOUBLE_BITS: i32 = 101;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x, y): (P::Word, P::Word)) -> Value<P> {
        let (a, b) = if P::IS_PAIR { sides(x, y) } else { (x, y) };
        if !P::IS_PAIR {
            return length(machine, a, b);
        }
        let (one, exponent) = (Native::of(1.0), Biased::binade(a, Native::of(1.0)));
        let is_normal = (a >= Native::power_of_two(P::Word::MIN_EXPONENT))
            & (a < Native::power_of_two(P::Word::MAX_EXPONENT));
        let per_unit = exponent.unscale_normal(one);
        length(machine, a * per_unit, b * per_unit).times_power(exponent).only_if(is_normal)
    }

    /// A CPU has an instruction for the root of an `f64`, which then needs no scaling.
    #[inline(always)]
    fn prefers_pairs(machine: impl Machine) -> bool {
        prefers(machine, Method::Estimating)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Baseline;
    use crate::rounded::{Pairs, first_step, last};

    /// Holds every step to the length of two integers, in units of 2^`exponent`.
    fn check(a: u32, b: u32, exponent: i32) {
        let square = u64::from(a).pow(2) + u64::from(b).pow(2);
        // Rounded to odd with 27 bits after the point, the root rounds as the true one does.
        let root = (u128::from(square) << 54).isqrt();
        let odd = root as u64 | u64::from(root * root != u128::from(square) << 54);
        let [x, y, expected] = [a.into(), b.into(), odd as f64 / f64::power_of_two(27)]
            .map(|length: f64| (length * f64::power_of_two(exponent)) as f32);
        assert_eq!(crate::cr_hypot(x, -y), expected, "{x:e}, {y:e}");
        assert_eq!(
            last::magnitude::<Hypot, f32>(Baseline, (y, x)).rounded::<f32>(),
            expected,
            "{x:e}, {y:e}"
        );
        let (result, is_certain) = first_step::<Hypot, Pairs, f32>(Baseline, (x, y));
        assert!(result == expected || !is_certain, "{x:e}, {y:e}");
    }

    #[test]
    fn exact_lengths_ties_and_their_neighbours_round_to_nearest_even() {
        for exponent in [-149, -130, 0, 103, 104] {
            // These lengths are odd integers, and those from 2^24 on are ties. Tripling changes
            // which neighbour is even.
            for (factor, p, q) in [(1, 2, 1), (1, 4000, 1501), (3, 2300, 801)] {
                for p in (p..p + 100).step_by(2) {
                    let (a, b) = (factor * (p * p - q * q), factor * 2 * p * q);
                    [b - 1, b, b + 1].into_iter().for_each(|b| check(a, b, exponent));
                }
            }
            // The root of k^4 + k^2 is just under k^2 + 1/2, where a subnormal could round twice.
            (1..4096).step_by(7).for_each(|k| check(k * k, k, exponent));
        }
    }

    #[test]
    fn exact_lengths_and_ties_of_f64_round_to_nearest_even() {
        for (factor, p, q) in
            [(1, 2_u64, 1), (1, 90_000_000, 35_000_001), (3, 52_000_000, 20_000_001)]
        {
            for p in (p..p + 20).step_by(2) {
                let integers =
                    [p * p - q * q, 2 * p * q, p * p + q * q].map(|n| (factor * n) as f64);
                for exponent in [-1000, 0, 970] {
                    let [x, y, expected] = integers.map(|n| n * f64::power_of_two(exponent));
                    assert_eq!(crate::cr_hypot(x, -y), expected, "{x:e}, {y:e}");
                }
            }
        }
        assert_eq!(crate::cr_hypot(f64::from_bits(3), f64::from_bits(4)), f64::from_bits(5));
    }
}
