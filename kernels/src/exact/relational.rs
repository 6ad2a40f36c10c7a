//! Comparisons and classes.

use super::bits::{infinity, is_normal, magnitude};
use crate::types::{Float, Native};

#[inline(always)]
fn is_unordered<T: Float>(x: T, y: T) -> bool {
    x.widen().is_nan() | y.widen().is_nan()
}

kernels! {
    /// `isequal`.
    inline IsEqual(_, x: T, y: T) -> bool { x.widen() == y.widen() };
    /// `isnotequal`.
    inline IsNotEqual(_, x: T, y: T) -> bool { x.widen() != y.widen() };
    /// `isgreater`.
    inline IsGreater(_, x: T, y: T) -> bool { x.widen() > y.widen() };
    /// `isgreaterequal`.
    inline IsGreaterEqual(_, x: T, y: T) -> bool { x.widen() >= y.widen() };
    /// `isless`.
    inline IsLess(_, x: T, y: T) -> bool { x.widen() < y.widen() };
    /// `islessequal`.
    inline IsLessEqual(_, x: T, y: T) -> bool { x.widen() <= y.widen() };
    /// `islessgreater`.
    inline IsLessGreater(_, x: T, y: T) -> bool { (x.widen() < y.widen()) | (x.widen() > y.widen()) };
    /// `isordered`.
    inline IsOrdered(_, x: T, y: T) -> bool { !is_unordered(x, y) };
    /// `isunordered`.
    inline IsUnordered(_, x: T, y: T) -> bool { is_unordered(x, y) };

    /// `isfinite`.
    inline IsFinite(_, x: T) -> bool { magnitude(x) < infinity::<T>() };
    /// `isinf`.
    inline IsInf(_, x: T) -> bool { magnitude(x) == infinity::<T>() };
    /// `isnan`.
    inline IsNan(_, x: T) -> bool { magnitude(x) > infinity::<T>() };
    /// `isnormal`.
    inline IsNormal(_, x: T) -> bool { is_normal(x) };
    /// `signbit`.
    inline Signbit(_, x: T) -> bool { x.has_sign() };
    /// `not`.
    inline Not(_, x: T) -> bool { magnitude(x) == T::Bits::default() };
}
