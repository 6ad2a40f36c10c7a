//! The catalog's rows for this family.

use super::{Erf, Erfc, Erfcinv, Erfcx, Erfinv, Normcdf, Normcdfinv};
use crate::approx::OfOne;

catalog! { $ error_function_kernels;
    /// The error function: 2 / sqrt(pi) times the integral of e^(-t^2) from 0 to `x`.
    ///
    /// ```
    /// assert_eq!(devmath::erf(0.5_f32), 0.5204999);
    /// assert_eq!(devmath::erf(-6.0_f64), -1.0);
    /// ```
    fn erf<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Erf, T>,
        narrow: Erf,
        bound: OneUlp,
        budget: Some([0.96; 2]),
        everyday: &[(-4.0, 4.0)],
        opencl: Some([16.0, 16.0, 4.0]),
        libm: Some(True),
    }

    /// 1 - [`erf`]`(x)`, accurate even where that is tiny.
    ///
    /// ```
    /// assert_eq!(devmath::erfc(5.0_f32), 1.5374598e-12);
    /// ```
    fn erfc<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Erfc, T>,
        narrow: Erfc,
        bound: OneUlp,
        budget: Some([0.98; 2]),
        everyday: &[(-4.0, 9.0)],
        opencl: Some([16.0, 16.0, 4.0]),
        libm: Some(OutOfRange),
    }

    /// e^(x^2) [`erfc`]`(x)`, accurate also where those overflow and underflow.
    ///
    /// ```
    /// assert_eq!(devmath::erfcx(0.0_f32), 1.0);
    /// assert!((devmath::erfcx(1e100_f64) / 5.641895835477563e-101 - 1.0).abs() < 1e-15);
    /// ```
    fn erfcx<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Erfcx, T>,
        narrow: Erfcx,
        bound: OneUlp,
        budget: Some([0.89; 2]),
        everyday: &[(-4.0, 20.0)],
    }

    /// The standard normal distribution function: [`erfc`]`(-x / sqrt(2)) / 2`.
    ///
    /// ```
    /// assert_eq!(devmath::normcdf(0.0_f32), 0.5);
    /// assert!((devmath::normcdf(-10.0_f32) / 7.619853e-24 - 1.0).abs() < 2e-7);
    /// ```
    fn normcdf<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Normcdf, T>,
        narrow: Normcdf,
        bound: OneUlp,
        budget: Some([0.99; 2]),
        everyday: &[(-6.0, 6.0)],
    }

    /// The inverse of [`erf`]: infinite at -1 and 1, and NaN beyond them.
    ///
    /// ```
    /// assert!((devmath::erfinv(0.5_f32) - 0.47693628).abs() < 4e-8);
    /// assert_eq!(devmath::erfinv(-1.0_f64), f64::NEG_INFINITY);
    /// ```
    fn erfinv<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Erfinv, T>,
        bound: OneUlp,
        budget: Some([1.0, 0.99]),
        everyday: &[(-1.0, 1.0)],
    }

    /// The inverse of [`erfc`], accurate even for a subnormal `x`. It is infinity at 0, -infinity
    /// at 2, and NaN beyond them.
    ///
    /// ```
    /// assert_eq!(devmath::erfcinv(1.5374598e-12_f32), 5.0);
    /// ```
    fn erfcinv<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Erfcinv, T>,
        bound: OneUlp,
        budget: Some([1.0, 0.99]),
        everyday: &[(0.0, 2.0)],
    }

    /// The inverse of [`normcdf`], also called the probit. It is -infinity at 0, infinity at 1,
    /// and NaN beyond them.
    ///
    /// ```
    /// assert_eq!(devmath::normcdfinv(0.5_f32), 0.0);
    /// assert!((devmath::normcdfinv(0.975_f64) - 1.959963984540054).abs() < 1e-15);
    /// ```
    fn normcdfinv<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Normcdfinv, T>,
        bound: OneUlp,
        budget: Some([1.0, 0.99]),
        everyday: &[(0.0, 1.0)],
    }
}
