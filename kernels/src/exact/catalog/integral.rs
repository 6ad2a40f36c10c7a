//! The rows for rounding to integers.

use crate::exact::{Ceil, Floor, Fract, Modf, Rint, Round, Trunc};

catalog! { $ integral_kernels;
    /// The smallest integer that is not below `x`. A zero has the sign of `x`.
    ///
    /// ```
    /// assert_eq!(devmath::ceil(-2.5_f32), -2.0);
    /// ```
    fn ceil<T: Float>(x: T) -> (result: T) {
        kernel: Ceil<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// The largest integer that is not above `x`. A zero has the sign of `x`.
    ///
    /// ```
    /// assert_eq!(devmath::floor(-2.5_f32), -3.0);
    /// ```
    fn floor<T: Float>(x: T) -> (result: T) {
        kernel: Floor<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// The integer part of `x`. A zero has the sign of `x`.
    ///
    /// ```
    /// assert_eq!(devmath::trunc(-2.75_f32), -2.0);
    /// ```
    fn trunc<T: Float>(x: T) -> (result: T) {
        kernel: Trunc<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// The nearest integer, ties to even. A zero has the sign of `x`.
    ///
    /// ```
    /// assert_eq!(devmath::rint(2.5_f32), 2.0);
    /// ```
    fn rint<T: Float>(x: T) -> (result: T) {
        kernel: Rint<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
        aliases: &["nearbyint", "roundeven"],
    }

    /// The nearest integer, ties away from zero. A zero has the sign of `x`.
    ///
    /// ```
    /// assert_eq!(devmath::round(2.5_f32), 3.0);
    /// assert_eq!(devmath::round(0.499_999_97_f32), 0.0);
    /// ```
    fn round<T: Float>(x: T) -> (result: T) {
        kernel: Round<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// The fraction and the integer part, both with the sign of `x`.
    ///
    /// The fraction of an infinity is zero.
    ///
    /// ```
    /// assert_eq!(devmath::modf(-2.75_f32), (-0.75, -2.0));
    /// ```
    fn modf<T: Float>(x: T) -> (fraction: T, integer: T) {
        kernel: Modf<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// `x - floor(x)`, kept below 1, and `floor(x)`.
    ///
    /// The fraction of a zero or an infinity is a zero of the same sign.
    ///
    /// ```
    /// assert_eq!(devmath::fract(-2.75_f32), (0.25, -3.0));
    /// assert_eq!(devmath::fract(-1e-20_f32), (0.999_999_94, -1.0));
    /// ```
    fn fract<T: Float>(x: T) -> (fraction: T, floor: T) {
        kernel: Fract<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }
}
