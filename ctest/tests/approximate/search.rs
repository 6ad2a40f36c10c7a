//! The search finds faults that random bits would miss.

use crate::{judge, rounded, row};
use devmath::Type::{self, F32, F64};
use devmath_ctest::format::Format;
use devmath_ctest::oracle::approximate::{Point, Real, Row, precise::Wide};
use devmath_ctest::oracle::reals;
use devmath_ctest::pattern::Pattern;
use devmath_ctest::plan::{Cases, Part, Random, search};
use rand::SeedableRng;
use std::convert::Infallible;
use std::f64::consts::{FRAC_PI_2, LN_2};

fn parts(name: &str, ty: Type, count: u64) -> Vec<Part> {
    search::parts(row(name), ty, count, &mut Random::seed_from_u64(0))
}

/// Whether a wimpy search rejects a function that is 2 ULP off wherever `is_faulty`.
fn finds(name: &str, ty: Type, is_faulty: impl Fn(f64, f64) -> bool) -> bool {
    let (row, types) = (row(name), Vec::from_iter(row(name).types(ty)));
    parts(name, ty, 1 << 18).iter().any(|part| {
        (0..part.count()).map(|index| part.case(&types, index)).any(|case| {
            let [x, y, ..] = (row.arguments)(ty, case);
            is_faulty(x, y) && judge(row, ty, case, rounded(row, ty, case) ^ 2).failure.is_some()
        })
    })
}

#[test]
fn faults_at_single_doubles_are_found() {
    for (name, at) in [
        ("exp", 709.782712893384),
        ("exp", -745.1332191019411),
        ("exp", -708.3964185322641),
        ("exp", 0.5 * LN_2),
        ("sinh", -710.4758600739439),
        ("tgamma", 171.6243769563027),
        ("tgamma", (-3.0_f64).next_up()),
        ("erfc", 27.226017111108362),
        ("log", 1.0_f64.next_down()),
        ("asin", 1.0_f64.next_down()),
        ("lgamma", 2.0_f64.next_up()),
        ("lgamma", -2.4570247382208006),
        ("lgamma", -9.000002755714823),
        ("lgamma", -17.000000000000004),
        ("tan", 3.0 * FRAC_PI_2),
        // The nearest of all doubles to a multiple of pi / 2.
        ("cos", 6381956970095103.0 * 2_f64.powi(797)),
    ] {
        assert!(finds(name, F64, |x, _| x == at), "{name} at {at}");
    }
    assert!(!finds("exp", F64, |_, _| false));
}

#[test]
fn faults_in_thin_regions_of_two_arguments_are_found() {
    for ty in [F32, F64] {
        let format = Format::of(ty);
        let largest = format.to_f64(format.infinity() - 1);
        let epsilon = 0.5_f64.powi(format.precision as i32 - 1);
        let nearly_overflows = |x: f64, y| (1.0 - 1e-3..1.0).contains(&(x.powf(y) / largest));
        assert!(finds("pow", ty, |x, y| nearly_overflows(x, y) && (x - 1.0).abs() < 8.0 * epsilon));
        assert!(finds("pow", ty, |x, y| x < 0.0 && y == -3.0));
        assert!(finds("pown", ty, |x, n| nearly_overflows(x, n) && x < 0.0 && n > 1e4));
        assert!(finds("compoundn", ty, |x, n| x.abs() < 1e-7 && n * x.ln_1p() > 80.0));
        assert!(finds("logaddexp", ty, |x, y| (2.0..4.0).contains(&(-x / y.exp())) && y < -80.0));
        assert!(finds("rootn", ty, |x, n| x == 27.0 && n == 3.0));
        assert!(finds("atan2", ty, |y, x| x < 0.0 && (y / x + 1.0).abs() < 4.0 * epsilon));
        assert!(finds("hypot", ty, |x, y| x.abs().min(y.abs()) > largest / 2.0));
    }
}

#[test]
fn a_row_without_aims_still_gets_a_search() {
    struct Plain;
    impl Real for Plain {
        const ARITY: usize = 1;
        fn value([x, ..]: Point) -> f64 {
            x
        }
        fn precise([x, ..]: Point) -> Wide {
            x.into()
        }
    }
    let parts =
        search::parts(Row::of::<Plain>("plain"), F64, 1 << 18, &mut Random::seed_from_u64(0));
    let cases = parts.iter().flat_map(|part| part.sample(&[F64], 1 << 18));
    let values = Vec::from_iter(cases.map(|case| f64::from_bits(case[0])));
    for (low, high) in [(1e-15, 2e-15), (1.0_f64.next_down(), 1.0), (-710.0, -709.0), (1e15, 2e15)]
    {
        assert!(values.iter().any(|value| (low..high).contains(value)), "{low}");
    }
}

#[test]
fn draws_fill_every_bit_of_the_significand_and_survive_as_parameters() {
    for row in reals() {
        for part in parts(row.name, F64, 1 << 15) {
            let Cases::Generated { patterns, count } = part.cases else { continue };
            for &pattern in &patterns {
                assert_eq!(Pattern::from_words(pattern.to_words()), pattern);
            }
            if part.description.contains("uniform") {
                let odd = (0..count).filter(|&index| patterns[0].at(index) & 1 == 1).count();
                assert!((0.45..0.55).contains(&(odd as f64 / count as f64)), "{}", row.name);
            }
        }
    }
}

#[test]
fn the_climb_reaches_a_peak_that_the_sample_missed() {
    let peak = 1.234_567_891;
    let mut nearest = [f64::INFINITY; 2];
    let check = |part: &Part, count: u64| {
        let cases = (0..count).map(|index| part.case(&[F64], index));
        let distances = cases.map(|case| (case, (f64::from_bits(case[0]) - peak).abs()));
        let (case, distance) = distances.min_by(|one, other| one.1.total_cmp(&other.1)).unwrap();
        let nearest = &mut nearest[usize::from(part.description.contains("climb"))];
        *nearest = nearest.min(distance);
        Ok::<_, Infallible>(Some((case, distance.recip() as f32)))
    };
    search::climb(&[F64], &parts("exp", F64, 1 << 18), 512, check).unwrap();
    let [sampled, climbed] = nearest;
    assert!(sampled > 1e-5 && climbed < 1e-8, "{sampled} {climbed}");
}
