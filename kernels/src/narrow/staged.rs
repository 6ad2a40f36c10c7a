//! The 16-bit slice form: widens a batch to the stack, runs the `f32` slice form and narrows.
//!
//! So each function is vectorised once for three types, and the conversions can use instructions
//! that LLVM's vectoriser does not reach from stable Rust.

use super::{Approximation, Row, Widened};
use crate::catalog::MAX_ARGUMENTS;
use crate::kernel::{Arguments, First, Kernel, Output, Second, Source};
use crate::machine::convert_all::{narrow_all, widen_all};
use crate::machine::{self, Simd};
use crate::types::Float;
use core::mem::MaybeUninit;
use core::ptr::slice_from_raw_parts_mut;

/// The cases at a time. All the columns of so many fit in the first cache.
const BATCH: usize = 512;

#[repr(align(64))]
struct Columns<const N: usize>([[f32; BATCH]; N]);

/// # Safety
/// As for [`Kernel::slices`].
#[inline(never)]
pub unsafe fn slices<R: Row, T: Float>(
    simd: Simd,
    source: impl Source<Item = <R::Of<T> as Kernel>::Arguments>,
    first: &mut [First<R::Of<T>>],
    second: &mut [Second<R::Of<T>>],
) {
    type Single<R> = Approximation<R, f32>;
    let types = <<R::Of<T> as Kernel>::Arguments as Arguments>::TYPES;
    let (mut inputs, mut outputs) =
        (MaybeUninit::<Columns<MAX_ARGUMENTS>>::uninit(), MaybeUninit::<Columns<2>>::uninit());
    let (inputs, outputs) = (inputs.as_mut_ptr().cast::<f32>(), outputs.as_mut_ptr().cast::<f32>());
    // SAFETY: each column has room for a batch, and no more is read than was written. An integer has
    // the size of an `f32` and the same type in both forms, so it stays in the caller's slice.
    unsafe {
        outputs.write_bytes(0, first.len().min(BATCH));
        let results = [outputs, outputs.add(BATCH)];
        results[1].write_bytes(
            0,
            if Approximation::<R, T>::HAS_SECOND_FLOAT { first.len().min(BATCH) } else { 0 },
        );
        for start in (0..first.len()).step_by(BATCH) {
            let count = BATCH.min(first.len() - start);
            let mut columns = [inputs.cast::<u8>(); MAX_ARGUMENTS];
            for (position, ty) in types.iter().enumerate() {
                let (given, room) =
                    (source.column(position).add(start * ty.bytes()), inputs.add(position * BATCH));
                columns[position] = if ty.is_float() {
                    widen_all::<T>(simd, given.cast(), room, count);
                    room.cast()
                } else {
                    given.cast_mut()
                };
            }
            let other = match Approximation::<R, T>::HAS_SECOND_FLOAT {
                true => results[1].cast(),
                false => second.as_mut_ptr().add(start).cast(),
            };
            Single::<R>::slices(
                simd,
                <Single<R> as Kernel>::Arguments::slices(columns, count),
                &mut *slice_from_raw_parts_mut(outputs.cast(), count),
                &mut *slice_from_raw_parts_mut(other, count),
            );

            let widened = |index: usize| -> Widened {
                let read = |position: usize| columns[position].cast::<f32>().add(index).read();
                core::array::from_fn(
                    |position| if position < types.len() { read(position) } else { 0.0 },
                )
            };
            let is_sure = settle::<R, T, 0>(simd, widened, outputs, count);
            narrow_all::<T>(simd, outputs, first.as_mut_ptr().add(start).cast(), count);
            if const { Approximation::<R, T>::HAS_SECOND_FLOAT } {
                settle::<R, T, 1>(simd, widened, results[1], count);
                narrow_all::<T>(simd, results[1], second.as_mut_ptr().add(start).cast(), count);
            }
            for index in 0..if is_sure { 0 } else { count } {
                if !Approximation::<R, T>::settled::<0>(widened(index), *outputs.add(index)).1 {
                    let output = machine::apart::<super::InDoubt<R, T>>(source.item(start + index));
                    first[start + index] = output.split().0;
                }
            }
        }
    }
}

/// Settles each of the results with this `INDEX`, and says whether all are sure.
///
/// # Safety
/// `results` must have `count` values, and the CPU must have `simd`.
#[inline(always)]
unsafe fn settle<R: Row, T: Float, const INDEX: usize>(
    simd: Simd,
    arguments: impl Fn(usize) -> Widened,
    results: *mut f32,
    count: usize,
) -> bool {
    // SAFETY: the caller's promise.
    unsafe {
        machine::vectorised(
            simd,
            &mut *slice_from_raw_parts_mut(results, count),
            #[inline(always)]
            |results| {
                let mut doubts = 0_u32;
                for (index, result) in results.iter_mut().enumerate() {
                    let is_sure;
                    (*result, is_sure) =
                        Approximation::<R, T>::settled::<INDEX>(arguments(index), *result);
                    doubts |= u32::from(!is_sure);
                }
                doubts == 0
            },
        )
    }
}
