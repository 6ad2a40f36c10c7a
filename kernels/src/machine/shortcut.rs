//! Results that need no computing. They have the bits of the paths, and only CPUs use them.
//!
//! A product that underflows is slow even in a SIMD lane whose result is dropped, and a scalar call
//! can skip its work. A GPU gains from neither.

use super::Machine;
use super::schedule::blends;
use crate::types::Native;
use core::hint::select_unpredictable;

/// A result, for the arguments that it applies to.
#[derive(Clone, Copy)]
pub struct Known<R> {
    /// Whether these arguments have it.
    pub applies: bool,
    /// The result, if so.
    pub result: R,
}

/// What a function knows without its paths.
#[derive(Clone, Copy)]
pub struct Shortcut<T> {
    /// Where skipping the paths saves time.
    skip: Known<T>,
    /// Where they would underflow.
    guard: Known<T>,
    /// What slices put in after the common path, which does not apply there.
    pub(crate) patch: Known<T>,
}

impl<T: Native> Shortcut<T> {
    /// For a function that has none.
    #[inline(always)]
    pub fn none() -> Self {
        Self::new(false, T::of(0.0))
    }

    /// For arguments that the paths would underflow on.
    #[inline(always)]
    pub fn new(applies: bool, result: T) -> Self {
        let known = Known { applies, result };
        Shortcut { skip: known, guard: known, patch: Known { applies: false, result } }
    }

    /// For a function that is `if_tiny` where `x` [is tiny](is_tiny).
    #[inline(always)]
    pub fn near_zero(x: T, if_tiny: T) -> Self {
        Self::new(is_tiny(x), if_tiny)
    }

    /// For one that is also `if_huge` where |`x`| is above `huge`.
    #[inline(always)]
    pub fn at_ends(x: T, if_tiny: T, huge: T, if_huge: T) -> Self {
        Shortcut {
            skip: Self::at_both_ends(x, if_tiny, huge, if_huge).skip,
            ..Self::near_zero(x, if_tiny)
        }
    }

    /// The same for a function whose huge arguments underflow too.
    #[inline(always)]
    pub fn at_both_ends(x: T, if_tiny: T, huge: T, if_huge: T) -> Self {
        // One branch for both ends is predictable even where a run has some of each.
        let (below, above) = (tiny::<T>() - x.abs(), x.abs() - huge);
        let applies = (if below > above { below } else { above }) > T::of(0.0);
        Self::new(applies, select_unpredictable(is_tiny(x), if_tiny, if_huge))
    }

    /// The same shortcut for paths that do not underflow there.
    #[inline(always)]
    pub fn only_for_time(self) -> Self {
        Shortcut { skip: self.skip, ..Self::none() }
    }

    /// For special values that spare a block its general path. The common one must decline them.
    #[inline(always)]
    pub fn special(applies: bool, result: T) -> Self {
        Shortcut { patch: Known { applies, result }, ..Self::none() }
    }

    /// The part that is worth its test on `machine`.
    #[inline(always)]
    pub(crate) fn on(self, machine: impl Machine) -> Known<T> {
        if blends(machine) { self.guard } else { self.skip }
    }
}

/// Whether `machine` takes the `known` result. A GPU must not even compute an unused one, or its
/// paths would share that work.
#[inline(always)]
pub fn is_known<R>(machine: impl Machine, known: impl FnOnce() -> Known<R>) -> bool {
    !machine.abilities().has_fast_subnormals && known().applies
}

/// The `known` result, or else that of `path`, and whether the case is common. Where `path` is told
/// that it is idle, it must run on harmless arguments.
#[inline(always)]
pub fn known_or<R>(
    machine: impl Machine,
    known: impl FnOnce() -> Known<R>,
    path: impl FnOnce(bool) -> (R, bool),
) -> (R, bool) {
    let known = if machine.abilities().has_fast_subnormals { None } else { Some(known()) };
    let guard = match known {
        Some(Known { applies: true, result }) if !blends(machine) => return (result, false),
        _ if blends(machine) => known,
        _ => None,
    };
    let (computed, is_common) = path(matches!(guard, Some(Known { applies: true, .. })));
    match guard {
        Some(Known { applies, result }) => {
            (select_unpredictable(applies, result, computed), is_common & !applies)
        }
        None => (computed, is_common),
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

#[cfg(test)]
mod tests {
    use crate::activation::{Gelu, GeluTanh, Sigmoid, Silu, Softplus};
    use crate::approx::Unary;
    use crate::bessel::{FirstKind, Modified};
    use crate::error_function::{Erf, Erfc, Erfcx, Normcdf};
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
            let shortcut = F::shortcut(Baseline, x).skip;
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
        each!(Erfcx, Normcdf, Sigmoid, Silu, Softplus, Gelu, GeluTanh);
        each!(Modified<0>, Modified<1>, FirstKind<0>, FirstKind<1>);
    }
}
