//! Makes, computes and judges cases on a real or simulated GPU.

use crate::backends::fault::Fault;
use crate::backends::gpu::{Gpu, KernelId};
use crate::backends::launch::{DeviceTable, blocks, module, stem};
use crate::backends::worker::{Worker, cores};
use crate::model::findings::{Count, Findings};
use anyhow::{Context, Result, ensure};
use devmath::catalog::Instance;
use devmath_ctest::checker::Checker;
use devmath_ctest::plan::{Cases, Part};
use devmath_ctest::table::Table;
use devmath_ctest::tally::{Doubt, Tally};
use rayon::prelude::*;
use std::ops::Range;

/// The cases for each thread of the kernels that make and judge them. Enough to spread the cost
/// of the judge's atomics.
const CASES_PER_THREAD: usize = 32;

/// A batch has room to hand back one in this many of its cases. About one in 2^14 is too close to
/// call, but among built ties all are: then the host judges the whole batch.
const CASES_PER_DOUBT: usize = 64;

/// What `check` needs beyond `apply`.
#[derive(Clone, Copy)]
struct TesterKernels {
    generate: KernelId,
    judge: KernelId,
    tally_address: u64,
}

/// Runs a subject on one device.
pub struct GpuWorker {
    gpu: Box<dyn Gpu>,
    instance: Instance,
    apply: KernelId,
    /// The module and the name of that kernel.
    source: (String, String),
    /// How approximations err at present.
    way: usize,
    table: Option<DeviceTable>,
    tester: Option<TesterKernels>,
    /// The address and the capacity of the list of cases that the judge hands back.
    doubts: Option<(u64, usize)>,
}

impl GpuWorker {
    /// `source` is a module, and the name of its kernel that has the parameters of `apply`.
    pub fn new(
        mut gpu: Box<dyn Gpu>,
        instance: Instance,
        source: (String, String),
    ) -> Result<Self> {
        let apply = gpu.load(&source.0, &source.1)?;
        Ok(GpuWorker {
            gpu,
            instance,
            apply,
            source,
            way: 0,
            table: None,
            tester: None,
            doubts: None,
        })
    }

    /// Capacities double, so the outgrown tables together are smaller than the last one.
    fn table_for(&mut self, rows: usize) -> Result<DeviceTable> {
        if let Some(table) = self.table.filter(|table| table.capacity >= rows) {
            return Ok(table);
        }
        let table = DeviceTable::allocate(&mut *self.gpu, self.instance.signature, rows)?;
        Ok(*self.table.insert(table))
    }

    fn doubts_for(&mut self, device: DeviceTable) -> Result<(u64, usize)> {
        let capacity = device.capacity.div_ceil(CASES_PER_DOUBT);
        if let Some(doubts) = self.doubts.filter(|doubts| doubts.1 >= capacity) {
            return Ok(doubts);
        }
        let address = self.gpu.allocate(size_of::<u64>() + capacity * size_of::<Doubt>())?;
        Ok(*self.doubts.insert((address, capacity)))
    }

    /// The failure of `apply` on `table`, with the case that causes it if one does.
    fn blame(&self, error: anyhow::Error, table: &Table) -> anyhow::Error {
        match Fault::find(&self.source.0, &self.source.1, self.way, self.instance, table) {
            Some(fault) => error.context(fault),
            None => error.context("no one case fails like this in the simulator"),
        }
    }

    fn tester(&mut self) -> Result<TesterKernels> {
        if let Some(tester) = self.tester {
            return Ok(tester);
        }
        let mut load =
            |name: &str| self.gpu.load(module(name).context("a module is missing")?, name);
        let (generate, judge) = (load("generate")?, load(&stem("judge", self.instance))?);
        let tally_address = self.gpu.allocate(size_of::<Tally>())?;
        Ok(*self.tester.insert(TesterKernels { generate, judge, tally_address }))
    }

    /// Fetches the first rows, and judges them on all of the CPU's cores. `judged` keeps the
    /// tally of one way of erring for the next, which mostly has the same results.
    fn judge_on_host(
        &mut self,
        checker: &Checker,
        (device, rows): (DeviceTable, usize),
        table: &mut Table,
        judged: &mut Option<Tally>,
    ) -> Result<Tally> {
        let earlier = judged.map(|tally| (tally, table.results()));
        table.resize(rows);
        device.download(&mut *self.gpu, 0, table)?;
        Ok(*judged.insert(match earlier {
            Some((tally, results)) if results == table.results() => tally,
            _ => checker.tally_on(cores(), table),
        }))
    }

