//! Built cases whose result is exactly a float, or a midpoint of two.
//!
//! No rounding test can pass a tie, so a kernel has code for them that random cases never reach.

use super::{Part, Random};
use crate::format::{Format, truncate};
use crate::{Case, padded};
use devmath::Type;
use rand::RngExt;
use std::collections::BTreeSet;

/// The bases that are drawn for each exponent.
const BASES: usize = 128;
/// The same for right triangles and quotients.
const DRAWS: usize = 2048;

/// The cases of the real function `name`, if it has any.
pub fn part(name: &str, ty: Type, random: &mut Random) -> Option<Part> {
    let mut builder = Builder { format: Format::of(ty), random, cases: BTreeSet::new() };
    match name {
        "pow" | "powr" => builder.powers(false),
        "pown" => builder.powers(true),
        "rootn" => builder.roots(),
        "hypot" => builder.right_triangles(),
        "atan2" | "atan2pi" => builder.quotients(),
        "cbrt" => builder.cubes(),
        "rsqrt" | "log2" => builder.powers_of(2, 0),
        "log2p1" => builder.powers_of(2, 1),
        "log10" => builder.powers_of(10, 0),
        "log10p1" => builder.powers_of(10, 1),
        "exp2" | "exp10" | "exp2m1" | "exp10m1" => builder.multiples(1.0),
        "tanpi" | "asinpi" | "acospi" | "atanpi" => builder.multiples(0.25),
        _ => return None,
    }
    Some(Part::listed("built exact results and ties", Vec::from_iter(builder.cases)))
}

struct Builder<'a> {
    format: Format,
    random: &'a mut Random,
    cases: BTreeSet<Case>,
}

