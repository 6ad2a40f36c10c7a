//! Functions with one right answer, written once for every float type.
//!
//! The 16-bit types compute in `f32` and then narrow. That rounds twice, which is harmless for
//! one sum, product, quotient or square root, because `f32` has at least 2p + 2 bits for their
//! precision p. `ldexp` and `fma` give their own arguments.

/// Defines kernels from the bodies of their paths, each after what it [needs](crate::kernel::Needs).
macro_rules! kernels {
    (@common $result:block) => { ($result, true) };
    (@common $result_and_validity:block $general:block) => { $result_and_validity };
    ($(
        $(#[$doc:meta])*
        $needs:ident: $name:ident($machine:pat, $($argument:ident: $ty:ty),+) -> $output:ty
        $common:block $(else |$again:pat_param, $arguments:pat_param| $general:block)?;
    )*) => {$(
        $(#[$doc])*
        pub struct $name<T>(core::marker::PhantomData<T>);

        impl<T: crate::types::Float> crate::kernel::Kernel for $name<T> {
            type Arguments = ($($ty,)+);
            type Output = $output;
            const PROFILE: crate::kernel::Profile =
                crate::kernel::Profile::needing(crate::kernel::Needs::$needs);

            #[inline(always)]
            fn common(
                $machine: impl crate::machine::Machine,
                ($($argument,)+): Self::Arguments,
            ) -> ($output, bool) {
                kernels!(@common $common $($general)?)
            }

            $(
                #[inline(always)]
                fn general($again: impl crate::machine::Machine, $arguments: Self::Arguments) -> $output
                $general
            )?
        }
    )*};
}

mod arithmetic;
mod bits;
pub mod catalog;
mod exponent;
mod integral;
mod order;
mod relational;
mod sign;

pub use arithmetic::*;
pub use exponent::*;
pub use integral::*;
pub use order::*;
pub use relational::*;
pub use sign::*;
