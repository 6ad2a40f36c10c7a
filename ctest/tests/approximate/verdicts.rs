//! Each rule of a verdict rejects a result that breaks it, and accepts one that does not.

use crate::{case, judge, rounded, row};
use devmath::Type::{self, Bf16, F16, F32, F64};
use devmath_ctest::format::Format;
use devmath_ctest::verdict::{Cause, Verdict};

/// The verdict on the result that is `steps` floats further from zero than the rounded one.
fn stepped(name: &str, ty: Type, arguments: &[f64], steps: i64) -> Verdict {
    let case = case(row(name), ty, arguments);
    judge(row(name), ty, case, rounded(row(name), ty, case).wrapping_add_signed(steps))
}

fn failure(name: &str, ty: Type, arguments: &[f64], actual: f64) -> Option<Cause> {
    let case = case(row(name), ty, arguments);
    judge(row(name), ty, case, Format::of(ty).from_f64(actual)).failure
}

#[test]
fn only_the_two_floats_around_the_truth_pass() {
    // e is this many ULP above its rounding, by its digits.
    for (ty, above) in [(F32, 0.346_233), (F64, 0.325_531)] {
        for steps in -2..=2 {
            let Verdict { failure, ulp, .. } = stepped("exp", ty, &[1.0], steps);
            assert!((ulp - (steps as f32 - above).abs()).abs() < 1e-5, "{ty} {steps}: {ulp}");
            assert_eq!(failure.is_none(), steps == 0 || steps == 1);
        }
    }
    for ty in [F16, Bf16] {
        let passes = |steps| stepped("exp", ty, &[1.0], steps).failure.is_none();
        assert_eq!([-1, 0, 1].map(passes), [false, true, false]);
    }
}

#[test]
fn a_power_of_two_has_the_smaller_gap() {
    for ty in [F32, F64] {
        for (name, arguments) in [
            ("exp2", [3.0, 0.0]),
            ("pow", [4.0, 1.5]),
            ("rootn", [0.5_f64.powi(147), 3.0]),
            ("tanpi", [1.25, 0.0]),
        ] {
            let verdicts = [-1, 0, 1].map(|steps| stepped(name, ty, &arguments, steps));
            let ulps = verdicts.map(|verdict| (verdict.ulp * 1e5).round() / 1e5);
            assert_eq!(ulps, [1.0, 0.0, 2.0], "{name} {ty}");
            assert_eq!(verdicts.map(|verdict| verdict.failure.is_none()), [false, true, false]);
        }
        // The truths are a quarter of the smaller gap above and below 1.
        let x = 0.25 * 0.5_f64.powi(Format::of(ty).precision as i32);
        assert!((stepped("exp", ty, &[x], 1).ulp - 0.875).abs() < 1e-6);
        assert!((stepped("exp", ty, &[-x], 1).ulp - 2.25).abs() < 1e-6);
    }
}

#[test]
fn subnormal_results_are_measured_in_the_smallest_subnormal() {
    for ty in [F32, F64] {
        let x = f64::from(Format::of(ty).least_exponent()) + 0.5;
        let ulp = stepped("exp2", ty, &[x], 1).ulp;
        assert!((ulp - (2.0 - 2_f32.sqrt())).abs() < 1e-6);
        assert_eq!(stepped("exp2", ty, &[x], -1).failure, Some(Cause::Subnormal));
    }
}

#[test]
fn overflow_is_neither_early_nor_missing() {
    for ty in [F16, Bf16, F32, F64] {
        let format = Format::of(ty);
        let largest = format.to_f64(format.infinity() - 1);
        assert_eq!(failure("hypot", ty, &[largest, 1.0], largest), None);
        assert!(failure("hypot", ty, &[largest, 1.0], f64::INFINITY).is_some());
        // The truths are 0.4 and 0.6 ULP above the largest finite value.
        let side = |ulp: f64| largest * (2.0 * ulp * 0.5_f64.powi(format.precision as i32)).sqrt();
        assert!(failure("hypot", ty, &[largest, side(0.4)], f64::INFINITY).is_some());
        assert_eq!(failure("hypot", ty, &[largest, side(0.6)], f64::INFINITY), None);
        assert_eq!(failure("sinh", ty, &[-largest], f64::NEG_INFINITY), None);
        for wrong in [-largest, f64::INFINITY, f64::NAN] {
            assert!(failure("sinh", ty, &[-largest], wrong).is_some());
        }
    }
}

#[test]
fn signs_ranges_and_nans_are_checked() {
    for ty in [F16, Bf16, F32, F64] {
        assert_eq!(failure("sin", ty, &[-0.0], 0.0), Some(Cause::ZeroSign));
        assert_eq!(failure("pown", ty, &[-0.5, 2001.0], -0.0), None);
        assert_eq!(failure("pown", ty, &[-0.5, 2001.0], 0.0), Some(Cause::ZeroSign));
        assert_eq!(failure("tgamma", ty, &[-0.5], f64::NAN), Some(Cause::Nan));
        let (format, negative) = (Format::of(ty), case(row("log"), ty, &[-1.0]));
        assert_eq!(judge(row("log"), ty, negative, format.quiet_nan()).failure, None);
        assert_eq!(
            judge(row("log"), ty, negative, format.infinity() + 1).failure,
            Some(Cause::Nan)
        );
    }
    // Each is within 1 ULP, but below 1 or above pi / 2.
    assert_eq!(stepped("cosh", F32, &[1e-4], -1).failure, Some(Cause::OutOfRange));
    assert_eq!(stepped("cosh", F64, &[1e-9], -1).failure, Some(Cause::OutOfRange));
    assert_eq!(stepped("atan", F64, &[1e300], 1).failure, Some(Cause::OutOfRange));
}

#[test]
fn lgamma_has_a_relative_bound_at_its_zeros() {
    for ty in [F32, F64] {
        for x in [1.0001, 1.9999, -0.5, -20.5, -2.4570247382208006, -6.001385294453155] {
            assert_eq!(stepped("lgamma", ty, &[x], 2).failure, Some(Cause::OverBound));
        }
    }
}
