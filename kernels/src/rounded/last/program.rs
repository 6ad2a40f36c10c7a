//! Records arithmetic on [`Term`]s at compile time, and lays it out as a table.

use super::coefficients::ONE_OVER_PI_DIGITS;
use super::long::{Long, TIE_BITS, limbs_for};
use core::cell::Cell;

/// The most numbers that a program holds at once.
pub const SLOTS: usize = 10;
const MOST_STEPS: usize = 768;
const MOST_WORDS: usize = 2560;

/// What a [`Step`] gives. Its `a` and `b` are slots.
pub mod operation {
    /// The number in the words after the step.
    pub const CONSTANT: u32 = 0;
    /// a + b, or a - b if c is not 0.
    pub const SUM: u32 = 1;
    /// a b.
    pub const PRODUCT: u32 = 2;
    /// a if slot c is negative, and otherwise b.
    pub const CHOICE: u32 = 3;
    /// a 2^b, for an integer b.
    pub const SCALED: u32 = 4;
    /// The e for which 2^(e-1) <= |a| < 2^e.
    pub const EXPONENT: u32 = 5;
    /// Roughly 1 / sqrt |a|.
    pub const ROOT_SEED: u32 = 6;
    /// Chunk c of 1 / pi, after the limbs whose product with the argument a is an even integer.
    pub const DIGITS: u32 = 7;
    /// The result is a.
    pub const END: u32 = 8;
    /// In a slot before the program starts, so it is in no table.
    pub const ARGUMENT: u32 = 9;
}

/// A chunk's product with an argument is exact.
pub const fn digits_in_a_chunk(precision: u32) -> usize {
    limbs_for(precision) - precision.div_ceil(32) as usize
}

/// One word of a table. While it is recorded, each operand is the number of an earlier step.
#[derive(Clone, Copy)]
pub struct Step {
    pub operation: u32,
    pub result: u32,
    pub a: u32,
    pub b: u32,
    pub c: u32,
}

impl Step {
    const fn encoded(self) -> u32 {
        self.operation | self.result << 4 | self.a << 8 | self.b << 12 | self.c << 16
    }

    #[inline(always)]
    pub fn decoded(word: u32) -> Step {
        let field = |index: u32| word >> (4 * index) & 15;
        Step { operation: field(0), result: field(1), a: field(2), b: field(3), c: field(4) }
    }
}

/// Digits of 1 / pi, if it needs them, and then steps.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub(super) words: &'a [u32],
    pub(super) start: u32,
    /// The slot of each argument that it reads.
    pub(super) arguments: [Option<u32>; 2],
}

/// The steps so far, each with its constant.
pub struct Recorder {
    steps: [Cell<(Step, Long)>; MOST_STEPS],
    count: Cell<u32>,
    precision: u32,
}

/// The result of a step.
#[derive(Clone, Copy)]
pub struct Term<'r> {
    recorder: &'r Recorder,
    number: u32,
}

const NOTHING: (Step, Long) =
    (Step { operation: operation::ARGUMENT, result: 0, a: 0, b: 0, c: 0 }, Long::of_integer(0));

impl Recorder {
    /// For arguments and a result of this `precision`. Steps 0 and 1 are the arguments.
    pub const fn new(precision: u32) -> Recorder {
        Recorder {
            steps: [const { Cell::new(NOTHING) }; MOST_STEPS],
            count: Cell::new(2),
            precision,
        }
    }

    pub const fn argument(&self, number: u32) -> Term<'_> {
        // A step normalises it.
        let raw = Term { recorder: self, number };
        raw.if_negative(raw, raw)
    }
}

