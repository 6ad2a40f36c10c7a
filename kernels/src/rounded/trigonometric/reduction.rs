//! Subtracts from an angle x >= 0 the nearest multiple k pi / 2 of a given kind, which leaves r.
//!
//! No `f32` is within 2^-30 of such a multiple, and no `f64` within 2^-61. The absolute error of r is:
//!
//! | | Cody and Waite's | Payne and Hanek's |
//! |---|---|---|
//! | Pairs of `f32` | x 2^-72, below 2^14 | 2^-59 |
//! | `f64` | x 2^-109, below 2^36 | 2^-122 |
//! | Pairs of `f64` | x 2^-158 + r 2^-104, below 2^26 | 2^-120 + r 2^-102 |
//!
//! So pairs must decline an r that is too small: those of `f64` only after Payne and Hanek's. The
//! relative error is then 2^-43 for `f32`. For `f64` it is 2^-71, and 2^-80 unless r is under 2^-40.

use super::coefficients::HALF_PI;
use crate::approx::{Biased, Pair, per_width};
use crate::machine::Machine;
use crate::machine::schedule::blends;
use crate::rounded::{Precision, Wide};
use crate::trigonometric::Angle;
use crate::types::{Float, Native};
use core::f64::consts::{FRAC_1_PI, FRAC_2_PI};

/// The k to choose from.
#[derive(Clone, Copy, PartialEq)]
pub enum Multiples {
    /// The zeros of the sine: sin x = +-sin r, with |r| <= pi / 2.
    Even,
    /// Those of the cosine: cos x = +-sin r.
    Odd,
    /// Both: tan x is tan r or -cot r, with |r| <= pi / 4.
    All,
}

/// A reduced angle.
#[derive(Clone, Copy)]
pub struct Reduced<P: Precision> {
    /// Its lowest bit is set for the second of the two forms.
    pub count: <P::Word as Float>::Bits,
    /// The low word may be 2^-19 of a tiny high one. Otherwise it is within about 2 u.
    pub r: Wide<P>,
    /// Whether r has the stated error.
    pub is_valid: bool,
}

impl<P: Precision> Reduced<P> {
    /// SIMD lanes decline a huge `x`, and other machines branch.
    #[inline(always)]
    pub fn of(machine: impl Machine, x: P::Word, multiples: Multiples) -> Self {
        let is_moderate =
            x < per_width(16384.0, (1_u64 << if P::IS_PAIR { 26 } else { 36 }) as f64);
        if is_moderate || blends(machine) {
            let reduced = Self::cody_waite(machine, x, multiples);
            Self { is_valid: reduced.is_valid & is_moderate, ..reduced }
        } else {
            Self::from_quadrants(Angle::payne_hanek(machine, x), multiples)
        }
    }

    #[inline(always)]
    fn cody_waite(machine: impl Machine, x: P::Word, multiples: Multiples) -> Self {
        let of = P::Word::of;
        let count = match multiples {
            Multiples::Even => Biased::nearest_product(machine, x, of(FRAC_1_PI)),
            Multiples::Odd => Biased::nearest(machine.fma(x, of(FRAC_1_PI), of(0.5))),
            Multiples::All => Biased::nearest_product(machine, x, of(FRAC_2_PI)),
        };
        let n = if multiples == Multiples::Odd { count.value() - of(0.5) } else { count.value() };
        let quadrants = of(if multiples == Multiples::All { 1.0 } else { 2.0 });
        let [first, second, third] = HALF_PI.words::<P::Word>();
        let [first, second, third] = [first * quadrants, second * quadrants, third * quadrants];

        let rough = machine.fma(-n, first, x);
        // Fast2Sum applies in either order, since `rough` is a multiple of the product's ULP.
        let high = rough - n * second;
        let mut low = machine.fma(-n, third, machine.fma(-n, second, rough - high));
        if multiples == Multiples::Odd {
            // Only x - pi / 2 can round, where x is under 1.
            low += machine.fma(-n, first, -rough) + x;
        }
        let r = Wide::either(machine.fma(-n, second, rough), Pair { high, low });
        let is_valid = !P::IS_SINGLE || high.abs() >= x * P::Word::power_of_two(-29);
        Self { count: count.bits(), r, is_valid }
    }

    /// From the nearest multiple of any kind. Next to one of the wrong kind, cos r = sin(pi / 2 - |r|).
    #[inline(always)]
    fn from_quadrants(angle: Angle<P::Word>, multiples: Multiples) -> Self {
        let r = Wide::<P>::fast_sum(angle.head, -angle.excess);
        let is_valid = !P::IS_PAIR
            || r.high.abs() > P::Word::power_of_two(if P::IS_SINGLE { -16 } else { -40 });
        if multiples == Multiples::All {
            return Self { count: angle.quadrant.bits(), r, is_valid };
        }
        let quadrant = angle.quadrant.plus(i32::from(multiples == Multiples::Odd));
        let complement = Wide::constant(HALF_PI).plus_smaller(-r.times_sign(r.high));
        let r = Wide::select(quadrant.is_odd(), complement, r);
        Self { count: quadrant.bits() >> 1, r, is_valid }
    }
}

/// A float whose sign bit is the lowest of `bits`.
#[inline(always)]
pub fn sign_from<T: Native>(bits: T::Bits) -> T {
    T::from_bits(bits << (T::TYPE.bits() - 1))
}
