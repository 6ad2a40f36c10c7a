//! The catalog's rows for this family.

use super::{
    Ceil, Copysign, Fabs, Fdim, Floor, Fma, Fmax, Fmaximum, FmaximumMag, Fmin, Fminimum,
    FminimumMag, Fract, Frexp, Ilogb, IsEqual, IsFinite, IsGreater, IsGreaterEqual, IsInf, IsLess,
    IsLessEqual, IsLessGreater, IsNan, IsNormal, IsNotEqual, IsOrdered, IsUnordered, Ldexp, Logb,
    Maxmag, Minmag, Modf, Nan, Nextafter, Nextdown, Nextup, Rint, Round, Signbit, Sqrt, Trunc,
};

catalog! { $ exact_kernels;
    /// `x` with its sign bit cleared. A NaN keeps its payload.
    ///
    /// ```
    /// assert_eq!(devmath::fabs(-2.5_f32), 2.5);
    /// ```
    fn fabs<T: Float>(x: T) -> (result: T) {
        kernel: Fabs<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// `x` with the sign bit of `y`, even where either is a zero or a NaN.
    ///
    /// ```
    /// assert_eq!(devmath::copysign(2.5_f32, -0.0), -2.5);
    /// ```
    fn copysign<T: Float>(x: T, y: T) -> (result: T) {
        kernel: Copysign<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// The positive quiet NaN with as many low bits of `code` as its payload holds.
    ///
    /// ```
    /// assert_eq!(devmath::nan::<f32>(5).to_bits(), 0x7fc0_0005);
    /// ```
    fn nan<T: Float>(code: T::Bits) -> (result: T) {
        kernel: Nan<T>,
        bound: Exact,
        everyday: &[(0.0, 1000.0)],
        opencl: Some([0.0; 3]),
        // C's takes a string.
        is_named_so_in_c: false,
    }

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

    /// Splits `x` into `fraction * 2^exponent`, with 0.5 <= |`fraction`| < 1.
    ///
    /// A zero, an infinity or a NaN is returned with exponent 0.
    ///
    /// ```
    /// assert_eq!(devmath::frexp(-12.0_f32), (-0.75, 4));
    /// ```
    fn frexp<T: Float>(x: T) -> (fraction: T, exponent: i32) {
        kernel: Frexp<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// `x * 2^n`, rounded once, for any `n`.
    ///
    /// ```
    /// assert_eq!(devmath::ldexp(0.75_f32, 4), 12.0);
    /// assert_eq!(devmath::ldexp(1e-45_f32, 276), 2.0_f32.powi(127));
    /// ```
    fn ldexp<T: Float>(x: T, n: i32) -> (result: T) {
        kernel: Ldexp<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-20.0, 20.0)],
        opencl: Some([0.0; 3]),
        aliases: &["scalbn", "scalbln"],
    }

    /// The floor of log2 |`x`|, subnormals included.
    ///
    /// A zero gives `i32::MIN`, and an infinity or a NaN gives `i32::MAX`.
    ///
    /// ```
    /// assert_eq!(devmath::ilogb(-12.0_f32), 3);
    /// ```
    fn ilogb<T: Float>(x: T) -> (exponent: i32) {
        kernel: Ilogb<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// The floor of log2 |`x`| as a float: -inf for a zero, and +inf for an infinity.
    ///
    /// ```
    /// assert_eq!(devmath::logb(-12.0_f32), 3.0);
    /// ```
    fn logb<T: Float>(x: T) -> (exponent: T) {
        kernel: Logb<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// The lesser value, with -0 below +0. One NaN, quiet or signalling, is passed over.
    ///
    /// ```
    /// assert_eq!(devmath::fmin(f32::NAN, 2.0), 2.0);
    /// ```
    fn fmin<T: Float>(x: T, y: T) -> (result: T) {
        kernel: Fmin<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
        aliases: &["fminimum_num"],
        libm: Some(True),
    }

    /// The greater value, with +0 above -0. One NaN, quiet or signalling, is passed over.
    ///
    /// ```
    /// assert_eq!(devmath::fmax(f32::NAN, 2.0), 2.0);
    /// ```
    fn fmax<T: Float>(x: T, y: T) -> (result: T) {
        kernel: Fmax<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
        aliases: &["fmaximum_num"],
        libm: Some(True),
    }

    /// The value of lesser magnitude, or [`fmin`] if neither has it.
    ///
    /// ```
    /// assert_eq!(devmath::minmag(-3.0_f32, 2.0), 2.0);
    /// ```
    fn minmag<T: Float>(x: T, y: T) -> (result: T) {
        kernel: Minmag<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
        aliases: &["fminimum_mag_num"],
    }

    /// The value of greater magnitude, or [`fmax`] if neither has it.
    ///
    /// ```
    /// assert_eq!(devmath::maxmag(-3.0_f32, 2.0), -3.0);
    /// ```
    fn maxmag<T: Float>(x: T, y: T) -> (result: T) {
        kernel: Maxmag<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
        aliases: &["fmaximum_mag_num"],
    }

    /// [`fmin`], but NaN if either value is.
    ///
    /// ```
    /// assert_eq!(devmath::fminimum(-3.0_f32, 2.0), -3.0);
    /// assert!(devmath::fminimum(1.0, f32::NAN).is_nan());
    /// ```
    fn fminimum<T: Float>(x: T, y: T) -> (result: T) {
        kernel: Fminimum<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
    }

    /// [`fmax`], but NaN if either value is.
    ///
    /// ```
    /// assert_eq!(devmath::fmaximum(-3.0_f32, 2.0), 2.0);
    /// assert!(devmath::fmaximum(1.0, f32::NAN).is_nan());
    /// ```
    fn fmaximum<T: Float>(x: T, y: T) -> (result: T) {
        kernel: Fmaximum<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
    }

    /// [`minmag`], but NaN if either value is.
    ///
    /// ```
    /// assert_eq!(devmath::fminimum_mag(-3.0_f32, 2.0), 2.0);
    /// assert!(devmath::fminimum_mag(1.0, f32::NAN).is_nan());
    /// ```
    fn fminimum_mag<T: Float>(x: T, y: T) -> (result: T) {
        kernel: FminimumMag<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
    }

    /// [`maxmag`], but NaN if either value is.
    ///
    /// ```
    /// assert_eq!(devmath::fmaximum_mag(-3.0_f32, 2.0), -3.0);
    /// assert!(devmath::fmaximum_mag(1.0, f32::NAN).is_nan());
    /// ```
    fn fmaximum_mag<T: Float>(x: T, y: T) -> (result: T) {
        kernel: FmaximumMag<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
    }

    /// `x - y` if `x > y`, +0 if `x <= y`, and NaN otherwise.
    ///
    /// ```
    /// assert_eq!(devmath::fdim(5.0_f32, 2.0), 3.0);
    /// assert_eq!(devmath::fdim(2.0_f32, 5.0), 0.0);
    /// ```
    fn fdim<T: Float>(x: T, y: T) -> (result: T) {
        kernel: Fdim<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// The neighbour of `x` in the direction of `y`, or `y` if they are equal.
    ///
    /// ```
    /// assert_eq!(devmath::nextafter(1.0_f32, 2.0), 1.0 + f32::EPSILON);
    /// ```
    fn nextafter<T: Float>(x: T, y: T) -> (result: T) {
        kernel: Nextafter<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// The least value above `x`. Infinity stays, and the least negative subnormal gives -0.
    ///
    /// ```
    /// assert_eq!(devmath::nextup(-0.0_f64), 5e-324);
    /// ```
    fn nextup<T: Float>(x: T) -> (result: T) {
        kernel: Nextup<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
    }

    /// The greatest value below `x`: `-nextup(-x)`.
    ///
    /// ```
    /// assert_eq!(devmath::nextdown(f32::INFINITY), f32::MAX);
    /// ```
    fn nextdown<T: Float>(x: T) -> (result: T) {
        kernel: Nextdown<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
    }

    /// `a * b + c`, rounded once.
    ///
    /// ```
    /// assert_eq!(devmath::fma(0.1_f64, 10.0, -1.0), 2.0_f64.powi(-54));
    /// ```
    fn fma<T: Float>(a: T, b: T, c: T) -> (result: T) {
        kernel: Fma<T>,
        bound: Exact,
        everyday: &[(-100.0, 100.0), (-100.0, 100.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
        to_nearest: Some("fma"),
    }

    /// The square root, correctly rounded. That of -0 is -0.
    ///
    /// ```
    /// assert_eq!(devmath::sqrt(6.25_f32), 2.5);
    /// ```
    fn sqrt<T: Float>(x: T) -> (result: T) {
        kernel: Sqrt<T>,
        bound: Exact,
        everyday: &[(0.0, 1000.0)],
        opencl: Some([3.0, 0.0, 1.5]),
        to_nearest: Some("sqrt"),
    }

    /// `x == y`. The zeros are equal, and a NaN equals nothing.
    ///
    /// ```
    /// assert!(devmath::isequal(0.0_f32, -0.0));
    /// ```
    fn isequal<T: Float>(x: T, y: T) -> (result: bool) {
        kernel: IsEqual<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// `x != y`, which is true if either is a NaN.
    ///
    /// ```
    /// assert!(devmath::isnotequal(f32::NAN, f32::NAN));
    /// ```
    fn isnotequal<T: Float>(x: T, y: T) -> (result: bool) {
        kernel: IsNotEqual<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// `x > y`, which is false if either is a NaN.
    ///
    /// ```
    /// assert!(devmath::isgreater(2.0_f32, 1.0));
    /// ```
    fn isgreater<T: Float>(x: T, y: T) -> (result: bool) {
        kernel: IsGreater<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// `x >= y`, which is false if either is a NaN.
    ///
    /// ```
    /// assert!(devmath::isgreaterequal(-0.0_f32, 0.0));
    /// ```
    fn isgreaterequal<T: Float>(x: T, y: T) -> (result: bool) {
        kernel: IsGreaterEqual<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// `x < y`, which is false if either is a NaN.
    ///
    /// ```
    /// assert!(devmath::isless(1.0_f32, 2.0));
    /// ```
    fn isless<T: Float>(x: T, y: T) -> (result: bool) {
        kernel: IsLess<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// `x <= y`, which is false if either is a NaN.
    ///
    /// ```
    /// assert!(devmath::islessequal(0.0_f32, -0.0));
    /// ```
    fn islessequal<T: Float>(x: T, y: T) -> (result: bool) {
        kernel: IsLessEqual<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// `x < y || x > y`, which is false if either is a NaN.
    ///
    /// ```
    /// assert!(devmath::islessgreater(1.0_f32, 2.0));
    /// ```
    fn islessgreater<T: Float>(x: T, y: T) -> (result: bool) {
        kernel: IsLessGreater<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// Whether neither value is a NaN.
    ///
    /// ```
    /// assert!(devmath::isordered(1.0, f32::INFINITY));
    /// ```
    fn isordered<T: Float>(x: T, y: T) -> (result: bool) {
        kernel: IsOrdered<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// Whether either value is a NaN.
    ///
    /// ```
    /// assert!(devmath::isunordered(1.0, f32::NAN));
    /// ```
    fn isunordered<T: Float>(x: T, y: T) -> (result: bool) {
        kernel: IsUnordered<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// Whether `x` is neither infinite nor a NaN.
    ///
    /// ```
    /// assert!(devmath::isfinite(f32::MAX));
    /// ```
    fn isfinite<T: Float>(x: T) -> (result: bool) {
        kernel: IsFinite<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
        aliases: &["finite"],
        libdevice: Some("finite"),
    }

    /// Whether `x` is an infinity of either sign.
    ///
    /// ```
    /// assert!(devmath::isinf(f32::NEG_INFINITY));
    /// ```
    fn isinf<T: Float>(x: T) -> (result: bool) {
        kernel: IsInf<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// Whether `x` is a NaN.
    ///
    /// ```
    /// assert!(devmath::isnan(f32::NAN));
    /// ```
    fn isnan<T: Float>(x: T) -> (result: bool) {
        kernel: IsNan<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// Whether `x` is finite, and neither zero nor subnormal.
    ///
    /// ```
    /// assert!(!devmath::isnormal(1e-40_f32));
    /// ```
    fn isnormal<T: Float>(x: T) -> (result: bool) {
        kernel: IsNormal<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }

    /// Whether the sign bit is set, as it can be in a zero or a NaN.
    ///
    /// ```
    /// assert!(devmath::signbit(-0.0_f32));
    /// ```
    fn signbit<T: Float>(x: T) -> (result: bool) {
        kernel: Signbit<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
    }
}