    /// The findings of the first way of erring that fails, or else of that with the largest error.
    fn worst_way(
        &mut self,
        mut run: impl FnMut(&mut Self) -> Result<Findings>,
    ) -> Result<Findings> {
        let mut passed = Findings::default();
        for way in 0..self.gpu.perturbations() {
            self.perturb(way);
            let findings = run(self)?;
            if !findings.failures.is_empty() || !self.gpu.has_approximated() {
                return Ok(findings);
            }
            // A count that depends on how the hardware errs is not known.
            let is_steady = way == 0 || findings.misrounded == passed.misrounded;
            let misrounded = if is_steady { findings.misrounded } else { Count::UNKNOWN };
            let counts = (findings.cases, findings.unjudged, findings.too_close, misrounded);
            passed.append(findings);
            (passed.cases, passed.unjudged, passed.too_close, passed.misrounded) = counts;
        }
        Ok(passed)
    }

    /// Judges the first rows on the device, and on the host those that it hands back. There is no
    /// tally if it cannot judge the type, or has more to hand back than room.
    fn judge(
        &mut self,
        checker: &Checker,
        device: DeviceTable,
        rows: usize,
    ) -> Result<Option<Tally>> {
        if checker.needs_host {
            return Ok(None);
        }
        let TesterKernels { judge, tally_address, .. } = self.tester()?;
        let (list, capacity) = self.doubts_for(device)?;
        let mut tally = Tally::default();
        self.gpu.write(tally_address, &[0; size_of::<Tally>()])?;
        self.gpu.write(list, &[0; size_of::<u64>()])?;
        let rules = [checker.rules.bound.to_bits(), checker.rules.decides_rounding.into()];
        let (totals, doubts) = ([rows as u64, tally_address], [list, capacity as u64]);
        let parameters = [&device.addresses[..], &totals, &rules, &doubts].concat();
        self.gpu.launch(judge, blocks(rows, CASES_PER_THREAD), &parameters)?;
        let mut words = [0_u64; size_of::<Tally>() / size_of::<u64>()];
        self.gpu.read(tally_address, bytemuck::cast_slice_mut(&mut words))?;
        let (counts, picks) = words.split_at(tally.counts.len());
        tally.counts.copy_from_slice(counts);
        tally.picks.copy_from_slice(picks);

        let mut count = [0; size_of::<u64>()];
        self.gpu.read(list, &mut count)?;
        let count = u64::from_le_bytes(count) as usize;
        if count == 0 || count > capacity {
            return Ok((count == 0).then_some(tally));
        }
        let mut doubts = vec![[0_u64; size_of::<Doubt>() / size_of::<u64>()]; count];
        self.gpu.read(list + size_of::<u64>() as u64, bytemuck::cast_slice_mut(&mut doubts))?;
        let settled = doubts.into_par_iter().with_min_len(16).map(|words| {
            let [index, case @ .., first, second] = words;
            checker.settle(Doubt { index, case, actual: [first, second] })
        });
        Ok(Some(settled.reduce(Tally::default, Tally::merged).merged(tally)))
    }
}

impl Worker for GpuWorker {
    fn apply(&mut self, table: &mut Table) -> Result<()> {
        let device = self.table_for(table.rows())?;
        let applied = device.apply(&mut *self.gpu, self.apply, table, &[]);
        applied.map_err(|error| self.blame(error, table))
    }

    fn perturbations(&self) -> usize {
        if self.gpu.has_approximated() { self.gpu.perturbations() } else { 1 }
    }

    fn perturb(&mut self, way: usize) {
        self.way = way;
        self.gpu.perturb(way);
    }

    fn check(
        &mut self,
        checker: &Checker,
        part: &Part,
        range: Range<u64>,
        table: &mut Table,
    ) -> Result<Findings> {
        let (start, rows) = (range.start, (range.end - range.start) as usize);
        let device = self.table_for(rows)?;
        if let Cases::Generated { patterns, .. } = &part.cases {
            let generate = self.tester()?.generate;
            for ((pattern, address), bytes) in
                patterns.iter().zip(device.addresses).zip(device.sizes)
            {
                let parameters =
                    [&[address, bytes as u64, rows as u64, start], &pattern.to_words()[..]]
                        .concat();
                self.gpu.launch(generate, blocks(rows, CASES_PER_THREAD), &parameters)?;
            }
            device.pad(&mut *self.gpu, rows)?;
        } else {
            table.fill(part, range.clone());
            device.upload(&mut *self.gpu, table)?;
        }

        let mut judged = None;
        self.worst_way(|worker| {
            let launched = device.launch(&mut *worker.gpu, worker.apply, rows, &[]);
            if let Err(error) = launched.and_then(|()| worker.gpu.synchronise()) {
                table.fill(part, range.clone());
                return Err(worker.blame(error, table));
            }
            let tally = match worker.judge(checker, device, rows)? {
                Some(tally) => tally,
                None => worker.judge_on_host(checker, (device, rows), table, &mut judged)?,
            };
            Findings::confirm(checker, tally, |index| {
                let (case, results) = device.row(&mut *worker.gpu, index)?;
                let types = checker.instance.signature.arguments;
                let planned = part.case(types, start + u64::from(index));
                ensure!(case == planned, "the device made a case that is not in the plan");
                Ok((case, results))
            })
        })
    }
}
