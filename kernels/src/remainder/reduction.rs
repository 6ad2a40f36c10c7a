//! The prologue and epilogue that every way of reducing `x` by `y` shares.
//!
//! Everything here works on magnitudes; callers put the signs back.

use crate::machine::Machine;
use crate::types::{Native, Scalar, Word};

/// A normal number to reduce by, with its reciprocal from [`Machine::reciprocal`].
#[derive(Clone, Copy)]
pub struct Modulus<W> {
    pub value: W,
    pub inverse: W,
}

impl<W: Native> Modulus<W> {
    /// The modulus `value`, which must be this one times a power of two. This is an ldexp of
    /// the reciprocal by the opposite power, so no further division is needed.
    #[inline(always)]
    pub fn rescaled(self, value: W) -> Self {
        let shift = value.to_bits().wrapping_sub(self.value.to_bits());
        Modulus { value, inverse: W::from_bits(self.inverse.to_bits().wrapping_sub(shift)) }
    }
}

/// The prologue: all the work that depends on `y` alone.
#[derive(Clone, Copy)]
pub struct ScaledDivisor<W> {
    /// |y|.
    pub magnitude: W,
    /// A power of two that makes both `|y| * scale` and its reciprocal normal.
    pub scale: W,
    /// `|y| * scale`.
    pub modulus: Modulus<W>,
}

impl<W: Native> ScaledDivisor<W> {
    #[inline(always)]
    pub fn new(machine: impl Machine, magnitude: W) -> Self {
        // Scaling a dividend down is exact unless it is tiny, and then it is either far below
        // a large divisor and is returned as it came, or the divisor is small and scales it up.
        let is_small = magnitude < W::power_of_two(W::MIN_EXPONENT / 2);
        let scale = if is_small { W::power_of_two(W::PRECISION as i32) } else { W::of(0.125) };
        let value = magnitude * scale;
        let modulus = Modulus { value, inverse: machine.reciprocal(value) };
        ScaledDivisor { magnitude, scale, modulus }
    }

    /// Undoes the scale. Exact, since a remainder is a multiple of the smallest subnormal.
    #[inline(always)]
    fn unscale(self, value: W) -> W {
        // The exponents of a power of two and of its reciprocal add up to those of 1 and 1.
        let one = W::of(1.0).to_bits();
        value * W::from_bits(one.wrapping_add(one).wrapping_sub(self.scale.to_bits()))
    }

    /// The epilogue of the IEEE remainder. `near` is the scaled `x` less a multiple of the
    /// modulus, and smaller than the modulus.
    #[inline(always)]
    pub fn nearest(self, machine: impl Machine, x: W, near: Reduced<W>) -> Reduced<W> {
        // Positive floats order as their bits do, so adding the parity turns > into >= for an
        // odd quotient: ties go to even.
        let parity = near.biased.to_bits() & W::Bits::from_raw(1);
        let twice = (near.rest.abs() + near.rest.abs()).to_bits();
        let Reduced { mut rest, mut biased } = near;
        if twice.wrapping_add(parity) > self.modulus.value.to_bits() {
            let step = W::of(1.0).times_sign(rest);
            biased = biased + step;
            rest = machine.fma(-step, self.modulus.value, rest);
        }
        // An infinite x, a zero y or a NaN has made the rest a NaN by now. So has an infinite
        // y, which the comparison repairs.
        Reduced {
            rest: if x < self.magnitude * W::of(0.5) { x } else { self.unscale(rest) },
            biased: if near.rest.is_nan() { W::of(0.0) } else { biased },
        }
    }
}

/// `x = k y + rest`, exactly.
#[derive(Clone, Copy)]
pub struct Reduced<W> {
    /// Never -0.
    pub rest: W,
    /// An integer in [2^(p-1), 2^p) that equals k modulo 2^16, so that its low bits are k's.
    pub biased: W,
}

impl<W: Native> Reduced<W> {
    /// A number that equals k modulo 2^16.
    #[inline(always)]
    pub fn quotient(self) -> u32 {
        self.biased.to_raw() as u32
    }
}

/// Adding this to a number up to 2^(p-2+unit) in magnitude rounds it to a multiple of 2^unit.
#[inline(always)]
pub fn bias<W: Native>(unit: i32) -> W {
    W::of(1.5) * W::power_of_two(W::PRECISION as i32 - 1 + unit)
}

/// The common path: one step, for a quotient that fits the significand.
///
/// It checks its own result, so the estimate cannot affect it. Below 2^p, `biased` is an
/// integer, and so is k. If the computed |x - k y| is under y/2 then so is the true one, as
/// rounding is monotonic; then k is the nearest integer and the difference is the IEEE
/// remainder, which is always representable. Ties, near misses and special values fail the check.
#[inline(always)]
pub fn nearest_in_one_step<W: Native>(machine: impl Machine, x: W, y: W) -> (Reduced<W>, bool) {
    let bias = W::power_of_two(W::PRECISION as i32 - 1);
    let biased = machine.fma(x, machine.reciprocal_estimate(y), bias);
    let rest = machine.fma(bias - biased, y, x);
    let is_valid = (biased < bias + bias) & (rest.abs() + rest.abs() < y);
    (Reduced { rest, biased }, is_valid)
}
