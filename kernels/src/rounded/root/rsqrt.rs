//! The reciprocal square root, as s (1 + e / 2) from an estimate s and its residual e = 1 - x s^2.
//!
//! With s within 8 u, the omitted term is 96 u^2 and the roundings add 24 u^2. That is under 2^-41
//! in `f32` and 2^-99 in `f64`. No float times a midpoint's square is 1, so there are no ties.

use crate::approx::{OfOne, Pair};
use crate::machine::Machine;
use crate::root as plain;
use crate::rounded::{Formula, One, Precision, Value, Wide};
use crate::types::Native;

pub struct Rsqrt;

impl Formula for Rsqrt {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Rsqrt, T>;
    const FIRST_BITS: i32 = 40;
    const DOUBLE_BITS: i32 = 99;
    const DOMAIN: [f64; 2] = [0.0, f64::INFINITY];

    /// Zero, infinity and a subnormal that the estimate flushes all make a NaN of the residual.
    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let s: P::Word = Native::by_width(
            [x],
            #[inline(always)]
            |[x]| machine.rsqrt_estimate(x),
            #[inline(always)]
            |[x]| machine.reciprocal_estimate(machine.sqrt(x)),
        );
        let root = Pair::two_product(machine, x, s);
        let e = machine.fma(-root.low, s, machine.fma(-root.high, s, Native::of(1.0)));
        Value::of(Wide::either(s, Pair { high: s, low: e * (s * Native::of(0.5)) }))
    }

    #[inline(always)]
    fn prefers_pairs(_: impl Machine) -> bool {
        true
    }
}
