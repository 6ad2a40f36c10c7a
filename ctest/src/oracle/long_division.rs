//! Floating-point remainders, by long division of the significands as integers.

use super::Oracle;
use crate::Case;
use crate::format::{Format, Scaled, truncate};
use crate::verdict::{Expected, Want};
use core::hint::select_unpredictable;
use devmath::Type;

/// The quotient is tracked modulo 2 to this power.
const QUOTIENT_BITS: u32 = 7;

/// |x| divided by |y|, with `rest` and `divisor` in units of `2^shift` smallest subnormals.
struct Division {
    /// Congruent to the floor of the quotient, modulo 2^QUOTIENT_BITS.
    quotient: u64,
    rest: u64,
    /// Cut down if it is more than four times the dividend, which changes no quotient.
    divisor: u64,
    shift: u32,
}

/// Divides a finite `x` by a finite, nonzero `y`.
#[inline(always)]
fn divide(format: Format, x: u64, y: u64) -> Division {
    let (x, y) = (format.decode(x), format.decode(y));
    let (dividend, divisor) = if x.shift > y.shift {
        let modulus = y.significand << QUOTIENT_BITS;
        (shifted_congruent(format, x.significand, x.shift - y.shift, modulus), y.significand)
    } else {
        (x.significand, y.significand << (y.shift - x.shift).min(3))
    };
    let divisor = divisor.max(1);
    let dividend = if has_narrow_products(format) { widened(dividend, divisor) } else { dividend };
    let shift = x.shift.min(y.shift);
    Division { quotient: dividend / divisor, rest: dividend % divisor, divisor, shift }
}

#[inline(always)]
fn has_narrow_products(format: Format) -> bool {
    2 * (format.precision + QUOTIENT_BITS) < 64
}

/// A congruent dividend of over 32 bits. Compilers branch to a shorter division where one will do,
/// and on random cases that branch is mispredicted.
#[inline(always)]
fn widened(dividend: u64, divisor: u64) -> u64 {
    dividend + (divisor << 32)
}

/// A number congruent to `value * 2^shift` modulo `modulus`, by repeated squaring.
#[inline(always)]
fn shifted_congruent(format: Format, value: u64, shift: u32, modulus: u64) -> u64 {
    let modulus = modulus.max(1);
    if !has_narrow_products(format) {
        return super::montgomery::shifted_modulo(value, shift, modulus);
    }
    let reduce = |number: u64| widened(number, modulus) % modulus;
    let squarings = (format.max_shift().ilog2() + 1).saturating_sub(6);
    let mut power = reduce(1 << (shift >> squarings));
    for bit in (0..squarings).rev() {
        power = reduce(power * (power << (shift >> bit & 1)));
    }
    power * value
}

/// The bits of `fmod(x, y)`.
#[inline(always)]
pub(super) fn truncated(format: Format, x: u64, y: u64) -> u64 {
    if !format.is_finite(x) || format.is_nan(y) || format.magnitude(y) == 0 {
        return format.quiet_nan();
    }
    if format.magnitude(x) < format.magnitude(y) {
        return x;
    }
    let Division { rest, shift, .. } = divide(format, x, y);
    x & format.sign_mask() | format.encode(Scaled { significand: rest, shift })
}

/// The oracle of [`devmath::remquo`].
pub struct remquo;

impl Oracle for remquo {
    #[inline(always)]
    fn expect(ty: Type, [x, y, ..]: Case) -> Expected {
        let format = Format::of(ty);
        if !format.is_finite(x) || format.is_nan(y) || format.magnitude(y) == 0 {
            return [Want::QuietNan, Want::Bits(0)];
        }
        if !format.is_finite(y) {
            return [Want::Bits(x), Want::Bits(0)];
        }
        let Division { quotient, rest, divisor, shift } = divide(format, x, y);
        let is_up = 2 * rest + (quotient & 1) > divisor;
        let magnitude = format.encode(Scaled { significand: rest.min(divisor - rest), shift });
        let sign = select_unpredictable(is_up, !x, x) & format.sign_mask();
        let low = (quotient + u64::from(is_up)) % (1 << QUOTIENT_BITS);
        let signed = if format.is_negative(x ^ y) { low.wrapping_neg() } else { low };
        [Want::Bits(sign | magnitude), Want::Bits(truncate(Type::I32, signed))]
    }

    #[cfg(feature = "std")]
    fn built(ty: Type, random: &mut crate::plan::Random) -> Vec<crate::plan::Part> {
        crate::plan::division::parts(Format::of(ty), random)
    }
}
