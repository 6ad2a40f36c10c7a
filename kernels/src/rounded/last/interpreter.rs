//! Runs a [`Program`].

use super::long::{Long, ROOM, limbs_for};
use super::program::{Program, SLOTS, Step, digits_in_a_chunk, operation};
use crate::machine::Machine;
use crate::types::Native;
use core::mem::MaybeUninit;

/// The numbers of a program, each as its head and `count` limbs.
struct Slots<'a> {
    words: &'a mut [MaybeUninit<u32>; SLOTS * ROOM],
    count: usize,
}

impl Slots<'_> {
    #[inline(always)]
    fn word(&self, slot: u32, index: usize) -> u32 {
        // SAFETY: a program names only slots that exist, and reads only those that it has written.
        unsafe { self.words.get_unchecked((slot * ROOM as u32) as usize + index).assume_init() }
    }

    #[inline(always)]
    fn read(&self, slot: u32) -> Long {
        Long::stored(self.word(slot, 0), self.count, |index| self.word(slot, 1 + index))
    }

    /// The same without its limbs.
    #[inline(always)]
    fn head(&self, slot: u32) -> Long {
        Long::stored(self.word(slot, 0), 0, |_| 0)
    }

    #[inline(always)]
    fn write(&mut self, slot: u32, number: Long) {
        for index in 0..self.count + 1 {
            let word = if index == 0 { number.head() } else { number.limbs[index - 1] };
            // SAFETY: a program names only slots that exist.
            unsafe {
                self.words.get_unchecked_mut((slot * ROOM as u32) as usize + index).write(word)
            };
        }
    }
}

/// The result of a `program` that was made for `T`.
#[inline(always)]
pub fn run<T: Native>(machine: impl Machine, program: Program, arguments: [Long; 2]) -> Long {
    let count = const { limbs_for(T::PRECISION) };
    let mut words = [const { MaybeUninit::uninit() }; SLOTS * ROOM];
    let mut slots = Slots { words: &mut words, count };
    // A loop over these would put them in memory.
    if let Some(slot) = program.arguments[0] {
        slots.write(slot, arguments[0]);
    }
    if let Some(slot) = program.arguments[1] {
        slots.write(slot, arguments[1]);
    }
    // SAFETY: a program ends with `END`, and holds all the constants and digits that it names.
    let word = |at: u32, index: usize| unsafe { *program.words.get_unchecked(at as usize + index) };

    let mut at = program.start;
    loop {
        let Step { operation, result, a, b, c } = Step::decoded(word(at, 0));
        at += 1;
        // The commonest come first. Tests for equality would become a table of jumps, which is slower.
        let bit = machine.opaque(1 << operation);
        let is = |expected: u32| bit & 1 << expected != 0;
        let number = if is(operation::PRODUCT) {
            let (factor, other, mut limbs) = (slots.read(a), slots.head(b), [0; ROOM]);
            // `c` is 0. No compiler can count the rows of `f64`, so a GPU keeps the loop, and has only
            // one of them in its registers.
            let first = if T::PRECISION > f32::MANTISSA_DIGITS { 1 + c } else { 1 };
            let (mut row, mut countdown) = (count, first << (4 * (count - 1)));
            while countdown != 0 {
                factor.add_row(count, slots.word(b, row), &mut limbs);
                (row, countdown) = (row - 1, countdown >> 4);
            }
            let is_negative = factor.is_negative != other.is_negative;
            Long { limbs, exponent: factor.exponent + other.exponent, is_negative }
        } else if is(operation::SUM) {
            let is_ordered = slots.head(a).exponent >= slots.head(b).exponent;
            let mut large = slots.read(if is_ordered { a } else { b });
            let mut small = slots.read(if is_ordered { b } else { a });
            large.is_negative ^= (c != 0) & !is_ordered;
            small.is_negative ^= (c != 0) & is_ordered;
            large.plus_smaller(count, small)
        } else if is(operation::CONSTANT) {
            let constant = Long::stored(word(at, 0), count, |index| word(at, 1 + index));
            at += 1 + count as u32;
            constant
        } else if is(operation::CHOICE) {
            slots.read(if slots.head(c).is_negative { a } else { b })
        } else if is(operation::SCALED) {
            slots.read(a).scaled(slots.read(b).integer())
        } else if is(operation::EXPONENT) {
            Long::of_integer(slots.head(a).exponent)
        } else if is(operation::ROOT_SEED) {
            root_seed(machine, slots.read(a))
        } else if is(operation::DIGITS) {
            let length = const { digits_in_a_chunk(T::PRECISION) };
            let even = (slots.head(a).exponent - T::PRECISION as i32 - 1).max(0) as u32 / 32;
            let first = even + c * length as u32;
            Long::stored(0, length, |index| word(first, index)).scaled(-32 * first as i32)
        } else {
            return slots.read(a);
        };
        slots.write(result, number.normalised(count));
    }
}

/// 1 / sqrt |`x`| within 2^-20. That of zero is some finite number.
#[inline(always)]
fn root_seed(machine: impl Machine, x: Long) -> Long {
    let odd = x.exponent & 1;
    let fraction = f32::from_bits(((126 - odd) as u32) << 23 | x.limbs[0] << 1 >> 9);
    Long::of_float(machine.rsqrt_estimate(fraction)).scaled(-(x.exponent + odd) / 2)
}
