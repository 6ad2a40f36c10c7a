//! `sigmoid`, and x times a sigmoid, by one formula for both signs.
//!
//! With e^-z = 2^n m, 1 / (1 + e^-z) = 2^-n / (2^-n + m). The divisor is a pair and never cancels,
//! so it has at most the 0.26 u of m. A short reciprocal and its residual add 0.01 u, and then the
//! result rounds: 0.77 ULP. A subnormal one is rounded again, to a spacing at least twice as wide,
//! which gives 0.5 ULP plus half of that.

use super::coefficients::{CUBIC, LINEAR};
use super::like_a_ramp;
use crate::approx::{Biased, Pair, Shortcut, Unary, per_width, short_reciprocal};
use crate::exponential::ExpArgument;
use crate::machine::Machine;
use crate::types::Native;
use core::hint::select_unpredictable;

/// From this z on, 2^-n + m rounds to 2^-n, and the sigmoid to 1.
const SATURATED: f64 = 40.0;

/// Below the negative of this, z e^z rounds to zero.
#[inline(always)]
fn limit<T: Native>() -> T {
    per_width(110.0, 753.0)
}

/// `x` but at least `-limit`, and that but at most `saturated`.
#[inline(always)]
fn clamps<T: Native>(x: T, limit: T, saturated: f64) -> (T, T) {
    let floored = if x < -limit { -limit } else { x };
    (floored, if floored > T::of(saturated) { T::of(saturated) } else { floored })
}

/// The sigmoid of z, as 2^`exponent` `rough` (1 + `residual`).
struct Logistic<T> {
    exponent: Biased<T>,
    rough: T,
    residual: T,
}

impl<T: Native> Logistic<T> {
    /// From the reduction of -z.
    #[inline(always)]
    fn of(machine: impl Machine, reduced: ExpArgument<T>) -> Self {
        let one = T::of(1.0);
        let factor = reduced.exp(machine).normalised();
        // The limit keeps the power normal, where it is negligible anyway.
        let power = reduced.exponent.at_most(64).unscale_normal(one);
        let divisor = Pair::two_sum(power, factor.high).plus_low(factor.low);
        let rough = short_reciprocal(machine, divisor.high);
        let residual = machine.fma(-rough, divisor.low, machine.fma(-rough, divisor.high, one));
        Logistic { exponent: Biased::nearest(-reduced.exponent.value()), rough, residual }
    }

    /// The product with x, given as its [`clamps`]. Past saturation the residual is negligible, so
    /// its term takes the second, which is finite.
    #[inline(always)]
    fn times(self, machine: impl Machine, (floored, clamped): (T, T)) -> T {
        let Logistic { exponent, rough, residual } = self;
        exponent.scale(machine.fma(floored, rough, clamped * rough * residual))
    }
}

/// `sigmoid`.
pub struct Sigmoid;

impl Unary for Sigmoid {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let reduced = ExpArgument::of(machine, -clamps(x, limit(), SATURATED).1);
        let Logistic { exponent, rough, residual } = Logistic::of(machine, reduced);
        (exponent.scale(machine.fma(rough, residual, rough)), true)
    }

    #[inline(always)]
    fn shortcut<T: Native>(_: impl Machine, x: T) -> Shortcut<T> {
        let far = select_unpredictable(x < T::of(0.0), T::of(0.0), T::of(1.0));
        Shortcut::at_both_ends(x, T::of(0.5), limit(), far)
    }
}

/// `silu`.
pub struct Silu;

impl Unary for Silu {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let x = clamps(x, limit(), SATURATED);
        (Logistic::of(machine, ExpArgument::of(machine, -x.1)).times(machine, x), true)
    }

    #[inline(always)]
    fn shortcut<T: Native>(_: impl Machine, x: T) -> Shortcut<T> {
        like_a_ramp(x, limit())
    }
}

/// `gelu_tanh`, with z = x (A + B x^2) as a pair. Its few u^2 add under 0.01 u to the budget.
pub struct GeluTanh;

impl GeluTanh {
    /// The x at which z is just past saturation.
    const SATURATED: f64 = 7.5;

    /// Below the negative of this the result rounds to zero.
    #[inline(always)]
    fn limit<T: Native>() -> T {
        per_width(10.875, 21.625)
    }
}

impl Unary for GeluTanh {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let x = clamps(x, Self::limit(), Self::SATURATED);
        let growth = Pair::two_product(machine, x.1, x.1).times(machine, CUBIC.pair());
        let minus_z = (growth + LINEAR.pair()).times_float(machine, -x.1);
        (Logistic::of(machine, ExpArgument::new(machine, minus_z)).times(machine, x), true)
    }

    #[inline(always)]
    fn shortcut<T: Native>(_: impl Machine, x: T) -> Shortcut<T> {
        like_a_ramp(x, Self::limit())
    }
}
