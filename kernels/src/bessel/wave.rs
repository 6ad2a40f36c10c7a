//! J and Y of orders 0 and 1 from 8 on, as a modulus times the sine of a phase.
//!
//! J = A cos t and Y = A sin t, where A = K (1 + M(1 / x^2)) / sqrt x and, at the order n,
//! t = x - (2 n + 1) pi / 4 + (4 n^2 - 1) / (8 x) + P(1 / x^2) / x^3. The first three terms of t are
//! exact as a pair. The rest is under 2^-11 and falls as 1 / x, and its error of up to 2^-9 u is all
//! that is left next to a zero.
//!
//! With t reduced to r, the sine or the cosine is b + b r^2 P(r^2), where b is r or 1.
//!
//! | Relative error at r = pi / 4, in u | Sine | Cosine |
//! |---|---|---|
//! | rounding P, and r^3 | 0.15 | 0.24 |
//! | taking rough slopes for the low words | 0.08 | 0.05 |
//! | approximation | 0.01 | 0.02 |
//! | the modulus | 0.04 | 0.04 |

use super::Kind;
use super::coefficients::{
    COSINE, MODULUS_0, MODULUS_1, PHASE_0, PHASE_1, PI_OVER_TWO, SINE, TWO_OVER_PI, WAVE_SCALE,
};
use super::decay::Decay;
use crate::approx::{Biased, Pair, blend, or_from_table};
use crate::machine::Machine;
use crate::trigonometric::Angle;
use crate::types::{Native, Scalar};

/// A positive argument x, as a wave needs it.
#[derive(Clone, Copy)]
pub struct Distance<T> {
    /// x less `quarters` pi / 2 and whole turns. The high word is moderate, and a multiple of 4 u.
    pub angle: Pair<T>,
    /// Right modulo 4.
    pub quarters: i32,
    /// x, or for a huge one x `shrink`^2, which is still huge but whose powers do not underflow.
    pub size: T,
    /// A power of two.
    pub shrink: T,
    /// K times that.
    scale: T,
}

impl<T: Native> Distance<T> {
    /// For an `x` that [is moderate](Angle::is_moderate).
    #[inline(always)]
    pub fn of_moderate(x: T) -> Self {
        Distance {
            angle: Pair::of(x),
            quarters: 0,
            size: x,
            shrink: T::of(1.0),
            scale: WAVE_SCALE.value(),
        }
    }

    /// For any `x` from 8 up. The angle is a NaN unless it is finite.
    #[inline(always)]
    pub fn of(machine: impl Machine, x: T) -> Self {
        or_from_table(
            machine,
            !Angle::is_moderate(x),
            Self::of_moderate(x),
            #[inline(always)]
            || {
                let Angle { quadrant, head, excess } = Angle::payne_hanek(machine, x);
                let high = (head + T::of(3.0)) - T::of(3.0);
                let halvings = (x.exponent() - T::PRECISION as i32 - 14).max(0) >> 1;
                let shrink = T::power_of_two(-halvings);
                Distance {
                    angle: Pair { high, low: (head - high) - excess },
                    quarters: quadrant.bits().to_raw() as i32,
                    size: x * shrink * shrink,
                    shrink,
                    scale: shrink * WAVE_SCALE.value(),
                }
            },
        )
    }

    /// J or Y, as a float times a pair whose low word is up to 0.006 of the high one.
    #[inline(always)]
    pub fn wave<const ORDER: u32>(self, machine: impl Machine, kind: Kind) -> (T, Pair<T>) {
        let (modulus, phase) = if ORDER == 0 { (MODULUS_0, PHASE_0) } else { (MODULUS_1, PHASE_1) };
        let leading = if ORDER == 0 { T::of(-0.125) } else { T::of(0.375) };
        let decay = Decay::of(machine, self.size);
        let (square, reciprocal) = (decay.root * decay.root, decay.reciprocal(machine));
        let z = reciprocal * reciprocal;

        // This takes an odd multiple of pi / 4 from the angle, which leaves a float.
        let (step, per_step) = (PI_OVER_TWO.pair::<T>(), TWO_OVER_PI.value::<T>());
        let offset = machine.fma(square, leading * per_step, T::of(-0.5));
        let quadrant = Biased::nearest(machine.fma(self.angle.high, per_step, offset));
        let steps = quadrant.value() + T::of(0.5);
        let rough = machine.fma(-steps, step.high, self.angle.high);
        // That is a multiple of the next term's ULP, so the order does not matter.
        let sum = Pair::product_plus(machine, square, leading, rough);
        let small = machine.fma(-steps, step.low, self.angle.low);
        let small =
            machine.fma(square * leading, decay.reciprocal_excess(machine), small + sum.low);
        let small = machine.fma(reciprocal * z, phase.two_chains(machine, z), small);
        let rest = Pair::fast_two_sum(sum.high, small);

        let turn = i32::from(kind == Kind::First) - ORDER as i32;
        let quadrant = quadrant.plus(self.quarters.wrapping_add(turn));
        let Pair { high, low } = sine_or_cosine(machine, rest, quadrant.is_odd());
        let half_turn = T::from_bits(quadrant.bits() << (T::TYPE.bits() - 2));
        let excess = decay.root_excess(machine, modulus.two_chains(machine, z));
        let factor = decay.root * self.scale;
        (factor.times_sign(half_turn), Pair { high, low: machine.fma(high, excess, low) })
    }
}

/// sin `r` or cos `r`, with half the error that the plain functions have before they round.
#[inline(always)]
fn sine_or_cosine<T: Native>(machine: impl Machine, r: Pair<T>, is_cosine: bool) -> Pair<T> {
    let Pair { high: z, low } = Pair::two_product(machine, r.high, r.high);
    let z_low = machine.fma(r.high + r.high, r.low, low);
    let factor = blend(machine, is_cosine, COSINE.horner(machine, z), SINE.horner(machine, z));
    let base = blend(machine, is_cosine, T::of(1.0), r.high);
    let base_low = blend(machine, is_cosine, T::of(0.0), r.low);

    let sum = Pair::product_plus(machine, base * z, factor, base);
    Pair { high: sum.high, low: machine.fma(base * z_low, factor, sum.low + base_low) }
}
