//! The catalog's rows for this family.

use super::{Acos, Asin, Atan, Atan2, HalfTurns, Radians};
use crate::approx::{OfOne, OfTwo};

catalog! { $ inverse_kernels;
    /// The inverse sine, in [-pi/2, pi/2]. NaN outside [-1, 1].
    ///
    /// ```
    /// assert_eq!(devmath::asin(1.0_f64), core::f64::consts::FRAC_PI_2);
    /// ```
    fn asin<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Asin<Radians>, T>,
        narrow: Asin,
        bound: OneUlp,
        budget: Some([0.87; 2]),
        everyday: &[(-1.0, 1.0)],
        opencl: Some([4.0, 4.0, 2.0]),
        libm: Some(True),
    }

    /// [`asin`] divided by pi.
    ///
    /// ```
    /// assert_eq!(devmath::asinpi(1.0_f32), 0.5);
    /// ```
    fn asinpi<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Asin<HalfTurns>, T>,
        narrow: Asinpi,
        bound: OneUlp,
        budget: Some([1.0; 2]),
        everyday: &[(-1.0, 1.0)],
        opencl: Some([5.0, 5.0, 2.0]),
        libm: Some(OutOfRange),
    }

    /// The inverse cosine, in [0, pi]. NaN outside [-1, 1].
    ///
    /// ```
    /// assert_eq!(devmath::acos(-1.0_f64), core::f64::consts::PI);
    /// ```
    fn acos<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Acos<Radians>, T>,
        narrow: Acos,
        bound: OneUlp,
        budget: Some([0.87; 2]),
        everyday: &[(-1.0, 1.0)],
        opencl: Some([4.0, 4.0, 2.0]),
        libm: Some(True),
    }

    /// [`acos`] divided by pi.
    ///
    /// ```
    /// assert_eq!(devmath::acospi(-1.0_f32), 1.0);
    /// ```
    fn acospi<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Acos<HalfTurns>, T>,
        narrow: Acospi,
        bound: OneUlp,
        budget: Some([1.0; 2]),
        everyday: &[(-1.0, 1.0)],
        opencl: Some([5.0, 5.0, 2.0]),
        libm: Some(True),
    }

    /// The inverse tangent, in [-pi/2, pi/2].
    ///
    /// ```
    /// assert_eq!(devmath::atan(1.0_f64), core::f64::consts::FRAC_PI_4);
    /// ```
    fn atan<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Atan<Radians>, T>,
        narrow: Atan,
        bound: OneUlp,
        budget: Some([0.92; 2]),
        everyday: &[(-10.0, 10.0)],
        opencl: Some([5.0, 5.0, 2.0]),
        libm: Some(True),
    }

    /// [`atan`] divided by pi.
    ///
    /// ```
    /// assert_eq!(devmath::atanpi(1.0_f32), 0.25);
    /// ```
    fn atanpi<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Atan<HalfTurns>, T>,
        narrow: Atanpi,
        bound: OneUlp,
        budget: Some([0.92; 2]),
        everyday: &[(-10.0, 10.0)],
        opencl: Some([5.0, 5.0, 2.0]),
        libm: Some(OutOfRange),
    }

    /// The angle of the point (`x`, `y`), in [-pi, pi] and with the sign of `y`. The signs of
    /// zeros choose the angle of the origin.
    ///
    /// ```
    /// assert_eq!(devmath::atan2(0.0_f64, -0.0), core::f64::consts::PI);
    /// ```
    fn atan2<T: Float>(y: T, x: T) -> (result: T) {
        kernel: OfTwo<Atan2<Radians>, T>,
        narrow: Atan2,
        bound: OneUlp,
        budget: Some([0.92; 2]),
        everyday: &[(-10.0, 10.0), (-10.0, 10.0)],
        opencl: Some([6.0, 6.0, 2.0]),
        libm: Some(OutOfRange),
    }

    /// [`atan2`] divided by pi.
    ///
    /// ```
    /// assert_eq!(devmath::atan2pi(1.0_f32, -1.0), 0.75);
    /// ```
    fn atan2pi<T: Float>(y: T, x: T) -> (result: T) {
        kernel: OfTwo<Atan2<HalfTurns>, T>,
        bound: OneUlp,
        budget: Some([0.92; 2]),
        everyday: &[(-10.0, 10.0), (-10.0, 10.0)],
        opencl: Some([6.0, 6.0, 2.0]),
        libm: Some(OutOfRange),
    }
}
