//! The search of an approximate function that has too many inputs to sweep.

use super::aims::{Aim, Aims, Scale};
use super::{Cases, Part, Random, orders};
use crate::draw::{Draw, Shape};
use crate::format::Format;
use crate::oracle::approximate::{Row, angle};
use crate::pattern::Pattern;
use crate::verdict::Want;
use crate::{Case, padded};
use devmath::Type;
use rand::RngExt;
use std::collections::BTreeSet;

/// The listed hard cases of `row`, and at least `count` aimed ones.
pub fn parts(row: Row, ty: Type, count: u64, random: &mut Random) -> Vec<Part> {
    let format = Format::of(ty);
    let Aims { list: aims, has_quarter_turns, has_turning_points, zeros } =
        (row.aims)(Scale::of(format));
    let mut parts = Vec::new();
    if row.arity == 1 {
        let cases = thresholds(row, ty).flat_map(|raw| neighbours(format, raw, 16)).collect();
        parts.push(Part::listed("next to overflow, underflow and saturation", cases));
    }
    if has_quarter_turns {
        let cases = near_quarter_turns(format).flat_map(|raw| neighbours(format, raw, 0));
        parts.push(Part::listed("nearest to multiples of pi/2, in each binade", cases.collect()));
    }
    if has_turning_points {
        let cases = orders::turning_points(ty, count >> 16, random);
        parts.push(Part::listed("with an order of any length next to the argument", cases));
    }
    let cases = zeros.iter().flat_map(|&zero| neighbours(format, format.from_f64(zero), 16));
    parts.push(Part::listed("nearest to each zero", cases.collect()));
    parts.retain(|part| part.count() > 0);

    let total: u64 = aims.iter().map(|aim| aim.weight).sum();
    parts.extend(aims.into_iter().map(|Aim { description, weight, spreads }| {
        let shared = random.random();
        let follows = |shape| {
            matches!(
                shape,
                Shape::Exponent | Shape::Root | Shape::Rate | Shape::Ratio | Shape::Turning
            )
        };
        let is_linked = spreads.iter().any(|spread| follows(spread.0));
        let patterns = row.types(ty).zip(spreads).map(|(ty, (shape, limits, is_mirrored))| {
            let key = if is_linked { shared } else { random.random() };
            Pattern::Aimed(Draw { ty, shape, limits, is_mirrored, key })
        });
        let count = (count * weight).div_ceil(total);
        Part::generated(format!("seeded cases {description}"), patterns.collect(), count)
    }));
    parts
}

/// Cases of one argument with a subnormal result, if there are any. They lie at every scale of
/// distance from the thresholds on either side.
pub fn subnormal_results(row: Row, ty: Type, random: &mut Random) -> Option<Part> {
    const DRAWS: usize = 1024;
    if row.arity > 1 {
        return None;
    }
    let format = Format::of(ty);
    let is_subnormal = |case| match (row.want)(ty, case) {
        Want::Near(near) => format.is_subnormal(near.rounded(format)),
        _ => false,
    };
    let ends = BTreeSet::from_iter(thresholds(row, ty).chain([1, format.infinity()]));
    let mut cases = Vec::new();
    for (&low, &high) in ends.iter().zip(ends.iter().skip(1)) {
        if neighbours(format, low.midpoint(high), 0).any(is_subnormal) {
            for _ in 0..DRAWS {
                let offset = random.random_range(0..high - low);
                let short = offset >> random.random_range(0..=(high - low).ilog2());
                let drawn = [low + offset, low + short, high - 1 - short];
                cases.extend(drawn.into_iter().flat_map(|raw| neighbours(format, raw, 0)));
            }
        }
    }
    cases.retain(|&case| is_subnormal(case));
    (!cases.is_empty()).then(|| Part::listed("with a subnormal result", cases))
}

/// The floats within `radius` steps of the magnitude of `raw`, in both signs.
fn neighbours(format: Format, raw: u64, radius: u64) -> impl Iterator<Item = Case> {
    let centre = format.magnitude(raw);
    (centre.saturating_sub(radius)..=(centre + radius).min(format.infinity()))
        .flat_map(move |magnitude| [magnitude, magnitude | format.sign_mask()])
        .map(|raw| padded([raw]))
}

