//! Where each approximate function is hard.

use crate::draw::LARGEST_WHOLE;
use crate::draw::Shape::{self, *};
use crate::format::Format;
use std::f64::consts::{FRAC_PI_2, LN_2, LOG10_2, PI, SQRT_2};

/// The distribution of one argument: its shape, its limits, and whether it is mirrored.
pub type Spread = (Shape, [f64; 2], bool);

/// A kind of hard case.
pub struct Aim {
    /// What the cases are, in words that follow their count.
    pub description: &'static str,
    /// Its share of the cases.
    pub weight: u64,
    /// One for each argument.
    pub spreads: Vec<Spread>,
}

const ANY: [f64; 2] = [0.0, f64::MAX];

fn aim(description: &'static str, weight: u64, spreads: &[Spread]) -> Aim {
    Aim { description, weight, spreads: spreads.to_vec() }
}

/// The aims of the oracle `name`.
///
/// # Panics
/// If it has none.
pub fn aims(name: &str, format: Format) -> Vec<Aim> {
    let least = f64::from(format.least_exponent());
    let normal = least + f64::from(format.precision - 1);
    let [most, digits] = [2.0 - normal, f64::from(format.precision)];
    let exponents = [least - 2.0, normal + 1.0, most];
    // Below this, a function is its first term or two.
    let small = (-digits - 4.0).exp2();
    let exponential = |unit: f64| {
        let limit = -exponents[0] * unit;
        Line::new([small, limit], &[4.0 * unit, 64.0 * unit, limit]).multiples(unit / 256.0, limit)
    };
    let periodic = |limit: f64, half_turn: f64| {
        Line::new([small, limit], &[half_turn / 2.0, 32.0 * half_turn, 1e5])
            .multiples(half_turn / 256.0, 1e6)
            .multiples(half_turn / 2.0, limit.min(digits.exp2()))
    };
    let line = match name {
        "exp" | "expm1" | "sinh" | "cosh" => exponential(LN_2),
        "exp2" => exponential(1.0),
        "exp10" => exponential(LOG10_2),
        "tanh" => Line::new([small, 32.0], &[1.0, 4.0, 20.0]).multiples(LN_2 / 512.0, 32.0),
        "log" | "log2" | "log10" => Line::new(ANY, &[2.0, 16.0])
            .around(&[1.0, SQRT_2, 1.0 / SQRT_2, 11.0 / 16.0, 11.0 / 8.0])
            .positive(),
        "rsqrt" => Line::new(ANY, &[2.0, 16.0]).around(&[1.0, SQRT_2, 1.0 / SQRT_2]).positive(),
        "log1p" => Line::new([small, 1.0 / small], &[1.0, 4.0]).around(&[
            1.0,
            SQRT_2 - 1.0,
            1.0 - 1.0 / SQRT_2,
            5.0 / 16.0,
            3.0 / 8.0,
        ]),
        "cbrt" => Line::new(ANY, &[8.0]),
        // The reduction of asinh and acosh changes where the result is ln(11/8).
        "asinh" => Line::new([small, 1.0 / small], &[1.0, 4.0, 64.0]).around(&[57.0 / 176.0]),
        "atan" | "atanpi" => Line::new([small, 1.0 / small], &[1.0, 4.0, 64.0]).around(&[
            1.0,
            SQRT_2 - 1.0,
            SQRT_2 + 1.0,
        ]),
        "acosh" => Line::new([1.0, 1.0 / small], &[1.25, 3.0, 16.0])
            .around(&[1.0, 185.0 / 176.0])
            .positive(),
        "atanh" => Line::new([small, 1.0], &[1.0]).around(&[1.0, 49.0 / 192.0, 0.5, 177.0 / 320.0]),
        "asin" | "acos" | "asinpi" | "acospi" => {
            Line::new([small, 1.0], &[1.0]).around(&[1.0, 0.5, 1.0 / SQRT_2])
        }
        "sin" | "cos" | "tan" => periodic(f64::MAX, PI).around(&[FRAC_PI_2, PI]),
        "sinpi" | "cospi" | "tanpi" => periodic(1.0 / small, 1.0),
        "erf" => Line::new([small, 8.0], &[1.5, 6.0]),
        "erfc" => Line::new([small, 32.0], &[1.5, 6.0, (-exponents[0] * LN_2).sqrt()]),
        "tgamma" => Line::new([small, 256.0], &[4.0, 40.0, 190.0]).multiples(0.5, 200.0),
        // Its zeros that are not next to an integer, and its minimum.
        "lgamma" => Line::new([small, 1.0 / small], &[4.0, 20.0, 200.0])
            .multiples(0.5, 1e3)
            .around(&[1.0, 2.0, 2.4570247382208006, 2.7476826467274127, 1.4616321449683622]),
        "pow" | "powr" => {
            return [powers(exponents), whole_powers(exponents)].into_iter().flatten().collect();
        }
        "pown" => return whole_powers(exponents),
        "rootn" => return with_whole(),
        "hypot" | "atan2" | "atan2pi" => return ratios(exponents, small),
        _ => panic!("{name} has no aims"),
    };
    line.0
}

