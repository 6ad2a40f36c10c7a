//! The catalog's rows for this family.

use super::{Lgamma, LgammaWithSign, Tgamma};
use crate::approx::OfOne;

catalog! { $ gamma_kernels;
    /// The gamma function, which is (`x` - 1)! at a positive integer: exactly so if that fits.
    /// It is a NaN at a negative integer, and an infinity with the sign of a zero `x`.
    ///
    /// ```
    /// assert_eq!(devmath::tgamma(11.0_f32), 3_628_800.0);
    /// assert!(devmath::tgamma(-2.0_f64).is_nan());
    /// ```
    fn tgamma<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Tgamma, T>,
        narrow: Tgamma,
        bound: OneUlp,
        budget: Some([0.97; 2]),
        everyday: &[(0.0, 30.0)],
        opencl: Some([16.0, 16.0, 4.0]),
        libm: Some(OutOfRange),
    }

    /// The natural logarithm of the gamma function's magnitude. It is +inf at the poles.
    ///
    /// ```
    /// assert_eq!(devmath::lgamma(2.0_f64), 0.0);
    /// assert_eq!(devmath::lgamma(1000.0_f32), 5905.22);
    /// ```
    fn lgamma<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Lgamma, T>,
        narrow: Lgamma,
        bound: OneUlp,
        budget: Some([0.86; 2]),
        everyday: &[(0.0, 100.0)],
        opencl: Some([f64::INFINITY; 3]),
        libm: Some(True),
    }

    /// [`lgamma`], and the sign of the gamma function: 1 or -1, but 0 at a pole, -inf and NaN.
    ///
    /// ```
    /// assert_eq!(devmath::lgamma_r(-0.5_f32), (devmath::lgamma(-0.5), -1));
    /// assert_eq!(devmath::lgamma_r(-3.0_f64), (f64::INFINITY, 0));
    /// ```
    fn lgamma_r<T: Float>(x: T) -> (result: T, sign: i32) {
        kernel: LgammaWithSign<T>,
        bound: OneUlp,
        budget: Some([0.86; 2]),
        everyday: &[(0.0, 100.0)],
        opencl: Some([f64::INFINITY; 3]),
        libm: Some(True),
    }
}
