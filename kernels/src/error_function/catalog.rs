//! The catalog's rows for this family.

use super::{Erf, Erfc, Erfcx, Normcdf};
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
        bound: OneUlp,
        budget: Some([0.99; 2]),
        everyday: &[(-6.0, 6.0)],
    }
}
