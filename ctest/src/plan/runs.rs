//! The search for hard cases along runs of neighbouring arguments.
//!
//! Over n steps of an argument, a result in ULP is a + b n + c n^2, where c is about 2^-53 in `f64`.
//! So it is a line for some 2^18 steps, and the continued fraction of b tells which of them comes
//! nearest to a midpoint. That takes four values of the oracle, where trying each would take 2^18.

use super::hardest::{distance, moved, truth};
use crate::Case;
use crate::format::Format;
use crate::oracle::approximate::Row;
use devmath::Type;

/// The runs that are tried from each start.
const RUNS: usize = 64;

/// The case that is nearest to a midpoint in some runs of argument `at` next to `start`.
pub fn hardest_near(row: Row, ty: Type, start: Case, at: usize) -> Case {
    let format = Format::of(ty);
    let stride = f64::from(1 << format.precision.div_ceil(3));
    // A run that has nothing better is left for a new one.
    let next = |&case: &Case| {
        let steps = best_step(row, ty, case, at, stride).filter(|&steps| steps != 0.0);
        moved(format, case, at, steps.unwrap_or(8.0 * stride + 1.0))
    };
    let cases = std::iter::successors(Some(start), next).take(2 * RUNS);
    cases.min_by_key(|&case| distance(row, ty, case).to_bits()).unwrap_or(start)
}

/// By how many steps to move argument `at`, from the results a `stride` to either side.
fn best_step(row: Row, ty: Type, case: Case, at: usize, stride: f64) -> Option<f64> {
    let (format, near) = (Format::of(ty), truth(row, ty, case)?);
    let result = format.to_f64(near.rounded(format));
    let beside =
        |steps| Some(truth(row, ty, moved(format, case, at, steps)?)?.overshoot(format, result));
    let (before, here, after) = (beside(-stride)?, near.overshoot(format, result), beside(stride)?);
    let slope = (after - before) / (2.0 * stride);
    let bend = (after - 2.0 * here + before) / (2.0 * stride * stride);
    Some(nearest_to_integer(here + 0.5, slope, bend.abs()))
}

/// A whole n that brings `offset + slope n` near an integer, as far as `bend n^2` lets that count.
///
/// The denominator q of each convergent of `slope` is a move that changes the fraction less than the
/// one before. Each is made as often as brings the fraction nearest to zero.
fn nearest_to_integer(offset: f64, slope: f64, bend: f64) -> f64 {
    let fraction = |x: f64| x - x.round();
    let (mut n, mut rest) = (0.0, fraction(offset));
    let (mut coarse, mut fine) = ((0.0, 1.0), (1.0, fraction(slope)));
    loop {
        let (q, change) = fine;
        let times = (rest / change).round();
        let (next_n, next_rest) = (n - times * q, rest - times * change);
        let is_no_worse = next_rest.abs() + bend * next_n * next_n <= rest.abs() + bend * n * n;
        // A slope that is a short fraction ends here with a NaN.
        if !is_no_worse {
            return n;
        }
        let term = (coarse.1 / change).round();
        (n, rest) = (next_n, next_rest);
        (coarse, fine) = (fine, (coarse.0 - term * q, coarse.1 - term * change));
    }
}
