//! Makes the `f16` and `bf16` forms of every approximation, correctly rounded.
//!
//! The `f32` result is a neighbour of the true value, and every midpoint of a 16-bit type is an
//! `f32`. So narrowing it can be wrong only if it is exactly a midpoint. For one argument those few
//! inputs are in `misrounded.rs`. For more, the `f64` function decides.
//!
//! NVIDIA's GPUs first try a much shorter [`estimate`], if the function has one.

#[macro_use]
pub mod estimate;

mod activation;
mod coefficients;
pub mod details;
mod exponential;
mod logarithm;
mod misrounded;
mod raw;
mod root;
mod staged;
mod trigonometric;

use crate::approx::Known;
use crate::catalog::MAX_ARGUMENTS;
use crate::kernel::{Arguments, First, Kernel, Output, Profile, Second, Source};
use crate::machine::schedule::{Method, prefers};
use crate::machine::{self, Machine, Simd};
use crate::types::{Float, Type};
use core::hint::select_unpredictable;
use core::marker::PhantomData;
use details::Details;
use raw::{converted_arguments, converted_output};

/// An approximation's row in the catalog.
pub trait Row {
    /// Its name.
    const NAME: &str;
    /// Its kernel in `f32` and `f64`, and its signature in every type.
    type Of<T: Float>: Kernel<Arguments: Arguments>;
    /// What its 16-bit forms need beyond the usual.
    type Details: Details;
}

/// The arguments, of which each float is an `f32`.
pub type Widened = [f32; MAX_ARGUMENTS];

/// The kernel of the row `R` in any float type.
pub struct Approximation<R, T>(PhantomData<(R, T)>);

impl<R: Row, T: Float> Kernel for Approximation<R, T> {
    type Arguments = <R::Of<T> as Kernel>::Arguments;
    type Output = <R::Of<T> as Kernel>::Output;
    const PROFILE: Profile = if Self::IS_NARROW { Profile::USUAL } else { R::Of::<T>::PROFILE };

    #[inline(always)]
    fn common(machine: impl Machine, arguments: Self::Arguments) -> (Self::Output, bool) {
        if const { Self::IS_NARROW } {
            (Self::narrow(machine, arguments), true)
        } else {
            R::Of::<T>::common(machine, arguments)
        }
    }

    #[inline(always)]
    fn general(machine: impl Machine, arguments: Self::Arguments) -> Self::Output {
        if const { Self::IS_NARROW } {
            Self::narrow(machine, arguments)
        } else {
            R::Of::<T>::general(machine, arguments)
        }
    }

    #[inline(always)]
    fn patch(machine: impl Machine, arguments: Self::Arguments) -> Known<First<Self>> {
        R::Of::<T>::patch(machine, arguments)
    }

    #[inline(always)]
    fn evaluate(machine: impl Machine, arguments: Self::Arguments) -> (Self::Output, bool) {
        if const { Self::IS_NARROW } {
            (Self::narrow(machine, arguments), true)
        } else {
            R::Of::<T>::evaluate(machine, arguments)
        }
    }

    #[inline(always)]
    unsafe fn slices(
        simd: Simd,
        source: impl Source<Item = Self::Arguments>,
        first: &mut [First<Self>],
        second: &mut [Second<Self>],
    ) {
        // SAFETY: the caller's promise.
        unsafe {
            if const { Self::IS_NARROW && machine::HAS_SIMD } {
                staged::slices::<R, T>(simd, source, first, second);
            } else {
                machine::in_blocks::<Self>(simd, source, first, second);
            }
        }
    }
}

impl<R: Row, T: Float> Approximation<R, T> {
    /// See [`Details::corrected`]. The test that writes the lists needs it.
    pub const CORRECTED: fn(f32, f32) -> f32 = R::Details::corrected::<T>;

