//! Turns the catalog's rows into functions, slice forms and data.

/// Calls `$callback!($arguments; types)` with the types that implement a row's trait bound.
#[doc(hidden)]
#[macro_export]
macro_rules! with_types {
    (Single, $($callback:ident)::+!($($arguments:tt)*)) => {
        $($callback)::+! { $($arguments)*; f32 }
    };
    (Float, $($callback:ident)::+!($($arguments:tt)*)) => {
        $($callback)::+! { $($arguments)*; f16 bf16 f32 f64 }
    };
    (Integer, $($callback:ident)::+!($($arguments:tt)*)) => {
        $($callback)::+! { $($arguments)*; i8 i16 i32 i64 u8 u16 u32 u64 }
    };
    (Number, $($callback:ident)::+!($($arguments:tt)*)) => {
        $($callback)::+! { $($arguments)*; f16 bf16 f32 f64 i8 i16 i32 i64 u8 u16 u32 u64 }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! call_for_types {
    ($callback:ident, $name:ident, $implementation:ident; $($ty:ident)*) => {
        $($callback!($name, $implementation, $ty);)*
    };
}

macro_rules! signatures {
    ($name:ident; $($ty:ident)*) => {
        &[$(Signature::of::<kernels::$name::devmath<$ty>>(<$ty as Scalar>::TYPE)),*]
    };
}

macro_rules! run_slices {
    ($kernel:ty, $source:expr, $first:ident) => {{
        let second = crate::kernel::no_second($first.len());
        run_slices!($kernel, $source, $first, second)
    }};
    ($kernel:ty, $source:expr, $first:ident, $second:ident) => {
        crate::machine::slices::<$kernel>(crate::machine::Simd::WIDEST, $source, $first, $second)
    };
}

/// The leading `$` lets this macro define another one.
macro_rules! catalog {
    ($dollar:tt $(
        $(#[$doc:meta])*
        fn $name:ident<T: $class:ident>($($argument:ident: $argument_type:ty),+)
            -> ($($result:ident: $result_type:ty),+)
        {
            kernel: $kernel:ty,
            $(variants: [$($variant:ident: $variant_kernel:ty),+],)?
            bound: $bound:expr,
            everyday: [$($range:expr),+],
        }
    )*) => {
        $(
            $(#[$doc])*
            #[inline]
            #[must_use]
            #[allow(unused_parens)]
            pub fn $name<T: $class>($($argument: $argument_type),+) -> ($($result_type),+) {
                crate::machine::scalar::<$kernel>(($($argument,)+))
            }
        )*

        /// Every function over slices: inputs first, then one slice for each result.
        ///
        /// The results have the same bits as those of the scalar functions.
        pub mod slice {
            use super::*;
            $(
                #[doc = concat!("[`", stringify!($name), "`](crate::", stringify!($name), ") of each element.")]
                ///
                /// # Panics
                /// If the slices differ in length.
                #[inline]
                #[track_caller]
                pub fn $name<T: $class>(
                    $($argument: &[$argument_type],)+
                    $($result: &mut [$result_type],)+
                ) {
                    run_slices!($kernel, ($($argument,)+), $($result),+)
                }
            )*
        }

        pub(crate) mod table {
            use crate::catalog::{Bound::*, Function, Signature};
            use crate::types::{Scalar, bf16, f16};

            /// The kernel of each function and implementation, as `kernels::remquo::ocml<T>`.
            #[allow(non_camel_case_types, missing_docs)]
            pub mod kernels {$(
                pub mod $name {
                    #[allow(unused_imports)]
                    use crate::types::*;
                    pub type devmath<T> = $kernel;
                    $($(pub type $variant<T> = $variant_kernel;)+)?
                }
            )*}

            /// Every function.
            pub static FUNCTIONS: &[Function] = &[$(Function {
                name: stringify!($name),
                argument_names: &[$(stringify!($argument)),+],
                result_names: &[$(stringify!($result)),+],
                signatures: crate::with_types!($class, signatures!($name)),
                variants: &[$($(stringify!($variant)),+)?],
                bound: crate::catalog::bounds::$name,
                everyday: &[$($range),+],
            }),*];

            /// The bound of each function, for code that is specialised to it.
            #[allow(non_upper_case_globals, missing_docs)]
            pub mod bounds {
                use super::*;
                $(pub const $name: crate::catalog::Bound = $bound;)*
            }
        }

        /// Expands to `$callback!(function, implementation, type);` for everything in the
        /// catalog. The default implementation is named `devmath`.
        #[doc(hidden)]
        #[macro_export]
        macro_rules! for_each_kernel {
            ($dollar callback:ident) => {$(
                $dollar crate::with_types! {
                    $class, devmath::call_for_types!($dollar callback, $name, devmath)
                }
                $($($dollar crate::with_types! {
                    $class, devmath::call_for_types!($dollar callback, $name, $variant)
                })+)?
            )*};
        }
    };
}
