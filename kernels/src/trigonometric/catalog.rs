//! The catalog's rows for this family.

use super::{Cos, Cospi, OfRadians, Sin, Sincos, Sincospi, Sinpi, Tan, Tanpi};
use crate::approx::OfOne;

catalog! { $ trigonometric_kernels;
    /// The sine of `x` radians, however large `x` is.
    ///
    /// ```
    /// assert_eq!(devmath::sin(core::f32::consts::FRAC_PI_2), 1.0);
    /// assert_eq!(devmath::sin(1e22_f64), -0.8522008497671888);
    /// ```
    fn sin<T: Float>(x: T) -> (result: T) {
        kernel: OfRadians<Sin, T>,
        narrow: Sin,
        bound: OneUlp,
        budget: Some([0.9; 2]),
        everyday: &[(-100.0, 100.0)],
        opencl: Some([4.0, 4.0, 2.0]),
        libm: Some(True),
    }

    /// The cosine of `x` radians, however large `x` is.
    ///
    /// ```
    /// assert_eq!(devmath::cos(core::f64::consts::PI), -1.0);
    /// ```
    fn cos<T: Float>(x: T) -> (result: T) {
        kernel: OfRadians<Cos, T>,
        narrow: Cos,
        bound: OneUlp,
        budget: Some([0.9; 2]),
        everyday: &[(-100.0, 100.0)],
        opencl: Some([4.0, 4.0, 2.0]),
        libm: Some(True),
    }

    /// [`sin`] and [`cos`] of `x`, with the same bits, for little more than the cost of one.
    ///
    /// ```
    /// assert_eq!(devmath::sincos(2.0_f32), (devmath::sin(2.0), devmath::cos(2.0)));
    /// ```
    fn sincos<T: Float>(x: T) -> (sine: T, cosine: T) {
        kernel: OfRadians<Sincos, T>,
        bound: OneUlp,
        budget: Some([0.9; 2]),
        everyday: &[(-100.0, 100.0)],
        opencl: Some([4.0, 4.0, 2.0]),
        libm: Some(True),
    }

    /// The tangent of `x` radians, however large `x` is.
    ///
    /// ```
    /// assert_eq!(devmath::tan(core::f32::consts::FRAC_PI_4), 1.0);
    /// ```
    fn tan<T: Float>(x: T) -> (result: T) {
        kernel: OfRadians<Tan, T>,
        narrow: Tan,
        bound: OneUlp,
        budget: Some([0.87; 2]),
        everyday: &[(-100.0, 100.0)],
        opencl: Some([5.0, 5.0, 2.5]),
        libm: Some(True),
    }

    /// sin(pi `x`). At an integer it is a zero with the sign of `x`.
    ///
    /// ```
    /// assert_eq!(devmath::sinpi(1.5_f32), -1.0);
    /// assert_eq!(devmath::sinpi(1e300_f64), 0.0);
    /// ```
    fn sinpi<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Sinpi, T>,
        narrow: Sinpi,
        bound: OneUlp,
        budget: Some([0.97, 0.86]),
        everyday: &[(-10.0, 10.0)],
        opencl: Some([4.0, 4.0, 2.0]),
        libm: Some(True),
    }

    /// cos(pi `x`). Halfway between integers it is +0.
    ///
    /// ```
    /// assert_eq!(devmath::cospi(3.0_f32), -1.0);
    /// assert_eq!(devmath::cospi(0.5_f64), 0.0);
    /// ```
    fn cospi<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Cospi, T>,
        narrow: Cospi,
        bound: OneUlp,
        budget: Some([0.86; 2]),
        everyday: &[(-10.0, 10.0)],
        opencl: Some([4.0, 4.0, 2.0]),
        libm: Some(True),
    }

    /// [`sinpi`] and [`cospi`] of `x`, with the same bits.
    ///
    /// ```
    /// assert_eq!(devmath::sincospi(1.5_f32), (-1.0, 0.0));
    /// ```
    fn sincospi<T: Float>(x: T) -> (sine: T, cosine: T) {
        kernel: Sincospi<T>,
        bound: OneUlp,
        budget: Some([0.97, 0.86]),
        everyday: &[(-10.0, 10.0)],
    }

    /// tan(pi `x`). Its zeros and infinities have the sign of `sinpi(x) / cospi(x)`.
    ///
    /// ```
    /// assert_eq!(devmath::tanpi(0.25_f32), 1.0);
    /// assert_eq!(devmath::tanpi(1.5_f64), f64::NEG_INFINITY);
    /// ```
    fn tanpi<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Tanpi, T>,
        bound: OneUlp,
        budget: Some([0.97, 0.87]),
        everyday: &[(-10.0, 10.0)],
        opencl: Some([6.0, 6.0, 2.0]),
        libm: Some(True),
    }
}
