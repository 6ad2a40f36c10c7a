//! The catalog's rows for this family.

use super::{Erf, Erfc};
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
}
