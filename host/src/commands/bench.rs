//! `host bench`: our functions beside their peers, in one run.

use crate::backends::choice::Selection;
use crate::model::{benchmark::Benchmark, output, rules::Outcome};
use crate::reports::destination::{PAGE, PLOT};
use crate::reports::{chart, html, summary};
use crate::running::bench::scope::{Interface, Scope};
use crate::running::bench::stages;
use anyhow::{Result, ensure};
use clap::builder::{ArgPredicate, PossibleValuesParser, TypedValueParser};
use devmath_ctest::plan::samples::InputSet;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(mut_arg("types", |types| types.default_value_ifs([
    ("all", ArgPredicate::from("true"), "all"),
    ("from", ArgPredicate::IsPresent, "all"),
])))]
pub struct Options {
    /// The functions to time [default: all that have the type]
    #[arg(value_name = "FUNCTION")]
    functions: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    /// Cover every type, interface, peer and input set, judge each one's accuracy, and end with a
    /// summary. --type, --backend, --interface and --inputs narrow it
    #[arg(long)]
    all: bool,
    /// Measure only these interfaces
    #[arg(long, value_enum, value_name = "NAME", value_delimiter = ',', requires = "all")]
    interface: Vec<Interface>,
    /// Measure only on these input sets
    #[arg(long, value_name = "SET", value_parser = input_set(), value_delimiter = ',', requires = "all")]
    inputs: Vec<InputSet>,
    /// Measure nothing, and summarise this output of --json
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "backend", "interface", "inputs", "device", "build_options"])]
    from: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write a self-contained page with plots of the ratios
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write one plot of each function's ratio against its fastest peer
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

fn input_set() -> impl TypedValueParser<Value = InputSet> {
    let named = |name: String| InputSet::ALL.into_iter().find(|set| set.name() == name);
    PossibleValuesParser::new(InputSet::ALL.map(InputSet::name))
        .map(move |name| named(name).expect("it is a possible value"))
}

pub fn command(options: Options) -> Result<Outcome> {
    let Options { functions, selection, all, interface, inputs, from, json, html, svg } = options;
    let instances = selection.instances(&functions)?;
    let mut taken = Vec::from_iter(from.as_deref());
    let html = html.as_deref().map(|path| PAGE.claim(path, &mut taken)).transpose()?;
    let svg = svg.as_deref().map(|path| PLOT.claim(path, &mut taken)).transpose()?;

    let (benchmark, failures) = match &from {
        None => {
            let mut plotted = instances.clone();
            plotted.retain(|instance| chart::has_colour(instance.signature.ty.name()));
            let plot = svg.map(|_| (&plotted[..], chart::svg as _));
            stages::run(
                &selection,
                &Scope { all, interfaces: interface, inputs },
                &instances,
                plot,
            )?
        }
        Some(path) => {
            let mut saved = Benchmark::read(path)?;
            saved.results.retain(|row| {
                (functions.is_empty() || functions.contains(&row.function))
                    && instances.iter().any(|instance| instance.signature.ty.name() == row.ty)
            });
            ensure!(!saved.results.is_empty(), "{} has no such results", path.display());
            for name in &functions {
                let is_there = saved.results.iter().any(|row| row.function == *name);
                ensure!(is_there, "{} has no results for {name}", path.display());
            }
            (saved, 0)
        }
    };

    // One report that fails does not stop the others.
    let html = html.map(|html| html.write(html::speed_page(&benchmark)));
    let svg = svg.map(|svg| svg.write(chart::svg(&benchmark)?));
    let has_summary = all || from.is_some();
    if json {
        let mut object = serde_json::to_value(&benchmark)?;
        if has_summary {
            object["means"] = serde_json::to_value(summary::means(&benchmark.results))?;
            object["worst"] = serde_json::to_value(summary::worst(&benchmark.results))?;
        }
        output::print(&format!("{object:#}\n"))?;
    } else {
        output::print(&summary::text(&benchmark, from.is_none(), has_summary))?;
    }
    html.into_iter().chain(svg).collect::<Result<()>>()?;
    ensure!(failures == 0, "{failures} measurements failed, and are listed as not run");
    Ok(Outcome::Passed)
}
