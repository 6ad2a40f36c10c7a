//! The catalog's rows for this family.

use super::{
    DivEuclid, DivFloor, DivModFloor, ModFloor, OcmlRemquo, Plain, PreparedEach, Rem, RemEuclid,
    Remainder, Remquo,
};

catalog! { $ remainder_kernels;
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
        kernel: Plain<Remquo, T>,
        variants: [ocml: OcmlRemquo<T>, prepared: PreparedEach<Remquo, T>],
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (0.5, 10.0)],
        opencl: Some([0.0; 3]),
        libm: Some(True),
    }

    /// The IEEE remainder: exactly `x - k y`, with k the integer nearest to `x / y`, ties to even.
    ///
    /// A zero has the sign of `x`. An infinite `x`, a zero `y` or a NaN gives NaN.
    ///
    /// ```
    /// assert_eq!(devmath::remainder(350.0_f32, 360.0), -10.0);
    /// ```
    fn remainder<T: Float>(x: T, y: T) -> (remainder: T) {
        kernel: Plain<Remainder, T>,
        variants: [prepared: PreparedEach<Remainder, T>],
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (0.5, 10.0)],
        opencl: Some([0.0; 3]),
        libm: Some(True),
    }

    /// The exact remainder with the sign of `x`, as C's `fmod` and Rust's `%`.
    ///
    /// An infinite `x`, a zero `y` or a NaN gives NaN. An infinite `y` gives `x`.
    ///
    /// ```
    /// assert_eq!(devmath::fmod(-7.0_f32, 2.0), -1.0);
    /// assert_eq!(devmath::fmod(1e20_f32, 3.0), 2.0);
    /// ```
    fn fmod<T: Float>(x: T, y: T) -> (remainder: T) {
        kernel: Plain<Rem, T>,
        variants: [prepared: PreparedEach<Rem, T>],
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (0.5, 10.0)],
        opencl: Some([0.0; 3]),
        libm: Some(True),
    }

    /// The integer remainder with the sign of `x`, as C's and Rust's `%`, but it never traps.
    ///
    /// A zero `y` gives `x`, and `MIN` by -1 gives 0.
    ///
    /// ```
    /// assert_eq!(devmath::rem(-7, 2), -1);
    /// assert_eq!(devmath::rem(5_u8, 0), 5);
    /// ```
    fn rem<T: Integer>(x: T, y: T) -> (remainder: T) {
        kernel: Plain<Rem, T>,
        variants: [prepared: PreparedEach<Rem, T>],
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (0.5, 10.0)],
    }

    /// The remainder with the sign of `y`, zeros too, as Python's `%` and Julia's `mod`.
    ///
    /// For floats it is [`fmod`], plus `y` if their signs differ, and that sum may round to `y`.
    /// For integers, a zero `y` gives `x`.
    ///
    /// ```
    /// assert_eq!(devmath::mod_floor(-7, 2), 1);
    /// assert_eq!(devmath::mod_floor(7.5_f32, -2.0), -0.5);
    /// ```
    fn mod_floor<T: Number>(x: T, y: T) -> (remainder: T) {
        kernel: Plain<ModFloor, T>,
        variants: [prepared: PreparedEach<ModFloor, T>],
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (0.5, 10.0)],
    }

    /// `x / y` rounded down, as Python's `//`. Floats have the bits of NumPy's `floor_divide`.
    ///
    /// For integers, a zero `y` gives all bits set, and `MIN` by -1 gives `MIN`.
    ///
    /// ```
    /// assert_eq!(devmath::div_floor(-7, 2), -4);
    /// assert_eq!(devmath::div_floor(1.0, 0.1), 9.0);
    /// ```
    fn div_floor<T: Number>(x: T, y: T) -> (quotient: T) {
        kernel: Plain<DivFloor, T>,
        variants: [prepared: PreparedEach<DivFloor, T>],
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (0.5, 10.0)],
    }

    /// [`div_floor`] and [`mod_floor`] from one reduction, as NumPy's `divmod`.
    ///
    /// ```
    /// assert_eq!(devmath::div_mod_floor(-7.5_f32, 2.0), (-4.0, 0.5));
    /// ```
    fn div_mod_floor<T: Float>(x: T, y: T) -> (quotient: T, remainder: T) {
        kernel: Plain<DivModFloor, T>,
        variants: [prepared: PreparedEach<DivModFloor, T>],
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (0.5, 10.0)],
    }

    /// The remainder that is not below zero, as Rust's `rem_euclid`.
    ///
    /// For floats it is [`fmod`], plus |`y`| if it is below zero. That sum may round to |`y`|, and
    /// a zero keeps the sign of `x`. For integers, a zero `y` gives `x`.
    ///
    /// ```
    /// assert_eq!(devmath::rem_euclid(-7, -2), 1);
    /// assert_eq!(devmath::rem_euclid(-0.5_f32, -2.0), 1.5);
    /// ```
    fn rem_euclid<T: Number>(x: T, y: T) -> (remainder: T) {
        kernel: Plain<RemEuclid, T>,
        variants: [prepared: PreparedEach<RemEuclid, T>],
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (0.5, 10.0)],
    }

    /// The quotient that goes with [`rem_euclid`], as Rust's `div_euclid`.
    ///
    /// It is the integer part of the rounded `x / y`, one further out if [`fmod`] is below zero.
    ///
    /// ```
    /// assert_eq!(devmath::div_euclid(-7.0_f32, -2.0), 4.0);
    /// ```
    fn div_euclid<T: Float>(x: T, y: T) -> (quotient: T) {
        kernel: Plain<DivEuclid, T>,
        variants: [prepared: PreparedEach<DivEuclid, T>],
        bound: Exact,
        everyday: &[(-1000.0, 1000.0), (0.5, 10.0)],
    }
}
