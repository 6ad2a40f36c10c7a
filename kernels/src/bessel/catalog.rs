//! The catalog's rows for this family.

use super::{FirstKind, Jn, Modified, SecondKind, Yn};
use crate::approx::OfOne;
use crate::catalog::Absolute;

/// Next to the zeros beyond 8. It falls as sqrt(8 / |x|).
const AT_ZEROS: Option<Absolute> = Some(Absolute { f16: -23, bf16: -23, f32: -33, f64: -62 });

/// The most that it reaches where |x| > |n|, which is at an order of 2^31.
const IN_WAVES: Option<Absolute> = Some(Absolute { f16: -10, bf16: -10, f32: -20, f64: -49 });

catalog! { $ bessel_kernels;
    /// The modified Bessel function of the first kind and order 0.
    ///
    /// ```
    /// assert_eq!(devmath::cyl_bessel_i0(0.0_f64), 1.0);
    /// assert!(devmath::cyl_bessel_i0(91.9_f32).is_finite());
    /// ```
    fn cyl_bessel_i0<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Modified<0>, T>,
        bound: OneUlp,
        budget: Some([0.93; 2]),
        everyday: &[(-20.0, 20.0)],
    }

    /// The modified Bessel function of the first kind and order 1.
    ///
    /// ```
    /// assert_eq!(devmath::cyl_bessel_i1(-1e-20_f64), -5e-21);
    /// ```
    fn cyl_bessel_i1<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Modified<1>, T>,
        narrow: OverHalf,
        bound: OneUlp,
        budget: Some([0.93; 2]),
        everyday: &[(-20.0, 20.0)],
    }

    /// The Bessel function of the first kind and order 0.
    ///
    /// Next to its zeros beyond 8 the error is absolute: under 2^-33 sqrt(8 / |x|) in `f32`, and
    /// 2^-62 sqrt(8 / |x|) in `f64`, each rounded up to a power of two.
    ///
    /// ```
    /// assert_eq!(devmath::j0(0.0_f64), 1.0);
    /// assert_eq!(devmath::j0(2.404_825_5_f32), 5.643_44e-8);
    /// ```
    fn j0<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<FirstKind<0>, T>,
        bound: OneUlp,
        absolute: AT_ZEROS,
        budget: Some([0.9; 2]),
        everyday: &[(-30.0, 30.0)],
        libm: Some(OutOfRange),
    }

    /// The Bessel function of the first kind and order 1, with the bound of [`j0`].
    ///
    /// ```
    /// assert_eq!(devmath::j1(-1e-20_f64), -5e-21);
    /// ```
    fn j1<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<FirstKind<1>, T>,
        narrow: UnderHalf,
        bound: OneUlp,
        absolute: AT_ZEROS,
        budget: Some([0.9; 2]),
        everyday: &[(-30.0, 30.0)],
        libm: Some(OutOfRange),
    }

    /// The Bessel function of the second kind and order 0, with the bound of [`j0`]. It is -inf at
    /// zero, and a NaN below.
    ///
    /// ```
    /// assert_eq!(devmath::y0(0.0_f32), f32::NEG_INFINITY);
    /// assert!(devmath::y0(-1.0_f64).is_nan());
    /// ```
    fn y0<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<SecondKind<0>, T>,
        bound: OneUlp,
        absolute: AT_ZEROS,
        budget: Some([0.9; 2]),
        everyday: &[(0.0, 30.0)],
        libm: Some(OutOfRange),
    }

    /// The Bessel function of the second kind and order 1, with the bound and the domain of [`y0`].
    ///
    /// ```
    /// assert_eq!(devmath::y1(1e-40_f32), f32::NEG_INFINITY);
    /// ```
    fn y1<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<SecondKind<1>, T>,
        bound: OneUlp,
        absolute: AT_ZEROS,
        budget: Some([0.9; 2]),
        everyday: &[(0.0, 30.0)],
        libm: Some(OutOfRange),
    }

    /// The Bessel function of the first kind and order `n`. That of -`n` is (-1)^`n` times as much.
    ///
    /// It is within 1 ULP where |`x`| <= |`n`|. Beyond, where it has its zeros, the error is under
    /// 1 ULP of its envelope (x^2 - n^2 + |n|^(4/3))^(-1/4), or of n^2 / (2^17 |x|) times the
    /// envelope if that is more. Orders 0 and 1 have the bits of [`j0`] and [`j1`].
    ///
    /// ```
    /// assert_eq!(devmath::jn(-1, 2.5_f64), -devmath::j1(2.5));
    /// assert_eq!(devmath::jn(i32::MAX, 1e9_f32), 0.0);
    /// ```
    fn jn<T: Float>(n: i32, x: T) -> (result: T) {
        kernel: Jn<T>,
        narrow: Unrounded,
        bound: OneUlp,
        is_rounded_in_16_bits: false,
        absolute: IN_WAVES,
        budget: Some([0.97; 2]),
        everyday: &[(0.0, 10.0), (-30.0, 30.0)],
        libm: Some(OutOfRange),
    }

    /// The Bessel function of the second kind and order `n`, with the bound and the negative orders
    /// of [`jn`]. It is infinite at zero, and a NaN below.
    ///
    /// ```
    /// assert_eq!(devmath::yn(0, 2.5_f64), devmath::y0(2.5));
    /// assert_eq!(devmath::yn(-3, 0.0_f32), f32::INFINITY);
    /// ```
    fn yn<T: Float>(n: i32, x: T) -> (result: T) {
        kernel: Yn<T>,
        narrow: Unrounded,
        bound: OneUlp,
        is_rounded_in_16_bits: false,
        absolute: IN_WAVES,
        budget: Some([0.97; 2]),
        everyday: &[(0.0, 10.0), (0.0, 30.0)],
        libm: Some(OutOfRange),
    }
}
