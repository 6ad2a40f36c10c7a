//! A GPU's speed, compute-bound and streaming, or the simulator's model of the former.

use crate::backends::gpu::{Gpu, KernelId};
use crate::backends::launch::{DeviceTable, harness, implementations};
use crate::model::benchmark::{Accuracy, Entry, Sheet, Unit};
use crate::model::subject::Subject;
use crate::running::{bench::accuracy::Judge, bench::prepared, bench::timing::Clock};
use anyhow::Result;
use devmath::Type;
use devmath::catalog::{Bound, DOUBLE_IMPLEMENTATION, PREPARED_IMPLEMENTATION};
use devmath_ctest::Case;
use devmath_ctest::column::RESULTS;
use devmath_ctest::plan::samples::InputSet;
use devmath_ctest::table::Table;

/// The distinct cases, which are repeated to fill the columns.
const SAMPLE_CASES: usize = 1 << 18;
const MODELLED_CASES: usize = 1 << 14;
/// Rounds in one repetition, enough to hide the loads and stores around them.
const ROUNDS: u32 = 32;
/// The same, enough to hide the preparation of a divisor too.
const PREPARED_ROUNDS: u32 = 256;
const WARP_THREADS: usize = 32;
/// A consumer GPU issues this many instructions in the time that its `f64` unit takes for one.
const SLOW_DOUBLE: f64 = 64.0;
/// In libclc 22 these index a table with a NaN converted to an integer, and load far outside it.
const LIBCLC_FAULTS_ON_NAN: [&str; 2] = ["sinh f64", "cosh f64"];

/// How many cases a timed launch has.
#[derive(Clone, Copy)]
pub struct Sizes {
    /// Many times the threads that the device holds, so that the last wave's idle time is small.
    compute: usize,
    /// Far more than its cache holds.
    streaming: usize,
}

impl Sizes {
    pub const GPU: Sizes = Sizes { compute: 1 << 23, streaming: 1 << 26 };
    pub const CPU: Sizes = Sizes { compute: 1 << 16, streaming: 1 << 23 };
    const MODELLED: Sizes = Sizes { compute: MODELLED_CASES, streaming: MODELLED_CASES };
    /// Cases that are hard to round are few, and each takes hundreds of times as long to simulate.
    const MODELLED_HARD: Sizes = Sizes { compute: 1 << 8, streaming: 1 << 8 };

    /// For a device that runs PTX.
    pub fn of(gpu: &dyn Gpu, inputs: InputSet) -> Sizes {
        match (gpu.modelled_instructions(), inputs) {
            (None, _) => Sizes::GPU,
            (_, InputSet::HardToRound) => Sizes::MODELLED_HARD,
            _ => Sizes::MODELLED,
        }
    }

    pub fn without_streaming(self) -> Sizes {
        Sizes { streaming: self.compute, ..self }
    }
}

pub fn compare(gpu: &mut dyn Gpu, sheet: &mut Sheet, inputs: InputSet, judges: bool) -> Result<()> {
    let instance = sheet.instance;
    let mut names = implementations(instance);
    // A fault would end the whole run.
    let faults = LIBCLC_FAULTS_ON_NAN.contains(&instance.to_string().as_str());
    if faults && inputs != InputSet::Everyday && names.contains(&"libclc") {
        names.retain(|&name| name != "libclc");
        let set = inputs.name();
        sheet.not_run.insert(format!("libclc's {instance} on {set}: a NaN makes it fault"));
    }
    names.retain(|&name| name != PREPARED_IMPLEMENTATION);
    // In `f64` that variant is the same code.
    names.retain(|&name| name != DOUBLE_IMPLEMENTATION || instance.signature.ty != Type::F64);
    for peer in ["libdevice", "libclc"] {
        if !device::TESTER_MODULES.iter().any(|(name, _)| name.ends_with(peer)) {
            let reason = "it was not installed when this program was built";
            sheet.not_run.insert(format!("{peer}: {reason}"));
        }
    }
    let load = |gpu: &mut dyn Gpu, kernel, name: &str| {
        gpu.load(harness(kernel, &Subject::new(instance, name))?, kernel)
    };
    let mut load_all =
        |kernel| names.iter().map(|name| load(gpu, kernel, name)).collect::<Result<Vec<_>>>();
    let (repeat, apply) = (load_all("repeat")?, load_all("apply")?);

    let sizes = Sizes::of(gpu, inputs);
    let mut field = Field::new(gpu, sheet, inputs, sizes)?;
    field.both_regimes(&names, [&repeat, &apply], judges)?;
    if field.is_simulated() && instance.function.bound == Bound::Rounded {
        field.with_slow_doubles(&names, &repeat)?;
    }
    for (interface, divisor) in prepared::divisors(instance) {
        let kernels = [load(field.gpu, "hold", PREPARED_IMPLEMENTATION)?, repeat[0]];
        field.cases = prepared::with_divisor(&field.cases, divisor);
        field.fill(sizes.compute)?;
        let costs = field.costs_in_registers(&kernels, PREPARED_ROUNDS)?;
        field.add(interface, &[PREPARED_IMPLEMENTATION, "plain"], costs, &[]);
    }
    Ok(())
}

