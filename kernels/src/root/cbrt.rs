//! The cube root, as one Newton step from y = x r^2, where r is roughly x^(-1/3).
//!
//! The residual x - y^3 is exact but for the rounding of y^2, and a third of that reaches the
//! result: 0.34 ULP. The step itself leaves 0.04. As the error before the last fma is under half
//! an ULP, the root of a perfect cube is exact.

use super::seed::inverse_root;
use crate::approx::Unary;
use crate::machine::Machine;
use crate::types::Native;

/// |`x`|, and the factor that undoes its change in the root. A small argument is lifted, so
/// that it is normal and a residual does not underflow.
#[inline(always)]
pub fn lifted<T: Native>(x: T) -> (T, T) {
    let (is_small, lift) = (x.abs() < T::of(1.0), 3 * T::PRECISION as i32);
    let power = |exponent| if is_small { T::power_of_two(exponent) } else { T::of(1.0) };
    (x.abs() * power(lift), power(-lift / 3))
}

/// The root y of a [`lifted`] magnitude, and the root's slope 1 / (3 y^2), which is within 2^-16 in
/// `f32` and 2^-32 in `f64`.
#[inline(always)]
pub fn cube_root<T: Native>(machine: impl Machine, magnitude: T) -> (T, T) {
    let inverse = inverse_root::<3, T>(machine, magnitude);
    let square = inverse * inverse;
    let (rough, slope) = (magnitude * square, square * T::of(1.0 / 3.0));
    let rest = machine.fma(-(rough * rough), rough, magnitude);
    (machine.fma(rest, slope, rough), slope)
}

/// `cbrt`.
pub struct Cbrt;

impl Unary for Cbrt {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let (magnitude, back) = lifted(x);
        let root = cube_root(machine, magnitude).0 * back;
        (if magnitude == T::of(f64::INFINITY) { x } else { root.copysign(x) }, true)
    }
}
