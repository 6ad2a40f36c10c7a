//! The common paths: one step, for a quotient that fits the significand.
//!
//! Each checks its own result, so the `estimate` of `1 / y` cannot affect it. Any estimate that
//! is not negative makes k an integer. Rounding is monotonic and never takes a nonzero x - k y
//! to zero, so if the computed rest lies in the wanted range then so does the true one. Then k
//! is the right quotient, and the rest is exact because a remainder is always representable.
//! Near misses and special values fail the check.

use super::reduction::Reduced;
use crate::machine::Machine;
use crate::types::Native;

/// Adding this rounds a smaller magnitude to an integer.
#[inline(always)]
fn bias<W: Native>() -> W {
    W::power_of_two(W::PRECISION as i32 - 1)
}

/// The IEEE remainder of two magnitudes, and whether it is valid. Ties are not.
#[inline(always)]
pub fn nearest<W: Native>(
    machine: impl Machine,
    [x, y, estimate]: [W; 3],
    needs_quotient: bool,
) -> (Reduced<W>, bool) {
    let biased = machine.fma(x, estimate, bias());
    let rest = machine.fma(bias::<W>() - biased, y, x);
    let has_quotient = !needs_quotient | (biased < bias::<W>() + bias());
    (Reduced { rest, biased }, has_quotient & (rest.abs() + rest.abs() < y))
}

/// The quotient of two magnitudes rounded down, its remainder, and whether they are valid.
#[inline(always)]
pub fn truncated<W: Native>(machine: impl Machine, [x, y, estimate]: [W; 3]) -> (W, W, bool) {
    // Starting from the nearest integer keeps exact multiples on this path.
    let near = machine.fma(x, estimate, bias()) - bias();
    let quotient = if machine.fma(-near, y, x) < W::of(0.0) { near - W::of(1.0) } else { near };
    let rest = machine.fma(-quotient, y, x);
    // This is 0 <= rest < y, or else both are NaN and the NaN is the right result.
    (quotient, rest, rest.to_bits() < y.to_bits())
}
