//! The reciprocal square root: s (1 - e)^(-1/2), from a rough s and its residual e = 1 - x s^2.
//!
//! In `f32` |e| < 2^-18, so the series' first term leaves under 0.001 u. In `f64`, s is cut to 21
//! bits, which makes its square exact and |e| < 2^-17.6. Two terms then leave 0.36 u. The last fma
//! makes those 0.51 and 0.86 ULP.
//!
//! The worst inputs found for `rsqrt` are 0x1.0d82cap-126 in `f32` and 0x1.dc4f46351779fp-3 in
//! `f64`.

use super::seed::rough_inverse_root;
use crate::approx::{Pair, Unary, is_single};
use crate::machine::Machine;
use crate::types::Native;

/// `rsqrt`.
pub struct Rsqrt;

impl Unary for Rsqrt {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let (one, half) = (T::of(1.0), T::of(0.5));
        let s = rough_inverse_root::<2, T>(machine, x);
        let result = if is_single::<T>() {
            let root = Pair::product(machine, x, s);
            machine.fma(s * half, machine.fma(-root.low, s, machine.fma(-root.high, s, one)), s)
        } else {
            let s = T::from_raw(s.to_raw() >> 32 << 32);
            let e = machine.fma(-x, s * s, one);
            machine.fma(s * e, machine.fma(e, T::of(0.375), half), s)
        };
        let result = if x.has_sign() { T::of(f64::NAN) } else { result };
        let field = (x.to_raw() >> (T::PRECISION - 1)) as i32 & (2 * T::MAX_EXPONENT + 1);
        (result, (1..=2 * T::MAX_EXPONENT).contains(&field))
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T) -> T {
        let lift = T::power_of_two(T::PRECISION as i32);
        let infinity = T::of(f64::INFINITY);
        if (x == T::of(0.0)) | (x == infinity) {
            // This swaps zero and infinity, and keeps the sign.
            T::from_bits(x.to_bits() ^ infinity.to_bits())
        } else {
            Self::common(machine, x * (lift * lift)).0 * lift
        }
    }
}
