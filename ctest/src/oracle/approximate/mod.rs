//! The oracles of the approximate functions.
//!
//! Up to `f32`, the truth comes from the `libm` crate in `f64`, whose error is about 2^-26 ULP
//! of an `f32`. For `f64`, `libm` gives only the prescribed results and the sign, and
//! [`precise`] gives the magnitude. Where that leaves the rounding open, [`Row::rounded`] decides.

pub(crate) mod angle;
mod bessel;
#[macro_use]
mod expand;
mod formulas;
mod gamma_zeros;
#[cfg(feature = "std")]
pub mod multi;
#[cfg(feature = "std")]
pub mod precise;
#[cfg(feature = "std")]
mod rounding;
pub(super) mod rows;

use crate::Case;
use crate::format::{Format, integer_value};
#[cfg(feature = "std")]
use crate::plan::aims::{Aims, Scale};
use crate::verdict::{Near, Want};
use devmath::Type;
use devmath::catalog::{Absolute, MAX_ARGUMENTS};

/// The arguments of a real function, and then zeros.
pub type Point = [f64; MAX_ARGUMENTS];

/// A real function.
pub trait Real {
    /// How many arguments there are.
    const ARITY: usize;
    /// Whether the first and the second are an `i32`.
    const INTEGERS: [bool; 2] = [false; 2];
    /// The least and greatest magnitude of a result.
    const RANGE: [f64; 2] = Near::UNBOUNDED;
    /// The catalog's absolute bound, for [`Real::cancellation`] to apply.
    const ABSOLUTE: Option<Absolute> = None;

    /// The value: exact where it is prescribed, NaN outside the domain, and elsewhere within
    /// 2^-16 ULP of an `f32`. GPUs compute it too.
    fn value(point: Point) -> f64;

    /// The magnitude of a result that is neither prescribed nor NaN, in double-double. Where the
    /// function cancels, it has the right sign too.
    #[cfg(feature = "std")]
    fn precise(point: Point) -> precise::Wide;

    /// The value according to the `fpmath` crate, if that has the function.
    #[cfg(feature = "std")]
    fn witness(_point: Point) -> Option<f64> {
        None
    }

    /// Where a search goes, if there are too many inputs to sweep.
    #[cfg(feature = "std")]
    fn aims(scale: Scale) -> Aims {
        match (Self::ARITY, Self::INTEGERS[1]) {
            (1, _) => scale.unbounded(&[1.0, 4.0, 64.0, 1024.0]).around(&[1.0]),
            (_, true) => Aims::with_whole(),
            (_, false) => scale.ratios(),
        }
    }

    /// Whether C's Annex F or OpenCL prescribes the result.
    #[inline(always)]
    fn is_prescribed(point: Point) -> bool {
        point.into_iter().take(Self::ARITY).any(is_special)
    }

    /// The share of the absolute bound that is allowed here: 0 where nothing cancels, and at most 1.
    /// It counts as the next power of two.
    #[inline(always)]
    fn cancellation(_point: Point) -> f64 {
        0.0
    }

    /// The arguments of `case`.
    #[inline(always)]
    fn arguments(ty: Type, [x, y, z, w]: Case) -> Point {
        let format = Format::of(ty);
        let [first, second] = Self::INTEGERS;
        [number(format, first, x), number(format, second, y), format.to_f64(z), format.to_f64(w)]
    }

    /// What the result of `case` must be.
    #[inline(always)]
    fn want(ty: Type, case: Case) -> Want {
        let point = Self::arguments(ty, case);
        let value = Self::value(point);
        if value.is_nan() {
            Want::QuietNan
        } else if Self::is_prescribed(point) {
            Want::Bits(Format::of(ty).from_f64(value))
        } else {
            let near = Near { range: Self::RANGE, ..Near::to(value) };
            #[cfg(feature = "std")]
            let near = if ty == Type::F64 { precise::refine::<Self>(near, point) } else { near };
            let Some(absolute) = Self::ABSOLUTE else { return Want::Near(near) };
            // The floats just below this power of two are the absolute bound apart.
            let format = Format::of(ty);
            let exponent = absolute.exponent(ty) + format.precision as i32;
            let power = f64::from_bits(((exponent + 1023) as u64) << 52);
            let share = Self::cancellation(point).clamp(0.0, 1.0);
            Want::Near(near.with_absolute_below(format, power * share))
        }
    }
}

/// A [`Real`] that is chosen at run time.
#[derive(Clone, Copy)]
pub struct Row {
    /// The function's name.
    pub name: &'static str,
    /// What follows `mpfr_` in the name of MPFR's function of the same arguments, if it has one.
    /// Beyond two arguments it is applied again to each, and `1/` in front takes the reciprocal.
    pub mpfr: Option<&'static str>,
    /// See [`Real::ARITY`].
    pub arity: usize,
    /// See [`Real::INTEGERS`].
    pub integers: [bool; 2],
    /// See [`Real::arguments`].
    pub arguments: fn(Type, Case) -> Point,
    /// See [`Real::want`].
    pub want: fn(Type, Case) -> Want,
    /// See [`Real::precise`].
    #[cfg(feature = "std")]
    pub precise: fn(Point) -> precise::Wide,
    /// See [`Real::aims`].
    #[cfg(feature = "std")]
    pub aims: fn(Scale) -> Aims,
}

impl Row {
    /// The row of `R`.
    pub const fn of<R: Real>(name: &'static str) -> Row {
        Row {
            name,
            mpfr: Some(name),
            arity: R::ARITY,
            integers: R::INTEGERS,
            arguments: R::arguments,
            want: R::want,
            #[cfg(feature = "std")]
            precise: R::precise,
            #[cfg(feature = "std")]
            aims: R::aims,
        }
    }

    /// The types of the arguments.
    pub fn types(self, ty: Type) -> impl Iterator<Item = Type> {
        (0..self.arity)
            .map(move |at| if self.integers.get(at) == Some(&true) { Type::I32 } else { ty })
    }
}

#[inline(always)]
fn number(format: Format, is_integer: bool, raw: u64) -> f64 {
    if is_integer { f64::from(integer_value(Type::I32, raw) as i32) } else { format.to_f64(raw) }
}

#[inline(always)]
fn is_special(x: f64) -> bool {
    x == 0.0 || !x.is_finite()
}
