//! The logarithms to the bases e, 2 and 10.
//!
//! For the last two, ln(1 + f) is kept as a pair and multiplied by a pair. So only the last
//! addition rounds, and the kernel's 0.13 u adds at most 0.37 ULP, at x = 11/8 in base 2.

use super::coefficients::{LOG2_E, LOG10_2, LOG10_E};
use super::reduction::{LOWEST, Reduced, is_finite_from, is_positive_finite, special};
use crate::approx::Unary;
use crate::machine::Machine;
use crate::types::Native;

/// The logarithm to the base `BASE`, where 0 stands for e.
pub struct Logarithm<const BASE: u32>;

/// `log`.
pub type Log = Logarithm<0>;
/// `log2`.
pub type Log2 = Logarithm<2>;
/// `log10`.
pub type Log10 = Logarithm<10>;

impl<const BASE: u32> Logarithm<BASE> {
    #[inline(always)]
    fn of<T: Native>(machine: impl Machine, reduced: Reduced<T>) -> T {
        let (exponent, natural) = (reduced.exponent, reduced.log_of_significand(machine));
        let (factor, whole) = match BASE {
            2 => (LOG2_E.pair(), exponent),
            10 => (LOG10_E.pair(), exponent * LOG10_2.value()),
            _ => return reduced.log(machine, None),
        };
        // `whole - high` must be exact. In base 2 a fused sum below 1/2 would have one bit too many.
        let high = match BASE {
            2 => natural.high * factor.high + whole,
            _ => machine.fma(natural.high, factor.high, whole),
        };
        let low = machine.fma(natural.high, factor.high, whole - high);
        let low = if BASE == 10 { machine.fma(exponent, LOG10_2.at(1), low) } else { low };
        high + machine.fma(natural.low, factor.high, machine.fma(natural.high, factor.low, low))
    }
}

impl<const BASE: u32> Unary for Logarithm<BASE> {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let is_normal = is_finite_from(x, T::power_of_two(T::MIN_EXPONENT));
        (Self::of(machine, Reduced::of_normal(x, LOWEST)), is_normal)
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T) -> T {
        if is_positive_finite(x) {
            Self::of(machine, Reduced::of_any(x, LOWEST))
        } else {
            special(machine, x)
        }
    }

    /// SIMD code would run the polynomial of each path. A GPU seldom runs the second.
    #[inline(always)]
    fn skips_branch<T: Native>() -> bool {
        !crate::machine::IS_GPU
    }
}
