//! Arrays whose element size is a value, as both CPUs and GPUs store them.

use crate::{Case, Results};
use devmath::catalog::MAX_ARGUMENTS;

/// The arrays of a batch of cases: four of arguments, then two of results.
/// Those that the function lacks are never touched.
pub type Columns = [*mut u8; COLUMNS];

/// The position of the first result in [`Columns`].
pub const RESULTS: usize = MAX_ARGUMENTS;

/// How many [`Columns`] there are.
pub const COLUMNS: usize = RESULTS + 2;

/// The cases that one GPU thread computes. Columns on a GPU are padded to a multiple of this.
pub const GROUP: usize = 4;

/// Reads an element, or gives 0 if `bytes` is 0.
///
/// # Safety
/// `column` must be an aligned array of more than `index` elements of size `bytes`.
#[inline(always)]
pub unsafe fn load(column: *const u8, bytes: usize, index: usize) -> u64 {
    // SAFETY: the caller's promise.
    unsafe {
        match bytes {
            1 => column.add(index).read().into(),
            2 => column.cast::<u16>().add(index).read().into(),
            4 => column.cast::<u32>().add(index).read().into(),
            8 => column.cast::<u64>().add(index).read(),
            _ => 0,
        }
    }
}

/// Writes the low `bytes` of `value` to an element.
///
/// # Safety
/// As for [`load`], and the array must be writable.
#[inline(always)]
pub unsafe fn store(column: *mut u8, bytes: usize, index: usize, value: u64) {
    // SAFETY: the caller's promise.
    unsafe {
        match bytes {
            1 => column.add(index).write(value as u8),
            2 => column.cast::<u16>().add(index).write(value as u16),
            4 => column.cast::<u32>().add(index).write(value as u32),
            8 => column.cast::<u64>().add(index).write(value),
            _ => {}
        }
    }
}

/// Reads one case and its results.
///
/// # Safety
/// As for [`load`], for each column.
#[inline(always)]
pub unsafe fn row(columns: Columns, sizes: [usize; COLUMNS], index: usize) -> (Case, Results) {
    // SAFETY: the caller's promise.
    let at = |column: usize| unsafe { load(columns[column], sizes[column], index) };
    ([at(0), at(1), at(2), at(3)], [at(RESULTS), at(RESULTS + 1)])
}
