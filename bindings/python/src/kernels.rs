//! The compiled forms of each function in each type.

use devmath::catalog::{Instance, is_built, kernels};
use devmath::kernel::{Arguments, Kernel, Output};
use devmath::machine::{self, Simd};
use devmath::{Divisor, Scalar as _, bf16, f16};
use devmath_ctest::{Case, Results, column::Columns};
use devmath_native::{is_chosen, over_columns, typed_columns};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub static ALLOWS_AVX512: AtomicBool = AtomicBool::new(true);

pub fn simd_limit() -> Simd {
    if ALLOWS_AVX512.load(Relaxed) { Simd::WIDEST } else { Simd::Avx2 }
}

/// A slice form, which is sound for the same arguments as [`over_columns`].
pub type Slices = unsafe fn(Simd, &Columns, usize);

/// A scalar form on the bits of its arguments and results, which is what Numba calls.
pub type Scalar = extern "C" fn(&Case, &mut Results);

#[derive(Clone, Copy)]
pub struct Forms {
    pub slices: Slices,
    /// For a remainder, the form that reads only the first divisor.
    pub by_one_divisor: Option<Slices>,
    pub scalar: Scalar,
}

unsafe fn slices<K: Kernel<Arguments: Arguments>>(limit: Simd, columns: &Columns, count: usize) {
    // SAFETY: the caller's promise.
    unsafe { over_columns::<K>(limit, *columns, count) }
}

extern "C" fn scalar<K: Kernel<Arguments: Arguments>>(case: &Case, results: &mut Results) {
    *results = machine::scalar::<K>(Arguments::from_raw(*case)).to_raw();
}

impl Forms {
    pub fn of(instance: Instance) -> Forms {
        let (mut plain, mut by_one_divisor) = (None::<(Slices, Scalar)>, None::<Slices>);
        macro_rules! take_if_chosen {
            ($function:ident, $implementation:ident, $ty:ident) => {
                if const { is_built(stringify!($function)) }
                    && is_chosen(instance, stringify!($function), $ty::TYPE)
                {
                    take_if_chosen!($implementation, $ty, kernels::$function::$implementation<$ty>);
                }
            };
            (devmath, $ty:ty, $kernel:ty) => {
                plain = Some((slices::<$kernel>, scalar::<$kernel>))
            };
            (prepared, $ty:ty, $kernel:ty) => {
                by_one_divisor = Some(|limit, &columns: &Columns, count| {
                    // SAFETY: the caller's promise, with one divisor in place of `count`.
                    let (y, ((x,), first, second)) = unsafe {
                        type Results = <$kernel as Kernel>::Output;
                        (*columns[1].cast(), typed_columns::<($ty,), Results>(columns, count))
                    };
                    <$kernel>::slices_by(limit, x, &Divisor::new(y), first, second);
                })
            };
            ($other:ident, $ty:ty, $kernel:ty) => {};
        }
        devmath::for_each_kernel!(take_if_chosen);
        let (slices, scalar) = plain.expect("every instance has a kernel");
        Forms { slices, by_one_divisor, scalar }
    }
}
