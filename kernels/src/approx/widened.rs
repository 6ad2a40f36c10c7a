//! Turns a function of `f32` and `f64` into a kernel for all four float types.
//!
//! The catalog takes only the signatures of the 16-bit ones, and [rounds](crate::narrow) those itself.

use super::{Known, Shortcut, unless_idle};
use crate::kernel::{Kernel, Profile};
use crate::machine::Machine;
use crate::machine::shortcut::{is_known, known_or};
use crate::types::{Float, Native};
use core::marker::PhantomData;

macro_rules! widened {
    ($function:ident, $kernel:ident, $count:literal, $($argument:ident: $ty:ident),+) => {
        #[doc = concat!("A function of ", $count, ", with the two paths of a [`Kernel`].")]
        pub trait $function {
            /// The facts about its paths, in `f32` and in `f64`.
            const PROFILES: [Profile; 2] = [Profile::USUAL; 2];

            /// The short path, and whether its result is valid.
            fn common<T: Native>(machine: impl Machine, $($argument: T),+) -> (T, bool);

            /// The result where the common path does not apply.
            #[inline(always)]
            fn general<T: Native>(machine: impl Machine, $($argument: T),+) -> T {
                Self::common(machine, $($argument),+).0
            }

            /// The result that a CPU may give without either path.
            #[inline(always)]
            fn shortcut<T: Native>(_: impl Machine, $(_: $ty),+) -> Shortcut<T> {
                Shortcut::none()
            }
        }

        #[doc = concat!("The kernel of the [`", stringify!($function), "`] `F` in the type `T`.")]
        pub struct $kernel<F, T>(PhantomData<(F, T)>);

        impl<F: $function, T: Float> Kernel for $kernel<F, T> {
            type Arguments = ($($ty,)+);
            type Output = T;
            const PROFILE: Profile = F::PROFILES[(T::TYPE.bits() == 64) as usize];

            #[inline(always)]
            fn common(machine: impl Machine, ($($argument,)+): Self::Arguments) -> (T, bool) {
                $(let $argument = $argument.working();)+
                let (result, is_valid) = F::common(machine, $($argument),+);
                // Guarding here would slow every block. Those that need it go to `evaluate`.
                let is_known =
                    is_known(machine, #[inline(always)] || F::shortcut(machine, $($argument),+).on(machine));
                (T::rounded(result), is_valid & !is_known)
            }

            #[inline(always)]
            fn general(machine: impl Machine, ($($argument,)+): Self::Arguments) -> T {
                T::rounded(F::general(machine, $($argument.working()),+))
            }

            #[inline(always)]
            fn patch(machine: impl Machine, ($($argument,)+): Self::Arguments) -> Known<T> {
                let Known { applies, result } = F::shortcut(machine, $($argument.working()),+).patch;
                Known { applies, result: T::rounded(result) }
            }

            /// Chooses between the paths first, so that SIMD code narrows only once.
            #[inline(always)]
            fn evaluate(machine: impl Machine, ($($argument,)+): Self::Arguments) -> (T, bool) {
                $(let $argument = $argument.working();)+
                let (result, is_valid) = known_or(
                    machine,
                    #[inline(always)]
                    || F::shortcut(machine, $($argument),+).on(machine),
                    #[inline(always)]
                    |is_idle| {
                        $(let $argument = unless_idle(machine, is_idle, Native::of(0.0), $argument);)+
                        let (result, is_valid) = F::common(machine, $($argument),+);
                        let is_kept = is_valid && !Self::PROFILE.general.is_always_taken(machine);
                        (if is_kept { result } else { F::general(machine, $($argument),+) }, is_valid)
                    },
                );
                (T::rounded(result), is_valid)
            }
        }
    };
}

widened!(Unary, OfOne, "one float", x: T);
widened!(Binary, OfTwo, "two floats", x: T, y: T);

/// A function of a float and an integer, with the two paths of a [`Kernel`].
pub trait WithInteger {
    /// The short path, and whether its result is valid.
    fn common<T: Native>(machine: impl Machine, x: T, n: i32) -> (T, bool);

    /// The result where the common path does not apply.
    fn general<T: Native>(machine: impl Machine, x: T, n: i32) -> T;
}

/// The kernel of the [`WithInteger`] `F` in the type `T`.
pub struct OfInteger<F, T>(PhantomData<(F, T)>);

impl<F: WithInteger, T: Float> Kernel for OfInteger<F, T> {
    type Arguments = (T, i32);
    type Output = T;

    #[inline(always)]
    fn common(machine: impl Machine, (x, n): (T, i32)) -> (T, bool) {
        let (result, is_valid) = F::common(machine, x.working(), n);
        (T::rounded(result), is_valid)
    }

    #[inline(always)]
    fn general(machine: impl Machine, (x, n): (T, i32)) -> T {
        T::rounded(F::general(machine, x.working(), n))
    }
}
