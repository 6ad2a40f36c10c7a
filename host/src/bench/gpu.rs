//! A GPU's speed, compute-bound and streaming, or the simulator's model of the former.

use super::{Comparison, Unit, prepared, timing};
use crate::backend::gpu::{Gpu, KernelId};
use crate::backend::launch::{DeviceTable, harness, implementations};
use crate::subject::Subject;
use anyhow::Result;
use devmath::catalog::{Instance, PREPARED_IMPLEMENTATION};
use devmath_ctest::Case;
use devmath_ctest::column::RESULTS;
use devmath_ctest::plan::samples::InputSet;
use devmath_ctest::table::Table;
use std::collections::BTreeSet;

/// The distinct cases, which are repeated to fill the columns.
const SAMPLE_CASES: usize = 1 << 18;
const MODELLED_CASES: usize = 1 << 14;
/// Rounds in one repetition, enough to hide the loads and stores around them.
const ROUNDS: u32 = 32;
/// The same, enough to hide the preparation of a divisor too.
const PREPARED_ROUNDS: u32 = 256;
const WARP_THREADS: usize = 32;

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
}
/// In libclc 22 these index a table with a NaN converted to an integer, and load far outside it.
const LIBCLC_FAULTS_ON_NAN: [&str; 2] = ["sinh f64", "cosh f64"];

pub fn compare(
    gpu: &mut dyn Gpu,
    instance: Instance,
    inputs: InputSet,
    not_run: &mut BTreeSet<String>,
) -> Result<Vec<Comparison>> {
    let mut names = implementations(instance);
    // A fault would end the whole run.
    let faults = LIBCLC_FAULTS_ON_NAN.contains(&instance.to_string().as_str());
    if faults && inputs != InputSet::Everyday && names.contains(&"libclc") {
        names.retain(|&name| name != "libclc");
        not_run.insert(format!("libclc's {instance} on {}: a NaN makes it fault", inputs.name()));
    }
    names.retain(|&name| name != PREPARED_IMPLEMENTATION);
    for peer in ["libdevice", "libclc"] {
        if !device::TESTER_MODULES.iter().any(|(name, _)| name.ends_with(peer)) {
            not_run.insert(format!("{peer}: it was not installed when this program was built"));
        }
    }
    let load = |gpu: &mut dyn Gpu, kernel, name: &str| {
        gpu.load(harness(kernel, &Subject { instance, implementation: name.to_owned() })?, kernel)
    };
    let mut load_all =
        |kernel| names.iter().map(|name| load(gpu, kernel, name)).collect::<Result<Vec<_>>>();
    let (repeat, apply) = (load_all("repeat")?, load_all("apply")?);

    let rows =
        if gpu.modelled_instructions().is_some() { MODELLED_CASES } else { Sizes::GPU.streaming };
    let sizes = Sizes { streaming: rows, ..Sizes::GPU };
    let (table, cases) = filled(gpu, instance, inputs, sizes)?;
    let mut comparisons = both_regimes(gpu, (table, sizes), &names, [&repeat, &apply])?;
    for (interface, divisor) in prepared::divisors(instance) {
        let kernels = [load(gpu, "hold", PREPARED_IMPLEMENTATION)?, repeat[0]];
        let cases = prepared::with_divisor(&cases, divisor);
        fill(gpu, table, instance, &cases, rows.min(sizes.compute))?;
        let costs = compute_bound(gpu, (table, sizes), &kernels, PREPARED_ROUNDS)?;
        comparisons.push(comparison(interface, &[PREPARED_IMPLEMENTATION, "plain"], costs));
    }
    Ok(comparisons)
}

fn comparison(
    interface: &'static str,
    names: &[&str],
    (unit, costs): (Unit, Vec<f64>),
) -> Comparison {
    let names = names.iter().chain(&["memory copy"]).map(|name| name.to_string());
    let costs = names.zip(costs).collect();
    Comparison { interface: interface.to_owned(), unit, costs, accuracies: Vec::new() }
}

