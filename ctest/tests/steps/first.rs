//! The error of each first step in `f64`, as a share of the bound that its rounding test uses.
//!
//! A [`Screen`] measures every case, and the last step those that may be the worst.

#[path = "../../../kernels/tests/sloppy/mod.rs"]
mod sloppy;

use crate::screen::Screen;
use crate::{Stepped, Steps, all, is_ordinary, samples};
use devmath::Native;
use devmath::Type::F64;
use devmath::approx::Biased;
use devmath::catalog::kernels;
use devmath::kernel::Arguments as Tuple;
use devmath::machine::{Baseline, Machine};
use devmath::rounded::{self, Arguments, DoublePairs, Formula};
use devmath_ctest::Case;
use devmath_ctest::oracle::approximate::multi::{self, Ball};
use devmath_ctest::oracle::{self, Oracle};
use sloppy::Sloppy;

/// A first step's value, which is the sum of the `words` times 2^`exponent`.
#[derive(Clone, Copy, PartialEq)]
struct Estimate {
    words: [f64; 2],
    exponent: i32,
    /// The relative error that the rounding test allows for.
    bound: f64,
}

/// A formula's first step.
#[derive(Clone, Copy)]
pub struct Step {
    bits: i32,
    /// There is none if the case is declined or its result is known.
    estimate: fn(Case, Fused) -> Option<Estimate>,
}

impl Step {
    pub fn of<F: Formula>() -> Option<Step>
    where
        Arguments<F, f64>: Tuple,
    {
        (F::DOUBLE_BITS > 0).then_some(Step { bits: F::DOUBLE_BITS, estimate: estimate::<F> })
    }

    /// Where the result rounds to a constant, a formula may give its value at a clamped argument.
    fn is_clamped(self, mut case: Case, machine: Fused, here: Estimate) -> bool {
        case[0] = (1.5 * f64::from_bits(case[0])).to_bits();
        (self.estimate)(case, machine).is_some_and(|further| further == here)
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+fma"))]
fn estimate<F: Formula>(case: Case, machine: Fused) -> Option<Estimate>
where
    Arguments<F, f64>: Tuple,
{
    let value = rounded::value::<F, DoublePairs, f64>(machine, Tuple::from_raw(case));
    let words = [value.wide.high, value.wide.low];
    // The rounding test declines a NaN.
    let is_used = value.is_valid && !value.known.applies && (words[0] + words[1]).is_finite();
    let exponent = value.exponent.map_or(0, Biased::to_i32);
    let bound = value.growth * f64::power_of_two(-F::DOUBLE_BITS);
    is_used.then_some(Estimate { words, exponent, bound })
}

/// A CPU, or a [`Sloppy`] GPU whose estimates err in this way. Its fma is inlined.
#[derive(Clone, Copy)]
struct Fused(Option<i64>);

macro_rules! as_baseline {
    ($($name:ident)*) => {$(
        fn $name<T: Native>(self, x: T) -> T {
            Baseline.$name(x)
        }
    )*};
}

macro_rules! estimates {
    ($($name:ident$(<$generic:ident>)?($ty:ty))*) => {$(
        fn $name$(<$generic: Native>)?(self, x: $ty) -> $ty {
            self.0.map_or_else(|| Baseline.$name(x), |way| Sloppy(move || way).$name(x))
        }
    )*};
}

impl Machine for Fused {
    as_baseline!(sqrt rint floor ceil trunc);
    estimates!(reciprocal_estimate<T>(T) sqrt_estimate(f32) rsqrt_estimate(f32));
    estimates!(exp2_estimate(f32) log2_estimate(f32));

    #[inline(always)]
    fn fma<T: Native>(self, a: T, b: T, c: T) -> T {
        T::by_width([a, b, c], |[a, b, c]| a.mul_add(b, c), |[a, b, c]| a.mul_add(b, c))
    }

    fn has_estimates(self) -> bool {
        self.0.is_some()
    }

    fn has_bounded_estimates(self) -> bool {
        self.0.is_some()
    }
}

/// The share of its bound that `estimate` uses, according to the last step.
fn confirmed(steps: &Steps, case: Case, Estimate { words, exponent, bound }: Estimate) -> f64 {
    let value = (Ball::new(words[0], 256) + words[1]).abs().scaled(exponent.into());
    match steps.last_value(case) {
        truth if !truth.is_zero() => ((value - &truth) / truth).rough().abs() / bound,
        _ if value.is_zero() => 0.0,
        _ => f64::INFINITY,
    }
}

/// The largest share of the bound in `count` aimed cases that the step takes, and a line about it.
fn measure(steps: &Steps, step: Step, count: u64) -> (f64, String) {
    let (row, types) = (steps.row, Vec::from_iter(steps.row.types(F64)));
    let (mut worst, mut taken, mut drawn, mut confirmations) = ((0.0, Case::default()), 0, 0, 0);
    let screen = Screen::of(row);
    // Each round has other cases, and makes up for those that were declined.
    let per_round = count.div_ceil(8).min(1 << 20);
    for round in 0..16 * count / per_round {
        for part in steps.aimed(per_round, round) {
            for index in 0..part.count() {
                let case = part.case(&types, index);
                let machine = Fused([None, Some(-2), Some(0), Some(2)][(index / 2 % 4) as usize]);
                let Some(estimate) = (step.estimate)(case, machine) else { continue };
                let point = (row.arguments)(F64, case);
                if !is_ordinary(row, point) {
                    continue;
                }
                let error = (screen.error)(row, point, estimate.words, estimate.exponent);
                if error.is_nan() || error + screen.doubt > worst.0 * estimate.bound {
                    if step.is_clamped(case, machine, estimate) {
                        continue;
                    }
                    let share = confirmed(steps, case, estimate);
                    worst = if share > worst.0 { (share, case) } else { worst };
                    confirmations += 1;
                }
                taken += 1;
            }
            drawn += part.count();
        }
        if taken >= count {
            let (share, point) = (worst.0, (row.arguments)(F64, worst.1));
            let line = format!(
                "cr_{}: {share:.3} of 2^-{} at {:?}; took {taken} of {drawn} cases, {confirmations} to the last step",
                row.name,
                step.bits,
                &point[..row.arity]
            );
            return (share, line);
        }
    }
    panic!("cr_{} declines nearly every case", row.name)
}

#[test]
fn first_steps_stay_within_their_bounds() {
    let mut beyond = Vec::new();
    for steps in all().iter().filter(|steps| steps.ty == F64) {
        let Some(step) = steps.first else {
            println!("cr_{}: has no first step", steps.row.name);
            continue;
        };
        let (share, line) = measure(steps, step, samples(1 << 15));
        println!("{line}");
        beyond.extend((share > 1.0).then_some(line));
    }
    assert_eq!(beyond, [""; 0]);
}

#[test]
fn a_planted_error_is_measured() {
    fn planted(case: Case, _: Fused) -> Option<Estimate> {
        let x = Some(f64::from_bits(case[0])).filter(|x| x.abs() < 1e3)?;
        let truth = multi::value("exp", [x, 0.0, 0.0, 0.0], 128)?;
        let error = if x > 100.0 { 0.5_f64.powi(70) } else { 0.0 };
        let (words, exponent) = (&truth + &truth * error).words();
        Some(Estimate { words, exponent, bound: 0.5_f64.powi(71) })
    }
    let steps = kernels::cr_exp::devmath::<f64>::steps(oracle::exp::REALS[0]);
    let (share, line) = measure(&steps, Step { bits: 71, estimate: planted }, 1 << 10);
    assert!((share - 2.0).abs() < 1e-6, "{line}");
}
