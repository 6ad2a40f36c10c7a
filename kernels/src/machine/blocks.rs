//! The loops that run a kernel over slices, which LLVM vectorises.
//!
//! Each has a constant count or a small one. A loop of any length would also get narrower and
//! scalar endings, whose constants crowd the vector registers and take long to set up.

use super::Machine;
use crate::kernel::{First, Kernel, Output, Second, Source};

/// Long enough to hide a loop's set-up, short enough that one hard case costs little.
pub const LONG: usize = 128;
/// LLVM makes any shorter loop into masked vectors, where the CPU has them for the type.
pub const SHORT: usize = 16;

/// Defines `$name`, which runs a kernel on slices with the `$machine` that `$feature` allows.
/// Each range of lengths has a function apart, so that it pays only for its own set-up.
macro_rules! slice_form {
    (@fn $(#[$feature:meta])? $name:ident($source:ident, $first:ident, $second:ident) $body:block) => {
        #[inline(never)]
        $(#[$feature])?
        unsafe fn $name<K: Kernel>(
            $source: impl Source<Item = K::Arguments>,
            $first: &mut [First<K>],
            $second: &mut [Second<K>],
        ) {
            // SAFETY: the caller's promise, and every block is within the length.
            unsafe { $body }
        }
    };
    ($(#[$feature:meta])? $name:ident, $machine:expr, has_narrow_masks: $has_narrow_masks:literal) => {
        /// # Safety
        /// `source` and `second` must have the length of `first`, and the CPU must have the
        /// machine's instructions.
        #[inline]
        pub(super) unsafe fn $name<K: Kernel>(
            source: impl Source<Item = K::Arguments>,
            first: &mut [First<K>],
            second: &mut [Second<K>],
        ) {
            use $crate::machine::blocks::{LONG, SHORT, block, blocks};

            slice_form!(@fn $(#[$feature])? few(source, first, second) {
                let length = first.len() % SHORT;
                if !$has_narrow_masks && size_of::<First<K>>() < 4 && length >= SHORT / 2 {
                    blocks::<K, { SHORT / 2 }>($machine, source, first, second, 0..length);
                } else {
                    block::<K>($machine, source, first, second, 0, length, true);
                }
            });
            slice_form!(@fn $(#[$feature])? short(source, first, second) {
                let cases = first.len() / LONG * LONG..first.len();
                blocks::<K, SHORT>($machine, source, first, second, cases);
            });
            slice_form!(@fn $(#[$feature])? long(source, first, second) {
                let end = first.len() / LONG * LONG;
                blocks::<K, LONG>($machine, source, first, second, 0..end);
                if end < first.len() {
                    short::<K>(source, first, second);
                }
            });

            // One call, because a second would copy the source and stall on reading it back.
            // SAFETY: the caller's promise.
            unsafe {
                match first.len() {
                    ..SHORT => few::<K>(source, first, second),
                    SHORT..LONG => short::<K>(source, first, second),
                    LONG.. => long::<K>(source, first, second),
                }
            }
        }
    };
}

/// Runs `cases` in blocks of `SIZE`. The last one reaches back over cases that are done.
///
/// # Safety
/// `cases` must end within all the slices, and not before `SIZE`.
#[inline(always)]
pub unsafe fn blocks<K: Kernel, const SIZE: usize>(
    machine: impl Machine,
    source: impl Source<Item = K::Arguments>,
    first: &mut [First<K>],
    second: &mut [Second<K>],
    cases: core::ops::Range<usize>,
) {
    // Hard cases come in runs, so after a hard block the common path alone is not tried.
    let (mut start, mut easy) = (cases.start, true);
    while start < cases.end {
        start = start.min(cases.end - SIZE);
        // SAFETY: the block ends no later than `cases`.
        easy = unsafe { block::<K>(machine, source, first, second, start, SIZE, easy) };
        start += SIZE;
    }
}

/// Runs `count` cases from `start`, and says whether all were common. If they `seem_easy`, it
/// tries the common path alone before it runs both.
///
/// # Safety
/// All the slices must have those cases.
#[inline(always)]
pub unsafe fn block<K: Kernel>(
    machine: impl Machine,
    source: impl Source<Item = K::Arguments>,
    first: &mut [First<K>],
    second: &mut [Second<K>],
    start: usize,
    count: usize,
    seem_easy: bool,
) -> bool {
    macro_rules! all_common {
        ($path:ident) => {{
            // A count, because LLVM does not always see a running `and` as a reduction.
            let mut hard = 0_u32;
            for offset in 0..count {
                let index = start + offset;
                // SAFETY: the caller's promise.
                unsafe {
                    let (output, common) = K::$path(machine, source.item(index));
                    let (value, other) = output.split();
                    *first.as_mut_ptr().add(index) = value;
                    *second.as_mut_ptr().add(index) = other;
                    hard += u32::from(!common);
                }
            }
            hard == 0
        }};
    }
    seem_easy && all_common!(common) || all_common!(evaluate)
}