/// The arguments at which the rounded result becomes or stops being 0, subnormal, 1, 2, infinite
/// or NaN, by bisection in each binade.
fn thresholds(row: Row, ty: Type) -> impl Iterator<Item = u64> {
    let format = Format::of(ty);
    let landmarks = [0.0, 1.0, 2.0, f64::INFINITY].map(|value| format.from_f64(value));
    let class = move |raw| {
        let magnitude = format.magnitude(match (row.want)(ty, padded([raw])) {
            Want::Near(near) => near.rounded(format),
            Want::Bits(bits) => bits,
            Want::QuietNan => return None,
        });
        Some((landmarks.iter().position(|&mark| mark == magnitude), format.is_subnormal(magnitude)))
    };
    // An odd significand keeps the grid off zeros and poles.
    let grid =
        ((format.min_normal() / 3) | 1..format.infinity()).step_by(format.min_normal() as usize);
    let grid: Vec<u64> = [1].into_iter().chain(grid).chain([format.infinity() - 1]).collect();
    let mut found = Vec::new();
    for sign in [0, format.sign_mask()] {
        let classes: Vec<_> = grid.iter().map(|&raw| class(raw | sign)).collect();
        for (ends, classes) in grid.windows(2).zip(classes.windows(2)) {
            let (mut low, mut low_class) = (ends[0], classes[0]);
            // A few changes can share a binade, and near poles there is no end to them.
            for _ in 0..4 {
                if low_class == classes[1] {
                    break;
                }
                let mut high = ends[1];
                while high - low > 1 {
                    let middle = low.midpoint(high);
                    *if class(middle | sign) == low_class { &mut low } else { &mut high } = middle;
                }
                found.push(high);
                (low, low_class) = (high, class(high | sign));
            }
        }
    }
    found.into_iter()
}

/// The significands q for which q 2^e is nearest to a multiple of pi/2 are the denominators in
/// the continued fraction of 2^e 2/pi.
fn near_quarter_turns(format: Format) -> impl Iterator<Item = u64> {
    let largest = format.least_exponent() + format.max_shift() as i32;
    (1 - format.precision as i32..=largest).flat_map(move |exponent| {
        let word = |offset| u128::from(angle::bits_from(exponent + offset));
        let (mut above, mut below) = (u128::MAX, word(0) << 64 | word(64));
        let mut denominators = vec![0, 1_u128];
        while let [.., before, last] = denominators[..]
            && let Some(term) = above.checked_div(below)
            && let next = last.saturating_mul(term).saturating_add(before)
            && next >> format.precision == 0
        {
            denominators.push(next);
            (above, below) = (below, above % below);
        }
        let best = denominators.into_iter().rev().take(3);
        best.map(move |significand| format.round(significand, exponent))
    })
}

/// The rounds of each climb. The first reaches a quarter of a binade to each side.
const ROUNDS: u32 = 8;
/// How many of the plan's parts are sampled, and how many of those are climbed from.
const SAMPLED: usize = 32;
const STARTS: usize = 8;

/// Climbs from the worst cases in a sample of each of `parts`, and returns the rounds.
///
/// An error is rounding noise under a smooth envelope, so each round samples a narrower range
/// around the worst case yet. `check` judges the first so many cases of a part, and gives the
/// one with the largest error.
pub fn climb<E>(
    types: &[Type],
    parts: &[Part],
    per_round: u64,
    mut check: impl FnMut(&Part, u64) -> Result<Option<(Case, f32)>, E>,
) -> Result<Vec<Part>, E> {
    let mut starts = Vec::new();
    let generated = parts.iter().filter(|part| matches!(part.cases, Cases::Generated { .. }));
    for part in generated.take(SAMPLED) {
        starts.extend(check(part, part.count().min(per_round))?);
    }
    starts.sort_by(|one, other| other.1.total_cmp(&one.1));
    starts.truncate(STARTS);

    let (mut key, mut rounds) = (0, Vec::new());
    for mut best in starts {
        for round in 0..ROUNDS {
            let nearby = |(&ty, raw): (&Type, u64)| {
                let format = Format::of(ty);
                if !ty.is_float() || !format.is_finite(raw) {
                    return Pattern::Fixed(raw);
                }
                let length = (format.precision - 3) * (2 * ROUNDS - round) / (2 * ROUNDS);
                let limits = [format.to_f64(raw), f64::from(length).exp2()];
                key += 1;
                Pattern::Aimed(Draw { ty, shape: Shape::Nearby, limits, is_mirrored: false, key })
            };
            let patterns = types.iter().zip(best.0).map(nearby).collect();
            let description = "cases in a climb around the largest errors".to_owned();
            let part = Part::generated(description, patterns, per_round);
            let found = check(&part, per_round)?;
            rounds.push(part);
            best = found.filter(|found| found.1 > best.1).unwrap_or(best);
        }
    }
    Ok(rounds)
}
