//! Inverse roots to a little over half the precision, which one exact residual then finishes.
//!
//! The bits of a normal float, read as a fixed-point number, are its biased base-2 logarithm
//! less something in [0, 0.086]. Dividing them by -n and adding a constant gives a seed s within
//! 4% of x^(-1/n). With e = 1 - x s^n the inverse root is s (1 - e)^(-1/n), and a cubic in e brings
//! that within 2^-17. For `f64`, a Newton step then squares the error.

use super::coefficients::{INVERSE_CUBE_ROOT, INVERSE_SQUARE_ROOT};
use crate::approx::{Pair, is_single};
use crate::machine::Machine;
use crate::types::Native;

/// The seed of x^(-1/N), made from the top 32 bits of `x`.
#[inline(always)]
pub fn seed<const N: u32, T: Native>(x: T) -> T {
    // The offset from the true logarithm that centres the error.
    const CENTRE: f64 = 0.0465;
    let spare = T::TYPE.bits() - 32;
    let base = const {
        let binade = (1_u64 << (T::PRECISION + 31 - T::TYPE.bits())) as f64;
        ((1.0 + 1.0 / N as f64) * (T::MAX_EXPONENT as f64 - CENTRE) * binade) as u32
    };
    T::from_raw(u64::from(base.wrapping_sub((x.to_raw() >> spare) as u32 / N)) << spare)
}

/// 1 - x s^N, in an order that cannot overflow.
#[inline(always)]
fn shortfall<const N: u32, T: Native>(machine: impl Machine, x: T, s: T) -> T {
    machine.fma(-(x * s), if N == 2 { s } else { s * s }, T::of(1.0))
}

/// x^(-1/N) for N of 2 or 3 and a positive normal `x`, within 2^-19 for 2 and 2^-17 for 3.
/// It is finite for zero.
#[inline(always)]
pub fn rough_inverse_root<const N: u32, T: Native>(machine: impl Machine, x: T) -> T {
    let s = seed::<N, T>(x);
    let e = shortfall::<N, T>(machine, x, s);
    let series = if N == 2 { INVERSE_SQUARE_ROOT } else { INVERSE_CUBE_ROOT };
    machine.fma(s * e, series.horner(machine, e), s)
}

/// The same, but within 2^-33 in `f64`.
#[inline(always)]
pub fn inverse_root<const N: u32, T: Native>(machine: impl Machine, x: T) -> T {
    let s = rough_inverse_root::<N, T>(machine, x);
    if is_single::<T>() {
        return s;
    }
    machine.fma(s * T::of(1.0 / N as f64), shortfall::<N, T>(machine, x, s), s)
}

/// The square root within 0.01 u, of zero or of a number at least 2^p times the smallest normal.
/// The high word is the sum of the two, rounded. The error is towards zero but for 2^-14 u.
#[inline(always)]
pub fn square_root<T: Native>(machine: impl Machine, x: Pair<T>) -> Pair<T> {
    let inverse = inverse_root::<2, T>(machine, x.high);
    let rough = x.high * inverse;
    let rest = machine.fma(-rough, rough, x.high) + x.low;
    Pair::product_plus(machine, rest, inverse * T::of(0.5), rough)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Baseline;

    fn check<const N: u32, T: Native + Into<f64>>(domain: f64, rough_bits: i32) {
        let bits = if is_single::<T>() { rough_bits } else { 33 };
        let spread = (0..1_u64 << 31).step_by(4099).map(|top| top << (T::TYPE.bits() - 32));
        let normal = T::power_of_two(T::MIN_EXPONENT)..T::of(f64::INFINITY);
        for x in spread.map(T::from_raw).filter(|x| normal.contains(x)) {
            let shortfall = |s: T| shortfall::<N, f64>(Baseline, x.into(), s.into()).abs();
            let is_within = |s, bits: i32| shortfall(s) <= f64::power_of_two(-bits) * f64::from(N);
            assert!(shortfall(seed::<N, T>(x)) <= domain, "{:e}", x.into());
            assert!(is_within(rough_inverse_root::<N, T>(Baseline, x), rough_bits));
            assert!(is_within(inverse_root::<N, T>(Baseline, x), bits));
        }
    }

    #[test]
    fn seeds_are_in_the_fitted_domains_and_roots_within_their_bounds() {
        check::<2, f32>(0.072, 19);
        check::<2, f64>(0.072, 19);
        check::<3, f32>(0.12, 17);
        check::<3, f64>(0.12, 17);
    }
}
