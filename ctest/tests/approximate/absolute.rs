//! An absolute bound passes an error just within it, and fails one just beyond it.

use crate::{case, judge, rounded, row};
use devmath::Type::{self, Bf16, F16, F32, F64};
use devmath::catalog::{Absolute, Bound, Function};
use devmath_ctest::format::Format;
use devmath_ctest::oracle::approximate::{Point, Real, Row, precise::Wide};
use devmath_ctest::verdict::{Cause, Verdict};

const BOUND: Absolute = Absolute { f16: -12, bf16: -12, f32: -30, f64: -60 };

/// x / 3, which is said to cancel by the share y - 1.
struct Third;

impl Real for Third {
    const ARITY: usize = 2;
    const ABSOLUTE: Option<Absolute> = Some(BOUND);

    /// As after cancellation, the least values have the wrong sign in `f64`.
    fn value([x, ..]: Point) -> f64 {
        if x.abs() < 1e-17 { -x / 3.0 } else { x / 3.0 }
    }

    fn precise([x, ..]: Point) -> Wide {
        Wide::from(x).over(3.0)
    }

    fn cancellation([_, y, ..]: Point) -> f64 {
        y - 1.0
    }
}

/// The verdict on a result that is `error` bounds above the truth, which is 1/3 of `x` bounds.
fn verdict(ty: Type, x: f64, share: f64, error: f64) -> Verdict {
    let (row, unit) = (Row::of::<Third>("third"), f64::from(BOUND.exponent(ty)).exp2());
    let actual = Format::of(ty).from_f64((x / 3.0 + error * Bound::OneUlp.ulp(ty)) * unit);
    judge(row, ty, case(row, ty, &[x * unit, 1.0 + share]), actual)
}

#[test]
fn the_bound_is_sharp_and_frees_the_sign() {
    for ty in [F16, Bf16, F32, F64] {
        // A share above 1 allows no more than is stated.
        for (share, allowed) in [(1.0, 1.0), (0.25, 0.25), (4.0, 1.0)] {
            for side in [-allowed, allowed] {
                assert_eq!(verdict(ty, 0.125, share, 0.98 * side).failure, None, "{ty} {side}");
                assert!(verdict(ty, 0.125, share, 1.02 * side).failure.is_some(), "{ty} {side}");
            }
        }
    }
    for ty in [F32, F64] {
        assert!((verdict(ty, 1.0, 1.0, 0.75).ulp - 0.75).abs() < 1e-6);
    }
}

#[test]
fn the_bound_is_relative_where_nothing_cancels_or_the_ulp_is_larger() {
    for ty in [F32, F64] {
        assert_eq!(verdict(ty, 64.0, 0.0, 0.01).failure, Some(Cause::OverBound));
        // The floats next to this truth are 16 bounds apart.
        let x = 3.0 * f64::from(Format::of(ty).precision + 3).exp2() * 1.5;
        assert_eq!(verdict(ty, x, 1.0, 0.0), Verdict::PERFECT);
        assert_eq!(verdict(ty, x, 1.0, 16.0).ulp, 1.0);
    }
}

#[test]
fn logaddexp_is_excused_only_where_it_cancels() {
    for ty in [F32, F64] {
        let fails = |arguments: [f64; 2], steps: u64| {
            let (row, case) = (row("logaddexp"), case(row("logaddexp"), ty, &arguments));
            judge(row, ty, case, rounded(row, ty, case) + steps).failure.is_some()
        };
        for tail in [[0.0, -100.0], [1e-30, -70.0], [-1e-20, -70.0], [-1e-30, -40.0], [0.01, -5.0]]
        {
            assert!(fails(tail, 2), "{ty} {tail:?}");
        }
        // The results are -0.0069 and -9.4e-7, whose ULP are 1/64 and 1/16 of the bound there.
        assert!(!fails([-0.7, -0.7], 63) && fails([-0.7, -0.7], 65));
        assert!(!fails([-1e-5, -11.61153], 15) && fails([-1e-5, -11.61153], 17));
    }
}

#[test]
fn an_oracle_finds_the_bound_that_the_catalog_states() {
    for function in Function::all() {
        assert_eq!(Absolute::of(function.name), function.absolute);
    }
}
