//! The fused multiply-add, from which sums and products follow.

use super::{DOUBLE, INFINITY, NAN, Parts, SIGN, is_nan, is_special, jammed};

/// An integer of 128 bits, high word first. Not every target has the type.
#[derive(Clone, Copy)]
struct Long(u64, u64);

impl Long {
    /// The product of two numbers below 2^63.
    #[inline(always)]
    fn product(a: u64, b: u64) -> Long {
        let [(a_high, a_low), (b_high, b_low)] = [a, b].map(|x| (x >> 32, x & 0xffff_ffff));
        let middle = a_high * b_low + a_low * b_high;
        Long(a_high * b_high, a_low * b_low).plus(Long(middle >> 32, middle << 32))
    }

    #[inline(always)]
    fn plus(self, other: Long) -> Long {
        let low = self.1.wrapping_add(other.1);
        Long(self.0.wrapping_add(other.0).wrapping_add(u64::from(low < self.1)), low)
    }

    #[inline(always)]
    fn negated_if(self, condition: bool) -> Long {
        if condition { Long(!self.0, !self.1).plus(Long(0, 1)) } else { self }
    }

    /// See [`jammed`].
    #[inline(always)]
    fn jammed(self, shift: u32) -> Long {
        match shift {
            0 => self,
            1..64 => Long(self.0 >> shift, self.0 << (64 - shift) | jammed(self.1, shift)),
            _ => Long(0, jammed(self.0, shift - 64) | u64::from(self.1 != 0)),
        }
    }
}

/// `a b + c`, rounded once.
#[inline(always)]
pub fn fma(a: u64, b: u64, c: u64) -> u64 {
    let (sign, [x, y, z]) = ((a ^ b) & SIGN, [a, b, c].map(|it| it & !SIGN));
    let differs = sign != c & SIGN;
    if is_special(x) || is_special(y) || z >= INFINITY {
        let (is_zero, is_infinite) = (x.min(y) == 0, x.max(y) == INFINITY);
        return match () {
            _ if is_nan(x) || is_nan(y) || is_nan(z) => NAN,
            _ if is_infinite && (is_zero || z == INFINITY && differs) => NAN,
            _ if is_infinite => sign | INFINITY,
            _ if z == 0 => sign & c,
            _ => c,
        };
    }

    // Both terms are below 2^126, and end in 20 zeros or more. So one that loses bits to its shift
    // is too small to cancel.
    let ([x, y], term) = ([x, y].map(|it| DOUBLE.parts(it)), DOUBLE.parts(z));
    let product = Long::product(x.significand << 10, y.significand << 10);
    let of_product = x.exponent + y.exponent - 20;
    let (addend, of_addend) = if z == 0 {
        (Long(0, 0), of_product)
    } else {
        (Long(term.significand << 9, 0), term.exponent - 73)
    };
    let exponent = of_product.max(of_addend);
    let addend = addend.jammed((exponent - of_addend) as u32).negated_if(differs);
    let sum = product.jammed((exponent - of_product) as u32).plus(addend);

    let magnitude = sum.negated_if(sum.0 & SIGN != 0);
    let shift = 64 - magnitude.0.leading_zeros();
    let significand = magnitude.jammed(shift).1;
    match significand {
        0 => 0,
        _ => {
            sign ^ sum.0 & SIGN
                | DOUBLE.rounded(Parts { significand, exponent: exponent + shift as i32 })
        }
    }
}
