//! The input sets of the benchmarks.

use super::{Random, hardest, orders::has_order, runs};
use crate::Case;
use crate::checker::Checker;
use crate::format::{Format, truncate};
use devmath::Type;
use devmath::catalog::{Bound, Instance};
use rand::{RngExt, SeedableRng};

/// A distribution of arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputSet {
    /// Uniform over bit patterns. The order of a Bessel function stays an everyday one, since other
    /// libraries take a step for each order.
    RandomBits,
    /// Uniform over the catalog's everyday range.
    Everyday,
    /// Every float argument is subnormal.
    Subnormal,
    /// Everyday, but a random half of the cases have a NaN as their first float.
    HalfNan,
    /// Everyday, but one case in each warp has a huge negative first float. That is off the
    /// common path of exponentials, logarithms, remainders and trigonometry alike.
    OneHardLane,
    /// Everyday cases so near a midpoint that a correctly rounded function's first step declines
    /// every one.
    HardToRound,
}

const WARP_LANES: usize = 32;
/// How many cases are kept as hard to round, and of how many. In `f32` they are within about 2^-20 ULP
/// of a midpoint, and a first step of 41 bits declines all within 2^-18.
const HARD_CASES: usize = 16;
const HARD_CANDIDATES: usize = 1 << 23;
/// In `f64` the candidates come from runs, and those kept are within about 2^-25 ULP.
const HARD_RUNS: usize = 1 << 9;

impl InputSet {
    /// The sets that every benchmark has.
    pub const USUAL: [InputSet; 2] = [InputSet::RandomBits, InputSet::Everyday];
    /// Every set.
    pub const ALL: [InputSet; 6] = [
        InputSet::RandomBits,
        InputSet::Everyday,
        InputSet::Subnormal,
        InputSet::HalfNan,
        InputSet::OneHardLane,
        InputSet::HardToRound,
    ];

    /// Whether `instance` has such arguments. Only the usual sets have a meaning for integers.
    pub fn suits(self, instance: Instance) -> bool {
        match self {
            InputSet::RandomBits | InputSet::Everyday => true,
            InputSet::HardToRound => instance.function.bound == Bound::Rounded,
            _ => first_float(instance).is_some(),
        }
    }

    /// The name in reports.
    pub fn name(self) -> &'static str {
        match self {
            InputSet::RandomBits => "random bits",
            InputSet::Everyday => "everyday",
            InputSet::Subnormal => "all subnormal",
            InputSet::HalfNan => "half NaN",
            InputSet::OneHardLane => "one hard lane in 32",
            InputSet::HardToRound => "all hard to round",
        }
    }

    /// The first `count` cases of the set.
    pub fn cases(self, instance: Instance, count: usize) -> Vec<Case> {
        let mut random = Random::seed_from_u64(0);
        let mut draw = |_| self.draw(instance, &mut random);
        if self == InputSet::HardToRound && self.suits(instance) {
            let (real, ty) = (Checker::new(instance).reals[0], instance.signature.ty);
            let candidate = |index| match ty {
                Type::F64 => runs::hardest_near(real, ty, draw(index), 0),
                _ => draw(index),
            };
            let candidates = if ty == Type::F64 { HARD_RUNS } else { HARD_CANDIDATES };
            let hard = hardest::among(real, ty, (0..candidates).map(candidate), HARD_CASES);
            return (0..count).map(|_| hard[random.random_range(0..hard.len())]).collect();
        }
        let mut cases = Vec::from_iter((0..count).map(draw));
        if let Some(at) = first_float(instance) {
            self.plant(Format::of(instance.signature.arguments[at]), at, &mut cases, &mut random);
        }
        cases
    }

    fn draw(self, instance: Instance, random: &mut Random) -> Case {
        let mut case = Case::default();
        let ranges = instance.signature.arguments.iter().zip(instance.function.everyday);
        for (at, (argument, (&ty, &range))) in case.iter_mut().zip(ranges).enumerate() {
            let is_order = at == 0 && has_order(instance);
            *argument = match self {
                InputSet::RandomBits if !is_order => truncate(ty, random.random()),
                InputSet::Subnormal if ty.is_float() => subnormal(Format::of(ty), random),
                _ => uniform(ty, range, random),
            };
        }
        case
    }

    /// Replaces argument `at` of some cases, at places that no branch predictor can guess.
    fn plant(self, format: Format, at: usize, cases: &mut [Case], random: &mut Random) {
        match self {
            InputSet::HalfNan => {
                for case in cases.iter_mut().filter(|_| random.random()) {
                    case[at] = format.quiet_nan();
                }
            }
            InputSet::OneHardLane => {
                for warp in cases.chunks_exact_mut(WARP_LANES) {
                    let top_binade = format.infinity() - format.min_normal()..format.infinity();
                    let huge = format.sign_mask() | random.random_range(top_binade);
                    warp[random.random_range(0..WARP_LANES)][at] = huge;
                }
            }
            _ => {}
        }
    }
}

fn first_float(instance: Instance) -> Option<usize> {
    instance.signature.arguments.iter().position(|ty| ty.is_float())
}

fn subnormal(format: Format, random: &mut Random) -> u64 {
    random.random::<u64>() & format.sign_mask() | random.random_range(1..format.min_normal())
}

fn uniform(ty: Type, (low, high): (f64, f64), random: &mut Random) -> u64 {
    let value = random.random_range(low..=high);
    if ty.is_float() {
        Format::of(ty).from_f64(value)
    } else {
        let value = if ty.is_signed_integer() { value } else { value.abs() };
        truncate(ty, value.round() as i64 as u64)
    }
}
