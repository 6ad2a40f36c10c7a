//! What a run has found so far.

use anyhow::{Result, ensure};
use devmath_ctest::checker::Checker;
use devmath_ctest::tally::{Tally, complexity};
use devmath_ctest::verdict::Cause;
use devmath_ctest::{Case, Results};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// One case, with the results that the subject gave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Example {
    /// The arguments.
    pub case: Case,
    /// The subject's results.
    pub actual: Results,
    /// Their error in ULP.
    pub ulp: f32,
    complexity: u32,
}

/// The failures that have one cause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Failures {
    /// How many there are.
    pub count: u64,
    /// The one that is easiest to read.
    pub simplest: Example,
}

/// The verdicts on some cases. Merged in the order of the plan, they do not depend on how the
/// cases were divided.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// How many cases were judged.
    pub cases: u64,
    /// The failures of each cause.
    pub failures: BTreeMap<Cause, Failures>,
    /// The first case with the largest error, unless all were exact.
    pub worst: Option<Example>,
}

impl Findings {
    /// Fetches the cases that `tally` picks with `row`, and judges each again on the CPU.
    pub fn confirm(
        checker: &Checker,
        tally: Tally,
        mut row: impl FnMut(u32) -> Result<(Case, Results)>,
    ) -> Result<Findings> {
        let mut judge = |index| -> Result<_> {
            let (case, actual) = row(index)?;
            let verdict = checker.judge(case, actual);
            let complexity = complexity(checker.instance.signature.arguments, case);
            Ok((verdict.failure, Example { case, actual, ulp: verdict.ulp, complexity }))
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
        Ok(Findings { cases: tally.judged(), failures, worst })
    }

    /// Adds the findings on cases that come later in the plan.
    pub fn append(&mut self, later: Findings) {
        self.cases += later.cases;
        for (cause, more) in later.failures {
            let failures = self.failures.entry(cause).or_insert(Failures { count: 0, ..more });
            failures.count += more.count;
            failures.simplest = std::cmp::min_by_key(failures.simplest, more.simplest, |example| {
                example.complexity
            });
        }
        let candidates = self.worst.into_iter().chain(later.worst);
        self.worst = candidates.min_by_key(|example| Reverse(example.ulp.to_bits()));
    }

    /// The number of cases that failed.
    pub fn failure_count(&self) -> u64 {
        self.failures.values().map(|failures| failures.count).sum()
    }
}
