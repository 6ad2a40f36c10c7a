//! Carries a tuple of any shape from one float type to another, through its bits.

use crate::kernel::{Arguments, Output};
use crate::types::{Float, Native, Scalar};

/// The `arguments` with each float, a 16-bit `T`, as a `W`.
#[inline(always)]
pub fn converted_arguments<T: Float, W: Native, A: Arguments, B: Arguments>(arguments: A) -> B {
    let mut raw = arguments.to_raw();
    for (bits, ty) in raw.iter_mut().zip(A::TYPES) {
        if ty.is_float() {
            let single = f32::from_raw(Scalar::to_raw(T::from_raw(*bits).widen()));
            *bits = W::by_width([], |[]| single, |[]| single.into()).to_raw();
        }
    }
    B::from_raw(raw)
}

/// The results with these bits, of which each float is an `f32` to round to `T`.
#[inline(always)]
pub fn converted_output<T: Float, O: Output>(mut raw: [u64; 2]) -> O {
    for (bits, ty) in raw.iter_mut().zip(O::TYPES) {
        if ty.is_float() {
            *bits = T::rounded(Scalar::from_raw(*bits)).to_raw();
        }
    }
    O::from_words(raw)
}
