//! The ladder's exactness rests on a bound on the reciprocal, which depends on the significand
//! alone. These tests take every `f32` significand, with each error that hardware may make.

use super::{Baseline, Machine, refine_reciprocal};
use crate::catalog::kernels::remquo;
use crate::kernel::Kernel;
use crate::types::Native;

/// A GPU whose estimate is `error` floats away from the correctly rounded reciprocal.
#[derive(Clone, Copy)]
struct Skewed {
    error: i32,
    refines: bool,
}

macro_rules! as_baseline {
    ($($method:ident)*) => {$(
        fn $method<T: Native>(self, x: T) -> T {
            Baseline.$method(x)
        }
    )*};
}

impl Machine for Skewed {
    as_baseline!(sqrt rint floor ceil trunc);

    fn fma<T: Native>(self, a: T, b: T, c: T) -> T {
        Baseline.fma(a, b, c)
    }

    fn reciprocal_estimate<T: Native>(self, x: T) -> T {
        T::from_raw((T::of(1.0) / x).to_raw().wrapping_add_signed(self.error.into()))
    }

    fn reciprocal<T: Native>(self, x: T) -> T {
        let estimate = self.reciprocal_estimate(x);
        if self.refines { refine_reciprocal(self, x, estimate) } else { estimate }
    }
}

fn significands() -> impl Iterator<Item = f32> {
    (1.0_f32.to_bits()..2.0_f32.to_bits()).map(f32::from_bits)
}

/// The product of two `f32`s is exact in `f64`.
fn worst_relative_error(machine: Skewed) -> f64 {
    let error = |m: f32| (1.0 - f64::from(m) * f64::from(machine.reciprocal(m))).abs();
    significands().map(error).fold(0.0, f64::max)
}

/// What [`Machine::reciprocal`] promises.
const BOUND: f64 = (1.0 + 1.0 / 1024.0) / (1 << 24) as f64;

#[test]
fn one_newton_step_meets_the_bound_on_every_significand() {
    for error in -2..=2 {
        let machine = Skewed { error, refines: true };
        assert!(worst_relative_error(machine) <= BOUND, "an estimate that is off by {error}");
        assert_eq!(machine.reciprocal(1.0_f32), 1.0);
    }
}

#[test]
fn an_unrefined_estimate_breaks_the_bound() {
    assert!(worst_relative_error(Skewed { error: 1, refines: false }) > 2.0 * BOUND);
}

/// How many divisors give another result than the exact one, at a gap that uses every rung.
fn wrong_results(machine: Skewed) -> usize {
    let is_wrong = |m: f32| {
        let (x, y) = (f32::MAX, m * f32::MIN_POSITIVE);
        let ((remainder, quotient), _) = remquo::devmath::<f32>::evaluate(machine, (x, y));
        // In f64 the same problem is far from every limit.
        let (exact, low_bits) = crate::remquo(f64::from(x), f64::from(y));
        (f64::from(remainder), quotient) != (exact, low_bits)
    };
    significands().step_by(31).filter(|&m| is_wrong(m)).count()
}

#[test]
fn the_result_does_not_depend_on_the_estimate() {
    assert_eq!([-2, 2].map(|error| wrong_results(Skewed { error, refines: true })), [0, 0]);
    assert!(wrong_results(Skewed { error: 2, refines: false }) > 0);
}
