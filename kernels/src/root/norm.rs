//! The length of a vector of two to four sides, and its reciprocal.
//!
//! The sides are scaled so that the largest is in [1/2, 8), or below that if it is subnormal. The sum
//! of their squares S is then a pair with an error under 2^-9 u.
//!
//! | | `f32` | `f64` |
//! |---|---|---|
//! | Length: rounding S moves the root most just above S = 2 | 0.36 | 0.36 |
//! | Reciprocal: the series of `rsqrt`, with the low word in its residual | 0.39 | 0.36 |
//!
//! The last rounding adds 0.5 ULP. A subnormal result is rounded again, and so has half of that
//! total and 0.5 more.

use super::rsqrt::{finish_inverse_root, short_inverse_root};
use crate::approx::{Method, Pair, is_single, prefers};
use crate::kernel::Kernel;
use crate::machine::Machine;
use crate::types::{Float, Native};
use core::marker::PhantomData;

/// What is wanted of a vector.
pub trait Measure {
    /// The result if a side is infinite, even beside a NaN.
    const IF_INFINITE: f64;
    /// Whether the high word of the squares must be normal, even if their sum is zero.
    const NEEDS_MARGIN: bool;

    /// The result, where the sides in this `unit` have this sum of `squares`.
    fn of_squares<T: Native>(machine: impl Machine, squares: Pair<T>, unit: Unit<T>) -> T;

    /// The same, unless the `largest` side is infinite.
    #[inline(always)]
    fn of<T: Native>(machine: impl Machine, squares: Pair<T>, unit: Unit<T>, largest: T) -> T {
        let result = Self::of_squares(machine, squares, unit);
        if largest == T::of(f64::INFINITY) { T::of(Self::IF_INFINITE) } else { result }
    }
}

/// The length.
pub struct Length;

impl Measure for Length {
    const IF_INFINITE: f64 = f64::INFINITY;
    const NEEDS_MARGIN: bool = false;

    #[inline(always)]
    fn of_squares<T: Native>(machine: impl Machine, squares: Pair<T>, unit: Unit<T>) -> T {
        machine.sqrt(squares.rounded()) * unit.size
    }
}

/// Its reciprocal.
pub struct InverseLength;

impl Measure for InverseLength {
    const IF_INFINITE: f64 = 0.0;
    const NEEDS_MARGIN: bool = true;

    /// Below S = 2^-4 the residual may be large, but the series is above 0.8 for any, so the result
    /// overflows as it should.
    #[inline(always)]
    fn of_squares<T: Native>(machine: impl Machine, squares: Pair<T>, unit: Unit<T>) -> T {
        let s = short_inverse_root(machine, squares.high);
        let e = machine.fma(-squares.low, s * s, machine.fma(-squares.high, s * s, T::of(1.0)));
        finish_inverse_root(machine, s, e) * unit.reciprocal
    }
}

/// A power of two near a magnitude.
#[derive(Clone, Copy)]
pub struct Unit<T> {
    pub(super) size: T,
    pub(super) reciprocal: T,
}

impl<T: Native> Unit<T> {
    /// Ending the exponent's field in 01 makes both the unit and its reciprocal normal.
    #[inline(always)]
    pub(super) fn near(x: T) -> Self {
        let field = T::of(f64::INFINITY).to_bits();
        let (upper, lowest) = (field & field << 2, T::power_of_two(T::MIN_EXPONENT).to_bits());
        let kept = x.to_bits() & upper;
        Unit {
            size: T::from_bits(kept | lowest),
            reciprocal: T::from_bits(kept ^ (upper | lowest)),
        }
    }
}

#[inline(always)]
fn takes_maximum<T: Native>(machine: impl Machine) -> bool {
    is_single::<T>() && prefers(machine, Method::TakingMaximum)
}

/// The larger of a `magnitude` and that of `side`. A NaN in `side` is passed over.
#[inline(always)]
pub(super) fn larger<T: Native>(machine: impl Machine, magnitude: T, side: T) -> T {
    if takes_maximum::<T>(machine) {
        machine.max(magnitude, side.abs())
    } else if side.abs() > magnitude {
        side.abs()
    } else {
        magnitude
    }
}

/// The largest magnitude. It is a NaN or zero if all sides are NaNs.
#[inline(always)]
fn largest<T: Native>(machine: impl Machine, first: T, others: &[T]) -> T {
    // Nothing compares as greater than a NaN.
    let would_stick = first.is_nan() && !takes_maximum::<T>(machine);
    let mut largest = if would_stick { T::of(0.0) } else { first.abs() };
    for &side in others {
        largest = larger(machine, largest, side);
    }
    largest
}

/// The sum of the squares of `sides`, which are below 8.
///
/// Added to 128, no square doubles the total, so each rise is exact, and an fma gives what it
/// missed. The first rise counts from `margin` below 128, which moves that much
/// from the low word to the high one.
#[inline(always)]
fn squares<T: Native>(machine: impl Machine, sides: &[T], margin: T) -> Pair<T> {
    let base = T::of(128.0) - margin;
    let (mut total, mut before, mut low) = (T::of(128.0), base, T::of(-0.0));
    for &side in sides {
        total = machine.fma(side, side, total);
        low += machine.fma(side, side, -(total - before));
        before = total;
    }
    Pair { high: total - base, low }
}

#[inline(always)]
fn measure<M: Measure, T: Native, const N: usize>(machine: impl Machine, mut sides: [T; N]) -> T {
    let largest = largest(machine, sides[0], &sides[1..]);
    let unit = Unit::near(largest);
    for side in &mut sides {
        *side *= unit.reciprocal;
    }
    // The ULP of the largest total.
    let margin =
        if M::NEEDS_MARGIN { T::power_of_two(9 - T::PRECISION as i32) } else { T::of(0.0) };
    let squares = if N == 2 {
        // Apart, two sides cost no more, and their order cannot matter.
        let x = squares(machine, &sides[..1], margin * T::of(0.5));
        let y = squares(machine, &sides[1..], margin * T::of(0.5));
        Pair { high: x.high + y.high, low: x.low + y.low }
    } else {
        squares(machine, &sides, margin)
    };
    M::of(machine, squares, unit, largest)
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
                (narrowed(measure::<M, _, _>(machine, [$($side.working()),+])), true)
            }
        }
    )*};
}

kernels! {
    2: (x: T, y: T);
    3: (x: T, y: T, z: T);
    4: (x: T, y: T, z: T, w: T);
}