/// A device with a table of cases from one input set, and the sheet for what is measured on it.
pub struct Field<'a> {
    gpu: &'a mut dyn Gpu,
    sheet: &'a mut Sheet,
    inputs: InputSet,
    sizes: Sizes,
    table: DeviceTable,
    /// The distinct cases in the table.
    cases: Vec<Case>,
}

impl<'a> Field<'a> {
    pub fn new(
        gpu: &'a mut dyn Gpu,
        sheet: &'a mut Sheet,
        inputs: InputSet,
        sizes: Sizes,
    ) -> Result<Field<'a>> {
        let table = DeviceTable::allocate(gpu, sheet.instance.signature, sizes.streaming)?;
        let cases = inputs.cases(sheet.instance, sizes.streaming.min(SAMPLE_CASES));
        let mut field = Field { gpu, sheet, inputs, sizes, table, cases };
        field.fill(sizes.streaming)?;
        Ok(field)
    }

    /// Repeats the cases over the first `rows` of the table. Both counts are powers of two.
    fn fill(&mut self, rows: usize) -> Result<()> {
        let (table, mut done) = (self.table, self.cases.len());
        table.upload(self.gpu, &mut Table::of_cases(self.sheet.instance.signature, &self.cases))?;
        while done < rows {
            for column in table.present(0..RESULTS) {
                let (start, bytes) = (table.addresses[column], done * table.sizes[column]);
                self.gpu.copy(start + bytes as u64, start, bytes)?;
            }
            done *= 2;
        }
        Ok(())
    }

    fn is_simulated(&self) -> bool {
        self.gpu.modelled_instructions().is_some()
    }

    /// Measures the `repeat` and `apply` kernels of the implementations in `names`.
    pub fn both_regimes(
        &mut self,
        names: &[&str],
        [repeat, apply]: [&[KernelId]; 2],
        judges: bool,
    ) -> Result<()> {
        let accuracies = if judges { self.accuracies(apply, &[])? } else { Vec::new() };
        self.compute_bound("compute-bound", names, repeat, &accuracies)?;
        if !self.is_simulated() {
            let costs = (Unit::Picoseconds, self.streaming(apply)?);
            self.add("streaming", &[names, &["memory copy"]].concat(), costs, &accuracies);
        }
        Ok(())
    }

    fn add(
        &mut self,
        interface: &str,
        names: &[&str],
        (unit, costs): (Unit, Vec<f64>),
        accuracies: &[Accuracy],
    ) {
        let entry = |(index, cost): (usize, f64)| {
            let (name, accuracy) = (names[index].to_owned(), accuracies.get(index).copied());
            Entry { name, cost, accuracy, has_loop: false }
        };
        let entries = costs.into_iter().enumerate().map(entry).collect();
        self.sheet.add(interface, self.inputs.name(), unit, entries);
    }

    /// The judge's cases are the table's first, so uploading them changes no argument.
    pub fn accuracies(&mut self, kernels: &[KernelId], more: &[u64]) -> Result<Vec<Accuracy>> {
        let is_simulated = self.is_simulated();
        let mut judge = Judge::new(self.sheet.instance, &self.cases);
        let of = |&kernel: &KernelId| {
            let accuracy =
                judge.accuracy(|cases| self.table.apply(self.gpu, kernel, cases, more))?;
            Ok(Accuracy { is_simulated, ..accuracy })
        };
        kernels.iter().map(of).collect()
    }

    pub fn compute_bound(
        &mut self,
        interface: &str,
        names: &[&str],
        repeat: &[KernelId],
        accuracies: &[Accuracy],
    ) -> Result<()> {
        let costs = self.costs_in_registers(repeat, ROUNDS)?;
        self.add(interface, names, costs, accuracies);
        Ok(())
    }

    /// Models a consumer GPU. Its `f64` unit works beside the others, so the busier one decides.
    fn with_slow_doubles(&mut self, names: &[&str], repeat: &[KernelId]) -> Result<()> {
        let cost = |&kernel| {
            let [all, double] = issued(self.gpu, self.table, kernel, self.sizes.compute)?;
            Ok(all.max(SLOW_DOUBLE * double))
        };
        let costs = (Unit::ModelledInstructions, repeat.iter().map(cost).collect::<Result<_>>()?);
        self.add("compute-bound, f64 at 1/64", names, costs, &[]);
        Ok(())
    }

    fn costs_in_registers(
        &mut self,
        kernels: &[KernelId],
        rounds: u32,
    ) -> Result<(Unit, Vec<f64>)> {
        let (table, rows) = (self.table, self.sizes.compute);
        if self.is_simulated() {
            let costs = kernels.iter().map(|&kernel| modelled(self.gpu, table, kernel, rows));
            return Ok((Unit::ModelledInstructions, costs.collect::<Result<_>>()?));
        }
        let seconds = Clock::Wall.seconds(kernels.len(), |index, repetitions| {
            table.launch(self.gpu, kernels[index], rows, &[u64::from(repetitions * rounds), 1])?;
            self.gpu.synchronise()
        })?;
        Ok((Unit::Picoseconds, picoseconds(seconds, rows * rounds as usize)))
    }

    /// The last cost is that of the driver's copy, for as many bytes read and written.
    fn streaming(&mut self, kernels: &[KernelId]) -> Result<Vec<f64>> {
        let (table, rows) = (self.table, self.sizes.streaming);
        let half = rows * table.sizes.iter().sum::<usize>() / 2;
        let (from, to) = (self.gpu.allocate(half)?, self.gpu.allocate(half)?);
        let seconds = Clock::Wall.seconds(kernels.len() + 1, |index, repetitions| {
            for _ in 0..repetitions {
                match kernels.get(index) {
                    Some(&kernel) => table.launch(self.gpu, kernel, rows, &[])?,
                    None => self.gpu.copy(to, from, half)?,
                }
            }
            self.gpu.synchronise()
        })?;
        Ok(picoseconds(seconds, rows))
    }
}

