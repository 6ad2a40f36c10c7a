//! The functions that make up one exported variant of the vector function ABI.

/// Exports a variant for a caller that has `$feature`. The parameters after the `;` hold the `$arity`
/// arguments, and `$returning` makes a result of the lanes. At the end is the way to the common path:
/// instructions and their lanes, or another variant.
///
/// All its functions have one signature, so that each can jump to the next.
macro_rules! vector_function {
    ($feature:literal fn $name:ident($($other:ident: $other_type:ty),*; $($used:ident: $type:ty),+)
        -> $result:ty = ($kernel:ty, $float:ty, $lanes:literal, $arity:literal, $returning:expr),
        $way:ident $detail:tt) => {
        export_variant!($way $feature fn $name($($other: $other_type,)* $($used: $type,)+) -> $result {
            #[cold]
            #[inline(never)]
            #[target_feature(enable = $feature)]
            unsafe extern "C-unwind" fn rest($($other: $other_type,)* $($used: $type),+) -> $result {
                $returning(general::<$kernel, $float, $lanes, $arity>(cast([$($used),+]))[0])
            }

            common_path!($way $detail($($used),+), fn first($($other: $other_type,)* $($used: $type,)+) -> $result {
                match common::<$kernel, $float, $lanes, $arity, $detail>(cast([$($used),+])) {
                    Some(results) => $returning(results),
                    None => rest($($other,)* $($used),+),
                }
            });

            if is_ready() { first($($other,)* $($used),+) } else { rest($($other,)* $($used),+) }
        });
    };
}

/// Defines a function with the instructions that `is_ready` vouches for.
macro_rules! common_path {
    (call $variant:ident $arguments:tt, fn $name:ident $parameters:tt -> $result:ty { $($unused:tt)* }) => {
        common_path!(@"avx" fn $name $parameters -> $result { $variant $arguments });
    };
    (avx2 $lanes:tt $arguments:tt, $($item:tt)*) => { common_path!(@"avx2,fma,bmi1,bmi2" $($item)*); };
    (avx512 $lanes:tt $arguments:tt, $($item:tt)*) => { common_path!(@"avx512f,bmi1,bmi2" $($item)*); };
    (neon $lanes:tt $arguments:tt, $($item:tt)*) => { common_path!(@"neon" $($item)*); };
    (@$features:literal $($item:tt)*) => {
        #[inline]
        #[target_feature(enable = $features)]
        unsafe extern "C-unwind" $($item)*
    };
}

macro_rules! export_variant {
    // On Arm a vector function must keep the whole of q8 to q23, which Rust's convention does not.
    (neon $feature:literal fn $name:ident $($function:tt)*) => {
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name() {
            std::arch::naked_asm!(
                concat!(".variant_pcs ", stringify!($name)),
                "stp x29, x30, [sp, -272]!",
                "mov x29, sp",
                "add x9, sp, 16",
                "st1 {{v8.2d-v11.2d}}, [x9], 64",
                "st1 {{v12.2d-v15.2d}}, [x9], 64",
                "st1 {{v16.2d-v19.2d}}, [x9], 64",
                "st1 {{v20.2d-v23.2d}}, [x9]",
                "bl {}",
                "add x9, sp, 16",
                "ld1 {{v8.2d-v11.2d}}, [x9], 64",
                "ld1 {{v12.2d-v15.2d}}, [x9], 64",
                "ld1 {{v16.2d-v19.2d}}, [x9], 64",
                "ld1 {{v20.2d-v23.2d}}, [x9]",
                "ldp x29, x30, [sp], 272",
                "ret",
                sym $name::inner,
            )
        }

        mod $name {
            use super::*;

            pub unsafe extern "C" fn inner $($function)*
        }
    };
    ($way:ident $feature:literal $($item:tt)*) => {
        #[unsafe(no_mangle)]
        #[target_feature(enable = $feature)]
        unsafe extern "C-unwind" $($item)*
    };
}
