//! The reciprocal square root, as one Newton step with an exact residual.
//!
//! From s within d = 2^-16 (2^-31 in `f64`), the step leaves 1.5 d^2, under 0.01 u. The last fma
//! makes that 0.51 ULP.

use super::seed::inverse_root;
use crate::approx::{Pair, Unary};
use crate::machine::Machine;
use crate::types::Native;

/// `rsqrt`.
pub struct Rsqrt;

impl Unary for Rsqrt {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let s = inverse_root::<2, T>(machine, x);
        let root = Pair::product(machine, x, s);
        let shortfall = machine.fma(-root.low, s, machine.fma(-root.high, s, T::of(1.0)));
        let result = machine.fma(s * T::of(0.5), shortfall, s);
        // Written so that a NaN is valid too.
        let is_rare = (x.abs() < T::power_of_two(T::MIN_EXPONENT)) | (x == T::of(f64::INFINITY));
        (if x < T::of(0.0) { T::of(f64::NAN) } else { result }, !is_rare)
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
