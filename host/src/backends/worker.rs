//! What computes and checks cases.

use crate::model::findings::Findings;
use anyhow::Result;
use devmath_ctest::checker::Checker;
use devmath_ctest::plan::Part;
use devmath_ctest::table::Table;
use std::ops::Range;

/// One core or device, running one subject.
pub trait Worker {
    /// Computes the results of the table's cases.
    fn apply(&mut self, table: &mut Table) -> Result<()>;

    /// In how many ways approximate instructions can err on the cases last computed.
    fn perturbations(&self) -> usize {
        1
    }

    /// Chooses one of those ways for [`Worker::apply`].
    fn perturb(&mut self, _way: usize) {}

    /// Makes, computes and judges cases `range` of `part`, with `table` as scratch space.
    fn check(
        &mut self,
        checker: &Checker,
        part: &Part,
        range: Range<u64>,
        table: &mut Table,
    ) -> Result<Findings> {
        table.fill(part, range);
        self.apply(table)?;
        Findings::of_table(checker, table)
    }
}

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
