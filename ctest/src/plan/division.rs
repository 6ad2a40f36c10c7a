//! Pairs that are hard for a floating-point remainder, and that random bits almost never hit.

use super::{Part, Random};
use crate::format::{Format, Scaled};
use crate::padded;
use rand::RngExt;

/// The pairs of each kind, before their signs are varied.
const PAIRS: usize = 8192;

type Pair = (u64, u64);

/// Every kind of pair, in all four combinations of sign.
pub fn parts(format: Format, random: &mut Random) -> Vec<Part> {
    let mut maker = Maker { format, random };
    let kinds = [
        ("exact ties and their neighbours", maker.products(1)),
        ("exact multiples and their neighbours", maker.products(0)),
        ("equal magnitudes and their neighbours", maker.equal_magnitudes()),
        ("subnormal operands and results", maker.subnormals()),
        ("pairs at every exponent gap", maker.every_gap()),
        ("nearest misses of a tie or a multiple, at every gap", maker.nearest_misses()),
        ("rounded multiples and their neighbours", maker.rounded_multiples()),
        ("divisors that are powers of two", maker.powers_of_two()),
    ];
    let sign = format.sign_mask();
    let signed = |(x, y): Pair| {
        [(0, 0), (sign, 0), (0, sign), (sign, sign)].map(|s| padded([x | s.0, y | s.1]))
    };
    let part = |(name, pairs): (&str, Vec<Pair>)| {
        Part::listed(name, pairs.into_iter().flat_map(signed).collect())
    };
    kinds.into_iter().map(part).collect()
}

struct Maker<'a> {
    format: Format,
    random: &'a mut Random,
}

