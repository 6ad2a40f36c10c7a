//! The catalog's rows for this family.

use super::{
    Acosh, Asinh, Atanh, Compoundn, Log, Log1p, LogOfOnePlus, Natural, Pow, Pown, Powr, Rootn, Ten,
    Two,
};
use crate::approx::{OfInteger, OfOne, OfTwo};

catalog! { $ logarithm_kernels;
    /// The natural logarithm: -infinity at zero, and NaN below it.
    ///
    /// ```
    /// assert_eq!(devmath::log(2.0_f64), core::f64::consts::LN_2);
    /// assert_eq!(devmath::log(0.0_f32), f32::NEG_INFINITY);
    /// ```
    fn log<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Log<Natural>, T>,
        narrow: Log,
        bound: OneUlp,
        budget: Some([0.97; 2]),
        everyday: &[(0.001, 1000.0)],
        opencl: Some([3.0, 3.0, 2.0]),
        libm: Some(True),
    }

    /// The logarithm to the base 2, exact where `x` is a power of two.
    ///
    /// ```
    /// assert_eq!(devmath::log2(5e-324_f64), -1074.0);
    /// ```
    fn log2<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Log<Two>, T>,
        narrow: Log2,
        bound: OneUlp,
        budget: Some([1.0, 0.87]),
        everyday: &[(0.001, 1000.0)],
        opencl: Some([3.0, 3.0, 2.0]),
        libm: Some(True),
    }

    /// The logarithm to the base 10, exact where `x` is a power of ten.
    ///
    /// ```
    /// assert_eq!(devmath::log10(1000.0_f32), 3.0);
    /// ```
    fn log10<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Log<Ten>, T>,
        narrow: Log10,
        bound: OneUlp,
        budget: Some([1.0, 0.91]),
        everyday: &[(0.001, 1000.0)],
        opencl: Some([3.0, 3.0, 2.0]),
        libm: Some(True),
    }

    /// ln(1 + x), accurate also where `x` is near zero.
    ///
    /// ```
    /// assert_eq!(devmath::log1p(1e-10_f32), 1e-10);
    /// assert_eq!(devmath::log1p(-1.0_f64), f64::NEG_INFINITY);
    /// ```
    fn log1p<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Log1p, T>,
        narrow: Log1p,
        bound: OneUlp,
        budget: Some([0.97; 2]),
        everyday: &[(-0.9, 10.0)],
        opencl: Some([2.0; 3]),
        libm: Some(True),
    }

    /// log2(1 + x), accurate also where `x` is near zero.
    ///
    /// ```
    /// assert_eq!(devmath::log2p1(-0.75_f32), -2.0);
    /// ```
    fn log2p1<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<LogOfOnePlus<2>, T>,
        narrow: Log2p1,
        bound: OneUlp,
        budget: Some([0.92; 2]),
        everyday: &[(-0.9, 10.0)],
        libm: Some(True),
    }

    /// log10(1 + x), accurate also where `x` is near zero.
    ///
    /// ```
    /// assert_eq!(devmath::log10p1(999.0_f64), 3.0);
    /// ```
    fn log10p1<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<LogOfOnePlus<10>, T>,
        narrow: Log10p1,
        bound: OneUlp,
        budget: Some([0.89; 2]),
        everyday: &[(-0.9, 10.0)],
        libm: Some(True),
    }

    /// `x` to the power `y`, exact where the type holds the result.
    ///
    /// A finite negative `x` needs an integer `y`, or the result is NaN. A zero `y` or an `x` of 1
    /// gives 1, even if the other argument is a NaN.
    ///
    /// ```
    /// assert_eq!(devmath::pow(-2.0_f32, 3.0), -8.0);
    /// assert_eq!(devmath::pow(81.0_f64, 0.25), 3.0);
    /// ```
    fn pow<T: Float>(x: T, y: T) -> (result: T) {
        kernel: OfTwo<Pow, T>,
        narrow: Pow,
        bound: OneUlp,
        budget: Some([0.88, 0.95]),
        everyday: &[(0.01, 100.0), (-10.0, 10.0)],
        opencl: Some([16.0, 16.0, 4.0]),
        libm: Some(OutOfRange),
    }

    /// e^(y ln x): [`pow`], but NaN for a negative `x`, a NaN, 0^0, infinity^0 and 1^infinity.
    ///
    /// ```
    /// assert_eq!(devmath::powr(2.0_f64, 3.0), 8.0);
    /// assert!(devmath::powr(-2.0_f32, 3.0).is_nan());
    /// ```
    fn powr<T: Float>(x: T, y: T) -> (result: T) {
        kernel: OfTwo<Powr, T>,
        narrow: Pow,
        bound: OneUlp,
        budget: Some([0.88, 0.95]),
        everyday: &[(0.01, 100.0), (-10.0, 10.0)],
        opencl: Some([16.0, 16.0, 4.0]),
        libm: Some(OutOfRange),
    }

    /// `x` to the power `n`, for any `n`. A zero `n` gives 1, even if `x` is a NaN.
    ///
    /// ```
    /// assert_eq!(devmath::pown(10.0_f64, 22), 1e22);
    /// assert_eq!(devmath::pown(-1.0_f32, i32::MAX), -1.0);
    /// ```
    fn pown<T: Float>(x: T, n: i32) -> (result: T) {
        kernel: OfInteger<Pown, T>,
        bound: OneUlp,
        budget: Some([0.88, 0.95]),
        everyday: &[(-100.0, 100.0), (-10.0, 10.0)],
        opencl: Some([16.0, 16.0, 4.0]),
        aliases: &["powi"],
        libm: Some(OutOfRange),
    }

    /// `x` to the power 1 / `n`. It is NaN if `n` is zero, or if `n` is even and `x` is negative.
    ///
    /// ```
    /// assert_eq!(devmath::rootn(-243.0_f32, 5), -3.0);
    /// assert_eq!(devmath::rootn(16.0_f64, -4), 0.5);
    /// ```
    fn rootn<T: Float>(x: T, n: i32) -> (result: T) {
        kernel: OfInteger<Rootn, T>,
        bound: OneUlp,
        budget: Some([0.88, 0.95]),
        everyday: &[(0.001, 1000.0), (1.0, 10.0)],
        opencl: Some([16.0, 16.0, 4.0]),
        libm: Some(OutOfRange),
    }

    /// (1 + `x`)^`n`, accurate also where 1 + `x` would round. It is NaN below -1, and otherwise
    /// 1 if `n` is 0, even for a NaN.
    ///
    /// ```
    /// assert_eq!(devmath::compoundn(0.5_f32, 3), 3.375);
    /// assert!((devmath::compoundn(1e-9_f32, 1_000_000_000) - 2.7182818).abs() < 3e-7);
    /// ```
    fn compoundn<T: Float>(x: T, n: i32) -> (result: T) {
        kernel: OfInteger<Compoundn, T>,
        narrow: Compound,
        bound: OneUlp,
        budget: Some([0.88, 0.95]),
        everyday: &[(-0.1, 0.2), (-100.0, 400.0)],
        libm: Some(OutOfRange),
    }

    /// The inverse hyperbolic sine.
    ///
    /// ```
    /// assert_eq!(devmath::asinh(0.75_f64), core::f64::consts::LN_2);
    /// ```
    fn asinh<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Asinh, T>,
        narrow: Asinh,
        bound: OneUlp,
        budget: Some([1.0; 2]),
        everyday: &[(-10.0, 10.0)],
        opencl: Some([4.0, 4.0, 2.0]),
        libm: Some(True),
    }

    /// The inverse hyperbolic cosine: NaN below 1.
    ///
    /// ```
    /// assert_eq!(devmath::acosh(1.25_f64), core::f64::consts::LN_2);
    /// ```
    fn acosh<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Acosh, T>,
        narrow: Acosh,
        bound: OneUlp,
        budget: Some([1.0; 2]),
        everyday: &[(1.0, 20.0)],
        opencl: Some([4.0, 4.0, 2.0]),
        libm: Some(True),
    }

    /// The inverse hyperbolic tangent: infinite at -1 and 1, and NaN beyond them.
    ///
    /// ```
    /// assert_eq!(devmath::atanh(0.6_f64), core::f64::consts::LN_2);
    /// assert_eq!(devmath::atanh(-1.0_f32), f32::NEG_INFINITY);
    /// ```
    fn atanh<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Atanh, T>,
        narrow: Atanh,
        bound: OneUlp,
        budget: Some([1.0; 2]),
        everyday: &[(-1.0, 1.0)],
        opencl: Some([5.0, 5.0, 2.0]),
        libm: Some(True),
    }
}
