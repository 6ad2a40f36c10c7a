//! The input sets of the benchmarks.

use super::{Random, orders::has_order};
use crate::Case;
use crate::format::{Format, truncate};
use devmath::Type;
use devmath::catalog::Instance;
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
}

const WARP_LANES: usize = 32;

impl InputSet {
    /// The sets that every benchmark has.
    pub const USUAL: [InputSet; 2] = [InputSet::RandomBits, InputSet::Everyday];
    /// Every set.
    pub const ALL: [InputSet; 5] = [
        InputSet::RandomBits,
        InputSet::Everyday,
        InputSet::Subnormal,
        InputSet::HalfNan,
        InputSet::OneHardLane,
    ];

    /// Whether `instance` has such arguments. Only the usual sets have a meaning for integers.
    pub fn suits(self, instance: Instance) -> bool {
        InputSet::USUAL.contains(&self) || first_float(instance).is_some()
    }

    /// The name in reports.
    pub fn name(self) -> &'static str {
        match self {
            InputSet::RandomBits => "random bits",
            InputSet::Everyday => "everyday",
            InputSet::Subnormal => "all subnormal",
            InputSet::HalfNan => "half NaN",
            InputSet::OneHardLane => "one hard lane in 32",
        }
    }

    /// The first `count` cases of the set.
    pub fn cases(self, instance: Instance, count: usize) -> Vec<Case> {
        let mut random = Random::seed_from_u64(0);
        let mut cases = vec![Case::default(); count];
        for case in &mut cases {
            let ranges = instance.signature.arguments.iter().zip(instance.function.everyday);
            for (at, (argument, (&ty, &range))) in case.iter_mut().zip(ranges).enumerate() {
                let is_order = at == 0 && has_order(instance);
                *argument = match self {
                    InputSet::RandomBits if !is_order => truncate(ty, random.random()),
                    InputSet::Subnormal if ty.is_float() => subnormal(Format::of(ty), &mut random),
                    _ => uniform(ty, range, &mut random),
                };
            }
        }
        if let Some(at) = first_float(instance) {
            self.plant(Format::of(instance.signature.arguments[at]), at, &mut cases, &mut random);
        }
        cases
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
            InputSet::RandomBits | InputSet::Everyday | InputSet::Subnormal => {}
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
