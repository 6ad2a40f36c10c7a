//! The oracles that decide rounding: against each other, and at ties and the ends of the range.

use crate::{case, row};
use devmath::Type::{self, Bf16, F16, F32, F64};
use devmath::catalog::{Bound, Function, Signature};
use devmath_ctest::Case;
use devmath_ctest::format::Format;
use devmath_ctest::oracle::approximate::{Row, multi};
use devmath_ctest::oracle::reals;
use devmath_ctest::plan::{Random, hardest, search, ties};
use devmath_ctest::verdict::{Near, Rounding, Rules, Want};
use rand::SeedableRng;
use std::collections::BTreeSet;

const FLOATS: [Type; 4] = [F16, Bf16, F32, F64];

fn two_to(exponent: i32) -> f64 {
    libm::ldexp(1.0, exponent)
}

/// What the first oracle alone says of the result `actual`.
fn first_opinion(ty: Type, near: Near, actual: u64) -> Rounding {
    let results = std::slice::from_ref(FLOATS.iter().find(|&&other| other == ty).unwrap());
    let rules = Rules::new(Signature { ty, arguments: &[], results }, Bound::Rounded);
    rules.judge(Case::default(), [Want::Near(near), Want::Bits(0)], [actual, 0]).rounding
}

/// The rounded result, once every oracle has agreed with it or abstained.
fn agreed(row: Row, ty: Type, case: Case) -> Option<u64> {
    let Want::Near(near) = (row.want)(ty, case) else { return None };
    let (format, point) = (Format::of(ty), (row.arguments)(ty, case));
    let place = format!("{} {ty} at {point:?}", row.name);
    let Some(nearest) = multi::rounded(row.name, point, format) else {
        assert!(["jn", "yn"].contains(&row.name), "{place} has no multi-precision value");
        return None;
    };
    assert_eq!(row.rounded(ty, case), Some(nearest), "{place}");
    assert_ne!(first_opinion(ty, near, nearest), Rounding::Wrong, "{place}");
    for other in [nearest.wrapping_sub(1), nearest + 1, nearest ^ format.sign_mask()] {
        if other >> 1 < format.sign_mask() {
            assert_ne!(first_opinion(ty, near, other), Rounding::Right, "{place}: {other:#x}");
        }
    }
    Some(nearest)
}

#[test]
fn the_oracles_of_every_function_agree() {
    for (row, ty) in reals().flat_map(|row| FLOATS.map(|ty| (row, ty))) {
        let types = Vec::from_iter(row.types(ty));
        let parts = search::parts(row, ty, 1000, &mut Random::seed_from_u64(2));
        let cases = parts.iter().flat_map(|part| part.sample(&types, 4));
        assert!(cases.filter_map(|case| agreed(row, ty, case)).count() > 4, "{} {ty}", row.name);
    }
}

#[track_caller]
fn assert_close_call(name: &str, ty: Type, arguments: &[f64], expected: f64) {
    let (row, format) = (row(name), Format::of(ty));
    let case = case(row, ty, arguments);
    let nearest = agreed(row, ty, case).unwrap();
    assert_eq!(format.to_f64(nearest).to_bits(), expected.to_bits(), "{name} {ty} {arguments:?}");
    let Want::Near(near) = (row.want)(ty, case) else { unreachable!() };
    assert_eq!(first_opinion(ty, near, nearest), Rounding::TooClose, "{name} {ty} {arguments:?}");
}

#[test]
fn a_tie_goes_to_the_even_float() {
    for ty in FLOATS {
        let format = Format::of(ty);
        let (digits, least) = (format.precision as i32, format.least_exponent());
        assert_close_call("exp2m1", ty, &[(digits + 1).into()], two_to(digits + 1));
        assert_close_call("exp2m1", ty, &[(-digits - 1).into()], -1.0);
        assert_close_call("exp2", ty, &[(least - 1).into()], 0.0);
        assert_close_call("pow", ty, &[0.25, f64::from(1 - least) / 2.0], 0.0);
        assert_close_call(
            "pown",
            ty,
            &[-2.0, (least - 1).into()],
            [0.0, -0.0][least as usize & 1 ^ 1],
        );
    }
    assert_close_call("pow", F32, &[4097.0, 2.0], 16785408.0);
    assert_close_call("powr", F32, &[259.0 * 259.0, 1.5], 17373980.0);
    assert_close_call("pown", F32, &[-3.0 * two_to(-50), 3.0], -14.0 * two_to(-149));
    assert_close_call("pow", F64, &[3.0_f64.powi(16), 34.0 / 16.0], 16677181699666568.0);
    assert_close_call("exp10", F64, &[23.0], 1e23);
    assert_close_call("hypot", F16, &[1233.0, 1644.0], 2056.0);
    assert_close_call("hypot", F32, &[10066335.0, 13421780.0], 16777224.0);
    assert_close_call("tgamma", Bf16, &[8.0], 5056.0);
    // The tie between the largest float and the next power of two overflows.
    assert_close_call("hypot", F16, &[25200.0, 60480.0], f64::INFINITY);
}

#[test]
fn a_second_term_decides_a_tie_of_the_first() {
    for ty in [Bf16, F32, F64] {
        let least = two_to(Format::of(ty).least_exponent());
        assert_close_call("atan2", ty, &[3.0 * least, 2.0], least);
        assert_close_call("atan2", ty, &[-least, 2.0], -0.0);
        for name in ["silu", "gelu", "gelu_tanh"] {
            assert_close_call(name, ty, &[least], least);
            assert_close_call(name, ty, &[-3.0 * least], -least);
        }
    }
}

