//! IEEE `f64` in integer arithmetic, on bits, for devices that lack the type.
//!
//! Correct rounding takes a rare step in `f64`. For SPIR-V, and for OpenCL C without `double`, the
//! compiler makes each such operation a call of one of these. They are small, not fast.

mod convert;
mod fma;

pub use convert::{
    ceil, f32_from_f64, f64_from_f32, f64_from_i64, floor, i64_from_f64, rint, trunc,
};
pub use fma::fma;

const SIGN: u64 = 1 << 63;
const INFINITY: u64 = 0x7ff << 52;
const NAN: u64 = 0xfff << 51;

/// The magnitude `significand` 2^`exponent`.
#[derive(Clone, Copy)]
struct Parts {
    significand: u64,
    exponent: i32,
}

/// The widths of a format's fraction and exponent.
#[derive(Clone, Copy)]
struct Format(u32, u32);

const SINGLE: Format = Format(23, 8);
const DOUBLE: Format = Format(52, 11);

impl Format {
    /// The exponent of the least subnormal.
    #[inline(always)]
    const fn least(self) -> i32 {
        2 - (1 << (self.1 - 1)) - self.0 as i32
    }

    #[inline(always)]
    const fn infinity(self) -> u64 {
        ((1 << self.1) - 1) << self.0
    }

    /// A finite `magnitude` other than zero, with a significand of 53 bits.
    #[inline(always)]
    fn parts(self, magnitude: u64) -> Parts {
        let above = ((magnitude >> self.0) as u32).saturating_sub(1);
        let significand = magnitude.wrapping_sub(u64::from(above) << self.0);
        let shift = significand.leading_zeros().wrapping_sub(11) & 63;
        Parts {
            significand: significand << shift,
            exponent: self.least() + above as i32 - shift as i32,
        }
    }

    /// The nearest magnitude. The significand is not zero. If it is inexact, its last bit must be set
    /// and lie at least two places below the result's.
    #[inline(always)]
    fn rounded(self, Parts { significand, exponent }: Parts) -> u64 {
        let zeros = significand.leading_zeros() & 63;
        // With the leading bit in place 62, the sum below cannot overflow.
        let (significand, exponent) =
            (jammed(significand << zeros, 1), exponent - zeros as i32 + 1);
        let dropped = 62 - self.0;
        let above = exponent + dropped as i32 - self.least();
        let significand = jammed(significand, (-above).max(0) as u32);
        let nudge = (1 << (dropped - 1)) - 1 + (significand >> dropped & 1);
        let field = above.clamp(0, 1 << self.1) as u64;
        ((field << self.0) + ((significand + nudge) >> dropped)).min(self.infinity())
    }
}

/// `x` shifted right, with the last bit set if any is lost.
#[inline(always)]
fn jammed(x: u64, shift: u32) -> u64 {
    let shift = shift.min(63);
    x >> shift | u64::from(x >> shift << shift != x)
}

#[inline(always)]
fn is_nan(x: u64) -> bool {
    x & !SIGN > INFINITY
}

/// Whether a magnitude is zero, infinite or a NaN.
#[inline(always)]
fn is_special(magnitude: u64) -> bool {
    magnitude.wrapping_sub(1) >= INFINITY - 1
}

/// An integer in the order of the numbers, with both zeros alike.
#[inline(always)]
fn rank(x: u64) -> i64 {
    if x & SIGN == 0 { x as i64 } else { -((x & !SIGN) as i64) }
}

/// `a == b`.
#[inline(always)]
pub fn eq(a: u64, b: u64) -> bool {
    !is_nan(a) & (rank(a) == rank(b))
}

/// `a < b`.
#[inline(always)]
pub fn lt(a: u64, b: u64) -> bool {
    !is_nan(a) & !is_nan(b) & (rank(a) < rank(b))
}

/// `a / b`, by long division.
#[inline(always)]
pub fn div(a: u64, b: u64) -> u64 {
    let (sign, x, y) = ((a ^ b) & SIGN, a & !SIGN, b & !SIGN);
    if is_special(x) || is_special(y) {
        return if is_nan(x) || is_nan(y) || x == y {
            NAN
        } else if x > y {
            sign | INFINITY
        } else {
            sign
        };
    }
    let (x, y) = (DOUBLE.parts(x), DOUBLE.parts(y));
    let (mut rest, mut quotient, mut exponent) =
        (x.significand, 0_u64, x.exponent - y.exponent + 1);
    while quotient < 1 << 56 {
        let fits = rest >= y.significand;
        rest = (rest - if fits { y.significand } else { 0 }) << 1;
        (quotient, exponent) = (quotient << 1 | u64::from(fits), exponent - 1);
    }
    sign | DOUBLE.rounded(Parts { significand: quotient | u64::from(rest != 0), exponent })
}

/// The square root, a bit at a time.
#[inline(always)]
pub fn sqrt(a: u64) -> u64 {
    if is_special(a) {
        return if a << 1 == 0 || a == INFINITY { a } else { NAN };
    }
    let Parts { significand, exponent } = DOUBLE.parts(a);
    // The radicand has 53 or 54 bits, and gives two of them to each step.
    let (mut radicand, mut rest, mut root) = (significand << (10 + (exponent & 1)), 0_u64, 0_u64);
    while root < 1 << 56 {
        (rest, radicand) = (rest << 2 | radicand >> 62, radicand << 2);
        let trial = root << 2 | 1;
        let fits = rest >= trial;
        (rest, root) = (rest - if fits { trial } else { 0 }, root << 1 | u64::from(fits));
    }
    DOUBLE
        .rounded(Parts { significand: root | u64::from(rest != 0), exponent: (exponent >> 1) - 30 })
}

/// Expands to `$callback! { rows }`, with each routine's types on a device. An `f64` is a `U64`.
#[doc(hidden)]
#[macro_export]
macro_rules! with_soft_routines {
    ($callback:ident) => {
        $callback! {
            fma(a: U64, b: U64, c: U64) -> U64;
            div(a: U64, b: U64) -> U64;
            sqrt(a: U64) -> U64;
            rint(a: U64) -> U64;
            floor(a: U64) -> U64;
            ceil(a: U64) -> U64;
            trunc(a: U64) -> U64;
            eq(a: U64, b: U64) -> U32;
            lt(a: U64, b: U64) -> U32;
            f64_from_f32(a: F32) -> U64;
            f32_from_f64(a: U64) -> F32;
            f64_from_i64(a: U64) -> U64;
            i64_from_f64(a: U64) -> U64;
        }
    };
}
