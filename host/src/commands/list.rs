//! `host list`.

use crate::model::{output, rules::Outcome, subject::type_names};
use crate::reports::summary;
use anyhow::Result;
use devmath::catalog::{Function, Instance};
use std::collections::BTreeMap;

#[derive(clap::Args)]
pub struct Options {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Row {
    function: &'static str,
    arguments: &'static [&'static str],
    results: &'static [&'static str],
    types: Vec<&'static str>,
    bound: String,
    /// For each type, the `e` of an absolute bound 2^e.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    absolute_exponents: BTreeMap<&'static str, i32>,
    implementations: Vec<&'static str>,
}

fn row(function: &'static Function) -> Row {
    let absolute = |it: Instance| Some((it.signature.ty.name(), it.absolute_exponent()?));
    Row {
        function: function.name,
        arguments: function.argument_names,
        results: function.result_names,
        types: type_names(function),
        bound: function.bound.to_string(),
        absolute_exponents: function.instances().filter_map(absolute).collect(),
        implementations: function.implementations().collect(),
    }
}

pub fn command(options: Options) -> Result<Outcome> {
    let rows: Vec<Row> = Function::all().map(row).collect();
    let text = if options.json { serde_json::to_string_pretty(&rows)? } else { table(rows) };
    output::print(&(text + "\n"))?;
    Ok(Outcome::Passed)
}

fn table(rows: Vec<Row>) -> String {
    let cells = |row: Row| {
        let call = format!("{}({})", row.function, row.arguments.join(", "));
        let (types, implementations) = (row.types.join(" "), row.implementations.join(" "));
        let bound = row.bound + if row.absolute_exponents.is_empty() { "" } else { " or absolute" };
        vec![call, row.results.join(", "), bound, types, implementations]
    };
    let notes: String = rows.iter().filter_map(absolute_note).collect();
    let header = ["function", "results", "bound", "types", "--impl"];
    summary::table(header, rows.into_iter().map(cells)) + &notes
}

fn absolute_note(row: &Row) -> Option<String> {
    let bound = |ty| Some(format!("2^{} in {ty}", row.absolute_exponents.get(ty)?));
    let bounds = row.types.iter().map(bound).collect::<Option<Vec<_>>>()?.join(", ");
    Some(format!("\nWhere {} cancels, its absolute bound is {bounds}.", row.function))
}
