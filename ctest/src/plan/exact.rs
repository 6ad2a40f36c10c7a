//! Cases that are hard for the exact functions, and that random bits almost never hit.

use super::{Bands, Part, Random};
use crate::format::{Format, truncate};
use crate::padded;
use devmath::Type;
use rand::RngExt;

/// How many times each kind of case is drawn.
const DRAWS: usize = 1 << 13;

/// Makes the built parts of each group of functions.
pub struct Maker<'a> {
    pub format: Format,
    pub random: &'a mut Random,
}

impl Maker<'_> {
    fn part<const N: usize, const ARITY: usize>(
        &mut self,
        name: &str,
        draw: impl Fn(&mut Self) -> [[u64; ARITY]; N],
    ) -> Part {
        Part::listed(name, (0..DRAWS).flat_map(|_| draw(self)).map(padded).collect())
    }

    fn precision(&self) -> i32 {
        self.format.precision as i32
    }

    fn between(&mut self, low: i32, high: i32) -> i32 {
        self.random.random_range(low..=high)
    }

    /// A number of `bits` bits, which often ends in a run of zeros or of ones.
    fn number(&mut self, bits: i32) -> u128 {
        let value = self.random.random_range(1 << (bits - 1)..1 << bits);
        let run = (1 << self.between(0, bits - 1)) - 1;
        [value, value & !run, value & !run | 1, value | run][self.random.random_range(0..4)]
    }

    /// The exponent of a nonzero value: among the subnormals, next to overflow, or anywhere.
    fn exponent(&mut self) -> i32 {
        let (least, greatest) = (self.format.least_exponent(), self.greatest_exponent());
        match self.between(0, 3) {
            0 => self.between(least, least + self.precision()),
            1 => self.between(greatest - 1, greatest),
            _ => self.between(least, greatest),
        }
    }

    fn greatest_exponent(&self) -> i32 {
        self.format.max_shift() as i32 / 2 + 1
    }

    /// The float nearest to `significand` with its leading one at `exponent`, in either sign.
    fn place(&mut self, significand: u128, exponent: i32) -> u64 {
        let sign = if self.random.random() { self.format.sign_mask() } else { 0 };
        sign | self.format.round(significand, exponent - significand.ilog2() as i32)
    }

    fn value(&mut self, exponent: i32) -> u64 {
        let significand = self.number(self.precision());
        self.place(significand, exponent)
    }

    /// `raw` and the bit patterns on either side.
    fn around(&self, raw: u64) -> [u64; 3] {
        let all = u64::MAX >> (64 - self.format.bits);
        [raw.wrapping_sub(1) & all, raw, raw.wrapping_add(1) & all]
    }

    /// Two floats whose product is that of the `significands`, at about `exponent`.
    fn factors(&mut self, significands: [u128; 2], exponent: i32) -> [u64; 2] {
        let first = exponent / 2 + self.between(-2, 2);
        [self.place(significands[0], first), self.place(significands[1], exponent - first)]
    }

    /// Odd numbers whose product has one bit too many for the format, and so is a tie.
    fn tie_factors(&mut self) -> [u128; 2] {
        let precision = self.precision();
        loop {
            let bits = self.between(2, precision - 1);
            let [a, b] = [bits, precision + 1 - bits].map(|bits| self.number(bits) | 1);
            if (a * b) >> precision == 1 {
                return [a, b];
            }
        }
    }

    pub fn binades(mut self) -> Vec<Part> {
        vec![self.part("values across the binades, subnormals included", |maker| {
            let exponent = maker.exponent();
            [[maker.value(exponent)]]
        })]
    }

    pub fn integers(mut self) -> Vec<Part> {
        vec![self.part("integers, halves and their neighbours", |maker| {
            let bits = maker.between(1, maker.precision() + 2);
            let halves = maker.number(bits);
            let x = maker.place(halves, bits - 2);
            maker.around(x).map(|x| [x])
        })]
    }

    pub fn neighbours(mut self) -> Vec<Part> {
        vec![self.part("equal magnitudes and their neighbours", |maker| {
            let (significand, exponent) = (maker.number(maker.precision()), maker.exponent());
            let [x, y] = [(); 2].map(|()| maker.place(significand, exponent));
            maker.around(y).map(|y| [x, y])
        })]
    }

    pub fn sums(mut self) -> Vec<Part> {
        let overlapping = self.part("operands that overlap or nearly do", |maker| {
            let (exponent, gap) = (maker.exponent(), maker.between(0, maker.precision() + 2));
            let (x, y) = (maker.value(exponent), maker.value(exponent - gap));
            [[x, y], [y, x]]
        });
        [vec![overlapping], self.neighbours()].concat()
    }

    pub fn products(mut self) -> Vec<Part> {
        vec![self.part("products at a tie and beside it, out to both ends of the range", |maker| {
            let (significands, exponent) = (maker.tie_factors(), maker.exponent() - 1);
            let [x, y] = maker.factors(significands, exponent);
            maker.around(y).map(|y| [x, y])
        })]
    }

    pub fn quotients(mut self) -> Vec<Part> {
        vec![self.part("quotients near a tie, out to both ends of the range", |maker| {
            let precision = maker.precision();
            let (tie, divisor) = (maker.number(precision + 1) | 1, maker.number(precision));
            let exponent = maker.exponent() - 1;
            let x = maker.place(tie * divisor, exponent / 2);
            let y = maker.place(divisor, exponent / 2 - exponent);
            maker.around(x).map(|x| [x, y])
        })]
    }

    pub fn squares(mut self) -> Vec<Part> {
        vec![self.part("squares of values and of ties, and their neighbours", |maker| {
            let (root, exponent) = (maker.number(maker.precision() + 1), maker.exponent());
            let x = maker.format.round(root * root, (exponent - 2 * maker.precision()) & !1);
            maker.around(x).map(|x| [x])
        })]
    }

    pub fn scalings(mut self) -> Vec<Part> {
        vec![self.part("scalings from and to both ends of the range", |maker| {
            let (from, to) = (maker.exponent(), maker.exponent());
            let x = maker.value(from);
            [-2, -1, 0, 1].map(|step| [x, truncate(Type::I32, (to - from + step) as u64)])
        })]
    }

    pub fn fused(mut self) -> Vec<Part> {
        let precision = self.precision();
        let cancelling = self.part("products that the addend nearly cancels", |maker| {
            let significands = [(); 2].map(|()| maker.number(precision));
            let exponent = maker.exponent();
            let [a, b] = maker.factors(significands, exponent);
            let product = maker.format.from_f64(-maker.format.to_f64(a) * maker.format.to_f64(b));
            maker.around(product).map(|c| [a, b, c])
        });
        let tied = self.part("products at a tie that a tiny addend breaks", |maker| {
            let (significands, exponent) = (maker.tie_factors(), maker.exponent() - 1);
            let [a, b] = maker.factors(significands, exponent);
            let gaps = [precision, 2 * precision, 4 * precision, 4096];
            gaps.map(|gap| {
                let below = maker.between(gap - precision, gap + 1);
                [a, b, maker.value((exponent - below).max(maker.format.least_exponent()))]
            })
        });
        let halves = self.part("products of almost half a unit of the addend", |maker| {
            let (unit, bits) = (1 << (precision - 1), maker.between(1, precision / 2));
            let offset = maker.number(bits);
            let exponent = maker.exponent();
            let half = (exponent - precision).max(maker.format.least_exponent() - 1);
            // The significands multiply to just below 2, or just above with the next b.
            let [a, b] = maker.factors([unit + offset, unit - offset], half - 1);
            maker.around(b).map(|b| [a, b, maker.value(exponent)])
        });
        vec![cancelling, tied, halves]
    }
}

/// Any `x`, with an `n` that reaches across the range at most about twice.
pub fn scaling_bands(format: Format) -> Bands {
    let reach = 2 * u64::from(format.max_shift()).next_power_of_two();
    let bands = vec![(0, u64::MAX), (reach.wrapping_neg(), 2 * reach - 1)];
    Bands { description: "an n that is not far out of range", bands }
}

/// Products near 1, and addends in the binades around them.
pub fn fused_bands(format: Format) -> Bands {
    let around_one = |binades: u64| {
        let base = format.round(1, -(binades as i32) / 2);
        (base, format.sign_mask() | (binades * format.min_normal() - 1))
    };
    let wide = (2 * format.precision).next_power_of_two().min(format.max_shift().div_ceil(2) + 1);
    let bands = vec![around_one(4), around_one(4), around_one(wide.into())];
    Bands { description: "a product and an addend that overlap", bands }
}
