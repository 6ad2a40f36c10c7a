//! Runs a slice form over NumPy's strided operands.
//!
//! An operand that is not a plain slice goes through the stack, a batch at a time, so every layout
//! shares the function's one compiled kernel.

use crate::kernels::{Forms, simd_limit};
use devmath::catalog::{Instance, MAX_ARGUMENTS, Signature};
use devmath::{BATCH, Type};
use devmath_ctest::column::{COLUMNS, RESULTS};
use std::{array, mem::MaybeUninit, ops::Range};

/// With fewer elements, preparing a divisor costs more than it saves.
const FEWEST_TO_PREPARE: usize = 64;

/// An `i64` argument does not fit the kernel's `i32`.
pub struct Overflow;

type Outcome = Result<(), Overflow>;
type Starts = *const *mut u8;
type Steps = *const isize;

/// One inner loop of a ufunc.
pub struct Loop {
    /// The type of each operand in memory: the arguments, then the results.
    pub types: Vec<Type>,
    /// Their sizes.
    stored: [usize; COLUMNS],
    /// Those of the kernel's columns.
    sizes: [usize; COLUMNS],
    forms: Forms,
    run: unsafe fn(&Loop, Starts, Steps, usize) -> Outcome,
}

#[derive(Clone, Copy)]
struct Operand {
    start: *mut u8,
    step: isize,
    size: usize,
}

impl Operand {
    fn is_contiguous(self) -> bool {
        self.step == self.size as isize
    }

    fn at(self, index: usize) -> *mut u8 {
        self.start.wrapping_offset(index as isize * self.step)
    }

    fn skipping(self, count: usize) -> Operand {
        Operand { start: self.at(count), ..self }
    }

    fn bounds(self, count: usize) -> Range<usize> {
        let (first, last) = (self.start.addr(), self.at(count - 1).addr());
        first.min(last)..first.max(last) + self.size
    }

    fn overlaps(self, other: Operand, count: usize) -> bool {
        let (own, other) = (self.bounds(count), other.bounds(count));
        own.start < other.end && other.start < own.end
    }

    /// Whether each of these results is the next case's `argument`, as in `reduce` and `accumulate`.
    /// For any other overlap that would be harmful, NumPy has made a copy.
    fn feeds(self, argument: Operand) -> bool {
        self.step == argument.step && self.start == argument.at(1)
    }
}

