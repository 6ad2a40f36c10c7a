//! The kernels that make cases and judge results on the GPU.

use crate::thread;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};
use devmath::{bf16, f16};
use devmath_ctest::pattern::Pattern;
use devmath_ctest::tally::{Doubt, Tally};
use devmath_ctest::{column, oracle, rules};

/// Fills a column with cases `start..start + count` of a pattern.
///
/// # Safety
/// The column must hold `count` elements of size `bytes`.
#[unsafe(no_mangle)]
unsafe extern "C" fn generate(
    column: *mut u8,
    bytes: u32,
    count: u32,
    start: u64,
    kind: u64,
    first: u64,
    second: u64,
) {
    let pattern = Pattern::from_words([kind, first, second]);
    let mut index = thread::index();
    while index < count {
        let value = pattern.at(start + u64::from(index));
        // SAFETY: the index is below `count`.
        unsafe { column::store(column, bytes as usize, index as usize, value) };
        index += thread::count();
    }
}

/// # Safety
/// `total` must be valid, and be changed only through atomics meanwhile.
#[inline(always)]
unsafe fn merge(own: Tally, total: *mut Tally) {
    for slot in 0..own.counts.len() {
        if own.counts[slot] != 0 {
            // SAFETY: the caller's promise.
            let count = unsafe { AtomicU64::from_ptr(&raw mut (*total).counts[slot]) };
            count.fetch_add(own.counts[slot], Relaxed);
        }
    }
    for slot in 0..own.picks.len() {
        if own.picks[slot] != 0 {
            // SAFETY: the caller's promise.
            let pick = unsafe { AtomicU64::from_ptr(&raw mut (*total).picks[slot]) };
            pick.fetch_max(own.picks[slot], Relaxed);
        }
    }
}

/// Counts a row in the first word of `list`, and stores it after that word if there is room.
///
/// # Safety
/// `list` must have room for `capacity` rows, and its count be changed only through atomics.
#[inline(always)]
unsafe fn hand_back(doubt: Doubt, list: *mut u64, capacity: u32) {
    // SAFETY: the caller's promise. No other thread gets the same place.
    unsafe {
        let place = AtomicU64::from_ptr(list).fetch_add(1, Relaxed);
        if place < capacity.into() {
            list.add(1).cast::<Doubt>().add(place as usize).write(doubt);
        }
    }
}

macro_rules! export_judge {
    ($function:ident, devmath, $ty:ident) => {
        const _: () = {
            /// Judges `count` rows and merges the verdicts into `total`. Those that are too close
            /// to call go to the list of `doubts`. `bound` is the bits of an `f64`.
            ///
            /// # Safety
            /// As for [`Tally::of_rows`], [`merge`] and [`hand_back`]. The catalog makes the name unique.
            #[unsafe(export_name = concat!("judge_", stringify!($function), "_", stringify!($ty)))]
            unsafe extern "C" fn judge(
                a: *mut u8,
                b: *mut u8,
                c: *mut u8,
                d: *mut u8,
                r: *mut u8,
                s: *mut u8,
                count: u32,
                total: *mut Tally,
                bound: u64,
                decides_rounding: u32,
                doubts: *mut u64,
                capacity: u32,
            ) {
                if const {
                    !devmath::catalog::is_built(stringify!($function))
                        || oracle::needs_host::<oracle::$function>(<$ty as devmath::Scalar>::TYPE)
                } {
                    return;
                }
                let rows = [thread::index(), thread::count(), count];
                let rules = const { rules!($function, $ty) };
                let rules = rules.with(f64::from_bits(bound), decides_rounding != 0);
                let columns = [a, b, c, d, r, s];
                // SAFETY: the caller's promise.
                unsafe {
                    let own = Tally::of_rows::<oracle::$function>(rules, columns, rows, |doubt| {
                        hand_back(doubt, doubts, capacity);
                        None
                    });
                    merge(own, total);
                }
            }
        };
    };
    ($($variant:tt)*) => {};
}

devmath::for_each_kernel!(export_judge);
