//! The loops that run a kernel over slices, which LLVM vectorises.
//!
//! Each has a constant count or a small one. A loop of any length would also get narrower and
//! scalar endings, whose constants crowd the vector registers and take long to set up.

use super::Machine;
use crate::kernel::{First, Kernel, Output, Second, Source};
use core::hint::select_unpredictable;

/// Long enough to hide a loop's set-up, short enough that one hard case costs little.
pub const LONG: usize = 128;
/// The shortest loop that LLVM reliably vectorises before it unrolls it.
pub const SHORT: usize = 16;
/// LLVM makes a loop of up to this many into masked vectors, where the CPU has them for the type.
/// Wider ones would reach further past a slice, and stall the next load from there.
pub const FEW: usize = 8;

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
        /// `source` and `second` must be as long as `first`, and the CPU must have the
        /// machine's instructions.
        #[inline]
        pub(super) unsafe fn $name<K: Kernel>(
            source: impl Source<Item = K::Arguments>,
            first: &mut [First<K>],
            second: &mut [Second<K>],
        ) {
            use $crate::machine::blocks::{FEW, LONG, SHORT, block, blocks};

            // The last one to eight cases. A loop here would set up all its constants first.
            slice_form!(@fn $(#[$feature])? few(source, first, second) {
                let Some(last) = first.len().checked_sub(1) else { return };
                let (start, count) = (last / FEW * FEW, last % FEW + 1);
                if !$has_narrow_masks && size_of::<First<K>>() < 4 && count == FEW {
                    block::<K>($machine, source, first, second, start, FEW, true);
                } else {
                    block::<K>($machine, source, first, second, start, count, true);
                }
            });
            slice_form!(@fn $(#[$feature])? short(source, first, second) {
                if first.len() < SHORT {
                    few::<K>(source, first.get_unchecked_mut(..FEW), second);
                    return few::<K>(source, first, second);
                }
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
                    ..=FEW => few::<K>(source, first, second),
                    length if length < LONG => short::<K>(source, first, second),
                    _ => long::<K>(source, first, second),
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

/// Runs `count` cases from `start`, and says whether the common path was enough for nearly all.
/// If they `seem_easy`, it tries that path alone before it runs both.
///
/// # Safety
/// All the slices must have those cases, and `count` must be at most [`LONG`].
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
    // SAFETY: here and below, `offset` is under `count`, so the caller's promise covers it.
    let item = |offset: usize| unsafe { source.item(start + offset) };
    macro_rules! store {
        ($offset:ident, $output:expr) => {{
            let (value, other) = $output.split();
            // SAFETY: as above.
            unsafe {
                *first.as_mut_ptr().add(start + $offset) = value;
                *second.as_mut_ptr().add(start + $offset) = other;
            }
        }};
    }
    macro_rules! hard_cases {
        ($path:ident, $is_spared:expr) => {{
            let mut hard = 0_u32;
            for offset in 0..count {
                let (output, is_common) = K::$path(machine, item(offset));
                store!(offset, output);
                hard += u32::from(!is_common & !$is_spared(offset));
            }
            hard
        }};
    }

    let is_special = |offset| K::special(machine, item(offset)).is_some_and(|(_, is_so)| is_so);
    // A scalar call costs about as much as a long general path does for sixteen lanes.
    let few = if K::HAS_LONG_GENERAL { count.div_ceil(16) as u32 } else { 0 };
    let mut hard = if seem_easy { hard_cases!(common, |_| false) } else { u32::MAX };
    if seem_easy && hard > 0 && K::special(machine, item(0)).is_some() {
        for offset in 0..count {
            if let Some((value, is_special)) = K::special(machine, item(offset)) {
                // SAFETY: as above.
                let result = unsafe { first.get_unchecked_mut(start + offset) };
                *result = select_unpredictable(is_special, value, *result);
                hard -= u32::from(is_special);
            }
        }
    }
    match hard {
        0 => true,
        _ if hard <= few => {
            let mut is_hard = [0_u8; LONG];
            for (offset, flag) in is_hard.iter_mut().enumerate().take(count) {
                *flag = u8::from(!K::common(machine, item(offset)).1);
            }
            for (group, &flags) in
                is_hard.as_chunks::<16>().0.iter().enumerate().take(count.div_ceil(16))
            {
                let mut flags = u128::from_le_bytes(flags);
                while flags != 0 {
                    let offset = 16 * group + flags.trailing_zeros() as usize / 8;
                    store!(offset, super::scalar::<K>(item(offset)));
                    flags &= flags - 1;
                }
            }
            true
        }
        _ => hard_cases!(evaluate, is_special) <= few,
    }
}
