//! Ways round a kernel that only CPUs take. They give the same bits as the kernel.
//!
//! A product that underflows costs a CPU from ten to over a hundred cycles, even in a SIMD lane
//! whose result is dropped, and a scalar call can skip its work. A GPU gains from neither.

use crate::machine::{IS_GPU, Machine};
use crate::types::Native;
use core::hint::select_unpredictable;

/// A result that needs no computing.
#[derive(Clone, Copy)]
pub struct Shortcut<T> {
    /// Whether the arguments have such a result.
    pub applies: bool,
    /// The result, if so.
    pub result: T,
}

impl<T: Native> Shortcut<T> {
    /// For a function that has none.
    #[inline(always)]
    pub fn none() -> Self {
        Shortcut { applies: false, result: T::of(0.0) }
    }

    /// For a function that is `if_tiny` where `x` [is tiny](is_tiny).
    #[inline(always)]
    pub fn near_zero(x: T, if_tiny: T) -> Self {
        Shortcut { applies: is_tiny(x), result: if_tiny }
    }

    /// For one that is also `if_huge` where |`x`| is above `huge`. SIMD lanes would gain nothing from the second.
    #[inline(always)]
    pub fn at_ends(machine: impl Machine, x: T, if_tiny: T, huge: T, if_huge: T) -> Self {
        if machine.is_simd() {
            return Self::near_zero(x, if_tiny);
        }
        Self::at_both_ends(x, if_tiny, huge, if_huge)
    }

    /// The same for a function whose huge arguments underflow too.
    #[inline(always)]
    pub fn at_both_ends(x: T, if_tiny: T, huge: T, if_huge: T) -> Self {
        // One branch for both ends is predictable even where a run has some of each.
        let (below, above) = (tiny::<T>() - x.abs(), x.abs() - huge);
        Shortcut {
            applies: (if below > above { below } else { above }) > T::of(0.0),
            result: select_unpredictable(is_tiny(x), if_tiny, if_huge),
        }
    }

    /// The same shortcut for scalar calls alone, where SIMD lanes would only pay for it.
    #[inline(always)]
    pub fn unless_simd(self, machine: impl Machine) -> Self {
        if machine.is_simd() { Self::none() } else { self }
    }

    /// The result, or else that of `path`, and whether the case is common. Where `path` is told
    /// that it is idle, it must run on harmless arguments.
    #[inline(always)]
    pub fn or(self, machine: impl Machine, path: impl FnOnce(bool) -> (T, bool)) -> (T, bool) {
        if machine.is_simd() {
            let (result, is_common) = path(self.applies);
            (select_unpredictable(self.applies, self.result, result), is_common & !self.applies)
        } else if self.applies {
            (self.result, false)
        } else {
            path(false)
        }
    }
}

#[inline(always)]
fn tiny<T: Native>() -> T {
    T::power_of_two(-6 - T::PRECISION as i32)
}

/// Whether |`x`| < u / 64, where a series rounds to its first term.
#[inline(always)]
pub fn is_tiny<T: Native>(x: T) -> bool {
    x.abs() < tiny()
}

/// `x`, but on a CPU zero if it `is_idle`, which must not change the caller's result.
#[inline(always)]
pub fn unless_idle<T: Native>(is_idle: bool, x: T) -> T {
    select_unpredictable(is_idle && !IS_GPU, T::of(0.0), x)
}

#[cfg(test)]
mod tests {
    use crate::approx::Unary;
    use crate::error_function::{Erf, Erfc};
    use crate::exponential::{Cosh, Exp, Exp2, Exp10, Expm1, Sinh, Tanh};
    use crate::gamma::Tgamma;
    use crate::inverse::{Acos, Asin, Atan, HalfTurns, Radians};
    use crate::logarithm::{Acosh, Asinh, Atanh};
    use crate::machine::Baseline;
    use crate::trigonometric::Cospi;
    use crate::types::Native;

    /// Tries each sign and binade, at its ends and between them.
    fn check<F: Unary, T: Native>() {
        let step = 1 << (T::PRECISION - 5);
        let starts = (0..1_u64 << (T::TYPE.bits() - T::PRECISION + 5)).map(|index| index * step);
        for x in starts.flat_map(|bits| [bits, bits + 1, bits + step - 1]).map(T::from_raw) {
            let shortcut = F::shortcut(Baseline, x);
            if shortcut.applies {
                let (common, is_valid) = F::common(Baseline, x);
                let (got, want) =
                    (shortcut.result, if is_valid { common } else { F::general(Baseline, x) });
                let name = core::any::type_name::<F>();
                let is_same = got.to_raw() == want.to_raw() || got.is_nan() && want.is_nan();
                assert!(is_same, "{name} of {:#x}", x.to_raw());
            }
        }
    }

    #[test]
    fn shortcuts_have_the_bits_of_the_paths() {
        macro_rules! each {
            ($($function:ty),*) => {$(
                check::<$function, f32>();
                check::<$function, f64>();
            )*};
        }
        each!(Exp, Exp2, Exp10, Expm1, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh, Cospi);
        each!(Asin<Radians>, Acos<Radians>, Atan<Radians>, Erf, Erfc, Tgamma);
        each!(Asin<HalfTurns>, Acos<HalfTurns>, Atan<HalfTurns>);
    }
}
