//! Holds both steps of each correctly rounded function to their stated errors.
//!
//! `DEVMATH_SAMPLES` sets the count of cases, and `--nocapture` shows what was measured.

mod first;
mod last;
mod screen;

use devmath::Type;
use devmath::catalog::{is_built, kernels};
use devmath::kernel::Arguments as Tuple;
use devmath::machine::Baseline;
use devmath::rounded::last::{Defined, Long};
use devmath::rounded::{self, Arguments, Ziv};
use devmath::{Native, Scalar};
use devmath_ctest::Case;
use devmath_ctest::oracle::approximate::{Point, Row, multi::Ball};
use devmath_ctest::oracle::{self, Oracle};
use devmath_ctest::plan::{Part, Random, search};
use rand::SeedableRng;

/// One function in one type.
#[derive(Clone, Copy)]
struct Steps {
    row: Row,
    ty: Type,
    /// It is measured here only in `f64`.
    first: Option<first::Step>,
    last: fn(Case) -> Long,
}

fn last_step<F: Defined, T: Native>(case: Case) -> Long
where
    Arguments<F, T>: Tuple,
{
    rounded::last::magnitude::<F, T>(Baseline, Tuple::from_raw(case))
}

/// A kernel that has both steps.
trait Stepped {
    fn steps(row: Row) -> Steps;
}

impl<F: Defined, T: Native> Stepped for Ziv<F, T>
where
    Arguments<F, T>: Tuple,
    Arguments<F, f64>: Tuple,
{
    fn steps(row: Row) -> Steps {
        let first = if const { T::TYPE.bits() == 64 } { first::Step::of::<F>() } else { None };
        Steps { row, ty: <T as Scalar>::TYPE, first, last: last_step::<F, T> }
    }
}

fn all() -> Vec<Steps> {
    let mut all = Vec::new();
    macro_rules! add {
        // These two are made of the others.
        (cr_sincos, $($rest:tt)*) => {};
        (cr_lgamma_r, $($rest:tt)*) => {};
        ($function:ident, double, $ty:ident) => {
            if const { is_built(stringify!($function)) } {
                all.push(kernels::$function::devmath::<$ty>::steps(oracle::$function::REALS[0]));
            }
        };
        ($($other:tt)*) => {};
    }
    devmath::for_each_kernel!(add);
    all
}

fn samples(default: u64) -> u64 {
    std::env::var("DEVMATH_SAMPLES").map_or(default, |text| text.parse().unwrap())
}

/// Whether the arguments are such as the last step takes.
fn is_ordinary(row: Row, point: Point) -> bool {
    point[..row.arity].iter().all(|x| x.is_finite() && *x != 0.0)
}

impl Steps {
    fn aimed(&self, count: u64, seed: u64) -> Vec<Part> {
        search::parts(self.row, self.ty, count, &mut Random::seed_from_u64(seed))
    }

    /// The last step's value.
    fn last_value(&self, case: Case) -> Ball {
        let Long { limbs, exponent, .. } = (self.last)(case);
        let append = |sum: Ball, &limb: &u32| sum.scaled(32) + f64::from(limb);
        let integer = limbs.iter().fold(Ball::new(0.0, 256), append);
        integer.scaled(i64::from(exponent) - 32 * limbs.len() as i64)
    }
}