/// The instructions that a warp issues for one call, with its share of the loop.
pub fn modelled(
    gpu: &mut dyn Gpu,
    table: DeviceTable,
    kernel: KernelId,
    rows: usize,
) -> Result<f64> {
    Ok(issued(gpu, table, kernel, rows)?[0])
}

/// The same, and how many of them take the `f64` unit.
fn issued(
    gpu: &mut dyn Gpu,
    table: DeviceTable,
    kernel: KernelId,
    rows: usize,
) -> Result<[f64; 2]> {
    // Both counts are multiples of any unrolling, and their difference drops the set-up.
    const FEW: u64 = 8;
    let mut counts = |rounds| -> Result<[u64; 2]> {
        table.launch(gpu, kernel, rows, &[rounds, 1])?;
        Ok([gpu.modelled_instructions().unwrap_or(0), gpu.double_instructions()])
    };
    let calls = FEW as usize * rows / WARP_THREADS;
    let (few, more) = (counts(FEW)?, counts(2 * FEW)?);
    Ok([0, 1].map(|unit| (more[unit] - few[unit]) as f64 / calls as f64))
}

fn picoseconds(seconds: Vec<f64>, cases: usize) -> Vec<f64> {
    seconds.into_iter().map(|seconds| seconds * 1e12 / cases as f64).collect()
}
