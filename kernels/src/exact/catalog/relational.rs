//! The rows for comparisons and classes.

use crate::exact::{
    IsEqual, IsFinite, IsGreater, IsGreaterEqual, IsInf, IsLess, IsLessEqual, IsLessGreater, IsNan,
    IsNormal, IsNotEqual, IsOrdered, IsUnordered, Signbit,
};

catalog! { $ relational_kernels;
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
