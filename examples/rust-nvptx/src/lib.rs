//! A kernel for Rust's own `nvptx64-nvidia-cuda` target.
#![no_std]
#![feature(abi_ptx, stdarch_nvptx)]

#[cfg(feature = "catalog")]
mod catalog;

use core::arch::nvptx::{_block_dim_x, _block_idx_x, _thread_idx_x, trap};

/// # Safety
/// Each pointer must hold `count` elements.
#[unsafe(no_mangle)]
pub unsafe extern "ptx-kernel" fn remquo_example(
    x: *const f32,
    y: *const f32,
    remainder: *mut f32,
    quotient: *mut i32,
    count: u32,
) {
    // SAFETY: the index is below `count`.
    unsafe {
        let index = (_block_idx_x() * _block_dim_x() + _thread_idx_x()) as usize;
        if index < count as usize {
            (*remainder.add(index), *quotient.add(index)) =
                devmath::remquo(*x.add(index), *y.add(index));
        }
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: a trap only ends the launch.
    unsafe { trap() }
}
