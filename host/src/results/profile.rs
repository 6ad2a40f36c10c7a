//! Error against input, from an even sample of the plan.

use crate::bruteforce::run::Trial;
use crate::number::rank;
use anyhow::Result;
use devmath_ctest::Case;
use devmath_ctest::format::Format;
use devmath_ctest::plan::Part;
use serde::{Deserialize, Serialize};

/// The columns of a plot.
pub const BINS: usize = 128;
/// The most cases that are sampled from one part of the plan, and from all of them.
const PART_SAMPLE: usize = 1 << 16;
const SAMPLE: usize = 1 << 19;

/// The errors along one argument, whose finite values are in order and evenly spaced.
#[derive(Serialize, Deserialize)]
pub struct Profile {
    /// The first argument that varies.
    pub argument: usize,
    /// The [`rank`] of its least and greatest value.
    pub ranks: [u64; 2],
    /// How many cases were sampled.
    pub samples: usize,
    /// The largest error in each bin, in thousandths of a ULP, rounded up.
    pub errors: Vec<u32>,
    /// The bins in which a case failed.
    pub wrong: Vec<usize>,
}

impl Profile {
    /// Runs the sample. There is no profile if no argument has two finite values.
    pub fn sample(trial: Trial, parts: &[Part]) -> Result<Option<Profile>> {
        let types = trial.subject.instance.signature.arguments;
        let most = PART_SAMPLE.min(SAMPLE / parts.len());
        let sample = |part| {
            // An odd step does not keep meeting the same low bits.
            let indices =
                (0..Part::count(part)).step_by((part.count() as usize).div_ceil(most) | 1);
            indices.map(move |index| part.case(types, index))
        };
        let mut cases: Vec<Case> = parts.iter().flat_map(sample).collect();
        let varies =
            |&position: &usize| cases.iter().any(|case| case[position] != cases[0][position]);
        let Some(argument) = (0..types.len()).find(varies) else { return Ok(None) };
        let ty = types[argument];
        cases.retain(|case| !ty.is_float() || Format::of(ty).is_finite(case[argument]));
        let ranks = || cases.iter().map(|case| rank(ty, case[argument]));
        let Some((low, high)) = ranks().min().zip(ranks().max()).filter(|(low, high)| low < high)
        else {
            return Ok(None);
        };

        let (errors, wrong) = (vec![0; BINS], Vec::new());
        let mut profile =
            Profile { argument, ranks: [low, high], samples: cases.len(), errors, wrong };
        let rulings = trial.judge.rulings(&mut *trial.backend.worker(0, trial.subject)?, &cases)?;
        let mut is_wrong = [false; BINS];
        for (rank, ruling) in ranks().zip(rulings).filter(|(_, ruling)| !ruling.is_undecided) {
            let bin = ((profile.place(rank) * BINS as f64) as usize).min(BINS - 1);
            let thousandths = (f64::from(ruling.verdict.ulp) * 1e3).ceil() as u32;
            profile.errors[bin] = profile.errors[bin].max(thousandths);
            is_wrong[bin] |= ruling.verdict.failure.is_some();
        }
        profile.wrong = (0..BINS).filter(|&bin| is_wrong[bin]).collect();
        Ok(Some(profile))
    }

    /// Where `rank` lies along the axis, from 0 to 1.
    pub fn place(&self, rank: u64) -> f64 {
        let [low, high] = self.ranks;
        (rank.saturating_sub(low) as f64 / high.abs_diff(low) as f64).min(1.0)
    }
}
