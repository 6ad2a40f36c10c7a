//! The kernel `call_<symbol>(a, b, c, d, first, second)` for every function, for devmath's tests.

use core::arch::nvptx::{_block_dim_x, _block_idx_x, _thread_idx_x};
use devmath::catalog::{Signature, is_built, kernels};
use devmath::kernel::{Arguments, Kernel, Output};
use devmath::{Scalar, bf16, f16};

/// # Safety
/// Each column must hold an aligned element of its size for each thread.
#[inline(always)]
unsafe fn call<K: Kernel<Arguments: Arguments>>(sizes: [usize; 6], columns: [*mut u8; 6]) {
    // SAFETY: the caller's promise.
    unsafe {
        let index = (_block_idx_x() * _block_dim_x() + _thread_idx_x()) as usize;
        let at = |position: usize| columns[position].add(index * sizes[position]);
        let mut raw = [0_u64; 4];
        for (position, argument) in raw.iter_mut().enumerate() {
            at(position).copy_to((argument as *mut u64).cast(), sizes[position]);
        }
        let results = devmath::machine::scalar::<K>(Arguments::from_raw(raw)).to_raw();
        at(4).copy_from((&raw const results[0]).cast(), sizes[4]);
        at(5).copy_from((&raw const results[1]).cast(), sizes[5]);
    }
}

macro_rules! export {
    ($function:ident, devmath, $ty:ident) => {
        const _: () = {
            #[unsafe(export_name = concat!("call_devmath_", stringify!($function), "_", stringify!($ty)))]
            unsafe extern "ptx-kernel" fn kernel(a: *mut u8, b: *mut u8, c: *mut u8, d: *mut u8, r: *mut u8, s: *mut u8) {
                if const { is_built(stringify!($function)) } {
                    type Subject = kernels::$function::devmath<$ty>;
                    let signature = const { Signature::of::<Subject>(<$ty>::TYPE) };
                    // SAFETY: the test gives columns of these sizes.
                    unsafe { call::<Subject>(signature.column_sizes(), [a, b, c, d, r, s]) }
                }
            }
        };
    };
    ($($variant:tt)*) => {};
}

devmath::for_each_kernel!(export);
