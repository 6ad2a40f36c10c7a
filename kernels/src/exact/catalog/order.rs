//! The rows for extremes and neighbours.

use crate::exact::{
    Fdim, Fmax, Fmaximum, FmaximumMag, Fmin, Fminimum, FminimumMag, Maxmag, Minmag, Nextafter,
    Nextdown, Nextup,
};

catalog! { $ order_kernels;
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
}
