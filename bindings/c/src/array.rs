//! The array functions, which are the crate's slice forms.

use devmath::catalog::Signature;
use devmath::kernel::{Arguments, First, Kernel};
use devmath::machine::Simd;
use devmath::{BATCH, Scalar, Type};
use devmath_ctest::column::{Columns, RESULTS};
use devmath_native::over_columns;
use std::{array, mem::MaybeUninit};

/// # Safety
/// The columns must be arrays of `count` values of the kernel's types in C. A result's may be an
/// argument's, and may overlap no other.
#[inline(always)]
pub unsafe fn run<K: Kernel<Arguments: Arguments>>(columns: Columns, count: usize) {
    let signature = const { &Signature::of::<K>(First::<K>::TYPE) };
    let arguments = &columns[..signature.arguments.len()];
    let results = &columns[RESULTS..][..signature.results.len()];
    let is_in_place = results.iter().any(|result| arguments.contains(result));
    // SAFETY: the caller's promise. The pointers of an empty array may be null.
    unsafe {
        if count == 0 || is_in_place || signature.results[0] == Type::Bool {
            through_the_stack(apart::<K>, signature, &columns, count)
        } else {
            apart::<K>(columns, count)
        }
    }
}

/// # Safety
/// The columns must be arrays of `count` values of the kernel's types, and no result's may overlap
/// another column.
#[inline(always)]
pub unsafe fn apart<K: Kernel<Arguments: Arguments>>(columns: Columns, count: usize) {
    // SAFETY: the caller's promise.
    unsafe { over_columns::<K>(Simd::WIDEST, columns, count) }
}

/// Computes a batch at a time, then copies its results to their arrays.
///
/// # Safety
/// As for [`run`], where `apart` and `signature` are the kernel's.
unsafe fn through_the_stack(
    apart: unsafe fn(Columns, usize),
    signature: &Signature,
    columns: &Columns,
    count: usize,
) {
    let sizes = signature.column_sizes();
    let mut room = [const { MaybeUninit::<[u64; BATCH]>::uninit() }; 2];
    let staged = room.each_mut().map(|room| room.as_mut_ptr().cast::<u8>());
    // The kernel takes slices of values, and zero is one in every type. A short array needs few.
    for (staged, size) in staged.into_iter().zip(&sizes[RESULTS..]) {
        // SAFETY: the room holds a batch of any type.
        unsafe { staged.write_bytes(0, count.min(BATCH) * size) };
    }
    for start in (0..count).step_by(BATCH) {
        let length = BATCH.min(count - start);
        let at: Columns = array::from_fn(|index| columns[index].wrapping_add(start * sizes[index]));
        let mut apart_at = at;
        apart_at[RESULTS..].copy_from_slice(&staged);
        // SAFETY: each array has the batch, and the stack has as many values for its results.
        unsafe {
            apart(apart_at, length);
            if signature.results[0] == Type::Bool {
                let truths = columns[RESULTS].cast::<i32>().add(start);
                (0..length).for_each(|index| *truths.add(index) = (*staged[0].add(index)).into());
            } else {
                for (index, staged) in (RESULTS..).zip(staged).take(signature.results.len()) {
                    at[index].copy_from_nonoverlapping(staged, length * sizes[index]);
                }
            }
        }
    }
}
