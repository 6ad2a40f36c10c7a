//! `host bench`: our functions beside their peers, in one run.

mod cpu;
mod gpu;
mod libm_crate;
mod opencl;
mod prepared;
mod sleef;
mod timing;

use crate::results::html::Benchmark;
use crate::subject::Selection;
use crate::{Outcome, output};
use anyhow::Result;
use comfy_table::{Table, presets};
use devmath::catalog::Instance;
use devmath_ctest::plan::samples::InputSet;
use serde::Serialize;
use std::io::{Write, stdout};

#[derive(clap::Args)]
pub struct Options {
    /// The functions to time [default: all that have the type]
    #[arg(value_name = "FUNCTION")]
    functions: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write a self-contained page with plots of the ratios
    #[arg(long, value_name = "FILE")]
    html: Option<std::path::PathBuf>,
}

/// The cost of several implementations, called in one way on one input set.
struct Comparison {
    interface: &'static str,
    unit: Unit,
    /// Ours first.
    costs: Vec<(String, f64)>,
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
    interface: &'static str,
    inputs: &'static str,
    implementation: String,
    cost: f64,
    unit: &'static str,
    method: &'static str,
    /// This cost over ours: how many times faster devmath is.
    ratio: f64,
}

fn rows(instance: Instance, inputs: InputSet, comparison: Comparison) -> impl Iterator<Item = Row> {
    let (unit, method) = match comparison.unit {
        Unit::Nanoseconds => ("ns a case", "timed"),
        Unit::Picoseconds => ("ps a case", "timed"),
        Unit::ModelledInstructions => ("instructions a warp", "modelled"),
    };
    let ours = comparison.costs[0].1;
    comparison.costs.into_iter().map(move |(implementation, cost)| Row {
        function: instance.function.name,
        ty: instance.signature.ty.name(),
        interface: comparison.interface,
        inputs: inputs.name(),
        implementation,
        cost,
        unit,
        method,
        ratio: cost / ours,
    })
}

pub fn command(options: Options) -> Result<Outcome> {
    let instances = options.selection.instances(&options.functions)?;
    options.html.as_deref().map_or(Ok(()), output::check)?;
    let backend = options.selection.open(options.selection.backend)?;
    let (mut results, mut not_run) = (Vec::new(), std::collections::BTreeSet::new());
    for instance in instances {
        for inputs in InputSet::ALL {
            let comparisons = match backend.gpu(0) {
                Some(device) => gpu::compare(&mut *device?, instance, inputs, &mut not_run)?,
                None if let Some(device) = backend.opencl() => {
                    opencl::compare(device, instance, inputs, &mut not_run)?
                }
                None => cpu::compare(instance, inputs, &mut not_run)?,
            };
            results.extend(
                comparisons.into_iter().flat_map(|comparison| rows(instance, inputs, comparison)),
            );
        }
    }

    let (name, device) = (backend.name(), backend.device());
    let object = serde_json::json!({ "backend": name, "device": device, "results": results, "not_run": not_run });
    if options.json {
        writeln!(stdout(), "{object:#}")?;
    } else {
        writeln!(stdout(), "{name}: {device}\n{}", table(&results).trim_fmt())?;
        not_run.iter().try_for_each(|reason| writeln!(stdout(), "not run: {reason}"))?;
    }
    if let Some(path) = options.html {
        output::write(&path, &serde_json::from_value::<Benchmark>(object)?.into_page())?;
    }
    Ok(Outcome::Passed)
}

fn table(rows: &[Row]) -> Table {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING);
    table.set_header([
        "function",
        "interface",
        "inputs",
        "implementation",
        "cost",
        "method",
        "devmath's speed",
    ]);
    for row in rows {
        table.add_row([
            format!("{} {}", row.function, row.ty),
            row.interface.to_owned(),
            row.inputs.to_owned(),
            row.implementation.clone(),
            format!("{:8.2} {}", row.cost, row.unit),
            row.method.to_owned(),
            format!("{:6.2}x", row.ratio),
        ]);
    }
    table
}
