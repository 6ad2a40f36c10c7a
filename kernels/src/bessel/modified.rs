//! I0 and I1: the table below 8, and K (1 + G(1 / x - 1/16)) e^x / sqrt x from there on.
//!
//! K is short, so its product with the short inverse root is exact, and |G| < 0.03.
//!
//! | Relative error from 8 on, in u | |
//! |---|---|
//! | the exponential | 0.26 |
//! | rounding G and the small terms that it enters | 0.13 |
//! | approximation | 0.04 |

use super::Kind;
use super::coefficients::{I0_GROWTH, I0_SCALE, I1_GROWTH, I1_SCALE};
use super::decay::Decay;
use super::table::Table;
use crate::approx::{Pair, Shortcut, Unary, per_width};
use crate::exponential::ExpArgument;
use crate::machine::Machine;
use crate::types::Native;

/// An x at which both functions just overflow.
#[inline(always)]
fn limit<T: Native>() -> T {
    per_width(92.0, 714.0)
}

/// `cyl_bessel_i0` or `cyl_bessel_i1`.
pub struct Modified<const ORDER: u32>;

impl<const ORDER: u32> Modified<ORDER> {
    #[inline(always)]
    fn far<T: Native>(machine: impl Machine, a: T) -> T {
        let a = if a > limit() { limit() } else { a };
        let (scale, growth) =
            if ORDER == 0 { (I0_SCALE, I0_GROWTH) } else { (I1_SCALE, I1_GROWTH) };
        let decay = Decay::of(machine, a);
        let growth = growth.two_chains(machine, decay.reciprocal(machine) - T::of(1.0 / 16.0));
        let excess = decay.root_excess(machine, growth);

        let reduced = ExpArgument::of(machine, a);
        let Pair { high, low } = reduced.exp(machine).normalised();
        let low = machine.fma(high, excess, machine.fma(low, excess, low));
        let factor = decay.root * scale.value();
        reduced.exponent.scale(machine.fma(factor, high, factor * low))
    }

    #[inline(always)]
    fn with_sign<T: Native>(magnitude: T, x: T) -> T {
        if ORDER == 0 { magnitude } else { magnitude.copysign(x) }
    }
}

impl<const ORDER: u32> Unary for Modified<ORDER> {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let magnitude = Table::modified::<ORDER>().value_or(
            machine,
            Kind::First,
            x.abs(),
            #[inline(always)]
            || Self::far(machine, x.abs()),
        );
        (Self::with_sign(magnitude, x), true)
    }

    #[inline(always)]
    fn shortcut<T: Native>(_: impl Machine, x: T) -> Shortcut<T> {
        let if_tiny = if ORDER == 0 { T::of(1.0) } else { x * T::of(0.5) };
        Shortcut::at_ends(x, if_tiny, limit(), Self::with_sign(T::of(f64::INFINITY), x))
    }
}