#[repr(align(64))]
struct Room(#[allow(dead_code)] [MaybeUninit<u64>; BATCH]);

impl Loop {
    /// The loop with the types of `instance`, and one that takes each `i32` as an `i64`, which is
    /// NumPy's usual integer.
    pub fn all(instance: Instance) -> impl Iterator<Item = Loop> {
        let Signature { ty, arguments, results } = *instance.signature;
        let can_narrow = ty.is_float() && arguments.contains(&Type::I32);
        let (forms, sizes) = (Forms::of(instance), instance.signature.column_sizes());
        // Loops of a constant length over the operands take a third off a call on a few elements.
        let run = match results.len() {
            1 => [run::<1, 1>, run::<2, 1>, run::<3, 1>, run::<MAX_ARGUMENTS, 1>],
            _ => [run::<1, 2>, run::<2, 2>, run::<3, 2>, run::<MAX_ARGUMENTS, 2>],
        }[arguments.len() - 1];
        [Type::I32].into_iter().chain(can_narrow.then_some(Type::I64)).map(move |integer| {
            let arguments = arguments.iter().map(|&it| if it == Type::I32 { integer } else { it });
            let types = Vec::from_iter(arguments.chain(results.iter().copied()));
            let stored = array::from_fn(|at| types.get(at).map_or(0, |ty| ty.bytes()));
            Loop { types, stored, sizes, forms, run }
        })
    }

    /// # Safety
    /// `starts` and `steps` must describe `count` aligned elements for each of the `types`.
    #[inline]
    pub unsafe fn run(&self, starts: Starts, steps: Steps, count: usize) -> Outcome {
        // SAFETY: the caller's promise.
        if count == 0 { Ok(()) } else { unsafe { (self.run)(self, starts, steps, count) } }
    }
}

/// [`Loop::run`] for `N` arguments, `M` results and at least one element.
unsafe fn run<const N: usize, const M: usize>(
    each: &Loop,
    starts: Starts,
    steps: Steps,
    count: usize,
) -> Outcome {
    // SAFETY: the caller's promise.
    let operand = |at| unsafe {
        Operand { start: *starts.add(at), step: *steps.add(at), size: each.stored[at] }
    };
    let inputs: [Operand; N] = array::from_fn(operand);
    let outputs: [Operand; M] = array::from_fn(|at| operand(N + at));

    let is_chained = outputs.iter().any(|to| inputs.iter().any(|&from| to.feeds(from)));
    let has_one_divisor = inputs[N - 1].step == 0 && count >= FEWEST_TO_PREPARE && !is_chained;
    let by_one_divisor = each.forms.by_one_divisor.filter(|_| has_one_divisor);
    let kernel = by_one_divisor.unwrap_or(each.forms.slices);

    let gathers: [bool; N] = array::from_fn(|at| {
        let is_read_once = count == 1 || at == N - 1 && by_one_divisor.is_some();
        inputs[at].size != each.sizes[at] || !(inputs[at].is_contiguous() || is_read_once)
    });
    let scatters: [bool; M] = array::from_fn(|at| {
        let overlaps = |other| outputs[at].overlaps(other, count);
        !(outputs[at].is_contiguous() || count == 1)
            || (0..N).any(|input| !gathers[input] && overlaps(inputs[input]))
            || at > 0 && overlaps(outputs[0])
    });
    let is_staged = gathers != [false; N] || scatters != [false; M];
    let batch = match (is_staged, is_chained) {
        (false, _) => count,
        (true, false) => BATCH,
        (true, true) => 1,
    };

    let mut rooms = [const { Room([MaybeUninit::uninit(); BATCH]) }; COLUMNS];
    let rooms = rooms.each_mut().map(|room| (&raw mut *room).cast::<u8>());
    for at in (0..M).filter(|&at| scatters[at]) {
        // SAFETY: a room holds a batch of any type. The kernel takes values, and zero is one.
        unsafe { rooms[RESULTS + at].write_bytes(0, count.min(batch) * outputs[at].size) };
    }
    let mut start = 0;
    while start < count {
        let (length, mut columns) = (batch.min(count - start), rooms);
        // SAFETY: each operand has these `length` elements, and so has its room if it uses that. One
        // that does not is a slice, which overlaps no result that the kernel writes.
        unsafe {
            for (at, input) in inputs.iter().enumerate() {
                // The copies of one number last from the first batch, unless it is a result.
                if !gathers[at] {
                    columns[at] = input.at(start);
                } else if start == 0 || input.step != 0 || is_chained {
                    gather(input.skipping(start), rooms[at], each.sizes[at], length)?;
                }
            }
            for at in (0..M).filter(|&at| !scatters[at]) {
                columns[RESULTS + at] = outputs[at].at(start);
            }
            kernel(simd_limit(), &columns, length);
            for at in (0..M).filter(|&at| scatters[at]) {
                scatter(rooms[RESULTS + at], outputs[at].skipping(start), length);
            }
        }
        start += length;
    }
    Ok(())
}

/// Calls `$function::<Word>($arguments)` with the unsigned integer of `$size` bytes.
macro_rules! by_size {
    ($size:expr, $function:ident $arguments:tt) => {
        match $size {
            1 => $function::<u8> $arguments,
            2 => $function::<u16> $arguments,
            4 => $function::<u32> $arguments,
            _ => $function::<u64> $arguments,
        }
    };
}

/// # Safety
/// `from` must have `length` elements, and `room` space for as many of `size` bytes.
#[inline(always)]
unsafe fn gather(from: Operand, room: *mut u8, size: usize, length: usize) -> Outcome {
    #[inline(never)]
    unsafe fn copy<W: Copy>(from: Operand, room: *mut u8, length: usize) {
        // SAFETY: the caller's promise.
        let (room, first) = unsafe {
            let room = std::slice::from_raw_parts_mut(room.cast::<MaybeUninit<W>>(), length);
            (room, from.start.cast::<MaybeUninit<W>>())
        };
        // A loop with a constant step is vectorised.
        macro_rules! each {
            ($step:expr) => {
                for (index, to) in (0..).zip(room) {
                    // SAFETY: as above.
                    *to = unsafe { first.byte_offset(index * $step).read() };
                }
            };
        }
        let size = size_of::<W>() as isize;
        match from.step {
            0 => each!(0),
            step if step == 2 * size => each!(2 * size),
            step if step == -size => each!(-size),
            step => each!(step),
        }
    }

    if from.size == size {
        // SAFETY: the caller's promise.
        unsafe { by_size!(from.size, copy(from, room, length)) };
        return Ok(());
    }
    let mut all_fit = true;
    for index in 0..length {
        // SAFETY: as above. Only an `i64` is stored wider than the kernel's type, which is `i32`.
        unsafe {
            let wide = from.at(index).cast::<i64>().read();
            room.cast::<i32>().add(index).write(wide as i32);
            all_fit &= i32::try_from(wide).is_ok();
        }
    }
    if all_fit { Ok(()) } else { Err(Overflow) }
}

/// # Safety
/// `room` and `to` must have `length` elements of one size.
unsafe fn scatter(room: *const u8, to: Operand, length: usize) {
    unsafe fn copy<W>(room: *const u8, to: Operand, length: usize) {
        for index in 0..length {
            // SAFETY: the caller's promise.
            unsafe { to.at(index).cast::<W>().write(room.cast::<W>().add(index).read()) };
        }
    }

    // SAFETY: as above.
    unsafe {
        match to.is_contiguous() {
            true => to.start.copy_from_nonoverlapping(room, length * to.size),
            false => by_size!(to.size, copy(room, to, length)),
        }
    }
}
