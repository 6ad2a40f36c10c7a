//! The rows for the operations that have no operator.

use crate::exact::{Fma, Sqrt};

catalog! { $ arithmetic_kernels;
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
}