#[test]
fn built_cases_have_exact_results_and_ties_among_normals_and_subnormals() {
    for name in ["pow", "powr", "pown", "rootn", "hypot", "atan2", "atan2pi"] {
        for ty in FLOATS {
            let (row, format, mut kinds) = (row(name), Format::of(ty), BTreeSet::new());
            let part = ties::part(name, ty, &mut Random::seed_from_u64(3)).unwrap();
            for case in part.sample(&Vec::from_iter(row.types(ty)), 2000) {
                let Some(nearest) = agreed(row, ty, case) else { continue };
                let steps = 2.0 * hardest::distance(row, ty, case);
                if (steps - steps.round()).abs() < 1e-7 && format.is_finite(nearest) {
                    kinds.insert((steps < 0.5, format.is_subnormal(nearest)));
                }
            }
            // Whether each is a tie, and subnormal.
            let due: &[_] = match name {
                "rootn" | "atan2pi" => &[(false, false)],
                "hypot" => &[(false, false), (false, true), (true, false)],
                "atan2" => &[(false, true), (true, true)],
                _ => &[(false, false), (false, true), (true, false), (true, true)],
            };
            assert!(due.iter().all(|kind| kinds.contains(kind)), "{name} {ty}: {kinds:?}");
        }
    }
}

#[test]
fn built_cases_of_one_argument_have_exact_results_and_ties() {
    // The least counts in `f64`.
    for (name, exact, tied) in [
        ("cbrt", 400, 0),
        ("rsqrt", 1049, 0),
        ("exp2", 2097, 1),
        ("exp2m1", 106, 2),
        ("exp10", 22, 1),
        ("exp10m1", 15, 1),
        ("log2", 2097, 0),
        ("log2p1", 106, 0),
        ("log10", 22, 0),
        ("log10p1", 15, 0),
        ("tanpi", 1000, 0),
        ("asinpi", 2, 0),
        ("acospi", 1, 0),
        ("atanpi", 2, 0),
    ] {
        let (row, part) =
            (row(name), ties::part(name, F64, &mut Random::seed_from_u64(3)).unwrap());
        let cases = part.sample(&[F64], usize::MAX).filter(|&it| agreed(row, F64, it).is_some());
        let distances = Vec::from_iter(cases.map(|case| hardest::distance(row, F64, case)));
        let count = |distance| distances.iter().filter(|&&other| other == distance).count();
        assert!(count(0.5) >= exact && count(0.0) >= tied, "{name}: {} {}", count(0.5), count(0.0));
    }
}

#[test]
fn subnormal_results_have_every_length() {
    for row in ["exp", "exp10", "erfc", "erf", "sinpi", "log10p1"].map(row) {
        let part = search::subnormal_results(row, F64, &mut Random::seed_from_u64(3)).unwrap();
        let results = part.sample(&[F64], usize::MAX).map(|case| crate::rounded(row, F64, case));
        let lengths = BTreeSet::from_iter(results.map(|raw| (raw << 1).ilog2()));
        assert!((2..=52).all(|length| lengths.contains(&length)), "{}", row.name);
    }
    assert_eq!(search::subnormal_results(row("log"), F64, &mut Random::seed_from_u64(3)), None);
}

/// The planted fault is a relative error of 2^-70 before the last rounding. It misrounds about one
/// random case in 100,000.
#[test]
fn runs_catch_a_double_that_stops_at_70_bits() {
    let format = Format::of(F64);
    for function in Function::all().filter(|function| function.instance(F64).is_some()) {
        let Some(row) = reals().find(|row| Some(row.name) == function.plain) else { continue };
        let aimed = search::parts(row, F64, 1 << 18, &mut Random::seed_from_u64(4));
        let (found, types) =
            (hardest::along_runs(row, F64, &aimed, 1 << 10), Vec::from_iter(row.types(F64)));
        let is_misrounded = |&case: &Case| {
            let truth = multi::value(row.name, (row.arguments)(F64, case), 128).unwrap();
            (&truth + &truth * two_to(-70)).rounded(format) != row.rounded(F64, case)
        };
        let count = found.sample(&types, usize::MAX).filter(is_misrounded).count();
        assert!(count >= 12, "{}: {count} of {}", row.name, found.count());
    }
}

/// Of as many random cases as the search starts from, about one would be so near.
#[test]
fn the_search_finds_cases_next_to_a_midpoint() {
    for row in ["pow", "hypot", "atan2", "atan2pi", "exp"].map(row) {
        let aimed = search::parts(row, F32, 1 << 18, &mut Random::seed_from_u64(4));
        let (found, types) =
            (hardest::part(row, F32, &aimed, 1 << 12), Vec::from_iter(row.types(F32)));
        let distances = found.sample(&types, 1 << 12).map(|case| hardest::distance(row, F32, case));
        let count = distances.filter(|distance| (1e-9..two_to(-13)).contains(distance)).count();
        assert!(count > 30, "{}: {count}", row.name);
    }
}

#[test]
fn a_ball_that_holds_a_midpoint_has_no_rounding() {
    let (format, third) = (Format::of(F32), multi::Ball::new(1.0, 128) / 3.0);
    let midpoint = 1.0 + two_to(-24);
    assert_eq!((third * 3.0 * midpoint).rounded(format), None);
    assert_eq!(multi::Ball::new(midpoint, 128).rounded(format), Some(1_f32.to_bits().into()));
}
