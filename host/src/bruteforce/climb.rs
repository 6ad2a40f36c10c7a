//! The last part of a search, which depends on the subject's errors.

use super::run::Trial;
use anyhow::Result;
use devmath_ctest::plan::{Budget, Part, search};
use devmath_ctest::table::Table;

impl Trial<'_> {
    /// The rounds of a climb around the largest errors, if the function needs a search.
    ///
    /// They are found ahead and run as ordinary parts, so every shard and attempt has the same.
    pub(super) fn climb(self, parts: &[Part], budget: Budget) -> Result<Vec<Part>> {
        let (checker, signature) = (&self.judge.checker, self.subject.instance.signature);
        if !budget.needs_search(checker) {
            return Ok(Vec::new());
        }
        let (mut worker, mut table) =
            (self.backend.worker(0, self.subject)?, Table::new(signature));
        search::climb(signature.arguments, parts, 1 << budget.round, |part, count| {
            let findings = worker.check(checker, part, 0..count, &mut table)?;
            Ok(findings.worst.map(|worst| (worst.case, worst.ulp)))
        })
    }
}
