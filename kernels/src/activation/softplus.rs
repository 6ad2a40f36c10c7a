//! ln(1 + e^x) = max(x, 0) + ln(1 + E), where E = e^-|x|.
//!
//! E and the logarithm are pairs, so only the last addition rounds. Where E is below u / 256, the
//! logarithm is linear. There it is taken of E times a power of two, which is removed at the end.
//!
//! The budget is tightest for E from 0.35 to 0.38, where both reductions are at their ends and an
//! ULP is u / 2. The logarithm costs 0.26 ULP, its slopes 0.04 and the exponential 0.14. In the
//! tail only the exponential's 0.26 is left. A subnormal result is rounded again, to a spacing at
//! least twice as wide.

use crate::approx::{Pair, Shortcut, Unary, headroom, per_width};
use crate::exponential::ExpArgument;
use crate::logarithm::log1p_of_pair;
use crate::machine::Machine;
use crate::types::Native;
use core::hint::select_unpredictable;

/// E rounds to 0 from a little before this.
#[inline(always)]
fn limit<T: Native>() -> T {
    per_width(105.0, 746.0)
}

/// ln(1 + e^z) for a z from 0 to a little below the negative of the limit, as a pair and a power
/// of two to multiply it by.
#[inline(always)]
pub(super) fn log1p_of_exp<T: Native>(machine: impl Machine, z: ExpArgument<T>) -> (Pair<T>, T) {
    let ((up, down), one) = (headroom::<T>(), T::of(1.0));
    let lifted = z.exponent.scale_normal(up);
    let (power, back) = select_unpredictable(lifted < one, (one, lifted), (lifted, one));
    (log1p_of_pair(machine, z.exp(machine).normalised().scaled(power * down)), back)
}

/// `softplus`.
pub struct Softplus;

impl Unary for Softplus {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let one = T::of(1.0);
        let a = if x.abs() > limit() { limit() } else { x.abs() };
        let (logarithm, back) = log1p_of_exp(machine, ExpArgument::of(machine, -a));

        // For a positive x, a logarithm that is too large by 1 / `back` is still negligible.
        let (ramp, back) = select_unpredictable(x > T::of(0.0), (a, one), (T::of(0.0), back));
        let sum = Pair::two_sum(ramp, logarithm.high).plus_low(logarithm.low).rounded();
        (if x > limit() { x } else { sum * back }, true)
    }

    #[inline(always)]
    fn shortcut<T: Native>(_: impl Machine, x: T) -> Shortcut<T> {
        let far = select_unpredictable(x < T::of(0.0), T::of(0.0), x);
        Shortcut::at_both_ends(x, T::of(core::f64::consts::LN_2), limit(), far)
    }
}