impl Builder<'_> {
    /// The bits of `significand * 2^exponent`, if the format holds it.
    fn exactly(&self, significand: u128, exponent: i32) -> Option<u64> {
        let raw = self.format.round(significand, exponent);
        let back = libm::ldexp(self.format.to_f64(raw), -exponent);
        (back as u128 == significand && back.fract() == 0.0).then_some(raw)
    }

    /// Adds a case with `x` in both signs, if both arguments exist. An absent `y` is `Some(0)`.
    fn add(&mut self, x: Option<u64>, y: Option<u64>) {
        let (Some(x), Some(y)) = (x, y) else { return };
        self.cases.extend([padded([x, y]), padded([x | self.format.sign_mask(), y])]);
    }

    /// The exponent of the first power of two that overflows.
    fn overflow(&self) -> i32 {
        self.format.least_exponent() + (self.format.max_shift() + self.format.precision) as i32
    }

    /// An odd number of up to `bits` bits. Half are within `band` bits of that, and the rest of any length.
    fn odd(&mut self, bits: f64, band: f64) -> u128 {
        let least = if self.random.random() { (bits - band).max(0.0) } else { 0.0 };
        libm::exp2(self.random.random_range(least..=bits)) as u128 | 1
    }

    /// Pairs (m, e) for which (m 2^e)^n has at most one bit too many, and is near 1, subnormal,
    /// next to overflow or anywhere. `m` is odd, with at most `most` bits.
    fn bases(&mut self, n: i32, most: f64) -> BTreeSet<(u128, i32)> {
        let bits = most.min(f64::from(self.format.precision + 1) / f64::from(n));
        let (least, overflow) = (self.format.least_exponent(), self.overflow());
        let mut bases = BTreeSet::new();
        for _ in 0..BASES {
            let m = self.odd(bits, 1.0 / f64::from(n));
            let (low, high) = ((least - 1).div_euclid(n), overflow / n - m.ilog2() as i32);
            let exponents = [0, low - 1, low, low + 1, high - 1, high];
            bases.extend(exponents.map(|exponent| (m, exponent)));
            bases.insert((m, self.random.random_range(low..=high)));
        }
        bases
    }

    /// x^y is a float or a midpoint only if x is a power of two, or is the 2^k-th power of a short
    /// number, and y is n / 2^k. 3^35 has more bits than any type.
    fn powers(&mut self, is_whole: bool) {
        let format = self.format;
        let exponent = |y: f64| match is_whole {
            true => (y.fract() == 0.0).then(|| truncate(Type::I32, y as i64 as u64)),
            false => Some(format.from_f64(y)),
        };
        for (root, n) in
            [1, 2, 4, 8, 16, 32].into_iter().flat_map(|root| (1..35).map(move |n| (root, n)))
        {
            if root == 1 || n % 2 == 1 {
                let y = exponent(f64::from(n) / f64::from(root));
                for (m, e) in self.bases(n, f64::from(format.precision) / f64::from(root)) {
                    self.add(self.exactly(m.pow(root), e * root as i32), y);
                }
            }
        }
        let (least, overflow) = (format.least_exponent(), self.overflow());
        for twos in (least..overflow).filter(|&twos| twos != 0) {
            for result in [least - 1, least, overflow - 1, overflow] {
                self.add(self.exactly(1, twos), exponent(f64::from(result) / f64::from(twos)));
            }
        }
    }

    /// A root is never a tie, but may be exact.
    fn roots(&mut self) {
        for n in 1..35 {
            for (m, e) in self.bases(n, f64::INFINITY) {
                for order in [n, -n] {
                    self.add(self.exactly(m.pow(n as u32), e * n), Some((order as u32).into()));
                }
            }
        }
        for twos in self.format.least_exponent()..self.overflow() {
            for order in [twos, -twos, twos / 2, -twos / 3] {
                self.add(self.exactly(1, twos), Some((order as u32).into()));
            }
        }
    }

    fn cubes(&mut self) {
        for (m, e) in self.bases(3, f64::INFINITY) {
            self.add(self.exactly(m.pow(3), 3 * e), Some(0));
        }
    }

    /// The powers of `base`, each less `less`. Only those of two can be below 1.
    fn powers_of(&mut self, base: u128, less: u128) {
        for power in (0..=self.format.precision).map_while(|n| base.checked_pow(n)) {
            self.add(self.exactly(power - less, 0), Some(0));
        }
        for twos in (self.format.least_exponent()..self.overflow()).filter(|_| base == 2) {
            let x = self.format.from_f64(libm::ldexp(1.0, twos) - less as f64);
            self.cases.insert(padded([x]));
        }
    }

    /// The multiples of `step`, until a power of two with as large an exponent is out of range.
    fn multiples(&mut self, step: f64) {
        for count in 1..=2 - self.format.least_exponent() {
            self.add(Some(self.format.from_f64(step * f64::from(count))), Some(0));
        }
    }

    /// Multiples of Euclid's triples, whose hypotenuse is odd and has at most one bit too many.
    fn right_triangles(&mut self) {
        let bits = f64::from(self.format.precision + 1);
        let (least, most) = (self.format.least_exponent(), self.overflow() - bits as i32);
        for _ in 0..DRAWS {
            let (u, v) = (self.odd(bits / 2.0 - 0.5, 1.0), self.odd(bits / 2.0 - 0.5, 1.0) + 1);
            let factor = self.odd((bits - libm::log2((u * u + v * v) as f64)).max(0.0), 1.0);
            let legs = [(u * u).abs_diff(v * v) * factor, 2 * u * v * factor];
            for exponent in [least, 0, most, self.random.random_range(least..=most)] {
                let [x, y] = legs.map(|leg| self.exactly(leg, exponent));
                self.add(x, y);
                self.add(y, x);
            }
        }
    }

    /// Diagonals, and quotients that are a subnormal or a midpoint of two, which the arctangent's
    /// second term decides.
    fn quotients(&mut self) {
        let (bits, least) = (f64::from(self.format.precision), self.format.least_exponent());
        for _ in 0..DRAWS {
            let divisor = self.odd(bits, 1.0);
            let quotient = self.odd(bits - divisor.ilog2() as f64, 1.0);
            let exponent = self.random.random_range(0..self.overflow() - bits as i32);
            let x = self.exactly(divisor, exponent);
            for shift in [least - 1, least] {
                self.add(self.exactly(divisor * quotient, exponent + shift), x);
            }
            for side in [x, self.exactly(divisor, least)] {
                self.add(side, side);
                self.add(side, side.map(|side| side | self.format.sign_mask()));
            }
        }
    }
}
