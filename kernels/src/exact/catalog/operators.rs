//! The rows for the operators, which OpenCL's suite tests as functions.

use crate::exact::{Add, Assignment, Divide, Multiply, Negation, Not, Reciprocal, Subtract};

catalog! { $ operators_kernels;
    /// `x + y`, correctly rounded.
    ///
    /// ```
    /// assert_eq!(devmath::add(1.5_f32, 2.0), 3.5);
    /// ```
    fn add<T: Float>(x: T, y: T) -> (result: T) {
        kernel: Add<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
        operator: Some("a + b"),
        to_nearest: Some("add"),
    }

    /// `x - y`, correctly rounded.
    ///
    /// ```
    /// assert_eq!(devmath::subtract(1.5_f32, 2.0), -0.5);
    /// ```
    fn subtract<T: Float>(x: T, y: T) -> (result: T) {
        kernel: Subtract<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
        operator: Some("a - b"),
        to_nearest: Some("sub"),
    }

    /// `x * y`, correctly rounded.
    ///
    /// ```
    /// assert_eq!(devmath::multiply(1.5_f32, 2.0), 3.0);
    /// ```
    fn multiply<T: Float>(x: T, y: T) -> (result: T) {
        kernel: Multiply<T>,
        bound: Exact,
        everyday: &[(-100.0, 100.0), (-100.0, 100.0)],
        opencl: Some([0.0; 3]),
        operator: Some("a * b"),
        to_nearest: Some("mul"),
    }

    /// `x / y`, correctly rounded.
    ///
    /// ```
    /// assert_eq!(devmath::divide(1.5_f32, 2.0), 0.75);
    /// ```
    fn divide<T: Float>(x: T, y: T) -> (result: T) {
        kernel: Divide<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (0.5, 10.0)],
        opencl: Some([2.5, 0.0, 1.0]),
        operator: Some("a / b"),
        to_nearest: Some("div"),
    }

    /// `1 / x`, correctly rounded.
    ///
    /// ```
    /// assert_eq!(devmath::reciprocal(4.0_f32), 0.25);
    /// ```
    fn reciprocal<T: Float>(x: T) -> (result: T) {
        kernel: Reciprocal<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([2.5, 0.0, 1.0]),
        operator: Some("1 / a"),
        to_nearest: Some("rcp"),
    }

    /// `x` with its sign bit flipped. A NaN keeps its payload.
    ///
    /// ```
    /// assert_eq!(devmath::negation(1.5_f32), -1.5);
    /// ```
    fn negation<T: Float>(x: T) -> (result: T) {
        kernel: Negation<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
        operator: Some("-a"),
    }

    /// `x` itself, bit for bit. It shows whether a value survives the trip to a device.
    ///
    /// ```
    /// assert_eq!(devmath::assignment(1.5_f32), 1.5);
    /// ```
    fn assignment<T: Float>(x: T) -> (result: T) {
        kernel: Assignment<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
        operator: Some("a"),
    }

    /// C's `!x`: whether `x` is a zero.
    ///
    /// ```
    /// assert!(devmath::not(-0.0_f32));
    /// ```
    fn not<T: Float>(x: T) -> (result: bool) {
        kernel: Not<T>,
        bound: Exact,
        everyday: &[(-1000.0, 1000.0)],
        opencl: Some([0.0; 3]),
        operator: Some("!a"),
    }
}
