//! The terms in which an oracle's row says where its function is hard.

use crate::draw::LARGEST_WHOLE;
use crate::draw::Shape::{self, *};
use crate::format::Format;
use std::f64::consts::{FRAC_PI_2, LN_2, PI, SQRT_2};

/// Every finite magnitude.
pub const ANY: [f64; 2] = [0.0, f64::MAX];

const AROUND: &str = "around zeros, poles and turning points";

/// The distribution of one argument: its shape, its limits, and whether it is mirrored.
type Spread = (Shape, [f64; 2], bool);

/// A kind of hard case.
pub(super) struct Aim {
    /// What the cases are, in words that follow their count.
    pub description: &'static str,
    /// Its share of the cases.
    pub weight: u64,
    /// One for each argument.
    pub spreads: Vec<Spread>,
}

/// The kinds of hard case of one function.
#[derive(Default)]
pub struct Aims {
    pub(super) list: Vec<Aim>,
    /// Whether the floats that are nearest to multiples of pi/2 are hard.
    pub(super) has_quarter_turns: bool,
    /// Whether the first argument is an order, and the second is hard next to it.
    pub(super) has_turning_points: bool,
    /// Arguments whose nearest floats are all hard.
    pub(super) zeros: Vec<f64>,
}

impl Aims {
    /// For a function of one argument that is not trivial within `binades`, and has most to do up
    /// to `reaches`.
    pub fn line(binades: [f64; 2], reaches: &[f64]) -> Aims {
        let values =
            |aims: Aims, &reach| aims.and("uniform by value", 3, &[(Values, [0.0, reach], true)]);
        let edges = |aims: Aims, limits| {
            aims.and("next to short significands", 1, &[(Edges, limits, true)])
        };
        let spread = (Binades, binades, true);
        let aims = Aims::default().and("in the binades that are not trivial", 6, &[spread]);
        [binades, ANY].into_iter().fold(reaches.iter().fold(aims, values), edges)
    }

    /// Adds the neighbours of the multiples of `step`, up to `limit`.
    pub fn multiples(self, step: f64, limit: f64) -> Aims {
        self.and("next to the edges of reduction intervals", 2, &[(Multiples, [step, limit], true)])
    }

    /// Adds every scale of distance from each of `points`.
    pub fn around(self, points: &[f64]) -> Aims {
        points
            .iter()
            .fold(self, |aims, &point| aims.and(AROUND, 1, &[(Around, [point, 0.0], true)]))
    }

    /// Adds the floats next to each of many `zeros`, and every scale of distance from it. Each gets
    /// an eighth of the cases that a point of [`Aims::around`] has.
    pub fn zeros(mut self, zeros: &[f64]) -> Aims {
        self.zeros.extend(zeros);
        self.list.iter_mut().for_each(|aim| aim.weight *= 8);
        zeros.iter().fold(self, |aims, &zero| aims.and(AROUND, 1, &[(Around, [zero, 0.0], false)]))
    }

    /// Leaves out negative arguments.
    pub fn positive(mut self) -> Aims {
        self.list.iter_mut().for_each(|aim| aim.spreads[0].2 = false);
        self
    }

    /// For a function of a float and an integer.
    pub fn with_whole() -> Aims {
        let any = (Base, ANY, true);
        Aims::default()
            .and("with a small integer", 3, &[any, whole(64.0)])
            .and("with a small integer", 1, &[whole(1e7), whole(16.0)])
            .and("with an integer of any length", 1, &[any, whole(LARGEST_WHOLE)])
    }

    fn and(mut self, description: &'static str, weight: u64, spreads: &[Spread]) -> Aims {
        self.list.push(Aim { description, weight, spreads: spreads.to_vec() });
        self
    }

    fn chain(mut self, more: Aims) -> Aims {
        self.list.extend(more.list);
        self
    }
}

fn whole(limit: f64) -> Spread {
    (Whole, [1.0, limit], false)
}

/// The landmarks of a format, and the aims that families of functions share.
#[derive(Clone, Copy)]
pub struct Scale {
    /// Below this magnitude, a function is its first term or two.
    pub small: f64,
    /// The base-2 logarithm of a result that rounds to zero.
    pub zero: f64,
    /// That of a result just above the subnormals.
    normal: f64,
    /// That of the first result that overflows.
    most: f64,
    digits: f64,
}

impl Scale {
    pub(super) fn of(format: Format) -> Scale {
        let (least, digits) = (f64::from(format.least_exponent()), f64::from(format.precision));
        let normal = least + digits;
        Scale {
            small: (-digits - 4.0).exp2(),
            zero: least - 2.0,
            normal,
            most: 3.0 - normal,
            digits,
        }
    }

