//! The one launch path, shared by the real GPU and the simulator.

use super::Worker;
use super::gpu::{BLOCK_THREADS, Gpu, KernelId};
use crate::bruteforce::findings::Findings;
use crate::subject::Subject;
use anyhow::{Context, Result, ensure};
use devmath::catalog::{Instance, Signature};
use devmath_ctest::checker::Checker;
use devmath_ctest::column::{GROUP, RESULTS};
use devmath_ctest::plan::{Cases, Part};
use devmath_ctest::table::Table;
use devmath_ctest::tally::Tally;
use devmath_ctest::{Case, Results};
use std::ops::Range;

/// The cases for each thread of the kernels that make and judge them. Enough to spread the cost
/// of the judge's atomics.
const CASES_PER_THREAD: usize = 32;

fn module(name: &str) -> Option<&'static str> {
    device::TESTER_MODULES.iter().find(|(known, _)| *known == name).map(|(_, ptx)| *ptx)
}

fn stem(kernel: &str, instance: Instance) -> String {
    format!("{kernel}_{}_{}", instance.function.name, instance.signature.ty)
}

/// The implementations of `instance` that are built in as PTX, ours first.
pub fn implementations(instance: Instance) -> Vec<&'static str> {
    let prefix = stem("apply", instance) + "_";
    device::TESTER_MODULES.iter().filter_map(|(name, _)| name.strip_prefix(&prefix)).collect()
}

/// The PTX in which the harness kernel `kernel` calls `subject`.
pub fn harness(
    kernel: &str,
    Subject { instance, implementation }: &Subject,
) -> Result<&'static str> {
    module(&format!("{}_{implementation}", stem(kernel, *instance))).with_context(|| {
        format!(
            "{instance} has no implementation `{implementation}` in this build, only: {}. \
             libdevice and libclc are built in where they are installed",
            implementations(*instance).join(", ")
        )
    })
}

/// The blocks that `rows` cases need, at `per_thread` cases a thread.
fn blocks(rows: usize, per_thread: usize) -> u32 {
    rows.div_ceil(per_thread * BLOCK_THREADS as usize).max(1) as u32
}

/// The columns of a [`Table`] in device memory.
#[derive(Clone, Copy)]
pub struct DeviceTable {
    /// The address of each column.
    pub addresses: [u64; 5],
    /// The element size of each column.
    pub sizes: [usize; 5],
    capacity: usize,
}

impl DeviceTable {
    /// Room for at least `rows` cases.
    pub fn allocate(gpu: &mut dyn Gpu, signature: &Signature, rows: usize) -> Result<DeviceTable> {
        let (sizes, capacity) = (signature.sizes(), rows.next_power_of_two().max(GROUP));
        let mut addresses = [0; 5];
        for (address, bytes) in addresses.iter_mut().zip(sizes).filter(|(_, bytes)| *bytes > 0) {
            *address = gpu.allocate(capacity * bytes)?;
        }
        Ok(DeviceTable { addresses, sizes, capacity })
    }

    /// Those of `columns` that the function has.
    pub fn present(self, columns: Range<usize>) -> impl Iterator<Item = usize> {
        columns.filter(move |&column| self.sizes[column] > 0)
    }

    /// Copies the table's arguments to the first rows.
    pub fn upload(self, gpu: &mut dyn Gpu, table: &mut Table) -> Result<()> {
        self.present(0..RESULTS)
            .try_for_each(|column| gpu.write(self.addresses[column], table.bytes(column)))
    }

    /// Launches a harness kernel on the first `rows` cases.
    pub fn launch(
        self,
        gpu: &mut dyn Gpu,
        kernel: KernelId,
        rows: usize,
        more: &[u64],
    ) -> Result<()> {
        let parameters = [&self.addresses[..], &[rows.div_ceil(GROUP) as u64], more].concat();
        gpu.launch(kernel, blocks(rows, GROUP), &parameters)
    }

    /// Fills in the table's results with a harness kernel.
    pub fn apply(
        self,
        gpu: &mut dyn Gpu,
        kernel: KernelId,
        table: &mut Table,
        more: &[u64],
    ) -> Result<()> {
        ensure!(table.rows() <= self.capacity, "the device has no room for {} cases", table.rows());
        self.upload(gpu, table)?;
        self.launch(gpu, kernel, table.rows(), more)?;
        (self.present(RESULTS..self.sizes.len()))
            .try_for_each(|column| gpu.read(self.addresses[column], table.bytes(column)))
    }

