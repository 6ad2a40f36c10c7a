//! The reciprocal cube root: s (1 - e)^(-1/3), from a rough s and its residual e = 1 - x s^3.
//!
//! s is so short that its cube is exact. In `f32` it is the integer seed itself, cut to 8 bits. The
//! fit then leaves 0.14 u, and the roundings of e, s e and the polynomial 0.11 u. In `f64` it has
//! 17 bits, and all of those leave 0.01 u.

use super::coefficients::RCBRT;
use super::seed::{rough_inverse_root, seed};
use crate::approx::{Unary, is_single};
use crate::machine::Machine;
use crate::types::Native;

/// s, and e.
#[inline(always)]
fn short_root<T: Native>(machine: impl Machine, x: T) -> (T, T) {
    let rough =
        if is_single::<T>() { seed::<3, T>(x) } else { rough_inverse_root::<3, T>(machine, x) };
    let cut = T::PRECISION - T::PRECISION / 3;
    let s = T::from_raw(rough.to_raw() >> cut << cut);
    (s, machine.fma(-x, s * s * s, T::of(1.0)))
}

/// `rcbrt`.
pub struct Rcbrt;

impl Unary for Rcbrt {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let (s, e) = short_root(machine, x.abs());
        let result = machine.fma(s * e, RCBRT.horner(machine, e), s).copysign(x);
        // The cube of s can be subnormal in the top three binades.
        let [least, limit] = [T::MIN_EXPONENT, T::MAX_EXPONENT - 2].map(T::power_of_two);
        (result, (x.abs() >= least) & (x.abs() < limit))
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T) -> T {
        let power =
            |up: i32| if x.abs() < T::of(1.0) { T::power_of_two(up) } else { T::power_of_two(-up) };
        let shift = T::PRECISION as i32;
        let result = Self::common(machine, x * power(3 * shift)).0 * power(shift);
        // This swaps zero and infinity, and keeps the sign.
        let opposite = T::from_bits(x.to_bits() ^ T::of(f64::INFINITY).to_bits());
        if (x == T::of(0.0)) | (x.abs() == T::of(f64::INFINITY)) { opposite } else { result }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Baseline;

    /// The residual repeats every three binades.
    #[test]
    fn residuals_are_in_the_fitted_domains() {
        for x in (1_f32.to_bits()..8_f32.to_bits()).step_by(17).map(f32::from_bits) {
            assert!((-0.116..0.105).contains(&short_root(Baseline, x).1), "{x}");
            assert!((-2.4e-5..7e-5).contains(&short_root(Baseline, f64::from(x)).1), "{x}");
        }
    }
}