    /// [`Aims::line`] for a function that is trivial beyond `limit`.
    pub fn up_to(self, limit: f64, reaches: &[f64]) -> Aims {
        Aims::line([self.small, limit], reaches)
    }

    /// The same for one that only settles once 1 is nothing beside its argument.
    pub fn unbounded(self, reaches: &[f64]) -> Aims {
        self.up_to(1.0 / self.small, reaches)
    }

    /// For a function that doubles with each `unit`.
    pub fn exponential(self, unit: f64) -> Aims {
        let limit = -self.zero * unit;
        self.up_to(limit, &[4.0 * unit, 64.0 * unit, limit]).multiples(unit / 256.0, limit)
    }

    /// For a function that falls as e^(-x^2 / 2).
    pub fn normal_distribution(self) -> Aims {
        self.up_to(64.0, &[2.0, 9.0, (-2.0 * self.zero * LN_2).sqrt()])
    }

    /// For a logarithm.
    pub fn logarithm(self) -> Aims {
        let points = [1.0, SQRT_2, 1.0 / SQRT_2, 11.0 / 16.0, 11.0 / 8.0];
        Aims::line(ANY, &[2.0, 16.0]).around(&points).positive()
    }

    /// For a logarithm of 1 + x.
    pub fn logarithm_of_one_plus(self) -> Aims {
        let points = [1.0, SQRT_2 - 1.0, 1.0 - 1.0 / SQRT_2, 5.0 / 16.0, 3.0 / 8.0];
        self.unbounded(&[1.0, 4.0]).around(&points)
    }

    /// For a periodic function of radians.
    pub fn radians(self) -> Aims {
        Aims { has_quarter_turns: true, ..self.periodic(f64::MAX, PI).around(&[FRAC_PI_2, PI]) }
    }

    /// For a periodic function of half turns.
    pub fn half_turns(self) -> Aims {
        self.periodic(1.0 / self.small, 1.0)
    }

    fn periodic(self, limit: f64, half_turn: f64) -> Aims {
        self.up_to(limit, &[half_turn / 2.0, 32.0 * half_turn, 1e5])
            .multiples(half_turn / 256.0, 1e6)
            .multiples(half_turn / 2.0, limit.min(self.digits.exp2()))
    }

    /// For a Bessel function of an order and an argument, which may be negative if it `is_mirrored`.
    pub fn orders(self, is_mirrored: bool) -> Aims {
        let values = |limit| (Values, [0.0, limit], is_mirrored);
        let binades = |limits| (Binades, limits, is_mirrored);
        let turning = |reach, limit| [whole(limit), (Turning, [reach, limit], is_mirrored)];
        let (small, near) = ("with a small order", "with the order next to the argument");
        let any = "with an order of any length";
        Aims { has_turning_points: true, ..Aims::default() }
            .and(small, 16, &[whole(16.0), values(40.0)])
            .and(small, 8, &[whole(16.0), binades([self.small, 1.0])])
            .and(small, 8, &[whole(64.0), binades([1.0, 1.0 / self.small])])
            .and(small, 8, &[whole(16.0), binades(ANY)])
            .and("with a moderate order", 2, &[whole(512.0), values(512.0)])
            .and(near, 2, &turning(4.0, 256.0))
            .and(near, 1, &turning(32.0, 4096.0))
            .and(any, 8, &[whole(LARGEST_WHOLE), binades([1e10, 1e20])])
            .and(any, 2, &[whole(1e6), binades([1e6, 1e8])])
    }

    /// For an arcsine or arccosine.
    pub fn arcsine(self) -> Aims {
        self.up_to(1.0, &[1.0]).around(&[1.0, 0.5, 1.0 / SQRT_2])
    }

    /// For an arctangent.
    pub fn arctangent(self) -> Aims {
        self.unbounded(&[1.0, 4.0, 64.0]).around(&[1.0, SQRT_2 - 1.0, SQRT_2 + 1.0])
    }

    /// For a power of two floats.
    pub fn power(self) -> Aims {
        // The ends of a logarithm's reduction, where y magnifies its largest error the most.
        let ends = "with x next to the square root of 2 or 1/2";
        let large = (Values, [1.9, 2.1].map(|factor| factor * self.most), true);
        self.over_range(|limits| [(Base, ANY, false), (Exponent, limits, false)])
            .and("with a moderate exponent", 2, &[(Base, ANY, false), (Edges, [1e-3, 1e3], true)])
            .and(ends, 1, &[(Values, [0.70, 0.72], false), large])
            .and(ends, 1, &[(Values, [1.39, 1.43], false), large])
            .chain(self.whole_power())
    }

    /// For a power with an integer exponent.
    pub fn whole_power(self) -> Aims {
        let mut aims = self.over_range(|limits| [(Root, limits, true), whole(LARGEST_WHOLE)]);
        aims.list.iter_mut().for_each(|aim| aim.weight = aim.weight.div_ceil(2));
        aims.chain(Aims::with_whole())
    }

