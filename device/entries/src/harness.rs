//! The kernels that call a function under test, ours or a peer's.
//!
//! They are written once for every signature. The compiler makes a copy for each subject, in
//! which the element sizes are constants. Each thread takes [`GROUP`] neighbouring cases, so
//! that its loads and stores are wide enough to use all the memory bandwidth.

use crate::thread;
use devmath_ctest::column::{self, COLUMNS, Columns, GROUP, RESULTS};
use devmath_ctest::{Case, Results, guard};

// SAFETY: the compiler defines these with these types.
unsafe extern "C" {
    /// Gives the first result, and stores any second.
    #[link_name = "devmath.subject"]
    fn subject(a: u64, b: u64, c: u64, d: u64, second: *mut u8) -> u64;
    /// The element size of each column.
    #[link_name = "devmath.sizes"]
    safe static SIZES: [usize; COLUMNS];
    /// Whether each argument is a float.
    #[link_name = "devmath.floats"]
    safe static FLOATS: [bool; RESULTS];
}

/// Written out, so that every subject is unrolled alike, whatever its size.
#[inline(always)]
fn each<T>(of: impl Fn(usize) -> T) -> [T; GROUP] {
    [of(0), of(1), of(2), of(3)]
}

/// The start of this thread's group, with the alignment that lets LLVM merge the accesses.
///
/// # Safety
/// The column must be aligned to 256 bytes, and hold the group.
#[inline(always)]
unsafe fn group_start(columns: Columns, position: usize) -> *mut u8 {
    let bytes = GROUP * SIZES[position];
    // SAFETY: the caller's promise, and `bytes` is a power of two up to 32, or 0.
    unsafe {
        let start = columns[position].add(thread::index() as usize * bytes);
        core::hint::assert_unchecked(bytes == 0 || start.addr() & (bytes - 1) == 0);
        start
    }
}

/// Loads this thread's cases, and stores what `results` makes of them.
///
/// # Safety
/// Each column must be aligned to 256 bytes and hold `groups` groups.
#[inline(always)]
unsafe fn map(columns: Columns, groups: u32, results: impl Fn([Case; GROUP]) -> [Results; GROUP]) {
    if thread::index() >= groups {
        return;
    }
    // SAFETY: the caller's promise, and this thread's group is one of them.
    unsafe {
        let load = |position: usize| {
            let start = group_start(columns, position);
            each(|lane| column::load(start, SIZES[position], lane))
        };
        let (a, b, c, d) = (load(0), load(1), load(2), load(3));
        let outputs = results(each(|lane| [a[lane], b[lane], c[lane], d[lane]]));
        for position in RESULTS..columns.len() {
            let start = group_start(columns, position);
            for (lane, output) in outputs.iter().enumerate() {
                column::store(start, SIZES[position], lane, output[position - RESULTS]);
            }
        }
    }
}

/// Calls the subject with the middle one of `WORDS` words for its second result. Any others are
/// a [`guard`].
#[inline(always)]
fn call<const WORDS: usize>([a, b, c, d]: Case) -> Results {
    let (mut room, bytes) = ([guard::UNSET; WORDS], SIZES[RESULTS + 1]);
    // SAFETY: the middle word is aligned, and has room for any result.
    let results = unsafe {
        let second = room.as_mut_ptr().add(WORDS / 2).cast();
        let results = [subject(a, b, c, d, second), column::load(second, bytes, 0)];
        column::store(second, bytes, 0, guard::UNSET);
        results
    };
    let changes = room.into_iter().fold(0, |changes, word| changes | word ^ guard::UNSET);
    if WORDS > 1 && changes != 0 { [guard::STRAYED; 2] } else { results }
}

/// Computes the results of each case.
///
/// # Safety
/// As for [`map`].
#[unsafe(no_mangle)]
unsafe extern "C" fn apply(
    a: *mut u8,
    b: *mut u8,
    c: *mut u8,
    d: *mut u8,
    r: *mut u8,
    s: *mut u8,
    groups: u32,
) {
    const WORDS: usize = 2 * guard::BYTES / size_of::<u64>() + 1;
    // SAFETY: the caller's promise.
    unsafe { map([a, b, c, d, r, s], groups, |cases| each(|lane| call::<WORDS>(cases[lane]))) }
}

/// Computes each case `rounds` times in registers, and stores the results folded together.
///
/// Each round multiplies the arguments by `one`, which the host sets to 1. No compiler can know
/// that, so none can hoist work out of the loop, yet the arguments stay in their input set.
/// With `holds_second`, the whole group keeps the first case's second argument, so that the work
/// on it is done once.
///
/// # Safety
/// As for [`map`].
#[inline(always)]
unsafe fn repeat_with(columns: Columns, [groups, rounds, one]: [u32; 3], holds_second: bool) {
    let (one_f32, one_f64) = (one as f32, f64::from(one));
    let advance = |raw: u64, position: usize| match (SIZES[position], FLOATS[position]) {
        _ if holds_second && position == 1 => raw,
        (4, true) => (f32::from_bits(raw as u32) * one_f32).to_bits().into(),
        (8, true) => (f64::from_bits(raw) * one_f64).to_bits(),
        (8, false) => raw.wrapping_mul(one.into()),
        _ => (raw as u32).wrapping_mul(one).into(),
    };
    let fold = |folded: u32, raw: u64| folded ^ (raw >> 32) as u32 ^ raw as u32;
    let repeated = |mut cases: [Case; GROUP]| {
        if holds_second {
            let held = cases[0][1];
            cases = cases.map(|[a, _, c, d]| [a, held, c, d]);
        }
        let mut folded = [0; GROUP];
        for _ in 0..rounds {
            folded = each(|lane| call::<1>(cases[lane]).into_iter().fold(folded[lane], fold));
            cases =
                each(|lane| [0, 1, 2, 3].map(|position| advance(cases[lane][position], position)));
        }
        folded.map(|folded| [folded.into(), 0])
    };
    // SAFETY: the caller's promise.
    unsafe { map(columns, groups, repeated) }
}

macro_rules! repeating_kernels {
    ($($name:ident $holds_second:literal,)*) => {$(
        /// # Safety
        /// As for [`map`].
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(
            a: *mut u8,
            b: *mut u8,
            c: *mut u8,
            d: *mut u8,
            r: *mut u8,
            s: *mut u8,
            groups: u32,
            rounds: u32,
            one: u32,
        ) {
            // SAFETY: the caller's promise.
            unsafe { repeat_with([a, b, c, d, r, s], [groups, rounds, one], $holds_second) }
        }
    )*};
}

repeating_kernels!(repeat false, hold true,);
