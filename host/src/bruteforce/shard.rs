//! A share of a run.

use anyhow::{Context, Result, ensure};
use std::ops::Range;

/// Share `index` of `count`, from 0. It has that share of each part of the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Shard {
    /// Which share this is.
    pub index: u32,
    /// How many shares there are.
    pub count: u32,
}

impl Shard {
    /// The whole run.
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    /// This shard's share of `cases` cases.
    pub fn of(self, cases: u64) -> Range<u64> {
        let edge =
            |index: u32| (u128::from(cases) * u128::from(index) / u128::from(self.count)) as u64;
        edge(self.index)..edge(self.index + 1)
    }

    /// The size of that share.
    pub fn size(self, cases: u64) -> u64 {
        let share = self.of(cases);
        share.end - share.start
    }
}

impl std::str::FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Shard> {
        let (index, count) = text.split_once('/').context("write it as I/N, such as 0/4")?;
        let shard = Shard { index: index.trim().parse()?, count: count.parse()? };
        ensure!(shard.index < shard.count, "shards count from 0, so I must be below N");
        Ok(shard)
    }
}