    /// For a power of 1 + x with an integer exponent.
    pub fn compound(self) -> Aims {
        let ends = "with 1 + x next to the square root of 2 or 1/2";
        let large = whole(2.1 * self.most);
        self.over_range(|limits| [(Rate, limits, false), whole(LARGEST_WHOLE)])
            .and(ends, 1, &[(Values, [-0.30, -0.28], false), large])
            .and(ends, 1, &[(Values, [0.39, 0.5], false), large])
            .and("with 1 + x next to 0", 1, &[(Around, [-1.0, 0.0], false), whole(64.0)])
            .chain(Aims::with_whole())
    }

    /// For ln(e^x + e^y).
    pub fn sum_of_exponentials(self) -> Aims {
        let limit = -self.zero * LN_2;
        let both = |limits| [(Values, limits, false); 2];
        let tail = |from: f64| (Values, [-limit, from], false);
        let tiny = |top: f64| (Binades, [0.0, top.exp2()], true);
        Aims::default()
            .and("uniform by value", 3, &both([-4.0, 4.0]))
            .and("uniform by value", 1, &both([-limit, limit]))
            .and("where the sum cancels", 4, &both([-2.0, 0.0]))
            .and(
                "with one small argument",
                3,
                &[(Binades, [self.small, 1.0], true), (Values, [-20.0, 0.0], false)],
            )
            .and("with one small argument", 3, &[tail(0.0), tiny(0.0)])
            .and(
                "next to underflow",
                2,
                &[tiny(self.normal + 8.0), tail((self.normal + 8.0) * LN_2)],
            )
            .and("with close arguments", 1, &[(Base, ANY, true), (Ratio, [0.99, 1.01], false)])
    }

    /// Aims at each part of the range of a power, from the spreads for limits on its logarithm.
    fn over_range(self, spreads: impl Fn([f64; 2]) -> [Spread; 2]) -> Aims {
        let Scale { zero, normal, most, .. } = self;
        Aims::default()
            .and("with a result in range", 6, &spreads([zero, most]))
            .and("with a result in range", 2, &spreads([-4.0, 4.0]))
            .and("next to overflow", 1, &spreads([most - 1.0, most]))
            .and("next to overflow", 1, &spreads([most, most]))
            .and("next to underflow", 2, &spreads([zero, normal]))
    }

    /// For a function of two floats that is hard where they are of a size.
    pub fn ratios(self) -> Aims {
        let Scale { small, normal, most, .. } = self;
        let ratio = |least: f64| [(Base, ANY, true), (Ratio, [least, 1.0 / least], true)];
        let both = |limits: [f64; 2]| [(Binades, limits.map(f64::exp2), true); 2];
        let apart = [[0.0, (normal + 8.0).exp2()], [0.25, 1e3]].map(|it| (Binades, it, true));
        Aims::default()
            .and("with close exponents", 6, &ratio(0.125))
            .and("with close exponents", 4, &ratio(small))
            .and("with both next to overflow", 1, &both([most - 3.0, most]))
            .and("with both next to underflow", 1, &both([f64::NEG_INFINITY, normal + 2.0]))
            .and("with a ratio next to underflow", 1, &apart)
    }

    /// For the length of a vector of `count` sides, and its reciprocal.
    pub fn sides(self, count: usize) -> Aims {
        let Scale { small, normal, most, digits, .. } = self;
        let all = |shape, limits| vec![(shape, limits, true); count];
        let binades = |limits: [f64; 2]| all(Binades, limits.map(f64::exp2));
        // One side is next to 2^exponent, and the others move the result by a few ULP.
        let barely_beyond = |exponent: f64| {
            let mut spreads = binades([-2.0, 2.0].map(|more| exponent - digits / 2.0 + more));
            spreads[0] = (Nearby, [exponent.exp2(), 1.0], true);
            spreads
        };
        Aims::default()
            .and("with close exponents", 6, &binades([-4.0, 4.0]))
            .and("with close exponents", 2, &all(Binades, [small, 1.0]))
            .and("uniform by value", 3, &all(Values, [0.0, 2.0]))
            .and("next to short significands", 2, &all(Edges, [0.25, 16.0]))
            .and("with all next to overflow", 2, &binades([most - 4.0, most]))
            .and("with all next to underflow", 1, &binades([f64::NEG_INFINITY, normal + 2.0]))
            .and("with all next to underflow", 2, &binades([-most - 2.0, normal]))
            .and("with a result next to overflow", 1, &barely_beyond(most))
            .and("with a result next to overflow", 1, &barely_beyond(-most))
    }
}
