//! The length of a vector with any number of sides, and its reciprocal.
//!
//! One pass finds the unit, and another sums the scaled squares as a pair. The low word of a running
//! sum grows with each term, so the sum is made of blocks: 0.13 u is lost within them, and up to
//! 2^31 sides, 0.19 u between them. Half of that reaches the result, beside the terms of `norm.rs`.

use super::norm::{InverseLength, Length, Measure, narrowed};
use super::unit::Survey;
use crate::approx::Pair;
use crate::kernel::Kernel;
use crate::machine::{self, Machine};
use crate::types::{Float, Native};
use core::marker::PhantomData;

const BLOCK: usize = 2048;

/// The square root of the sum of the squares of `sides`, with no needless overflow or underflow.
///
/// It is within 1 ULP for up to 2^31 sides. It is infinite if any side is, even beside a NaN, and zero
/// if there are none. The last bit may depend on their order, and may not be that of
/// [`norm3d`](crate::norm3d).
///
/// ```
/// assert_eq!(devmath::norm(&[1.0_f32, -1.0, 3.0, 3.0, 4.0]), 6.0);
/// ```
#[inline]
#[must_use]
pub fn norm<T: Float>(sides: &[T]) -> T {
    machine::scalar::<OfArray<Length, T>>(sides)
}

/// The reciprocal of [`norm`], without its rounding or its overflow.
///
/// ```
/// assert_eq!(devmath::rnorm(&[2.0_f64; 16]), 0.125);
/// ```
#[inline]
#[must_use]
pub fn rnorm<T: Float>(sides: &[T]) -> T {
    machine::scalar::<OfArray<InverseLength, T>>(sides)
}

/// It loops, and so has no slice form. It indexes, since the lowered IR has no moving pointers.
struct OfArray<'a, M, T>(PhantomData<(M, &'a [T])>);

impl<'a, M: Measure, T: Float> Kernel for OfArray<'a, M, T> {
    type Arguments = &'a [T];
    type Output = T;

    #[inline(always)]
    #[allow(clippy::needless_range_loop)]
    fn common(machine: impl Machine, sides: &[T]) -> (T, bool) {
        let zero = T::Working::of(0.0);
        let mut survey = Survey::empty();
        for index in 0..sides.len() {
            survey = survey.with(sides[index].working());
        }
        let unit = survey.unit();

        let mut total = Pair::of(zero);
        for start in (0..sides.len().div_ceil(BLOCK)).map(|block| block * BLOCK) {
            let mut block = Pair::of(zero);
            for index in start..sides.len().min(start + BLOCK) {
                let side = sides[index].working() * unit.reciprocal;
                let square = Pair::two_product(machine, side, side);
                let sum = Pair::two_sum(block.high, square.high);
                block = sum.plus_low(square.low).plus_low(block.low);
            }
            total = (total + block).normalised();
        }
        (narrowed(M::of_scaled(machine, total, survey)), true)
    }
}
