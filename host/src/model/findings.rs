//! What a run has found so far.

use anyhow::{Result, ensure};
use devmath_ctest::checker::Checker;
use devmath_ctest::table::Table;
use devmath_ctest::tally::{Tally, complexity};
use devmath_ctest::verdict::Cause;
use devmath_ctest::{Case, Results};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// One case, with the results that the subject gave.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    #[serde(with = "saved_case")]
    pub case: Case,
    pub actual: Results,
    /// Their error in ULP. The largest `f32` stands for one that cannot be measured.
    pub ulp: f32,
    complexity: u32,
    /// Its place in the plan, which breaks ties.
    position: u64,
}

impl Example {
    /// The case at `position` among those judged together.
    pub fn new(checker: &Checker, case: Case, actual: Results, ulp: f32, position: u64) -> Self {
        let complexity = complexity(checker.instance.signature.arguments, case);
        Example { case, actual, ulp: ulp.min(f32::MAX), complexity, position }
    }
}

/// The failures that have one cause.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failures {
    pub count: u64,
    /// The one that is easiest to read.
    pub simplest: Example,
}

impl Failures {
    fn with(self, earlier: Option<Failures>) -> Failures {
        let Some(Failures { count, simplest }) = earlier else { return self };
        let key = |example: &Example| (example.complexity, example.position);
        let simplest = std::cmp::min_by_key(simplest, self.simplest, key);
        Failures { count: count + self.count, simplest }
    }
}

/// A number of cases, unless it is not known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Count(pub Option<u64>);

impl Count {
    pub const UNKNOWN: Count = Count(None);

    fn unknown() -> Count {
        Count::UNKNOWN
    }

    fn is_unknown(&self) -> bool {
        self.0.is_none()
    }

    pub fn add(&mut self, other: Count) {
        self.0 = self.0.zip(other.0).map(|(one, other)| one + other);
    }
}

impl Default for Count {
    fn default() -> Count {
        Count(Some(0))
    }
}

/// The verdicts on some cases. They do not depend on how the cases were divided.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub cases: u64,
    /// How many of them are outside the function's domain, where any result would pass.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub unjudged: u64,
    /// How many have a result that is not devmath's, where C leaves it open.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub left_open: u64,
    /// How many have a float result that is not the correctly rounded one. Older files lack it.
    #[serde(default = "Count::unknown", skip_serializing_if = "Count::is_unknown")]
    pub misrounded: Count,
    /// How many more may have one, but are beyond the reach of the oracles.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub too_close: u64,
    #[serde(with = "by_number")]
    pub failures: BTreeMap<Cause, Failures>,
    /// The cases that fail or not as a hardware approximation errs.
    pub undecided: Option<Failures>,
    /// The first case with the largest error, unless all were exact.
    pub worst: Option<Example>,
    /// How many cases fail by the strict rules, whichever are in force.
    pub strict_failures: u64,
    /// Whether any case fails, or may fail, by the CTS's rules.
    pub fails_cts: bool,
}

impl Findings {
    /// Judges every row of `table`.
    pub fn of_table(checker: &Checker, table: &Table) -> Result<Findings> {
        Findings::confirm(checker, checker.tally(table), |index| Ok(table.row(index as usize)))
    }

    /// Fetches the cases that `tally` picks with `row`, and judges each again on the CPU.
    pub fn confirm(
        checker: &Checker,
        tally: Tally,
        mut row: impl FnMut(u32) -> Result<(Case, Results)>,
    ) -> Result<Findings> {
        let mut judge = |index| -> Result<_> {
            let (case, actual) = row(index)?;
            let verdict = checker.judge(case, actual);
            Ok((verdict.failure, Example::new(checker, case, actual, verdict.ulp, index.into())))
        };
        let mut failures = BTreeMap::new();
        for (cause, count, index) in tally.failures() {
            let (confirmed, simplest) = judge(index)?;
            ensure!(
                confirmed == Some(cause),
                "the CPU does not confirm the device's verdict on {simplest:x?}"
            );
            failures.insert(cause, Failures { count, simplest });
        }
        let worst = tally.worst().map(judge).transpose()?.map(|(_, example)| example);
        Ok(Findings {
            cases: tally.cases(),
            unjudged: tally.unjudged(),
            misrounded: Count(checker.rules.decides_rounding.then(|| tally.misrounded())),
            too_close: tally.too_close(),
            failures,
            worst,
            ..Findings::default()
        })
    }

