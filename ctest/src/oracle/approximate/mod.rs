//! The oracles of the approximate functions.
//!
//! Up to `f32`, the truth comes from the `libm` crate in `f64`, whose error is about 2^-26 ULP
//! of an `f32`. For `f64`, `libm` gives only the prescribed results and the sign, and
//! [`precise`] gives the magnitude.

pub(crate) mod angle;
mod formulas;
#[cfg(feature = "std")]
pub mod precise;
pub(super) mod rows;

use crate::Case;
use crate::format::{Format, integer_value};
use crate::verdict::{Near, Want};
use devmath::Type;

/// Next to its zeros, which all lie below -2, `lgamma` has an absolute bound: a result whose
/// true magnitude is below this value is judged in ULP of the floats just under this value.
/// It must be a power of two, or 0 for no exception.
///
/// `libm` is itself only good to about 10^-15, absolutely, next to those zeros.
#[inline(always)]
pub const fn lgamma_absolute_below(ty: Type) -> f64 {
    match ty {
        Type::F32 | Type::F64 => 1.0,
        _ => 0.0,
    }
}

/// A real function of `x` and `y`. A function of one argument ignores `y`.
pub trait Real {
    /// How many arguments there are.
    const ARITY: usize;
    /// Whether `y` is an `i32`.
    const HAS_INTEGER: bool = false;
    /// The least and greatest magnitude of a result.
    const RANGE: [f64; 2] = Near::UNBOUNDED;

    /// The value: exact where it is prescribed, and NaN outside the domain.
    fn value(x: f64, y: f64) -> f64;

    /// The magnitude of a result that is neither prescribed nor NaN, in double-double.
    #[cfg(feature = "std")]
    fn precise(x: f64, y: f64) -> precise::Wide;

    /// The value according to the `fpmath` crate, if that has the function.
    #[cfg(feature = "std")]
    fn witness(_x: f64, _y: f64) -> Option<f64> {
        None
    }

    /// Whether C's Annex F or OpenCL prescribes the result.
    #[inline(always)]
    fn is_prescribed(x: f64, y: f64) -> bool {
        is_special(x) || Self::ARITY == 2 && is_special(y)
    }

    /// See [`Near::absolute_below`].
    #[inline(always)]
    fn absolute_below(_ty: Type, _x: f64) -> f64 {
        0.0
    }

    /// The arguments of `case`.
    #[inline(always)]
    fn arguments(ty: Type, [x, y, _]: Case) -> (f64, f64) {
        let format = Format::of(ty);
        let y = match Self::HAS_INTEGER {
            true => f64::from(integer_value(Type::I32, y) as i32),
            false => format.to_f64(y),
        };
        (format.to_f64(x), y)
    }

    /// What the result of `case` must be.
    #[inline(always)]
    fn want(ty: Type, case: Case) -> Want {
        let (x, y) = Self::arguments(ty, case);
        let value = Self::value(x, y);
        if value.is_nan() {
            Want::QuietNan
        } else if Self::is_prescribed(x, y) {
            Want::Bits(Format::of(ty).from_f64(value))
        } else {
            let absolute_below = Self::absolute_below(ty, x);
            let near = Near { value, excess: 0.0, range: Self::RANGE, absolute_below };
            #[cfg(feature = "std")]
            if ty == Type::F64 {
                return Want::Near(precise::refine::<Self>(near, x, y));
            }
            Want::Near(near)
        }
    }
}

/// A [`Real`] that is chosen at run time.
#[derive(Clone, Copy)]
pub struct Row {
    /// The function's name.
    pub name: &'static str,
    /// See [`Real::ARITY`].
    pub arity: usize,
    /// See [`Real::HAS_INTEGER`].
    pub has_integer: bool,
    /// See [`Real::arguments`].
    pub arguments: fn(Type, Case) -> (f64, f64),
    /// See [`Real::want`].
    pub want: fn(Type, Case) -> Want,
}

impl Row {
    /// The row of `R`.
    pub const fn of<R: Real>(name: &'static str) -> Row {
        let (arity, has_integer) = (R::ARITY, R::HAS_INTEGER);
        Row { name, arity, has_integer, arguments: R::arguments, want: R::want }
    }

    /// The types of the arguments.
    pub fn types(self, ty: Type) -> impl Iterator<Item = Type> {
        [ty, if self.has_integer { Type::I32 } else { ty }].into_iter().take(self.arity)
    }
}

#[inline(always)]
fn is_special(x: f64) -> bool {
    x == 0.0 || !x.is_finite()
}
