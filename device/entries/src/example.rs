//! The kernel that each route's example writes in its own language. Their cost is held to its.

use crate::thread;

/// # Safety
/// Each pointer must hold `count` elements.
#[unsafe(no_mangle)]
unsafe extern "C" fn remquo_example(
    x: *const f32,
    y: *const f32,
    remainder: *mut f32,
    quotient: *mut i32,
    count: u32,
) {
    if thread::index() < count {
        let index = thread::index() as usize;
        // SAFETY: the index is below `count`.
        unsafe {
            (*remainder.add(index), *quotient.add(index)) =
                devmath::remquo(*x.add(index), *y.add(index));
        }
    }
}
