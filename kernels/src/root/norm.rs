//! The length of a vector of two to four sides, and its reciprocal.
//!
//! The sum S of the squares is a pair whose error is a few u^2. Where S is not moderate, it is summed
//! again in a unit near the largest side.
//!
//! | ULP before the last rounding | `f32` | `f64` |
//! |---|---|---|
//! | Length: rounding S moves the root most just above S = 2 | 0.36 | 0.36 |
//! | Reciprocal: the series of `rsqrt`, with the low word in its residual | 0.18 | 0.36 |
//!
//! A subnormal result is rounded again, and so has half of the total and 0.5 more.

use super::rsqrt::{finish_inverse_root, short_inverse_root};
use super::unit::Survey;
use crate::approx::{Pair, blend};
use crate::kernel::Kernel;
use crate::machine::Machine;
use crate::types::{Float, Native};
use core::marker::PhantomData;

/// What is wanted of a vector.
pub trait Measure {
    /// Whether it is the reciprocal of the length.
    const IS_INVERSE: bool;

    /// The result for a moderate sum of `squares`.
    fn of<T: Native>(machine: impl Machine, squares: Pair<T>) -> T;

    /// The result for any vector, from its `survey` and its `squares` in the unit of that.
    #[inline(always)]
    fn of_scaled<T: Native>(machine: impl Machine, squares: Pair<T>, survey: Survey<T>) -> T {
        let (unit, zero, infinity) = (survey.unit(), T::of(0.0), T::of(f64::INFINITY));
        let result = Self::of(machine, squares);
        // An infinite side wins even over a NaN.
        match Self::IS_INVERSE {
            false if survey.has_infinity => infinity,
            false => result * unit.size,
            true if survey.has_infinity => zero,
            true if squares.high == zero => infinity,
            true => result * unit.reciprocal,
        }
    }
}

/// The length.
pub struct Length;

impl Measure for Length {
    const IS_INVERSE: bool = false;

    #[inline(always)]
    fn of<T: Native>(machine: impl Machine, squares: Pair<T>) -> T {
        machine.sqrt(squares.rounded())
    }
}

/// Its reciprocal.
pub struct InverseLength;

impl Measure for InverseLength {
    const IS_INVERSE: bool = true;

    #[inline(always)]
    fn of<T: Native>(machine: impl Machine, squares: Pair<T>) -> T {
        let s = short_inverse_root(machine, squares.high);
        let e = machine.fma(-squares.low, s * s, machine.fma(-squares.high, s * s, T::of(1.0)));
        finish_inverse_root(machine, s, e)
    }
}

/// S of two sides. Sorting them saves operations, and their order then cannot matter.
#[inline(always)]
fn two_squares<T: Native>(machine: impl Machine, x: T, y: T) -> Pair<T> {
    let is_sorted = x.abs() > y.abs();
    let (a, b) = (blend(machine, is_sorted, x, y), blend(machine, is_sorted, y, x));
    let square = Pair::two_product(machine, a, a);
    Pair::product_plus(machine, b, b, square.high).plus_low(square.low)
}

/// S, in five operations a side.
///
/// The squares are added to the power of two just below their rough sum. No rise of that total is then
/// above twice that power, so each is exact, and an fma gives what it missed.
#[inline(always)]
fn squares<T: Native, const N: usize>(machine: impl Machine, sides: [T; N]) -> Pair<T> {
    if N == 2 {
        return two_squares(machine, sides[0], sides[1]);
    }
    let mut rough = sides[0] * sides[0];
    for &side in &sides[1..] {
        rough = machine.fma(side, side, rough);
    }
    let base = T::from_bits(rough.to_bits() & T::of(f64::INFINITY).to_bits());
    let (mut total, mut low) = (base, T::of(-0.0));
    for &side in &sides {
        let before = total;
        total = machine.fma(side, side, before);
        low += machine.fma(side, side, before - total);
    }
    Pair { high: total - base, low }
}

#[inline(always)]
fn common<M: Measure, T: Native, const N: usize>(
    machine: impl Machine,
    sides: [T; N],
) -> (T, bool) {
    let squares = squares(machine, sides);
    // Between these, nothing that matters underflows, nor does the square of the inverse root.
    let [least, limit] = [T::MIN_EXPONENT / 2, T::MAX_EXPONENT - 4].map(T::power_of_two);
    (M::of(machine, squares), (squares.high > least) & (squares.high < limit))
}

#[inline(always)]
fn general<M: Measure, T: Native, const N: usize>(machine: impl Machine, mut sides: [T; N]) -> T {
    let mut survey = Survey::empty();
    for &side in &sides {
        survey = survey.with(side);
    }
    for side in &mut sides {
        *side *= survey.unit().reciprocal;
    }
    M::of_scaled(machine, squares(machine, sides), survey)
}

/// `result` in the type `T`. A 16-bit type rounds the float below it, so that a result which `f32`
/// rounded up to the threshold of overflow stays finite.
#[inline(always)]
pub(super) fn narrowed<T: Float>(result: T::Working) -> T {
    let shrink = T::Working::of(1.0 - f32::EPSILON as f64 / 2.0);
    T::rounded(if T::TYPE.bits() == 16 { result * shrink } else { result })
}

/// The kernel of the [`Measure`] `M` of `N` sides of the type `T`.
pub struct OfSides<M, T, const N: usize>(PhantomData<(M, T)>);

macro_rules! kernels {
    ($($count:literal: ($($side:ident: $ty:ident),+);)*) => {$(
        impl<M: Measure, T: Float> Kernel for OfSides<M, T, $count> {
            type Arguments = ($($ty),+);
            type Output = T;

            #[inline(always)]
            fn common(machine: impl Machine, ($($side),+): Self::Arguments) -> (T, bool) {
                let (result, is_valid) = common::<M, _, _>(machine, [$($side.working()),+]);
                (narrowed(result), is_valid)
            }

            #[inline(always)]
            fn general(machine: impl Machine, ($($side),+): Self::Arguments) -> T {
                narrowed(general::<M, _, _>(machine, [$($side.working()),+]))
            }
        }
    )*};
}

kernels! {
    2: (x: T, y: T);
    3: (x: T, y: T, z: T);
    4: (x: T, y: T, z: T, w: T);
}
