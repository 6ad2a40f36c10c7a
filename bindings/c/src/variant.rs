//! The functions that make up one exported variant of the vector function ABI.

/// Exports a variant for a caller that has `$feature`. The parameters after the `;` hold the `$arity`
/// arguments, and `$returning` makes a result of the lanes. At the end is what computes them: an
/// instruction set with its lanes and its function for hard cases, or another variant.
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
            unsafe extern "C-unwind" fn unready($($other: $other_type,)* $($used: $type),+) -> $result {
                if !get_ready() {
                    return $returning(as_slices::<$kernel, $float, $lanes, $arity>(cast([$($used),+]))[0]);
                }
                after_switching(($($used,)+), |($($used,)+)| ready($($other,)* $($used),+))
            }

            paths!($way $detail, ($($other: $other_type,)* $($used: $type,)+) -> $result, ($($used),+),
                $kernel, $float, $lanes, $arity, $returning);

            if is_ready() { ready($($other,)* $($used),+) } else { unready($($other,)* $($used),+) }
        });
    };
}

/// Defines `ready`, the function for a CPU and a mode that `is_ready` vouches for.
macro_rules! paths {
    (call $variant:ident, $parameters:tt -> $result:ty, $used:tt, $($unused:tt)*) => {
        #[inline]
        #[target_feature(enable = "avx")]
        unsafe extern "C-unwind" fn ready $parameters -> $result { $variant $used }
    };
    ($set:ident ($whole:literal, $general:expr), ($($parameter:ident: $type:ty,)+) -> $result:ty, ($($used:ident),+),
        $kernel:ty, $float:ty, $lanes:literal, $arity:literal, $returning:expr) => {
        with_features! { $set
            #[inline]
            unsafe extern "C-unwind" fn ready($($parameter: $type),+) -> $result {
                let arguments = filled::<$float, $lanes, $arity, $whole>(cast([$($used),+]));
                match common::<$kernel, _, _, _>(arguments) {
                    Some(results) => $returning(first_lanes::<_, $lanes, _>(results)),
                    None => hard($($parameter),+),
                }
            }
        }

        with_features! { $set
            #[inline(never)]
            unsafe extern "C-unwind" fn hard($($parameter: $type),+) -> $result {
                let arguments = filled::<$float, $lanes, $arity, $whole>(cast([$($used),+]));
                $returning(first_lanes::<$float, $lanes, $whole>($general(arguments)))
            }
        }
    };
}

/// Compiles a function for an instruction set.
macro_rules! with_features {
    (avx2 $function:item) => {
        #[target_feature(enable = "avx2,fma,bmi1,bmi2")]
        $function
    };
    (avx512 $function:item) => {
        #[target_feature(enable = "avx512f,bmi1,bmi2")]
        $function
    };
    (neon $function:item) => {
        $function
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
