//! The catalog's rows for this family.

use super::{Cbrt, Hypot, InverseLength, Length, OfSides, Rcbrt, Rsqrt};
use crate::approx::{OfOne, OfTwo};

catalog! { $ root_kernels;
    /// The cube root, with the sign of `x`. Exact for a perfect cube.
    ///
    /// ```
    /// assert_eq!(devmath::cbrt(-27.0_f32), -3.0);
    /// ```
    fn cbrt<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Cbrt, T>,
        narrow: Cbrt,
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
        narrow: Rcbrt,
        bound: OneUlp,
        budget: Some([0.75, 0.51]),
        everyday: &[(-1000.0, 1000.0)],
    }

    /// `1 / sqrt(x)`: an infinity of the same sign at zero, and NaN below it.
    ///
    /// ```
    /// assert_eq!(devmath::rsqrt(16.0_f64), 0.25);
    /// ```
    fn rsqrt<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Rsqrt, T>,
        narrow: Rsqrt,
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
        narrow: Hypot,
        bound: OneUlp,
        budget: Some([0.97; 2]),
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([4.0, 4.0, 2.0]),
        libm: Some(OutOfRange),
    }

    /// `1 / hypot(x, y)`, with no needless overflow or underflow. Zero if either is infinite, even
    /// beside a NaN.
    ///
    /// ```
    /// assert_eq!(devmath::rhypot(0.0_f32, -4.0), 0.25);
    /// ```
    fn rhypot<T: Float>(x: T, y: T) -> (result: T) {
        kernel: OfSides<InverseLength, T, 2>,
        narrow: Rhypot,
        bound: OneUlp,
        budget: Some([0.84, 0.93]),
        everyday: &[(-1000.0, 1000.0); 2],
    }

    /// `sqrt(x^2 + y^2 + z^2)`, with no needless overflow or underflow. Infinite if any is, even
    /// beside a NaN.
    ///
    /// ```
    /// assert_eq!(devmath::norm3d(2.0_f32, -3.0, 6.0), 7.0);
    /// ```
    fn norm3d<T: Float>(x: T, y: T, z: T) -> (result: T) {
        kernel: OfSides<Length, T, 3>,
        narrow: Length,
        bound: OneUlp,
        budget: Some([0.93; 2]),
        everyday: &[(-1000.0, 1000.0); 3],
    }

    /// The reciprocal of [`norm3d`], without its rounding or its overflow.
    ///
    /// ```
    /// assert_eq!(devmath::rnorm3d(0.0_f64, -4.0, 0.0), 0.25);
    /// ```
    fn rnorm3d<T: Float>(x: T, y: T, z: T) -> (result: T) {
        kernel: OfSides<InverseLength, T, 3>,
        narrow: InverseLength,
        bound: OneUlp,
        budget: Some([0.84, 0.93]),
        everyday: &[(-1000.0, 1000.0); 3],
    }

    /// [`norm3d`] with a fourth side.
    ///
    /// ```
    /// assert_eq!(devmath::norm4d(1.0_f32, 2.0, -2.0, 4.0), 5.0);
    /// ```
    fn norm4d<T: Float>(x: T, y: T, z: T, w: T) -> (result: T) {
        kernel: OfSides<Length, T, 4>,
        narrow: Length,
        bound: OneUlp,
        budget: Some([0.93; 2]),
        everyday: &[(-1000.0, 1000.0); 4],
    }

    /// The reciprocal of [`norm4d`], without its rounding or its overflow.
    ///
    /// ```
    /// assert_eq!(devmath::rnorm4d(1.0_f32, 1.0, -1.0, 1.0), 0.5);
    /// ```
    fn rnorm4d<T: Float>(x: T, y: T, z: T, w: T) -> (result: T) {
        kernel: OfSides<InverseLength, T, 4>,
        narrow: InverseLength,
        bound: OneUlp,
        budget: Some([0.84, 0.93]),
        everyday: &[(-1000.0, 1000.0); 4],
    }
}
