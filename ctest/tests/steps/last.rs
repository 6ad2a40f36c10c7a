//! The last step and the screen of the first, against the multi-precision oracle.

use crate::screen::Screen;
use crate::{Steps, all, is_ordinary, samples};
use devmath::Type::{F32, F64};
use devmath_ctest::Case;
use devmath_ctest::format::Format;
use devmath_ctest::oracle::approximate::multi::{self, Ball};
use devmath_ctest::verdict::Want;

/// The base-2 logarithm of the last step's greatest relative error.
fn claim(Steps { row, ty, .. }: &Steps) -> f64 {
    match (row.name, ty) {
        ("erf" | "erfc", F64) => -156.0,
        (_, F64) => -178.0,
        ("erf", _) => -92.0,
        ("erfc" | "tgamma" | "lgamma", _) => -102.0,
        _ => -116.0,
    }
}

/// Aimed cases whose rounded result is finite and not zero, with the true magnitude.
fn truths(steps: &Steps) -> Vec<(Case, Ball)> {
    let (Steps { row, ty, .. }, count) = (*steps, samples(64));
    let (format, types, parts) =
        (Format::of(ty), Vec::from_iter(row.types(ty)), steps.aimed(count, 0));
    let has_value = |&case: &Case| match (row.want)(ty, case) {
        Want::Near(near) => {
            (1..format.infinity()).contains(&format.magnitude(near.rounded(format)))
        }
        _ => false,
    };
    let truth = |case| multi::value(row.name, (row.arguments)(ty, case), 256).unwrap().abs();
    let cases = parts.iter().flat_map(|part| part.sample(&types, count as usize / 4));
    let cases = cases.filter(|&case| is_ordinary(row, (row.arguments)(ty, case))).filter(has_value);
    let truths = Vec::from_iter(cases.map(|case| (case, truth(case))));
    assert!(truths.len() as u64 > count / 4, "{} {ty} has too few cases", row.name);
    truths
}

/// Prints the largest of the `errors`, and gives that line if it is above 2^`limit`.
fn beyond(steps: &Steps, errors: impl Iterator<Item = (f64, Case)>, limit: f64) -> Option<String> {
    let (error, case) = errors.max_by(|one, other| one.0.abs().total_cmp(&other.0.abs()))?;
    let (Steps { row, ty, .. }, bits) = (*steps, error.abs().log2());
    let point = (row.arguments)(ty, case);
    let line = format!("{} {ty}: 2^{bits:.1} at {:?}", row.name, &point[..row.arity]);
    println!("{line}");
    (bits > limit || bits.is_nan()).then_some(line)
}

#[test]
fn last_steps_are_as_precise_as_claimed() {
    let check = |steps: &Steps| {
        let direction = if steps.row.name == "atan2" { -1.0 } else { 1.0 };
        let nudge = Ball::from(direction).scaled(if steps.ty == F32 { -106 } else { -170 });
        let errors = truths(steps).into_iter().map(|(case, truth)| {
            // Next to its zeros, lgamma's error is absolute.
            let is_absolute = steps.row.name == "lgamma" && truth.rough() < 1.0;
            let error = steps.last_value(case) - &truth * &nudge - &truth;
            (if is_absolute { error } else { error / truth }.rough(), case)
        });
        beyond(steps, errors, claim(steps))
    };
    assert_eq!(Vec::from_iter(all().iter().filter_map(check)), [""; 0]);
}

#[test]
fn screens_measure_a_planted_error() {
    let check = |steps: &Steps| {
        let (row, screen) = (steps.row, Screen::of(steps.row));
        let errors = truths(steps).into_iter().map(|(case, truth)| {
            let (words, exponent) = (&truth + &truth * 0.5_f64.powi(80)).words();
            let value = (Ball::new(words[0], 256) + words[1]).scaled(exponent.into());
            let measured = (screen.error)(row, (row.arguments)(F64, case), words, exponent);
            (measured - ((value - &truth) / truth).rough(), case)
        });
        beyond(steps, errors, screen.doubt.log2())
    };
    let doubles = all().into_iter().filter(|steps| steps.ty == F64);
    assert_eq!(Vec::from_iter(doubles.filter_map(|steps| check(&steps))), [""; 0]);
}
