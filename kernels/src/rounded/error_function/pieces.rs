//! Polynomials of degree 12 on short intervals, the form that both functions have in `f64`.
//!
//! One polynomial for all arguments would have some twenty terms in pairs, where a piece has four.

use crate::approx::Pair;
use crate::machine::Machine;
use crate::rounded::{Precision, Wide};
use crate::types::Native;

const TERMS: usize = 13;
/// So many of the lowest terms are pairs.
const WIDE_TERMS: usize = 4;

/// The piece in a `row` of the `table`, at the distance `h` from its centre. Its low word is within 2.5 u.
///
/// The table has a column for each term, and then for each low word. A column is contiguous, so that a
/// warp's reads of it fall in a few cache lines. The `row` of a NaN may be anything.
#[inline(always)]
pub fn piece<P: Precision, const WORDS: usize>(
    machine: impl Machine,
    table: &[f64; WORDS],
    row: u32,
    h: P::Word,
) -> Wide<P> {
    let rows = WORDS / (TERMS + WIDE_TERMS);
    let row = row.min(rows as u32 - 1) as usize;
    let read = |column: usize| P::Word::of(table[column * rows + row]);
    let mut index = TERMS - 1;
    let mut sum = Wide::of(read(index));
    while index > WIDE_TERMS {
        index -= 1;
        sum.high = machine.fma(sum.high, h, read(index));
    }
    index -= 1;
    sum = Wide::of_pair(
        Pair::product_plus(machine, sum.high, h, read(index)).plus_low(read(TERMS + index)),
    );
    while index > 0 {
        index -= 1;
        sum =
            sum.times_float_plus(machine, h, Wide { high: read(index), low: read(TERMS + index) });
    }
    sum
}
