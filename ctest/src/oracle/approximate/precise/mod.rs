//! The magnitudes of `f64` results, good to 2^-16 ULP.
//!
//! A result next to the correctly rounded one may be either side of 1 ULP from the truth, so no
//! `f64` library can decide the bound. These values are built on the double-double arithmetic
//! of the `xprec` crate, and on tables that its functions fill. Where the `fpmath` crate, which
//! shares no code with it, has the function, the two must agree before anything is judged.

mod activation;
mod bessel;
mod circular;
mod exponential;
mod special;
mod taylor;
mod wide;

pub use exponential::{inverse_length, length};
pub use wide::Wide;
pub(super) use {
    activation::*,
    bessel::*,
    circular::*,
    exponential::*,
    special::*,
    wide::{LN_2, LN_10, PI},
};

use super::{Point, Real};
use crate::format::Format;
use crate::verdict::Near;
use devmath::Type;

/// `fpmath` is within 0.5 + 2^-10 ULP of the truth.
const WITNESS_ULP: f64 = 0.502;

/// `rough`, with its magnitude replaced by the precise one.
///
/// # Panics
/// If the two libraries disagree.
pub(super) fn refine<R: Real + ?Sized>(rough: Near, point: Point) -> Near {
    let precise = R::precise(point);
    // A value that has cancelled in `f64` may have the wrong sign.
    let sign = if R::cancellation(point) > 0.0 { precise.significand.hi() } else { rough.value };
    let near = precise.replace_magnitude(Near { value: sign, ..rough });
    if let Some(witness) = R::witness(point) {
        assert!(
            near.error(Format::of(Type::F64), witness) < WITNESS_ULP,
            "{} has no trusted value at {:?}: xprec gives {near:?} and fpmath {witness:e}",
            std::any::type_name::<R>(),
            &point[..R::ARITY],
        );
    }
    near
}