    fn row(self, gpu: &mut dyn Gpu, index: u32) -> Result<(Case, Results)> {
        let mut values = [[0; 8]; 5];
        for column in self.present(0..values.len()) {
            let bytes = self.sizes[column];
            let address = self.addresses[column] + u64::from(index) * bytes as u64;
            gpu.read(address, &mut values[column][..bytes])?;
        }
        let [a, b, c, first, second] = values.map(u64::from_le_bytes);
        Ok(([a, b, c], [first, second]))
    }
}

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
    table: Option<DeviceTable>,
    tester: Option<TesterKernels>,
}

impl GpuWorker {
    /// A worker whose results come from the `apply` kernel in `ptx`.
    pub fn new(mut gpu: Box<dyn Gpu>, instance: Instance, ptx: &str) -> Result<GpuWorker> {
        let apply = gpu.load(ptx, "apply")?;
        Ok(GpuWorker::with_kernel(gpu, instance, apply))
    }

    /// A worker whose results come from a loaded kernel with the parameters of `apply`.
    pub fn with_kernel(gpu: Box<dyn Gpu>, instance: Instance, apply: KernelId) -> GpuWorker {
        GpuWorker { gpu, instance, apply, table: None, tester: None }
    }

    /// A worker for `subject`.
    pub fn boxed(gpu: Box<dyn Gpu>, subject: &Subject) -> Result<Box<dyn Worker>> {
        Ok(Box::new(GpuWorker::new(gpu, subject.instance, harness("apply", subject)?)?))
    }

    /// Capacities double, so the outgrown tables together are smaller than the last one.
    fn table_for(&mut self, rows: usize) -> Result<DeviceTable> {
        match self.table {
            Some(table) if table.capacity >= rows => Ok(table),
            _ => Ok(*self.table.insert(DeviceTable::allocate(
                &mut *self.gpu,
                self.instance.signature,
                rows,
            )?)),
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
        (device.present(0..device.sizes.len()))
            .try_for_each(|column| self.gpu.read(device.addresses[column], table.bytes(column)))?;
        Ok(*judged.insert(match earlier {
            Some((tally, results)) if results == table.results() => tally,
            _ => checker.tally_on(super::cores(), table),
        }))
    }

    /// The findings of the first way of erring that fails, or else of that with the largest error.
    fn worst_way(
        &mut self,
        mut run: impl FnMut(&mut Self) -> Result<Findings>,
    ) -> Result<Findings> {
        let mut passed = Findings::default();
        for way in 0..self.gpu.perturbations() {
            self.gpu.perturb(way);
            let findings = run(self)?;
            if !findings.failures.is_empty() || !self.gpu.has_approximated() {
                return Ok(findings);
            }
            let cases = findings.cases;
            passed.append(findings);
            passed.cases = cases;
        }
        Ok(passed)
    }

    fn judge(&mut self, device: DeviceTable, rows: usize) -> Result<Tally> {
        let TesterKernels { judge, tally_address, .. } = self.tester()?;
        let mut words = [Tally::default().counts; 2];
        self.gpu.write(tally_address, bytemuck::bytes_of(&words))?;
        let parameters = [&device.addresses[..], &[rows as u64, tally_address]].concat();
        self.gpu.launch(judge, blocks(rows, CASES_PER_THREAD), &parameters)?;
        self.gpu.read(tally_address, bytemuck::bytes_of_mut(&mut words))?;
        Ok(Tally { counts: words[0], picks: words[1] })
    }
}

impl Worker for GpuWorker {
    fn apply(&mut self, table: &mut Table) -> Result<()> {
        let device = self.table_for(table.rows())?;
        device.apply(&mut *self.gpu, self.apply, table, &[])
    }

    fn perturbations(&self) -> usize {
        if self.gpu.has_approximated() { self.gpu.perturbations() } else { 1 }
    }

    fn perturb(&mut self, way: usize) {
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
        } else {
            table.fill(part, range);
            device.upload(&mut *self.gpu, table)?;
        }

        let mut judged = None;
        self.worst_way(|worker| {
            device.launch(&mut *worker.gpu, worker.apply, rows, &[])?;
            let tally = match checker.needs_host {
                true => worker.judge_on_host(checker, (device, rows), table, &mut judged)?,
                false => worker.judge(device, rows)?,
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