/// The aims of a function of one argument.
struct Line(Vec<Aim>);

impl Line {
    /// For a function that is not trivial within `binades`, and has most to do up to `reaches`.
    fn new(binades: [f64; 2], reaches: &[f64]) -> Line {
        let values = |&reach| aim("uniform by value", 3, &[(Values, [0.0, reach], true)]);
        let mut aims =
            vec![aim("in the binades that are not trivial", 6, &[(Binades, binades, true)])];
        aims.extend(reaches.iter().map(values));
        let edges = |limits| aim("next to short significands", 1, &[(Edges, limits, true)]);
        aims.extend([binades, ANY].map(edges));
        Line(aims)
    }

    fn multiples(mut self, step: f64, limit: f64) -> Line {
        let spread = (Multiples, [step, limit], true);
        self.0.push(aim("next to the edges of reduction intervals", 2, &[spread]));
        self
    }

    fn around(mut self, points: &[f64]) -> Line {
        let around = |&point| {
            aim("around zeros, poles and turning points", 1, &[(Around, [point, 0.0], true)])
        };
        self.0.extend(points.iter().map(around));
        self
    }

    fn positive(mut self) -> Line {
        self.0.iter_mut().for_each(|aim| aim.spreads[0].2 = false);
        self
    }
}

/// Aims at each part of the range of a power, from the spreads for limits on its logarithm.
fn over_range(
    [zero, normal, most]: [f64; 3],
    spreads: impl Fn([f64; 2]) -> [Spread; 2],
) -> Vec<Aim> {
    vec![
        aim("with a result in range", 6, &spreads([zero, most])),
        aim("with a result in range", 2, &spreads([-4.0, 4.0])),
        aim("next to overflow", 1, &spreads([most - 1.0, most])),
        aim("next to overflow", 1, &spreads([most, most])),
        aim("next to underflow", 2, &spreads([zero, normal])),
    ]
}

fn powers(exponents: [f64; 3]) -> Vec<Aim> {
    let mut aims = over_range(exponents, |limits| [(Base, ANY, false), (Exponent, limits, false)]);
    let moderate = [(Base, ANY, false), (Edges, [1e-3, 1e3], true)];
    aims.push(aim("with a moderate exponent", 2, &moderate));
    // The ends of a logarithm's reduction, where y magnifies its largest error the most.
    let large = (Values, [1.9, 2.1].map(|factor| factor * exponents[2]), true);
    aims.extend([[0.70, 0.72], [1.39, 1.43]].map(|x| {
        aim("with x next to the square root of 2 or 1/2", 1, &[(Values, x, false), large])
    }));
    aims
}

fn whole_powers(exponents: [f64; 3]) -> Vec<Aim> {
    let whole = (Whole, [1.0, LARGEST_WHOLE], false);
    let mut aims = over_range(exponents, |limits| [(Root, limits, true), whole]);
    aims.iter_mut().for_each(|aim| aim.weight = aim.weight.div_ceil(2));
    aims.extend(with_whole());
    aims
}

fn with_whole() -> Vec<Aim> {
    let whole = |limit| (Whole, [1.0, limit], false);
    vec![
        aim("with a small integer", 3, &[(Base, ANY, true), whole(64.0)]),
        aim("with a small integer", 1, &[whole(1e7), whole(16.0)]),
        aim("with an integer of any length", 1, &[(Base, ANY, true), whole(LARGEST_WHOLE)]),
    ]
}

fn ratios([_, normal, most]: [f64; 3], small: f64) -> Vec<Aim> {
    let ratio = |least: f64| [(Base, ANY, true), (Ratio, [least, 1.0 / least], true)];
    let both = |limits: [f64; 2]| [(Binades, limits.map(f64::exp2), true); 2];
    vec![
        aim("with close exponents", 6, &ratio(0.125)),
        aim("with close exponents", 4, &ratio(small)),
        aim("with both next to overflow", 1, &both([most - 3.0, most])),
        aim("with both next to underflow", 1, &both([f64::NEG_INFINITY, normal + 2.0])),
        aim(
            "with a ratio next to underflow",
            1,
            &[(Binades, [0.0, (normal + 8.0).exp2()], true), (Binades, [0.25, 1e3], true)],
        ),
    ]
}
