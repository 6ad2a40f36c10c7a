//! The natural logarithm for `f64` results: ln(2^k m) = k ln 2 - ln r + z - z^2 / 2 + z^3 Q(z).
//!
//! The leading bits of m choose one of 256 rows. Its r is near 1 / m and has 9 bits, so z = m r - 1 is
//! exact. Next to 1, r is 1. Only the last term is computed in one word, so the error is counted in
//! u t, with t = |z^3 / 3|.
//!
//! | Source | u t |
//! |---|---|
//! | Q: the fit, and two roundings of about 1/3 | 2.2 |
//! | Rounding z^2 and z^3, and the low word twice | 4 |
//! | If m is a pair: the z^2 that the slope at z lacks | 3 |
//! | In another base: two roundings, and the low words' product | 2.3 |
//! | The rounding test's own rounding | 1 |
//! | Total | 12.5 |
//!
//! The row and the other roundings add under 2^-76.9 of the result, which is at least 2^-10 wherever
//! they count. With the limits of t that [`ROWS`] states, the relative error is under 2^-67.7, and under
//! 2^-72.05 if the logarithm is at least 1/16 in size.

use super::coefficients::{LN_2_SPLIT, LOWEST, ROWS, TAIL};
use crate::approx::{Aligned, Pair};
use crate::machine::Machine;
use crate::rounded::{Precision, Wide};
use crate::types::{Native, Scalar};
use core::hint::select_unpredictable;

/// The relative error is under 2^-`BITS` times [`growth`].
pub const BITS: i32 = 72;

/// The bits of m below those that choose its row, and of r below its own.
const SHIFT: u32 = f64::MANTISSA_DIGITS - 9;

/// The least m. It is half a row under [`LOWEST`], so that 1 is inside a row.
pub const START: f64 = f64::from_bits(LOWEST.0[0].to_bits() - (1 << (SHIFT - 1)));

/// The factor of the error bound for the natural logarithm `log`.
#[inline(always)]
pub fn growth<T: Native>(log: T) -> T {
    select_unpredictable(log.abs() < T::of(1.0 / 16.0), T::of(32.0), T::of(1.0))
}

/// ln(2^`k` (`m` + `rest`)) and z^3. The low word is within 2^-18 of the high one. The `rest` must be
/// at most a few u. Unless r is 1, it adds an absolute error of a few u^2.
#[inline(always)]
pub fn natural<P: Precision>(
    machine: impl Machine,
    k: P::Word,
    m: P::Word,
    rest: Option<P::Word>,
) -> (Wide<P>, P::Word) {
    let row = usize::from((m.to_raw().wrapping_sub(START.to_bits()) >> SHIFT) as u8);
    let rows = const { &Aligned(ROWS).0 };
    let (first, second) = (rows[2 * row], rows[2 * row + 1]);
    let r = P::Word::of(f64::from_bits(1_f64.to_bits() ^ (second.to_bits() & 0x1ff) << SHIFT));
    let whole = machine.fma(k, Native::of(LN_2_SPLIT[0]), Native::of(first));
    let mut small = machine.fma(k, Native::of(LN_2_SPLIT[1]), Native::of(second));

    let mut z = machine.fma(m, r, Native::of(-1.0));
    if let Some(rest) = rest {
        let Pair { high, low } = Pair::product_plus(machine, rest, r, z);
        (z, small) = (high, small + machine.fma(-low, high, low));
    }
    // `whole` is a multiple of the last place of z, so this is exact even if z is the larger.
    let linear = Pair::fast_two_sum(whole, z);
    let Pair { high, low } = Pair::product_plus(machine, z * Native::of(-0.5), z, linear.high);
    let (cube, tail) = (z * z * z, TAIL.double.in_words(machine, 0, z));
    // With the fma last, LLVM leaves part of the powers in scalars for AVX2.
    (Wide { high, low: machine.fma(cube, tail, small) + (linear.low + low) }, cube)
}
