//! The loops that run a kernel over slices, which LLVM vectorises.
//!
//! Each has a constant count or a small one. A loop of any length would also get narrower and
//! scalar endings, whose constants crowd the vector registers and take long to set up.

use super::Machine;
use super::schedule::General;
use super::shortcut::Known;
use crate::kernel::{First, Kernel, Output, Second, Source};
use core::{hint::select_unpredictable, marker::PhantomData};

/// Long enough to hide a loop's set-up, short enough that one hard case costs little.
pub const LONG: usize = 128;
/// The shortest loop that LLVM reliably vectorises before it unrolls it.
pub const SHORT: usize = 16;
/// LLVM makes a loop of up to this many into masked vectors, where the CPU has them for the type.
/// Wider ones would reach further past a slice, and stall the next load from there.
pub const FEW: usize = 8;

/// Defines the module `$name`, whose `slices` runs a kernel with the `$machine` that `$feature`
/// allows. Each range of lengths has a function apart, so that it pays only for its own set-up,
/// and a module, so that rustc can compile them side by side.
macro_rules! slice_form {
    (@fn $(#[$feature:meta])? $name:ident($source:ident, $first:ident, $second:ident) $body:block) => {
        mod $name {
            use super::*;

            #[inline(never)]
            $(#[$feature])?
            pub unsafe fn run<K: Kernel>(
                $source: impl Source<Item = K::Arguments>,
                $first: &mut [First<K>],
                $second: &mut [Second<K>],
            ) {
                // SAFETY: the caller's promise, and every block is within the length.
                unsafe { $body }
            }
        }
    };
    ($(#[$feature:meta])? $name:ident, $machine:expr, has_narrow_masks: $has_narrow_masks:literal) => {
        mod $name {
            use super::*;
            use $crate::machine::blocks::{FEW, LONG, SHORT, block, blocks};

            // The last one to eight cases. A loop here would set up all its constants first.
            slice_form!(@fn $(#[$feature])? few(source, first, second) {
                let Some(last) = first.len().checked_sub(1) else { return };
                let (start, count) = (last / FEW * FEW, last % FEW + 1);
                if const { !$has_narrow_masks && size_of::<First<K>>() < 4 } && count == FEW {
                    block::<K>($machine, source, first, second, start, FEW, true);
                } else {
                    block::<K>($machine, source, first, second, start, count, true);
                }
            });
            slice_form!(@fn $(#[$feature])? short(source, first, second) {
                if first.len() < SHORT {
                    few::run::<K>(source, first.get_unchecked_mut(..FEW), second);
                    return few::run::<K>(source, first, second);
                }
                let cases = first.len() / LONG * LONG..first.len();
                blocks::<K, SHORT>($machine, source, first, second, cases);
            });
            slice_form!(@fn $(#[$feature])? long(source, first, second) {
                let end = first.len() / LONG * LONG;
                blocks::<K, LONG>($machine, source, first, second, 0..end);
                if end < first.len() {
                    short::run::<K>(source, first, second);
                }
            });

            /// # Safety
            /// `source` and `second` must be as long as `first`, and the CPU must have the
            /// machine's instructions.
            #[inline]
            pub unsafe fn slices<K: Kernel>(
                source: impl Source<Item = K::Arguments>,
                first: &mut [First<K>],
                second: &mut [Second<K>],
            ) {
                // One call, because a second would copy the source and stall on reading it back.
                // SAFETY: the caller's promise.
                unsafe {
                    match first.len() {
                        ..=FEW => few::run::<K>(source, first, second),
                        length if length < LONG => short::run::<K>(source, first, second),
                        _ => long::run::<K>(source, first, second),
                    }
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
    let rows = Rows::<K, _> { source, start, count, kernel: PhantomData };
    // A scalar call costs about as much as a long general path does for sixteen lanes.
    let few = if K::PROFILE.is_long() { count.div_ceil(16) as u32 } else { 0 };
    let mut hard = if seem_easy { rows.run::<false>(machine, first, second) } else { u32::MAX };
    if const { K::PROFILE.has_patch } && seem_easy && hard > 0 {
        hard -= rows.patch(machine, first);
    }
    if hard == 0 {
        true
    } else if const { matches!(K::PROFILE.general, General::Apart) }
        || const { K::PROFILE.is_long() } && hard <= few
    {
        rows.call_for_hard_cases(machine, first, second);
        true
    } else {
        rows.run::<true>(machine, first, second) <= few
    }
}

/// Runs the common path alone on the first `count` cases, and says whether it was enough for all.
///
/// # Safety
/// All the slices must have those cases.
#[inline(always)]
pub unsafe fn try_common<K: Kernel>(
    machine: impl Machine,
    source: impl Source<Item = K::Arguments>,
    first: &mut [First<K>],
    second: &mut [Second<K>],
    count: usize,
) -> bool {
    Rows::<K, _> { source, start: 0, count, kernel: PhantomData }
        .run::<false>(machine, first, second)
        == 0
}

/// The `count` cases from `start`, which all the slices have. The results stay parameters, since
/// only of those does LLVM know that they overlap no argument.
struct Rows<K, S> {
    source: S,
    start: usize,
    count: usize,
    kernel: PhantomData<K>,
}

impl<K: Kernel, S: Source<Item = K::Arguments>> Rows<K, S> {
    #[inline(always)]
    fn item(&self, offset: usize) -> K::Arguments {
        // SAFETY: here and below, `offset` is under `count`, which the slices have room for.
        unsafe { self.source.item(self.start + offset) }
    }

    /// Runs the common path alone, or `BOTH`, and counts the cases that would need more.
    #[inline(always)]
    fn run<const BOTH: bool>(
        &self,
        machine: impl Machine,
        first: &mut [First<K>],
        second: &mut [Second<K>],
    ) -> u32 {
        let mut hard = 0;
        for offset in 0..self.count {
            let (case, at) = (self.item(offset), self.start + offset);
            let (output, is_common) =
                if BOTH { K::evaluate(machine, case) } else { K::common(machine, case) };
            // SAFETY: as above.
            unsafe { (*first.as_mut_ptr().add(at), *second.as_mut_ptr().add(at)) = output.split() };
            let is_patched =
                const { BOTH && K::PROFILE.has_patch } && K::patch(machine, case).applies;
            hard += u32::from(!is_common & !is_patched);
        }
        hard
    }

    /// Puts in the results of the special cases, and counts them.
    #[inline(always)]
    fn patch(&self, machine: impl Machine, first: &mut [First<K>]) -> u32 {
        let mut patched = 0;
        for offset in 0..self.count {
            let Known { applies, result } = K::patch(machine, self.item(offset));
            // SAFETY: as above.
            let stored = unsafe { first.get_unchecked_mut(self.start + offset) };
            *stored = select_unpredictable(applies, result, *stored);
            patched += u32::from(applies);
        }
        patched
    }

    /// Gives each case that the common path declines, and that was not patched, to a scalar call.
    #[inline(always)]
    fn call_for_hard_cases(
        &self,
        machine: impl Machine,
        first: &mut [First<K>],
        second: &mut [Second<K>],
    ) {
        let mut is_hard = [0_u8; LONG];
        for (offset, flag) in is_hard.iter_mut().enumerate().take(self.count) {
            let case = self.item(offset);
            let is_patched = const { K::PROFILE.has_patch } && K::patch(machine, case).applies;
            *flag = u8::from(!K::common(machine, case).1 & !is_patched);
        }
        let groups = is_hard.as_chunks::<16>().0.iter().take(self.count.div_ceil(16));
        for (group, &flags) in groups.enumerate() {
            let mut flags = u128::from_le_bytes(flags);
            while flags != 0 {
                let offset = 16 * group + flags.trailing_zeros() as usize / 8;
                let (output, at) = (super::scalar::<K>(self.item(offset)), self.start + offset);
                // SAFETY: as above.
                unsafe {
                    (*first.as_mut_ptr().add(at), *second.as_mut_ptr().add(at)) = output.split()
                };
                flags &= flags - 1;
            }
        }
    }
}
