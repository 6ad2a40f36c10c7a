//! ln(1 + x).
//!
//! k comes from the rounded 1 + x, but f = x 2^-k + (2^-k - 1) comes from x. The second term is
//! exact until k > p, where its error no longer matters. The sum is exact too, but for one bit
//! where 3/8 <= x < 1/2. There the logarithm's slope, 1 / (1 + f), is within 5% of 1.39.

use super::reduction::{LOWEST, Reduced, special};
use crate::approx::{Integer, Pair, Unary};
use crate::machine::Machine;
use crate::types::Native;

/// k and f of 1 + `x`, and 2^(2-k), which is normal for every k.
#[inline(always)]
pub fn reduce<T: Native>(machine: impl Machine, x: T) -> (T, Pair<T>, T) {
    let one = T::of(1.0);
    let exponent = Integer::binade(one + x, T::of(LOWEST));
    let scale = exponent.unscale_normal(T::of(4.0));
    let offset = machine.fma(scale, T::of(0.25), -one);
    (exponent.value(), Pair::ordered_sum(offset, exponent.unscale_normal(x)), scale)
}

/// `log1p`.
pub struct Log1p;

impl Unary for Log1p {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let (exponent, fraction, _) = reduce(machine, x);
        let correction = Some(fraction.low * T::of(1.39));
        let result = Reduced { exponent, fraction: fraction.high }.log(machine, correction);
        (result.copysign(x), (x > T::of(-1.0)) & (x < T::of(f64::INFINITY)))
    }

    #[inline(always)]
    fn general<T: Native>(_: impl Machine, x: T) -> T {
        special(T::of(1.0) + x)
    }
}
