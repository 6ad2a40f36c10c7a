//! What the variants of the vector function ABI compute: the common path on their registers, or both
//! paths if a lane needs more. A CPU without fma goes to the slice form.

use crate::array;
use devmath::Scalar;
use devmath::kernel::{Arguments, Kernel};
use devmath::machine::lanes;
pub use devmath::machine::lanes::{get_ready, is_ready};
pub use devmath::machine::mode::after_switching;
use devmath_ctest::column::{Columns, RESULTS};
use std::{array::from_fn, ptr::null_mut};

cfg_select! {
    target_arch = "x86_64" => {
        pub use std::arch::x86_64::{__m128 as Vector128, __m256 as Vector256, __m512 as Vector512};
    }
    target_arch = "aarch64" => {
        pub use std::arch::aarch64::{float32x2_t as Vector64, float32x4_t as Vector128};
    }
}

/// # Safety
/// Both types must be made of floats alone, or of addresses.
#[inline(always)]
pub unsafe fn cast<A, B>(value: A) -> B {
    const { assert!(size_of::<A>() == size_of::<B>()) };
    // SAFETY: the sizes agree, and any bits are valid.
    unsafe { std::mem::transmute_copy(&value) }
}

/// What stores results at `to`, and returns that.
///
/// # Safety
/// `to` must be valid for a write.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub unsafe fn storing<R>(to: *mut R) -> impl FnOnce(R) -> *mut R {
    move |results| {
        // SAFETY: the caller's promise.
        unsafe { to.write(results) };
        to
    }
}

#[inline(always)]
fn columns<T, const N: usize>(arguments: &mut [[T; N]]) -> Columns {
    let first = arguments.as_mut_ptr();
    from_fn(
        |index| if index < arguments.len() { first.wrapping_add(index).cast() } else { null_mut() },
    )
}

/// Repeats the lanes of each argument to fill a register.
#[inline(always)]
pub fn filled<T: Copy, const N: usize, const A: usize, const WHOLE: usize>(
    arguments: [[T; N]; A],
) -> [[T; WHOLE]; A] {
    from_fn(|index| from_fn(|lane| arguments[index][lane % N]))
}

#[inline(always)]
pub fn first_lanes<T: Copy, const N: usize, const WHOLE: usize>(results: [T; WHOLE]) -> [T; N] {
    from_fn(|lane| results[lane])
}

/// The results, if all cases are common.
///
/// # Safety
/// [`is_ready`] must hold, and the kernel must take `A` arguments of type `T`.
#[inline(always)]
pub unsafe fn common<
    K: Kernel<Arguments: Arguments, Output = T>,
    T: Scalar,
    const N: usize,
    const A: usize,
>(
    mut arguments: [[T; N]; A],
) -> Option<[T; N]> {
    let mut results = [T::default(); N];
    // SAFETY: the caller's promise.
    unsafe {
        lanes::try_common::<K, N>(K::Arguments::slices(columns(&mut arguments), N), &mut results)
    }
    .then_some(results)
}

/// # Safety
/// As for [`common`].
#[inline(always)]
pub unsafe fn general<
    K: Kernel<Arguments: Arguments, Output = T>,
    T: Scalar,
    const N: usize,
    const A: usize,
>(
    mut arguments: [[T; N]; A],
) -> [T; N] {
    let mut results = [T::default(); N];
    // SAFETY: the caller's promise.
    unsafe {
        lanes::general::<K, N>(K::Arguments::slices(columns(&mut arguments), N), &mut results)
    };
    results
}

/// # Safety
/// The kernel must take `A` arguments of type `T`, and have one or two results of that type.
#[inline(always)]
pub unsafe fn as_slices<
    K: Kernel<Arguments: Arguments>,
    T: Scalar,
    const N: usize,
    const A: usize,
>(
    mut arguments: [[T; N]; A],
) -> [[T; N]; 2] {
    let (mut columns, mut results) = (columns(&mut arguments), [[T::default(); N]; 2]);
    [columns[RESULTS], columns[RESULTS + 1]] = results.each_mut().map(|it| it.as_mut_ptr().cast());
    // SAFETY: the caller's promise.
    unsafe { array::apart::<K>(columns, N) };
    results
}

/// # Safety
/// The kernel must make two `T` of one, and the addresses must be valid for writes.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub unsafe fn scatter<K: Kernel<Arguments: Arguments>, T: Scalar, const N: usize>(
    x: [T; N],
    first: [*mut T; N],
    second: [*mut T; N],
) {
    // SAFETY: the caller's promise.
    unsafe {
        let results = as_slices::<K, T, N, 1>([x]);
        for (to, result) in [first, second].as_flattened().iter().zip(results.as_flattened()) {
            to.write(*result);
        }
    }
}