impl Maker<'_> {
    /// A random number of exactly `bits` bits.
    fn number(&mut self, bits: u32) -> u64 {
        self.random.random_range(1 << (bits - 1)..1 << bits)
    }

    /// A full-width significand. The smallest and largest are the extremes of the reciprocal.
    fn significand(&mut self) -> u64 {
        let least = self.format.min_normal();
        match self.random.random_range(0..8) {
            0 => least + self.random.random_range(0..2),
            1 => 2 * least - self.random.random_range(1..3),
            _ => self.number(self.format.precision),
        }
    }

    /// `x * 2^gap` and `y`, at the bottom of the range, at its top or anywhere between.
    fn place(&mut self, x: u64, y: u64, gap: i32) -> Pair {
        let room = self.format.max_shift() - gap.unsigned_abs();
        let base = match self.random.random_range(0..4) {
            0 => 0,
            1 => room,
            _ => self.random.random_range(0..=room),
        };
        let encode = |significand, above: i32| {
            self.format.encode(Scaled { significand, shift: base + above.max(0) as u32 })
        };
        (encode(x, gap), encode(y, -gap))
    }

    /// x / y is an odd number over `2^halvings`, or any integer if `halvings` is 0.
    fn products(&mut self, halvings: i32) -> Vec<Pair> {
        let precision = self.format.precision;
        let mut product = |index: usize| {
            let factor_bits = index as u32 % precision + 1;
            let factor = self.number(factor_bits) | 1;
            let y = self.random.random_range(1..=((1 << precision) - 1) / factor);
            let is_far = halvings == 0 && self.random.random();
            let gap =
                self.random.random_range(0..=if is_far { self.format.max_shift() } else { 7 });
            self.place(y * factor, y, if halvings == 0 { gap as i32 } else { -halvings })
        };
        (0..PAIRS).flat_map(|index| with_neighbours(product(index))).collect()
    }

    /// x is an integer times y, cut to the precision, as 1 is to 0.1. The integers run past the
    /// length at which a rounded quotient stops being exact.
    fn rounded_multiples(&mut self) -> Vec<Pair> {
        let precision = self.format.precision;
        let mut pair = |index: usize| {
            let (factor, y) = (self.number(index as u32 % (precision + 3) + 1), self.significand());
            let product = u128::from(factor) * u128::from(y);
            let gap = product.ilog2() + 1 - precision;
            self.place((product >> gap) as u64, y, gap as i32)
        };
        (0..PAIRS / 4).flat_map(|index| with_neighbours(pair(index))).collect()
    }

    /// These have a short path in a prepared divisor.
    fn powers_of_two(&mut self) -> Vec<Pair> {
        let (precision, widest) = (self.format.precision, self.format.max_shift() as i32);
        let near = (-3..=widest.min(precision as i32 + 20)).cycle().take(PAIRS / 2);
        let pair = |gap| {
            // Short significands make ties and multiples.
            let zeros = self.random.random_range(0..2 * precision).saturating_sub(precision);
            let x = self.significand() >> zeros << zeros;
            self.place(x, self.format.min_normal(), gap)
        };
        near.chain(0..=widest).map(pair).collect()
    }

    fn equal_magnitudes(&mut self) -> Vec<Pair> {
        let mut pair = |index: usize| {
            let value = self.number(index as u32 % self.format.precision + 1);
            self.place(value, value, 0)
        };
        (0..PAIRS / 4).flat_map(|index| with_neighbours(pair(index))).collect()
    }

    fn subnormals(&mut self) -> Vec<Pair> {
        let (precision, infinity) = (self.format.precision, self.format.infinity());
        // A divisor in the lowest binades often leaves a subnormal remainder.
        let low = self.format.min_normal() * u64::from(precision);
        let mut pairs: Vec<Pair> = (0..32).flat_map(|x| (1..32).map(move |y| (x, y))).collect();
        for index in 0..PAIRS as u32 / 2 {
            let tiny = self.number(index % (precision - 1) + 1);
            let other_tiny = self.number(index / precision % (precision - 1) + 1);
            let [small, any] = [low, infinity].map(|limit| self.random.random_range(1..limit));
            pairs.extend([
                (tiny, other_tiny),
                (any, tiny),
                (tiny, any),
                (tiny, small),
                (any, small),
            ]);
        }
        pairs
    }

    /// Each gap from `lowest` up, often enough to make a part of the usual size.
    fn gaps(&self, lowest: i32) -> impl Iterator<Item = i32> + use<> {
        let highest = self.format.max_shift() as i32;
        let repeats = PAIRS.div_ceil((highest - lowest) as usize);
        (lowest..=highest).flat_map(move |gap| std::iter::repeat_n(gap, repeats))
    }

    fn every_gap(&mut self) -> Vec<Pair> {
        let (precision, widest) = (self.format.precision, self.format.max_shift() as i32);
        let mut pairs = Vec::new();
        for gap in self.gaps(-widest) {
            let (x, y) = (self.significand(), self.significand());
            pairs.push(self.place(x, y, gap));
        }
        // The widest gaps have a subnormal on one side.
        for bits in (1..precision).cycle().take(PAIRS / 4) {
            let (large, tiny) = (self.significand(), self.number(bits));
            pairs.extend([self.place(large, tiny, widest), self.place(tiny, large, -widest)]);
        }
        pairs
    }

    /// A wide gap has no exact ties. These leave a remainder of 1 unit, or within half a unit
    /// of half the divisor, by solving `x * 2^gap = rest (mod y)` for x.
    fn nearest_misses(&mut self) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for gap in self.gaps(0) {
            let y = self.significand() | 1;
            let halve = |value: u64| (value + (value & 1) * y) / 2;
            let near_multiple = (0..gap).fold(1, |value, _| halve(value));
            let near_tie = halve(near_multiple);
            for x in [near_multiple, y - near_multiple, near_tie, y - near_tie] {
                pairs.push(self.place(x, y, gap));
            }
        }
        pairs
    }
}

/// Both must be nonzero and finite.
fn with_neighbours((x, y): Pair) -> [Pair; 5] {
    [(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
}