impl<'r> Term<'r> {
    const fn step(self, operation: u32, b: Term, c: u32, constant: Long) -> Term<'r> {
        let Recorder { steps, count, .. } = self.recorder;
        let number = count.replace(count.get() + 1);
        let step = Step { operation, result: number, a: self.number, b: b.number, c };
        steps[number as usize].replace((step, constant));
        Term { number, ..self }
    }

    /// The bits in each number.
    pub const fn bits(self) -> i32 {
        32 * limbs_for(self.recorder.precision) as i32
    }

    /// A constant in the same program.
    pub const fn constant(self, value: Long) -> Term<'r> {
        self.step(operation::CONSTANT, self, 0, value)
    }

    /// The constant `n` 2^`exponent`.
    pub const fn dyadic(self, n: i32, exponent: i32) -> Term<'r> {
        self.constant(Long::of_integer(n).scaled(exponent))
    }

    pub const fn integer(self, n: i32) -> Term<'r> {
        self.dyadic(n, 0)
    }

    pub const fn plus(self, other: Term) -> Term<'r> {
        self.step(operation::SUM, other, 0, NOTHING.1)
    }

    pub const fn minus(self, other: Term) -> Term<'r> {
        self.step(operation::SUM, other, 1, NOTHING.1)
    }

    pub const fn times(self, other: Term) -> Term<'r> {
        self.step(operation::PRODUCT, other, 0, NOTHING.1)
    }

    /// `yes` if this is negative, and otherwise `no`. Both are computed.
    pub const fn if_negative(self, yes: Term<'r>, no: Term) -> Term<'r> {
        yes.step(operation::CHOICE, no, self.number, NOTHING.1)
    }

    /// See [`operation::SCALED`].
    pub const fn scaled(self, exponent: Term) -> Term<'r> {
        self.step(operation::SCALED, exponent, 0, NOTHING.1)
    }

    /// See [`operation::EXPONENT`].
    pub const fn exponent(self) -> Term<'r> {
        self.step(operation::EXPONENT, self, 0, NOTHING.1)
    }

    /// See [`operation::ROOT_SEED`].
    pub const fn root_seed(self) -> Term<'r> {
        self.step(operation::ROOT_SEED, self, 0, NOTHING.1)
    }

    /// See [`operation::DIGITS`]. There are three chunks.
    pub const fn digits(self, chunk: u32) -> Term<'r> {
        self.step(operation::DIGITS, self, chunk, NOTHING.1)
    }

    /// Moves a value outwards by `units` of a quarter of what [`Long::rounded`] takes for a tie.
    pub const fn nudged(self, units: i32) -> Term<'r> {
        self.plus(self.times(self.dyadic(units, TIE_BITS as i32 - 2 - self.bits())))
    }

    /// The program with this result. From the end backwards, a number gets a free slot where it is
    /// last read, and gives it up where it is made. A step that nothing reads is left out.
    pub const fn finished(self) -> Table {
        let end = self.nudged(1).step(operation::END, self, 0, NOTHING.1).number as usize;
        let (precision, steps) = (self.recorder.precision, &self.recorder.steps);
        let mut table =
            Table { words: [0; MOST_WORDS], length: 0, digits: 0, arguments: [None; 2] };
        let mut slots = Allocation { of_step: [None; MOST_STEPS], taken: 0 };
        let mut number = end + 1;
        while number > 2 {
            number -= 1;
            let (mut step, constant) = steps[number].get();
            step.result = match slots.of_step[number] {
                Some(slot) => slot,
                None if number == end => 0,
                None => continue,
            };
            slots.taken &= !(1 << step.result);
            if step.operation == operation::CONSTANT {
                let mut index = limbs_for(precision);
                while index > 0 {
                    index -= 1;
                    table.prepend(constant.limbs[index]);
                }
                table.prepend(constant.head());
                (step.a, step.b) = (0, 0);
            } else {
                step.a = slots.of(step.a);
                step.b = if number == end { 0 } else { slots.of(step.b) };
            }
            if step.operation == operation::CHOICE {
                step.c = slots.of(step.c);
            } else if step.operation == operation::DIGITS {
                let largest = if precision > 24 { f64::MAX_EXP } else { f32::MAX_EXP } as u32;
                table.digits =
                    (largest - precision - 1) / 32 + 3 * digits_in_a_chunk(precision) as u32;
            }
            table.prepend(step.encoded());
        }
        let mut index = table.digits as usize;
        while index > 0 {
            index -= 1;
            table.prepend(ONE_OVER_PI_DIGITS[index]);
        }
        Table { arguments: [slots.of_step[0], slots.of_step[1]], ..table }
    }
}

struct Allocation {
    of_step: [Option<u32>; MOST_STEPS],
    taken: u32,
}

impl Allocation {
    const fn of(&mut self, number: u32) -> u32 {
        if let Some(slot) = self.of_step[number as usize] {
            return slot;
        }
        let slot = self.taken.trailing_ones();
        assert!(slot < SLOTS as u32, "a definition holds too many numbers at once");
        (self.of_step[number as usize], self.taken) = (Some(slot), self.taken | 1 << slot);
        slot
    }
}

/// A program at the end of more room than it needs.
pub struct Table {
    words: [u32; MOST_WORDS],
    pub length: usize,
    digits: u32,
    arguments: [Option<u32>; 2],
}

impl Table {
    const fn prepend(&mut self, word: u32) {
        self.length += 1;
        self.words[MOST_WORDS - self.length] = word;
    }

    /// Its `LENGTH` words.
    pub const fn words<const LENGTH: usize>(&self) -> [u32; LENGTH] {
        *self.words.last_chunk().expect("the table has that many")
    }

    /// The program, given a copy of its [words](Table::words).
    pub const fn program<'a>(&self, words: &'a [u32]) -> Program<'a> {
        Program { words, start: self.digits, arguments: self.arguments }
    }
}
