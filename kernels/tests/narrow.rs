//! Proves that the 16-bit estimates change no bits. One argument takes every input and two take a
//! sample, with each use of the hardware at five points from one end of its error to the other. For
//! a bound of 2 ULP that is every result. `--nocapture` shows the least bounds.

mod sloppy;

use devmath::catalog::{Bound, Function, bounds, is_built, kernels};
use devmath::kernel::{Arguments, Kernel, Output};
use devmath::machine::Baseline;
use devmath::narrow::details::Details;
use devmath::narrow::estimate::Estimate;
use devmath::narrow::{Approximation, Row, Widened};
use devmath::{Float, bf16, f16};
use sloppy::Sloppy;
use std::cell::Cell;

const SAMPLES: u64 = 1 << 17;
/// A function that needs this bound is wrong.
const HOPELESS: u32 = 1000;

/// In base 5, a digit for how each use of the hardware errs. A use takes its digit away.
type Ways = Cell<u32>;

/// A function in one type.
struct Subject<T> {
    row: &'static Function,
    estimate: fn(&Ways, Widened) -> Option<Estimate>,
    /// The result without the estimate.
    expected: fn([T; 2]) -> T,
}

fn estimate<D: Details, T: Float>(ways: &Ways, arguments: Widened) -> Option<Estimate> {
    D::estimate::<T>(Sloppy(|| i64::from(ways.replace(ways.get() / 5) % 5) - 2), arguments)
}

fn expected<R: Row, T: Float>([x, y]: [T; 2]) -> T {
    let arguments = Arguments::from_raw([x.to_raw(), y.to_raw(), 0, 0]);
    T::from_raw(Approximation::<R, T>::evaluate(Baseline, arguments).0.to_raw()[0])
}

impl<T: Float<Wide = f32>> Subject<T> {
    /// An argument of the case with this `index`.
    fn drawn(&self, index: u64, position: usize, is_everyday: bool) -> T {
        let random = (index * 2 + position as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let random = (random ^ random >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        match self.row.everyday.get(position) {
            Some((low, high)) if is_everyday => {
                T::from_f64(low + (high - low) * random as f64 / 2_f64.powi(32))
            }
            _ => T::from_raw(random >> 16),
        }
    }

    fn cases(&self) -> Vec<[T; 2]> {
        if self.row.everyday.len() == 1 {
            return (0..1 << 16).map(|bits| [T::from_raw(bits); 2]).collect();
        }
        let special = [0.0, 1e-40, 1e-7, 0.5, 1.0, 2.0, 3.0, 6e4, 3e38, f32::INFINITY, f32::NAN];
        let special = special.map(|x| [T::narrow(x), T::narrow(-x)]).concat();
        let pairs = special.iter().flat_map(|&x| special.iter().map(move |&y| [x, y]));
        let drawn = |index| [0, 1].map(|at| self.drawn(index, at, index >> at & 1 == 0));
        pairs.chain((0..SAMPLES).map(drawn)).collect()
    }

    fn estimated(&self, ways: &Ways, [x, y]: [T; 2]) -> Option<Estimate> {
        (self.estimate)(ways, [x.widen(), y.widen(), 0.0, 0.0])
    }

    /// The function's bound and the least that is right, if it has an estimate.
    fn bounds(&self) -> Option<(u32, u32)> {
        let ways = Cell::new(5_u32.pow(8));
        let bound = self.estimated(&ways, [T::from_raw(0); 2])?.bound;
        let (corners, mut least, mut hardest) = (5_u32.pow(8) / ways.get(), 0, [0; 2]);
        for case in self.cases() {
            let expected = (self.expected)(case);
            for corner in 0..corners {
                let mut estimate = self.estimated(&Cell::new(corner), case)?;
                let mut is_wrong_with = |bound| {
                    estimate.bound = bound;
                    let (result, is_sure) = estimate.rounded::<T>(Baseline);
                    let are_nans = result.widen().is_nan() && expected.widen().is_nan();
                    is_sure && result.to_raw() != expected.to_raw() && !are_nans
                };
                // A bound of zero takes another path, so being right with less proves nothing.
                while least < HOPELESS
                    && (is_wrong_with(least) || least <= bound && is_wrong_with(bound))
                {
                    (least, hardest) = (least + 1, case.map(T::to_raw));
                }
            }
        }
        let is_declined = |index: &u64| {
            let case = [0, 1].map(|at| self.drawn(*index, at, true));
            self.estimated(&Cell::new(*index as u32 % corners), case)
                .is_none_or(|it| !it.rounded::<T>(Baseline).1)
        };
        let declined = (0..1 << 15).filter(is_declined).count();
        let warps = 100.0 * (1.0 - (1.0 - declined as f64 / 32768.0).powi(32));
        let (name, ty) = (self.row.name, T::TYPE);
        println!(
            "{name} {ty:?}: has {bound}, needs {least} at {hardest:x?}; {warps:.1}% of everyday warps go on"
        );
        Some((bound, least))
    }
}

fn subject<R: Row, T: Float>() -> Subject<T> {
    let row = Function::named(R::NAME).unwrap();
    Subject { row, estimate: estimate::<R::Details, T>, expected: expected::<R, T> }
}

/// The name of `R`, if it has an estimate with too small a bound.
fn unsound<R: Row>() -> Option<&'static str> {
    // The optimiser sees through this, and builds no function that has no estimate.
    R::Details::estimate::<f16>(Baseline, [1.0; 4])?;
    let both = [subject::<R, f16>().bounds()?, subject::<R, bf16>().bounds()?];
    both.iter().any(|(bound, least)| bound < least).then_some(R::NAME)
}

#[test]
fn estimates_change_no_bits() {
    let mut names: Vec<&str> = Vec::new();
    macro_rules! check {
        ($function:ident, devmath, f64) => {
            if const { matches!(bounds::$function, Bound::OneUlp) && is_built(stringify!($function)) } {
                names.extend((&Checked::<kernels::$function::devmath<f16>>(None)).unsound());
            }
        };
        ($($other:tt)*) => {};
    }
    devmath::for_each_kernel!(check);
    assert_eq!(names, [""; 0]);
}

/// Reaches the row of a kernel that has one. Method lookup passes to the trait for the others.
struct Checked<K>(Option<K>);

impl<R: Row> Checked<Approximation<R, f16>> {
    fn unsound(&self) -> Option<&'static str> {
        unsound::<R>()
    }
}

trait HasNoRow {
    fn unsound(&self) -> Option<&'static str> {
        None
    }
}

impl<K> HasNoRow for Checked<K> {}

#[test]
fn a_bound_that_is_too_small_is_found() {
    let mut exp = subject::<kernels::exp::Row, f16>();
    exp.estimate = |ways, arguments| {
        let mut lax = estimate::<devmath::narrow::details::Exp, f16>(ways, arguments)?;
        lax.bound /= 2;
        Some(lax)
    };
    assert!(exp.bounds().is_some_and(|(bound, least)| bound < least));
}
