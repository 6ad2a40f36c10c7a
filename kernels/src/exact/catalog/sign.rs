//! The rows for signs and NaNs.

use crate::exact::{Copysign, Fabs, Nan};

catalog! { $ sign_kernels;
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
}
