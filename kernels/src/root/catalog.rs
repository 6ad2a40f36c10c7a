//! The catalog's rows for this family.

use super::{Cbrt, Hypot, Rcbrt, Rsqrt};
use crate::approx::{OfOne, OfTwo};

catalog! { $ root_kernels;
    /// The cube root, with the sign of `x`. Exact for a perfect cube.
    ///
    /// ```
    /// assert_eq!(devmath::cbrt(-27.0_f32), -3.0);
    /// ```
    fn cbrt<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Cbrt, T>,
        bound: OneUlp,
        budget: Some([0.88; 2]),
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([2.0; 3]),
        libm: Some(True),
    }

    /// `1 / cbrt(x)`, with the sign of `x`. Infinite at zero.
    ///
    /// ```
    /// assert_eq!(devmath::rcbrt(-64.0_f32), -0.25);
    /// ```
    fn rcbrt<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Rcbrt, T>,
        bound: OneUlp,
        budget: Some([0.85; 2]),
        everyday: &[(-1000.0, 1000.0)],
    }

    /// `1 / sqrt(x)`: an infinity of the same sign at zero, and NaN below it.
    ///
    /// ```
    /// assert_eq!(devmath::rsqrt(16.0_f64), 0.25);
    /// ```
    fn rsqrt<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Rsqrt, T>,
        bound: OneUlp,
        budget: Some([0.67, 0.86]),
        everyday: &[(0.001, 1000.0)],
        opencl: Some([2.0, 2.0, 1.0]),
        libm: Some(True),
    }

    /// `sqrt(x^2 + y^2)`, with no needless overflow or underflow. Infinite if either is, even
    /// beside a NaN.
    ///
    /// ```
    /// assert_eq!(devmath::hypot(3.0_f32, -4.0), 5.0);
    /// ```
    fn hypot<T: Float>(x: T, y: T) -> (result: T) {
        kernel: OfTwo<Hypot, T>,
        bound: OneUlp,
        budget: Some([0.97; 2]),
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([4.0, 4.0, 2.0]),
        libm: Some(OutOfRange),
    }
}
