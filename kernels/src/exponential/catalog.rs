//! The catalog's rows for this family.

use super::{Cosh, Exp, Exp2, Exp2m1, Exp10, Exp10m1, Expm1, Sinh, Tanh};
use crate::approx::OfOne;

catalog! { $ exponential_kernels;
    /// e^x.
    ///
    /// ```
    /// assert_eq!(devmath::exp(1.0_f32), core::f32::consts::E);
    /// assert_eq!(devmath::exp(-745.0_f64), 5e-324);
    /// ```
    fn exp<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Exp, T>,
        narrow: Exp,
        bound: OneUlp,
        budget: Some([0.97; 2]),
        everyday: &[(-20.0, 20.0)],
        opencl: Some([3.0, 3.0, 2.0]),
        libm: Some(OutOfRange),
    }

    /// 2^x, exact where `x` is an integer.
    ///
    /// ```
    /// assert_eq!(devmath::exp2(-3.0_f32), 0.125);
    /// ```
    fn exp2<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Exp2, T>,
        narrow: Exp2,
        bound: OneUlp,
        budget: Some([0.92; 2]),
        everyday: &[(-30.0, 30.0)],
        opencl: Some([3.0, 3.0, 2.0]),
        libm: Some(OutOfRange),
    }

    /// 10^x, exact where the type holds the result.
    ///
    /// ```
    /// assert_eq!(devmath::exp10(22.0_f64), 1e22);
    /// ```
    fn exp10<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Exp10, T>,
        narrow: Exp10,
        bound: OneUlp,
        budget: Some([0.995, 0.97]),
        everyday: &[(-10.0, 10.0)],
        opencl: Some([3.0, 3.0, 2.0]),
        libm: Some(OutOfRange),
    }

    /// e^x - 1, accurate also where `x` is near zero.
    ///
    /// ```
    /// assert_eq!(devmath::expm1(1e-10_f32), 1e-10);
    /// assert_eq!(devmath::expm1(f64::NEG_INFINITY), -1.0);
    /// ```
    fn expm1<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Expm1, T>,
        narrow: Expm1,
        bound: OneUlp,
        budget: Some([0.98; 2]),
        everyday: &[(-10.0, 10.0)],
        opencl: Some([3.0, 3.0, 2.0]),
        libm: Some(OutOfRange),
    }

    /// 2^x - 1, accurate also where `x` is near zero.
    ///
    /// ```
    /// assert_eq!(devmath::exp2m1(10.0_f32), 1023.0);
    /// ```
    fn exp2m1<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Exp2m1, T>,
        narrow: Exp2m1,
        bound: OneUlp,
        budget: Some([0.95; 2]),
        everyday: &[(-15.0, 15.0)],
        libm: Some(OutOfRange),
    }

    /// 10^x - 1, accurate also where `x` is near zero.
    ///
    /// ```
    /// assert_eq!(devmath::exp10m1(3.0_f64), 999.0);
    /// ```
    fn exp10m1<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Exp10m1, T>,
        narrow: Exp10m1,
        bound: OneUlp,
        budget: Some([0.96; 2]),
        everyday: &[(-5.0, 5.0)],
        libm: Some(OutOfRange),
    }

    /// The hyperbolic sine.
    ///
    /// ```
    /// assert_eq!(devmath::sinh(core::f64::consts::LN_2), 0.75);
    /// ```
    fn sinh<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Sinh, T>,
        narrow: Sinh,
        bound: OneUlp,
        budget: Some([0.94; 2]),
        everyday: &[(-10.0, 10.0)],
        opencl: Some([4.0, 4.0, 2.0]),
        libm: Some(OutOfRange),
    }

    /// The hyperbolic cosine.
    ///
    /// ```
    /// assert_eq!(devmath::cosh(core::f64::consts::LN_2), 1.25);
    /// ```
    fn cosh<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Cosh, T>,
        narrow: Cosh,
        bound: OneUlp,
        budget: Some([0.995; 2]),
        everyday: &[(-10.0, 10.0)],
        opencl: Some([4.0, 4.0, 2.0]),
        libm: Some(OutOfRange),
    }

    /// The hyperbolic tangent.
    ///
    /// ```
    /// assert_eq!(devmath::tanh(core::f64::consts::LN_2), 0.6);
    /// assert_eq!(devmath::tanh(-10.0_f32), -1.0);
    /// ```
    fn tanh<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Tanh, T>,
        narrow: Tanh,
        bound: OneUlp,
        budget: Some([0.62; 2]),
        everyday: &[(-5.0, 5.0)],
        opencl: Some([5.0, 5.0, 2.0]),
        libm: Some(True),
    }
}