    const IS_NARROW: bool = T::TYPE.bits() == 16;
    const ARITY: usize = <<Self as Kernel>::Arguments as Arguments>::TYPES.len();
    const HAS_SECOND_FLOAT: bool =
        matches!(<<Self as Kernel>::Output as Output>::TYPES, [_, second] if second.is_float());
    const MISROUNDED: [&[[u32; 2]]; 2] = misrounded_in(R::NAME, T::TYPE);

    #[inline(always)]
    fn narrow(
        machine: impl Machine,
        arguments: <Self as Kernel>::Arguments,
    ) -> <Self as Kernel>::Output {
        let wide: <R::Of<f32> as Kernel>::Arguments =
            converted_arguments::<T, f32, _, _>(arguments);
        let widened = wide.to_raw().map(|bits| f32::from_bits(bits as u32));
        if prefers(machine, Method::RoundingEstimate)
            && let Some(estimate) = R::Details::estimate::<T>(machine, widened)
        {
            match estimate.rounded::<T>(machine) {
                (result, true) => return Output::from_words([result.to_raw(), 0]),
                _ => core::hint::cold_path(),
            }
        }
        let mut results = R::Of::<f32>::evaluate(machine, wide).0.to_raw();
        let (first, is_sure) = Self::settled::<0>(widened, f32::from_bits(results[0] as u32));
        results[0] = first.to_bits().into();
        if const { Self::HAS_SECOND_FLOAT } {
            results[1] =
                Self::settled::<1>(widened, f32::from_bits(results[1] as u32)).0.to_bits().into();
        }
        if const { Self::ARITY > 1 && R::Details::IS_ROUNDED } && !is_sure {
            return machine::apart::<InDoubt<R, T>>(arguments);
        }
        converted_output::<T, _>(results)
    }

    /// An `f32` to narrow in the place of the result with this `INDEX`, and whether that is right.
    #[inline(always)]
    fn settled<const INDEX: usize>(arguments: Widened, result: f32) -> (f32, bool) {
        if const { Self::ARITY > 1 } {
            return (
                result,
                !R::Details::IS_ROUNDED || !R::Details::is_in_doubt::<T>(arguments, result),
            );
        }
        let mut result = R::Details::corrected::<T>(arguments[0], result);
        for &[input, right] in Self::MISROUNDED[INDEX] {
            let is_listed = arguments[0].to_bits() == input;
            result = select_unpredictable(is_listed, f32::from_bits(right), result);
        }
        (result, true)
    }
}

const fn misrounded_in(name: &str, ty: Type) -> [&'static [[u32; 2]]; 2] {
    let (mut index, mut lists): (usize, [&[[u32; 2]]; 2]) = (0, [&[]; 2]);
    while index < misrounded::LISTS.len() {
        let (function, listed_type, result, list) = misrounded::LISTS[index];
        if function.eq_ignore_ascii_case(name) && listed_type as u8 == ty as u8 {
            lists[result] = list;
        }
        index += 1;
    }
    lists
}

/// The result of several arguments where the `f32` one does not tell.
struct InDoubt<R, T>(PhantomData<(R, T)>);

impl<R: Row, T: Float> Kernel for InDoubt<R, T> {
    type Arguments = <R::Of<T> as Kernel>::Arguments;
    type Output = <R::Of<T> as Kernel>::Output;

    #[inline(always)]
    fn common(machine: impl Machine, arguments: Self::Arguments) -> (Self::Output, bool) {
        let double: <R::Of<f64> as Kernel>::Arguments =
            converted_arguments::<T, f64, _, _>(arguments);
        let bits = R::Of::<f64>::evaluate(machine, double).0.to_raw()[0];
        // A result of so few bits may be a midpoint. A step of one ULP carries no other across one.
        let step = match bits << 32 {
            0 => R::Details::excess(
                machine,
                double.to_raw().map(f64::from_bits),
                f64::from_bits(bits),
            ),
            _ => 0,
        };
        let result = T::from_f64(f64::from_bits(bits.wrapping_add_signed(step.into())));
        (Output::from_words([result.to_raw(), 0]), true)
    }
}
