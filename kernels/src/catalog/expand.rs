//! Turns the catalog's rows into functions, slice forms and data.

/// Calls `$callback!($arguments; types)` with the types that implement a row's trait bound.
#[doc(hidden)]
#[macro_export]
macro_rules! with_types {
    (Single, $($callback:ident)::+!($($arguments:tt)*)) => {
        $($callback)::+! { $($arguments)*; f32 }
    };
    (Native, $($callback:ident)::+!($($arguments:tt)*)) => {
        $($callback)::+! { $($arguments)*; f32 f64 }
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

/// The text of a slice form's example. Every function has a value at its middle case.
macro_rules! slice_example {
    ($name:ident<$class:ident>(
        $($argument:ident: $argument_type:ident $(:: $bits:ident)?),+
    ) -> ($($result:ident: $result_type:ident),+)) => {
        concat!(
            $(
                "let ", stringify!($argument), " = ",
                slice_example!(@values $class $argument $argument_type $($bits)?), ";\n",
            )+
            $(
                "let mut ", stringify!($result), " = [",
                slice_example!(@zero $class $result_type), "; 3];\n",
            )+
            "devmath::slice::", stringify!($name), "(", slice_example!(@list "&" "" $($argument)+),
            ", ", slice_example!(@list "&mut " "" $($result)+), ");\n",
            slice_example!(@check $name ($($argument)+) $($result)+),
        )
    };
    (@values Integer y T) => { "[2, 3, 4]" };
    (@values Integer $argument:ident T) => { "[-7, 8, 9]" };
    (@values $class:ident y T) => { "[2.0_f32, 3.0, 4.0]" };
    (@values $class:ident $argument:ident T) => { "[0.5_f32, 1.0, 2.0]" };
    (@values $($integer:ident)+) => { "[2, 3, 4]" };
    (@zero Integer T) => { "0" };
    (@zero $class:ident T) => { "0.0_f32" };
    (@zero $class:ident bool) => { "false" };
    (@zero $($integer:ident)+) => { "0" };
    (@list $before:literal $after:literal $first:ident $($rest:ident)*) => {
        concat!($before, stringify!($first), $after $(, ", ", $before, stringify!($rest), $after)*)
    };
    (@check nan $arguments:tt $result:ident) => { "assert!(result[1].is_nan());" };
    (@check $name:ident ($($argument:ident)+) $($result:ident)+) => {
        concat!(
            "assert_eq!(", slice_example!(@results $($result)+), ", devmath::", stringify!($name),
            "(", slice_example!(@list "" "[1]" $($argument)+), "));",
        )
    };
    (@results $result:ident) => { slice_example!(@list "" "[1]" $result) };
    (@results $($result:ident)+) => { concat!("(", slice_example!(@list "" "[1]" $($result)+), ")") };
}

/// Defines a row's `devmath` kernel. An approximation's is wrapped, to round its 16-bit forms.
macro_rules! default_kernel {
    (OneUlp, $name:ident, $kernel:ty $(, $details:ident)?) => {
        pub struct Row;

        impl crate::narrow::Row for Row {
            const NAME: &str = stringify!($name);
            type Of<T: crate::Float> = $kernel;
            type Details = default_kernel!(@details $($details)? Usual);
        }

        pub type devmath<T> = crate::narrow::Approximation<Row, T>;
    };
    (@details $details:ident $($usual:ident)?) => { crate::narrow::details::$details };
    ($bound:ident, $name:ident, $kernel:ty) => {
        pub type devmath<T> = $kernel;
    };
}

/// Defines a family's rows. The leading `$` lets it define the macro `$kernels`, which is the
/// family's part of `for_each_kernel`. After `bound`, a row may set any field of `Function`.
macro_rules! catalog {
    ($dollar:tt $kernels:ident; $(
        $(#[doc = $doc:expr])*
        fn $name:ident<T: $class:ident>($($argument:ident: $argument_type:ident $(:: $bits:ident)?),+)
            -> ($($result:ident: $result_type:ident),+)
        {
            kernel: $kernel:ty,
            $(variants: [$($variant:ident: $variant_kernel:ty),+],)?
            $(narrow: $details:ident,)?
            bound: $bound:ident $(($ulp:literal))?,
            $($field:ident: $value:expr,)+
        }
    )*) => {
        pub mod functions {
            use super::kernels;
            #[cfg(doc)]
            use crate::*;
            $(
                $(#[doc = $doc])*
                #[inline]
                #[must_use]
                #[allow(unused_parens)]
                pub fn $name<T: crate::$class>($($argument: $argument_type $(:: $bits)?),+) -> ($($result_type),+) {
                    crate::machine::scalar::<kernels::$name::devmath<T>>(($($argument,)+))
                }
            )*
        }

        pub mod slice {$(
            #[doc = concat!("[`", stringify!($name), "`](crate::", stringify!($name), "()) of each element.")]
            ///
            /// ```
            #[doc = slice_example!($name<$class>($($argument: $argument_type $(:: $bits)?),+)
                -> ($($result: $result_type),+))]
            /// ```
            ///
            /// # Panics
            /// If the slices differ in length.
            #[inline]
            #[track_caller]
            pub fn $name<T: crate::$class>(
                $($argument: &[$argument_type $(:: $bits)?],)+
                $($result: &mut [$result_type],)+
            ) {
                run_slices!(super::kernels::$name::devmath<T>, ($($argument,)+), $($result),+)
            }
        )*}

        #[allow(non_camel_case_types, missing_docs)]
        pub mod kernels {$(
            pub mod $name {
                use super::super::*;
                default_kernel!($bound, $name, $kernel $(, $details)?);
                $($(pub type $variant<T> = $variant_kernel;)+)?
            }
        )*}

        #[allow(non_upper_case_globals, missing_docs)]
        pub mod bounds {
            use crate::catalog::Bound::{self, *};
            $(pub const $name: Bound = $bound $(($ulp))?;)*
        }

        pub const ROWS: &[crate::catalog::Function] = {
            #[allow(unused_imports)]
            use crate::{Scalar, bf16, catalog::{Absolute, Extremes::*, Signature}, f16};
            &[$(crate::catalog::Function {
                name: stringify!($name),
                description: concat!($($doc, "\n"),*),
                argument_names: &[$(stringify!($argument)),+],
                result_names: &[$(stringify!($result)),+],
                signatures: crate::with_types!($class, signatures!($name)),
                variants: &[$($(stringify!($variant)),+)?],
                $($field: $value,)+
                ..crate::catalog::Function::defaults(bounds::$name)
            }),*]
        };

        /// The family's part of `for_each_row`.
        macro_rules! rows {
            ($dollar callback:ident) => {$(
                $dollar callback! {
                    $name<$class>($($argument: $argument_type $(:: $bits)?),+)
                        -> ($($result: $result_type),+)
                }
            )*};
        }
        pub(crate) use rows;

        #[doc(hidden)]
        #[macro_export]
        macro_rules! $kernels {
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

/// Joins the families' rows, each given by its module and its macro.
macro_rules! families {
    ($dollar:tt $($($module:ident)::+ => $kernels:ident,)*) => {
        pub(crate) mod functions {
            $(pub use crate::$($module)::+::functions::*;)*

            /// Every function over slices: inputs first, then one slice for each result.
            ///
            /// The results have the same bits as those of the scalar functions, NaNs' signs and
            /// payloads aside.
            pub mod slice {
                pub use crate::forms::{broadcast, in_place};
                $(pub use crate::$($module)::+::slice::*;)*
            }
        }

        /// The kernel of each function and implementation, as `kernels::remquo::ocml<T>`.
        #[doc(hidden)]
        pub mod kernels {
            $(pub use crate::$($module)::+::kernels::*;)*
        }

        /// The bound of each function, for code that is specialised to it.
        #[doc(hidden)]
        pub mod bounds {
            $(pub use crate::$($module)::+::bounds::*;)*
        }

        static FAMILIES: &[&[Function]] = &[$(crate::$($module)::+::ROWS),*];

        /// Expands to `$callback! { pown<Float>(x: T, n: i32) -> (result: T) }` for each row.
        macro_rules! for_each_row {
            ($dollar callback:ident) => {
                $(crate::$($module)::+::rows! { $dollar callback })*
            };
        }

        /// Expands to `$callback!(function, implementation, type);` for everything in the
        /// catalog. The default implementation is named `devmath`.
        #[doc(hidden)]
        #[macro_export]
        macro_rules! for_each_kernel {
            ($dollar callback:ident) => {
                $($dollar crate::$kernels! { $dollar callback })*
            };
        }
    };
}
