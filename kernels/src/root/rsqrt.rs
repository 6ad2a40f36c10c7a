//! The reciprocal square root: s (1 - e)^(-1/2), from a rough s and its residual e = 1 - x s^2.
//!
//! s is so short that its square is exact. In `f32` it has 11 bits and |e| < 2^-8.3, and in `f64`
//! 21 bits and |e| < 2^-17.6. Two terms of the series then leave 0.17 u and 0.36 u before the
//! last fma.

use super::seed::rough_inverse_root;
use crate::approx::{Method, Unary, is_single, per_width, prefers};
use crate::machine::Machine;
use crate::types::Native;

/// The bits of an `f32` that its estimate is made from.
const ARGUMENT_MASK: u32 = !0 << 14;

/// Cuts an estimate to 11 bits, at a boundary that is at least 28 ULP from the true value of each
/// of the 1,024 significands that [`ARGUMENT_MASK`] leaves. So all estimates give the same bits.
#[inline(always)]
fn shortened(estimate: f32) -> f32 {
    f32::from_bits(estimate.to_bits().wrapping_sub(4380) & !0 << 13)
}

/// s. It is a NaN where the hardware's estimate is.
#[inline(always)]
pub fn short_inverse_root<T: Native>(machine: impl Machine, x: T) -> T {
    if !is_single::<T>() {
        return T::from_raw(rough_inverse_root::<2, T>(machine, x).to_raw() >> 32 << 32);
    }
    let cut = f32::from_bits(x.to_raw() as u32 & ARGUMENT_MASK);
    let estimate = match prefers(machine, Method::Estimating) {
        true => machine.rsqrt_estimate(cut),
        false => rough_inverse_root::<2, _>(machine, cut),
    };
    per_width(shortened(estimate), 0.0)
}

/// Two terms of the series.
#[inline(always)]
pub(super) fn finish_inverse_root<T: Native>(machine: impl Machine, s: T, e: T) -> T {
    machine.fma(s * e, machine.fma(e, T::of(0.375), T::of(0.5)), s)
}

/// `rsqrt`.
pub struct Rsqrt;

impl Unary for Rsqrt {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        // The seed of a negative number would make subnormals.
        let a = if prefers(machine, Method::AvoidingSubnormals) { x.abs() } else { x };
        let s = short_inverse_root(machine, a);
        let e = machine.fma(-a, s * s, T::of(1.0));
        let result = finish_inverse_root(machine, s, e);
        let is_nan_already = prefers(machine, Method::Estimating) && is_single::<T>();
        let result = if x.has_sign() && !is_nan_already { T::of(f64::NAN) } else { result };
        // The square of s can be subnormal in the top three binades. In two, `f32` loses a bit.
        let lost = if machine.may_flush() { 3 } else { 2 * i32::from(is_single::<T>()) };
        let limit = T::MAX_EXPONENT + 1 - lost;
        if is_single::<T>() {
            let [least, limit] = [T::MIN_EXPONENT, limit].map(T::power_of_two);
            return (result, (x.abs() >= least) & (x.abs() < limit));
        }
        // One comparison of the exponent field takes the place of two of `f64`s.
        let field = (x.to_raw() >> (T::PRECISION - 1)) as i32 & (2 * T::MAX_EXPONENT + 1);
        (result, (1..T::MAX_EXPONENT + limit).contains(&field))
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T) -> T {
        let shift = T::PRECISION as i32;
        let is_large = (is_single::<T>() | machine.may_flush()) && x > T::of(1.0);
        let factor = if is_large { T::power_of_two(-shift) } else { T::power_of_two(shift) };
        let infinity = T::of(f64::INFINITY);
        if (x == T::of(0.0)) | (x == infinity) {
            // This swaps zero and infinity, and keeps the sign.
            T::from_bits(x.to_bits() ^ infinity.to_bits())
        } else {
            Self::common(machine, x * (factor * factor)).0 * factor
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Baseline;

    #[test]
    fn no_estimate_within_27_ulp_changes_the_short_root() {
        for bits in (1_f32.to_bits()..4_f32.to_bits()).step_by(!ARGUMENT_MASK as usize + 1) {
            let x = f32::from_bits(bits);
            let nearest = (1.0 / libm::sqrt(x.into())) as f32;
            for error in [-27, 27] {
                let estimate = f32::from_bits(nearest.to_bits().wrapping_add_signed(error));
                assert_eq!(shortened(estimate), short_inverse_root(Baseline, x), "{x}");
            }
        }
    }
}
