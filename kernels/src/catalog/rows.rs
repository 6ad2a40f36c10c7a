//! The catalog: one row for each function.

use crate::types::*;

catalog! { $
    // Remainders

    /// The IEEE remainder of `x / y`, and the low bits of the quotient.
    ///
    /// With k the integer nearest to `x / y`, ties to even, the remainder is exactly `x - k y`,
    /// and a zero has the sign of `x`. The quotient is |k| mod 128 with the sign of `x / y`.
    /// An infinite `x`, a zero `y` or a NaN gives NaN and 0.
    ///
    /// ```
    /// assert_eq!(devmath::remquo(7.0_f32, 2.0), (-1.0, 4));
    /// assert_eq!(devmath::remquo(-1e30_f64, 7.0), (2.0, -110));
    /// ```
    fn remquo<T: Float>(x: T, y: T) -> (remainder: T, quotient: i32) {
        kernel: crate::remainder::Remquo<T>,
        variants: [ocml: crate::remainder::OcmlRemquo<T>],
        bound: Exact,
        everyday: [(-1000.0, 1000.0), (0.5, 10.0)],
    }

    // Exact functions

    // Relational functions

    // Operators

    // Exponentials and hyperbolic functions

    /// e^x - 1, accurate also where `x` is near zero.
    ///
    /// ```
    /// assert_eq!(devmath::expm1(1e-10_f32), 1e-10);
    /// assert_eq!(devmath::expm1(f64::NEG_INFINITY), -1.0);
    /// ```
    fn expm1<T: Float>(x: T) -> (result: T) {
        kernel: crate::approx::OfOne<crate::exponential::Expm1, T>,
        bound: OneUlp,
        everyday: [(-10.0, 10.0)],
    }

    // Logarithms, powers and roots

    // Trigonometric functions

    // Inverse trigonometric functions

    // Error and gamma functions

    // Reduced accuracy
}
