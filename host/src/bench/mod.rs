//! `host bench`: our functions beside their peers, in one run.

mod accuracy;
pub mod costs;
mod cpu;
mod glibc;
mod gpu;
mod libm_crate;
mod opencl;
mod prepared;
mod sleef;
#[cfg(test)]
mod tests;
mod timing;
mod vector;

use crate::results::html::Benchmark;
use crate::subject::Selection;
use crate::{Outcome, output};
use accuracy::Accuracy;
use anyhow::Result;
use comfy_table::{Table, presets};
use devmath::catalog::Instance;
use devmath_ctest::plan::samples::InputSet;
use serde::Serialize;
use std::io::{Write, stdout};

/// How many of the lowest ratios `--all` ends with.
const WORST_ROWS: usize = 30;

#[derive(clap::Args)]
pub struct Options {
    /// The functions to time [default: all that have the type]
    #[arg(value_name = "FUNCTION")]
    functions: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    /// Add unusual inputs and list the worst ratios. On the CPU, also add more slice lengths and
    /// instruction sets, glibc, and each one's accuracy
    #[arg(long)]
    all: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write a self-contained page with plots of the ratios
    #[arg(long, value_name = "FILE")]
    html: Option<std::path::PathBuf>,
}

/// The cost of several implementations, called in one way on one input set.
struct Comparison {
    interface: String,
    unit: Unit,
    /// Ours first.
    costs: Vec<(String, f64)>,
    /// In the same order, or empty if they were not measured.
    accuracies: Vec<Accuracy>,
}

#[derive(Clone, Copy)]
enum Unit {
    Nanoseconds,
    Picoseconds,
    ModelledInstructions,
}

#[derive(Serialize)]
struct Row {
    function: &'static str,
    #[serde(rename = "type")]
    ty: &'static str,
    interface: String,
    inputs: &'static str,
    implementation: String,
    cost: f64,
    unit: &'static str,
    method: &'static str,
    /// This cost over ours: how many times faster devmath is.
    ratio: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    accuracy: Option<Accuracy>,
    /// Whether this is the cost that the others are compared with.
    #[serde(skip)]
    is_ours: bool,
}

fn rows(instance: Instance, inputs: InputSet, comparison: Comparison) -> impl Iterator<Item = Row> {
    let (unit, method) = match comparison.unit {
        Unit::Nanoseconds => ("ns a case", "timed"),
        Unit::Picoseconds => ("ps a case", "timed"),
        Unit::ModelledInstructions => ("instructions a warp", "modelled"),
    };
    let ours = comparison.costs[0].1;
    comparison.costs.into_iter().enumerate().map(move |(index, (implementation, cost))| Row {
        function: instance.function.name,
        ty: instance.signature.ty.name(),
        interface: comparison.interface.clone(),
        inputs: inputs.name(),
        implementation,
        cost,
        unit,
        method,
        ratio: cost / ours,
        accuracy: comparison.accuracies.get(index).copied(),
        is_ours: index == 0,
    })
}

pub fn command(options: Options) -> Result<Outcome> {
    let instances = options.selection.instances(&options.functions)?;
    options.html.as_deref().map_or(Ok(()), output::check)?;
    let backend = options.selection.open(options.selection.backend)?;
    let (mut results, mut not_run) = (Vec::new(), std::collections::BTreeSet::new());
    let sets: &[InputSet] = if options.all { &InputSet::ALL } else { &InputSet::USUAL };
    for instance in instances {
        for &inputs in sets.iter().filter(|set| set.suits(instance)) {
            let comparisons = match backend.gpu(0) {
                Some(device) => gpu::compare(&mut *device?, instance, inputs, &mut not_run)?,
                None if let Some(device) = backend.opencl() => {
                    opencl::compare(device, instance, inputs, &mut not_run)?
                }
                None => cpu::compare(instance, inputs, options.all, &mut not_run)?,
            };
            results.extend(
                comparisons.into_iter().flat_map(|comparison| rows(instance, inputs, comparison)),
            );
        }
    }

    let (name, device) = (backend.name(), backend.device());
    let mut object = serde_json::json!({ "backend": name, "device": device, "results": results, "not_run": not_run });
    if options.all {
        object["worst"] = serde_json::to_value(worst(&results))?;
    }
    if options.json {
        writeln!(stdout(), "{object:#}")?;
    } else {
        writeln!(stdout(), "{name}: {device}\n{}", table(&Vec::from_iter(&results)).trim_fmt())?;
        not_run.iter().try_for_each(|reason| writeln!(stdout(), "not run: {reason}"))?;
        if options.all {
            writeln!(stdout(), "\nThe worst ratios:\n{}", table(&worst(&results)).trim_fmt())?;
        }
    }
    if let Some(path) = options.html {
        output::write(&path, serde_json::from_value::<Benchmark>(object)?.into_page())?;
    }
    Ok(Outcome::Passed)
}

/// The rows beside which devmath is slowest, from the worst.
fn worst(rows: &[Row]) -> Vec<&Row> {
    let mut worst: Vec<_> = rows.iter().filter(|row| !row.is_ours && !row.ratio.is_nan()).collect();
    worst.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
    worst.truncate(WORST_ROWS);
    worst
}

fn table(rows: &[&Row]) -> Table {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING);
    let header =
        ["function", "interface", "inputs", "implementation", "cost", "method", "devmath's speed"];
    let has_accuracy = rows.iter().any(|row| row.accuracy.is_some());
    table.set_header(header.into_iter().chain(has_accuracy.then_some("largest error")));
    for row in rows {
        let cells = [
            format!("{} {}", row.function, row.ty),
            row.interface.clone(),
            row.inputs.to_owned(),
            row.implementation.clone(),
            format!("{:8.2} {}", row.cost, row.unit),
            row.method.to_owned(),
            format!("{:6.2}x", row.ratio),
        ];
        table.add_row(cells.into_iter().chain(row.accuracy.map(|accuracy| accuracy.to_string())));
    }
    table
}
