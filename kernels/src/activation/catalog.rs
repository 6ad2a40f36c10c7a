//! The catalog's rows for this family.

use super::{Gelu, GeluTanh, Logaddexp, Sigmoid, Silu, Softplus};
use crate::approx::{OfOne, OfTwo};

catalog! { $ activation_kernels;
    /// The logistic function 1 / (1 + e^-x), accurate also where e^-x would overflow.
    ///
    /// ```
    /// assert_eq!(devmath::sigmoid(0.0_f32), 0.5);
    /// assert_eq!(devmath::sigmoid(-745.0_f64), 5e-324);
    /// ```
    fn sigmoid<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Sigmoid, T>,
        narrow: Sigmoid,
        bound: OneUlp,
        budget: Some([0.89; 2]),
        everyday: &[(-10.0, 10.0)],
        is_named_so_in_c: false,
    }

    /// `x` times [`sigmoid`]`(x)`, also called swish. It is -0 at -infinity.
    ///
    /// ```
    /// assert_eq!(devmath::silu(50.0_f32), 50.0);
    /// assert_eq!(devmath::silu(-751.0_f64), -5e-324);
    /// ```
    fn silu<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Silu, T>,
        narrow: Silu,
        bound: OneUlp,
        budget: Some([0.89; 2]),
        everyday: &[(-10.0, 10.0)],
        is_named_so_in_c: false,
    }

    /// ln(1 + e^x), accurate also where e^x would overflow or be lost beside 1.
    ///
    /// ```
    /// assert_eq!(devmath::softplus(1000.0_f32), 1000.0);
    /// assert_eq!(devmath::softplus(-745.0_f64), 5e-324);
    /// ```
    fn softplus<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Softplus, T>,
        narrow: Softplus,
        bound: OneUlp,
        budget: Some([0.94; 2]),
        everyday: &[(-10.0, 10.0)],
        is_named_so_in_c: false,
    }

    /// ln(e^x + e^y), accurate also where those overflow and underflow.
    ///
    /// It is the larger argument plus L = ln(1 + e^-|x - y|). Where that sum cancels to less than L,
    /// the error is within 1 ULP of L, and under 2^-25 in `f32` and 2^-54 in `f64`.
    ///
    /// ```
    /// assert_eq!(devmath::logaddexp(1000.0_f32, 1000.0), 1000.6932);
    /// assert_eq!(devmath::logaddexp(0.0_f64, -745.0), 5e-324);
    /// assert_eq!(devmath::logaddexp(f32::NEG_INFINITY, -3.0), -3.0);
    /// ```
    fn logaddexp<T: Float>(x: T, y: T) -> (result: T) {
        kernel: OfTwo<Logaddexp, T>,
        narrow: Cancelling,
        bound: OneUlp,
        absolute: Some(Absolute { f16: -16, bf16: -16, f32: -25, f64: -54 }),
        budget: Some([0.96; 2]),
        everyday: &[(-10.0, 10.0), (-10.0, 10.0)],
        is_named_so_in_c: false,
    }

    /// `x` times [`normcdf`]`(x)`. It is -0 at -infinity.
    ///
    /// ```
    /// assert!((devmath::gelu(-10.0_f32) / -7.619853e-23 - 1.0).abs() < 2e-7);
    /// ```
    fn gelu<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<Gelu, T>,
        narrow: Gelu,
        bound: OneUlp,
        budget: Some([0.99; 2]),
        everyday: &[(-6.0, 6.0)],
        is_named_so_in_c: false,
    }

    /// x (1 + tanh(sqrt(2 / pi) (x + 0.044715 x^3))) / 2, the usual stand-in for [`gelu`].
    ///
    /// The bound is against that formula in real numbers. It is -0 at -infinity.
    ///
    /// ```
    /// assert!((devmath::gelu_tanh(1.0_f32) - 0.841192).abs() < 2e-7);
    /// assert!(devmath::gelu_tanh(-10.0_f32) < 0.0);
    /// ```
    fn gelu_tanh<T: Float>(x: T) -> (result: T) {
        kernel: OfOne<GeluTanh, T>,
        narrow: GeluTanh,
        bound: OneUlp,
        budget: Some([0.89; 2]),
        everyday: &[(-6.0, 6.0)],
        is_named_so_in_c: false,
    }
}
