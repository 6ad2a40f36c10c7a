//! The search for cases that are hard to round. It asks only the oracle, so all code gets the same.

use super::{Part, runs};
use crate::Case;
use crate::format::Format;
use crate::oracle::approximate::Row;
use crate::verdict::{Near, Want};
use devmath::Type;

/// The secant steps from each start.
const STEPS: usize = 3;
/// One in this many of the cases that are tried is kept.
const SHARE: usize = 8;
/// Runs find nothing as near as this, in ULP, where a function bends too much, or hardly moves.
const HARD: f64 = 1.0 / 4096.0;

pub(super) fn truth(row: Row, ty: Type, case: Case) -> Option<Near> {
    match (row.want)(ty, case) {
        Want::Near(near) => Some(near),
        _ => None,
    }
}

/// How far the result of `case` is from a midpoint, in ULP. A prescribed one counts as exact.
pub fn distance(row: Row, ty: Type, case: Case) -> f64 {
    let format = Format::of(ty);
    let error = |near: Near| near.error(format, format.to_f64(near.rounded(format)));
    (0.5 - truth(row, ty, case).map_or(0.0, error)).abs()
}

/// The `count` different `cases` whose results are nearest to a midpoint, nearest first.
pub fn among(row: Row, ty: Type, cases: impl Iterator<Item = Case>, count: usize) -> Vec<Case> {
    let mut kept = std::collections::BTreeSet::new();
    let mut limit = u64::MAX;
    for case in cases {
        // The bits of a distance are in its order.
        let rank = distance(row, ty, case).to_bits();
        if rank < limit && kept.insert((rank, case)) && kept.len() > count {
            limit = kept.pop_last().map_or(limit, |(rank, _)| rank);
        }
    }
    kept.into_iter().map(|(_, case)| case).collect()
}

/// Moves about `starts` cases of `parts` towards a midpoint, and keeps those that come nearest.
///
/// Where one step of an argument moves the result by 2^-k ULP, some value of it comes that near.
/// Random cases would take 2^k tries for each.
pub fn part(row: Row, ty: Type, parts: &[Part], starts: usize) -> Part {
    let moved = spread(row, ty, parts, starts).map(|(case, at)| {
        std::iter::successors(Some(case), |&case| towards_midpoint(row, ty, case, at))
            .take(STEPS + 1)
            .fold(case, |_, case| case)
    });
    Part::listed("hardest to round in a search", among(row, ty, moved, starts / SHARE))
}

/// The hardest case in the [`runs`] next to each of a share of `starts` cases of `parts`.
///
/// Each start keeps its own, or else those of tiny arguments would crowd out all others.
pub fn along_runs(row: Row, ty: Type, parts: &[Part], starts: usize) -> Part {
    let found = spread(row, ty, parts, starts / SHARE)
        .map(|(case, at)| runs::hardest_near(row, ty, case, at))
        .filter(|&case| distance(row, ty, case) < HARD);
    Part::listed("hardest to round in runs of neighbours", found.collect())
}

/// About `count` cases of `parts`, each with a float argument to move.
fn spread(row: Row, ty: Type, parts: &[Part], count: usize) -> impl Iterator<Item = (Case, usize)> {
    let types = Vec::from_iter(row.types(ty));
    let floats = Vec::from_iter((0..types.len()).filter(|&at| types[at].is_float()));
    let samples = parts.iter().flat_map(|part| part.sample(&types, count.div_ceil(parts.len())));
    Vec::from_iter(samples).into_iter().zip(floats.into_iter().cycle())
}

/// `case` with argument `at` some `steps` further from zero, if it stays finite and keeps its sign.
pub(super) fn moved(format: Format, mut case: Case, at: usize, steps: f64) -> Option<Case> {
    let magnitude = format.magnitude(case[at]).checked_add_signed(steps.round() as i64)?;
    case[at] = magnitude | case[at] & format.sign_mask();
    (magnitude < format.infinity()).then_some(case)
}

/// One secant step in argument `at`, unless the result moves too fast or too slowly with it.
fn towards_midpoint(row: Row, ty: Type, case: Case, at: usize) -> Option<Case> {
    let format = Format::of(ty);
    let moved = |steps| moved(format, case, at, steps);
    let (near, stride) = (truth(row, ty, case)?, f64::from(1 << (format.precision / 2)));
    let result = format.to_f64(near.rounded(format));
    let here = near.overshoot(format, result);
    let slope = (truth(row, ty, moved(stride)?)?.overshoot(format, result) - here) / stride;
    let steps = (0.5_f64.copysign(here) - here) / slope;
    (0.5..format.min_normal() as f64).contains(&steps.abs()).then(|| moved(steps))?
}
