//! The rows for exponents.

use crate::exact::{Frexp, Ilogb, Ldexp, Logb};

catalog! { $ exponent_kernels;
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
}
