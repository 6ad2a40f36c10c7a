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

    // Logarithms, powers and roots

    // Trigonometric functions

    // Inverse trigonometric functions

    // Error and gamma functions

    // Reduced accuracy
}