    /// Takes note of a case that was not exactly right.
    pub fn note(&mut self, example: Example, failure: Option<Cause>, is_undecided: bool) {
        let one = Failures { count: 1, simplest: example };
        if is_undecided {
            self.undecided = Some(one.with(self.undecided));
            return;
        }
        if let Some(cause) = failure {
            self.add_failures(cause, one);
        }
        self.add_error(Some(example).filter(|example| example.ulp > 0.0));
    }

    fn add_failures(&mut self, cause: Cause, more: Failures) {
        self.failures.insert(cause, more.with(self.failures.get(&cause).copied()));
    }

    fn add_error(&mut self, example: Option<Example>) {
        let key = |example: &Example| (Reverse(example.ulp.to_bits()), example.position);
        self.worst = self.worst.into_iter().chain(example).min_by_key(key);
    }

    pub fn examples_mut(&mut self) -> impl Iterator<Item = &mut Example> {
        let groups = self.failures.values_mut().chain(&mut self.undecided);
        groups.map(|group| &mut group.simplest).chain(&mut self.worst)
    }

    /// Says that the first of these cases has place `start` in the plan.
    pub fn placed_at(mut self, start: u64) -> Findings {
        self.examples_mut().for_each(|example| example.position += start);
        self
    }

    /// Adds the findings on other cases.
    pub fn append(&mut self, other: Findings) {
        self.cases += other.cases;
        self.unjudged += other.unjudged;
        self.left_open += other.left_open;
        self.misrounded.add(other.misrounded);
        self.too_close += other.too_close;
        self.strict_failures += other.strict_failures;
        self.fails_cts |= other.fails_cts;
        other.failures.into_iter().for_each(|(cause, more)| self.add_failures(cause, more));
        self.undecided = other.undecided.map(|more| more.with(self.undecided)).or(self.undecided);
        self.add_error(other.worst);
    }

    pub fn failure_count(&self) -> u64 {
        self.failures.values().map(|failures| failures.count).sum()
    }
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// A case in a file has three words, and more only if they are not zero.
pub(super) mod saved_case {
    use super::{Case, Deserialize, Serialize};
    use serde::de::Error;

    const FEWEST: usize = 3;

    pub fn words(case: &Case) -> &[u64] {
        &case[..case.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1).max(FEWEST)]
    }

    pub fn serialize<S: serde::Serializer>(case: &Case, serializer: S) -> Result<S::Ok, S::Error> {
        words(case).serialize(serializer)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Case, D::Error> {
        let (words, mut case) = (Vec::deserialize(deserializer)?, Case::default());
        let start = case.get_mut(..words.len()).filter(|_| words.len() >= FEWEST);
        let wrong = || Error::invalid_length(words.len(), &"the arguments of a case");
        start.ok_or_else(wrong)?.copy_from_slice(&words);
        Ok(case)
    }
}

/// Saves the failures as one entry for each of [`Cause::ALL`], as the judge's crate has no serde.
mod by_number {
    use super::{BTreeMap, Cause, Deserialize, Failures, Serialize};

    pub fn serialize<S: serde::Serializer>(
        failures: &BTreeMap<Cause, Failures>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        Cause::ALL.map(|cause| failures.get(&cause)).serialize(serializer)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(
        deserializer: D,
    ) -> Result<BTreeMap<Cause, Failures>, D::Error> {
        let entries = <[Option<Failures>; Cause::ALL.len()]>::deserialize(deserializer)?;
        let pairs = Cause::ALL.into_iter().zip(entries);
        Ok(pairs.filter_map(|(cause, failures)| Some((cause, failures?))).collect())
    }
}
