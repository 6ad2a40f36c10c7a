//! OCML's reduction: a loop that removes half a significand of quotient bits on each trip
//! (12 in `f32`). It is the baseline for the ladder, and the smaller code.
//!
//! Both operands are split as frexp does. On each trip the rest is below 2^B times the modulus,
//! so the trip is one of the ladder's rungs with room to spare, and exact for the same reasons.

use super::ladder::{ScaledDivisor, rung};
use super::reduction::{Residue, bias};
use crate::machine::Machine;
use crate::types::Native;

/// Reduces `x * scale` to less than the modulus in magnitude.
#[inline(always)]
pub fn reduce<W: Native>(machine: impl Machine, x: W, divisor: ScaledDivisor<W>) -> Residue<W> {
    let trip_bits = W::PRECISION as i32 / 2;
    let scaled_exponent = divisor.modulus.value.exponent();
    let modulus = divisor.modulus.rescaled(divisor.modulus.value.significand());

    let is_finite_quotient = (x < W::of(f64::INFINITY)) & (divisor.magnitude > W::of(0.0));
    if !(is_finite_quotient & (x > divisor.magnitude)) {
        // The quotient is at most 1, or NaN.
        return rung(machine, x * divisor.scale, divisor.modulus, 0);
    }

    let lift = if x < W::of(1.0) { W::PRECISION as i32 } else { 0 };
    let normal = x * W::power_of_two(lift);
    let mut gap = normal.exponent() - lift - (scaled_exponent - divisor.scale.exponent());

    let (mut rest, mut quotient) = (normal.significand(), 0_u32);
    loop {
        let bits = gap.min(trip_bits);
        let digit = rung(machine, rest * W::power_of_two(bits), modulus, 0);
        quotient = quotient.wrapping_shl(bits as u32).wrapping_add(digit.quotient());
        rest = digit.rest;
        if rest < W::of(0.0) {
            rest += modulus.value;
            quotient = quotient.wrapping_sub(1);
        }
        gap -= bits;
        if gap == 0 {
            break;
        }
    }
    let biased = W::from_raw(bias::<W>(0).to_raw() | u64::from(quotient as u16));
    Residue { rest: rest * W::power_of_two(scaled_exponent), biased }
}
