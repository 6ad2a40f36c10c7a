//! ln(e^x + e^y) = m + L, where m is the larger argument and L = ln(1 + e^-|x - y|).
//!
//! The difference is a pair, and L is that of `softplus`: within 0.44 of its own ULP. The sum is
//! scaled up, so that L keeps its low word, and only the last addition rounds. A subnormal result
//! is rounded again, to a spacing at least twice as wide.
//!
//! For an m between -2 L and 0 the sum cancels, and the error stays that of L. Where L is above 1/2
//! that is 0.22 u, and a smaller sum rounds by at most 0.25 u. So the bound there is 2^-(p+1).

use super::softplus::log1p_of_exp;
use crate::approx::{Binary, Pair, Shortcut, headroom, is_tiny, per_width};
use crate::exponential::ExpArgument;
use crate::machine::Machine;
use crate::types::Native;
use core::hint::select_unpredictable;

/// The arguments in order.
struct Ordered<T> {
    /// m, or a NaN if either is one.
    larger: T,
    smaller: T,
}

impl<T: Native> Ordered<T> {
    #[inline(always)]
    fn of(x: T, y: T) -> Self {
        let (larger, smaller) = select_unpredictable((x > y) | x.is_nan(), (x, y), (y, x));
        Ordered { larger, smaller }
    }

    /// Whether L counts, which needs both to be finite. Beyond the limit on their difference, it is
    /// under 1/200 of the least subnormal.
    #[inline(always)]
    fn are_near(&self) -> bool {
        let is_small = self.larger.abs() < T::power_of_two(64);
        is_small & (self.smaller - self.larger > per_width(-109.0, -750.0))
    }

    /// The result where it does not. The sum quiets a NaN, and makes a zero positive.
    #[inline(always)]
    fn far(&self) -> T {
        self.larger + T::of(0.0)
    }
}

/// `logaddexp`.
pub struct Logaddexp;

impl Binary for Logaddexp {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T, y: T) -> (T, bool) {
        let (ordered, (up, down)) = (Ordered::of(x, y), headroom::<T>());
        let difference = Pair::two_sum(ordered.smaller, -ordered.larger);
        let (logarithm, back) = log1p_of_exp(machine, ExpArgument::new(machine, difference));
        let Pair { high, low } = Pair::two_sum(ordered.larger * up, logarithm.high * (back * up));
        let sum = high + machine.fma(logarithm.low, back * up, low);
        (select_unpredictable(ordered.are_near(), sum * down, ordered.far()), true)
    }

    #[inline(always)]
    fn shortcut<T: Native>(_: impl Machine, x: T, y: T) -> Shortcut<T> {
        let (ordered, are_tiny) = (Ordered::of(x, y), is_tiny(x) & is_tiny(y));
        let result = select_unpredictable(are_tiny, T::of(core::f64::consts::LN_2), ordered.far());
        Shortcut::new(are_tiny | !ordered.are_near(), result)
    }
}
