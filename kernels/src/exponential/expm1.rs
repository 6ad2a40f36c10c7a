//! e^x - 1.
//!
//! With x = n ln 2 + r, e^x - 1 = 2^n ((1 - 2^-n) + head + rest), where the head of r is exact
//! and the rest is e^r - 1 - head. The first term is exact for |n| <= p, and its sum with the head
//! is kept as a pair. So only the rest and the last addition round.
//!
//! The budget is tightest at n = 1, r = -0.35, where the sum cancels to 0.21 and an ULP is u / 4.
//! There the rounding of r costs under 0.02 u, so the rest is within 0.12 u. That is 0.48 ULP,
//! and the last addition makes it 0.98.

use super::Reduced;
use super::coefficients::OVERFLOW;
use crate::approx::{Pair, Unary, per_width};
use crate::machine::Machine;
use crate::types::Native;

/// `expm1`.
pub struct Expm1;

impl Unary for Expm1 {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let reduced = Reduced::new(machine, Pair::of(x));
        let one = T::of(1.0);
        let sum = Pair::ordered_sum(one - reduced.exponent.unscale_normal(one), reduced.head);
        let unscaled = sum.high + reduced.plus_rest(machine, sum.low);
        (reduced.exponent.scale_normal(unscaled).copysign(x), x.abs() < per_width(16.98, 37.08))
    }

    /// Here |n| >= p. A negative x gives -1 within 0.71 ULP. For a positive one, 2^-n joins the
    /// small terms.
    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T) -> T {
        let reduced = Reduced::new(machine, Pair::of(x));
        let one = T::of(1.0);
        let small = if x < T::of(64.0) { reduced.exponent.unscale_normal(one) } else { T::of(0.0) };
        let finite = reduced.exponent.scale_normal(reduced.exp(machine).plus_low(-small).rounded());
        if x < T::of(0.0) {
            -one
        } else if x <= OVERFLOW.value() {
            finite
        } else {
            x + T::of(f64::INFINITY)
        }
    }
}
