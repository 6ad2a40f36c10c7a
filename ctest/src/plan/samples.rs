//! The input sets of the benchmarks.

use super::Random;
use crate::Case;
use crate::format::{Format, truncate};
use devmath::Type;
use devmath::catalog::Instance;
use rand::{RngExt, SeedableRng};

/// A distribution of arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputSet {
    /// Uniform over bit patterns.
    RandomBits,
    /// Uniform over the catalog's everyday range.
    Everyday,
}

impl InputSet {
    /// Every set.
    pub const ALL: [InputSet; 2] = [InputSet::RandomBits, InputSet::Everyday];

    /// The name in reports.
    pub fn name(self) -> &'static str {
        match self {
            InputSet::RandomBits => "random bits",
            InputSet::Everyday => "everyday",
        }
    }

    /// The first `count` cases of the set.
    pub fn cases(self, instance: Instance, count: usize) -> Vec<Case> {
        let mut random = Random::seed_from_u64(0);
        let mut cases = vec![Case::default(); count];
        for case in &mut cases {
            let ranges = instance.signature.arguments.iter().zip(instance.function.everyday);
            for (argument, (&ty, &range)) in case.iter_mut().zip(ranges) {
                *argument = match self {
                    InputSet::RandomBits => truncate(ty, random.random()),
                    InputSet::Everyday => uniform(ty, range, &mut random),
                };
            }
        }
        cases
    }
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