/// Measures the `repeat` and `apply` kernels of the implementations in `names`.
pub fn both_regimes(
    gpu: &mut dyn Gpu,
    (table, sizes): (DeviceTable, Sizes),
    names: &[&str],
    [repeat, apply]: [&[KernelId]; 2],
) -> Result<Vec<Comparison>> {
    let costs = compute_bound(gpu, (table, sizes), repeat, ROUNDS)?;
    let mut comparisons = vec![comparison("compute-bound", names, costs)];
    if gpu.modelled_instructions().is_none() {
        let costs = streaming(gpu, (table, sizes), apply)?;
        comparisons.push(comparison("streaming", names, (Unit::Picoseconds, costs)));
    }
    Ok(comparisons)
}

/// A table that is filled from the input set, and the distinct cases in it.
pub fn filled(
    gpu: &mut dyn Gpu,
    instance: Instance,
    inputs: InputSet,
    sizes: Sizes,
) -> Result<(DeviceTable, Vec<Case>)> {
    let table = DeviceTable::allocate(gpu, instance.signature, sizes.streaming)?;
    let cases = inputs.cases(instance, sizes.streaming.min(SAMPLE_CASES));
    fill(gpu, table, instance, &cases, sizes.streaming)?;
    Ok((table, cases))
}

/// Repeats `cases` over the first `rows` of the table. Both counts are powers of two.
fn fill(
    gpu: &mut dyn Gpu,
    table: DeviceTable,
    instance: Instance,
    cases: &[Case],
    rows: usize,
) -> Result<()> {
    let mut done = cases.len();
    table.upload(gpu, &mut Table::of_cases(instance.signature, cases))?;
    while done < rows {
        for column in table.present(0..RESULTS) {
            let (start, bytes) = (table.addresses[column], done * table.sizes[column]);
            gpu.copy(start + bytes as u64, start, bytes)?;
        }
        done *= 2;
    }
    Ok(())
}

/// The instructions that a warp issues for one call, with its share of the loop.
pub fn modelled(
    gpu: &mut dyn Gpu,
    table: DeviceTable,
    kernel: KernelId,
    rows: usize,
) -> Result<f64> {
    // Both counts are multiples of any unrolling, and their difference drops the set-up.
    const FEW: u64 = 8;
    let mut issued = |rounds| -> Result<u64> {
        table.launch(gpu, kernel, rows, &[rounds, 1])?;
        Ok(gpu.modelled_instructions().unwrap_or(0))
    };
    let calls = FEW as usize * rows / WARP_THREADS;
    Ok((issued(2 * FEW)? - issued(FEW)?) as f64 / calls as f64)
}

fn compute_bound(
    gpu: &mut dyn Gpu,
    (table, sizes): (DeviceTable, Sizes),
    kernels: &[KernelId],
    rounds: u32,
) -> Result<(Unit, Vec<f64>)> {
    if gpu.modelled_instructions().is_some() {
        let costs = kernels.iter().map(|&kernel| modelled(gpu, table, kernel, MODELLED_CASES));
        return Ok((Unit::ModelledInstructions, costs.collect::<Result<_>>()?));
    }
    let seconds = timing::seconds(kernels.len(), |index, repetitions| {
        table.launch(gpu, kernels[index], sizes.compute, &[u64::from(repetitions * rounds), 1])?;
        gpu.synchronise()
    })?;
    Ok((Unit::Picoseconds, picoseconds(seconds, sizes.compute * rounds as usize)))
}

/// The last cost is that of the driver's copy, for as many bytes read and written.
fn streaming(
    gpu: &mut dyn Gpu,
    (table, sizes): (DeviceTable, Sizes),
    kernels: &[KernelId],
) -> Result<Vec<f64>> {
    let half = sizes.streaming * table.sizes.iter().sum::<usize>() / 2;
    let (from, to) = (gpu.allocate(half)?, gpu.allocate(half)?);
    let seconds = timing::seconds(kernels.len() + 1, |index, repetitions| {
        for _ in 0..repetitions {
            match kernels.get(index) {
                Some(&kernel) => table.launch(gpu, kernel, sizes.streaming, &[])?,
                None => gpu.copy(to, from, half)?,
            }
        }
        gpu.synchronise()
    })?;
    Ok(picoseconds(seconds, sizes.streaming))
}

fn picoseconds(seconds: Vec<f64>, cases: usize) -> Vec<f64> {
    seconds.into_iter().map(|seconds| seconds * 1e12 / cases as f64).collect()
}
