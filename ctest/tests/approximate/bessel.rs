//! The Bessel functions' oracles at orders that are too high for MPFR, and their searches.

use crate::{case, judge, rounded, row};
use devmath::Type::{F32, F64};
use devmath::catalog::Function;
use devmath_ctest::checker::Checker;
use devmath_ctest::oracle::approximate::Real;
use devmath_ctest::oracle::{jn, yn};
use devmath_ctest::plan::{Depth, orders, plan};
use xprec::Df64;

/// How far the recurrence over orders from `from` ends from the oracle at `to`, as a share of the larger
/// of that value and 1 / sqrt `x`.
fn drift<R: Real>(from: i32, to: i32, x: f64) -> f64 {
    let at = |order: i32| R::precise([order.into(), x, 0.0, 0.0]).narrow();
    let step = (to - from).signum();
    let (mut before, mut value, mut order) = (at(from - step), at(from), from);
    while order != to {
        (before, value) = (value, Df64::new(2.0 * f64::from(order)) / x * value - before);
        order += step;
    }
    (value - at(to)).hi().abs() / value.hi().abs().max(x.sqrt().recip())
}

/// Each runs in the direction in which it is stable, between orders that come from different formulas.
#[test]
fn high_orders_follow_from_the_low_ones() {
    let limit = 0.5_f64.powi(69);
    for (order, x) in [
        (100, 5000.0),
        (200, 150.5),
        (1500, 1200.5),
        (300_000, 299_000.25),
        (300_000, 300_100.5),
        (300_000, 3.1e5),
        (300_000, 7e6),
    ] {
        assert!(drift::<yn>(1, order, x) < limit, "yn({order}, {x})");
        assert!(drift::<jn>(order, 0, x) < limit, "jn({order}, {x})");
    }
    let top = i32::MAX - 1;
    for x in [2_147_470_000.5, 2_147_490_000.5] {
        assert!(drift::<yn>(top - 300_000, top, x) < 8.0 * limit, "yn at {x}");
        assert!(drift::<jn>(top, top - 300_000, x) < 8.0 * limit, "jn at {x}");
    }
}

#[test]
fn the_bound_is_relative_below_8_and_up_to_the_order() {
    let passes = |name, ty, arguments: &[f64]| {
        let case = case(row(name), ty, arguments);
        judge(row(name), ty, case, rounded(row(name), ty, case) + 2).failure.is_none()
    };
    for ty in [F32, F64] {
        assert!(!passes("j0", ty, &[5.520078110286311]) && !passes("y0", ty, &[7.086051060301773]));
        assert!(!passes("jn", ty, &[1.0, 7.015586669815619]) && !passes("jn", ty, &[40.0, 9.0]));
        assert!(!passes("j0", ty, &[10.0]) && !passes("j1", ty, &[1e30]));
        assert!(
            passes("j0", ty, &[8.653727912911013]) && passes("jn", ty, &[2.0, 5.135622301840683])
        );
    }
}

#[test]
fn other_libraries_get_only_low_orders() {
    let instance = Function::named("jn").unwrap().instance(F32).unwrap();
    let parts = plan(&Checker::new(instance), Depth::Deep, 0);
    let are_low = |parts: &[devmath_ctest::plan::Part]| {
        let mut cases =
            parts.iter().flat_map(|part| part.sample(instance.signature.arguments, 256));
        cases.all(|case| orders::is_low(instance, case))
    };
    assert!(!are_low(&parts) && are_low(&orders::lowered(instance, parts)));
}
