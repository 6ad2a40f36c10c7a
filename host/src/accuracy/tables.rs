//! The figures as Markdown.

use super::figure::{Figure, spell};
use crate::number::Notation;
use devmath::Type;
use devmath::catalog::{Bound, Instance};
use devmath_ctest::opencl_limits;
use indicatif::HumanCount;
use std::collections::{BTreeMap, BTreeSet};

/// The generated part of the page.
pub fn all(figures: &[Figure]) -> String {
    let (exact, approximate): (Vec<&Figure>, Vec<&Figure>) =
        figures.iter().partition(|figure| figure.instance.function.bound == Bound::Exact);
    let places: BTreeSet<&str> = figures.iter().map(|figure| &*figure.place).collect();
    let mut page = format!("\n## Results\n\nFrom {}.\n", Vec::from_iter(places).join(" and "));
    let absent = Instance::all().filter(|&it| !figures.iter().any(|figure| figure.is_of(it)));
    let absent: Vec<String> = absent.map(|instance| instance.to_string()).collect();
    if !absent.is_empty() {
        page += &format!("Not run: {}.\n", absent.join(", "));
    }
    for ty in [Type::F32, Type::F64, Type::F16, Type::Bf16] {
        let of_type = approximate.iter().filter(|figure| figure.instance.signature.ty == ty);
        let rows: Vec<_> = of_type.map(|figure| approximation(figure)).collect();
        if let Some(first) = rows.first() {
            let header = first.iter().map(|cell| cell.0).collect();
            let rows = rows.iter().map(|row| row.iter().map(|cell| &*cell.1).collect());
            page += &table(ty.name(), header, rows);
        }
    }
    page + &exact_functions(&exact)
}

fn table<'a>(
    title: &str,
    header: Vec<&'a str>,
    rows: impl Iterator<Item = Vec<&'a str>>,
) -> String {
    let rule = vec!["---"; header.len()];
    let line = |cells: Vec<&str>| format!("| {} |\n", cells.join(" | "));
    let lines: String = [header, rule].into_iter().chain(rows).map(line).collect();
    format!("\n### {title}\n\n{lines}")
}

/// The heading and text of each cell of a row.
fn approximation(figure: &Figure) -> Vec<(&'static str, String)> {
    let Instance { function, signature } = figure.instance;
    // Rounded up, so that it is a bound.
    let ulp = (figure.ulp * 1e4).ceil() / 1e4;
    let mark = if figure.regression.is_some() { "" } else { " †" };
    let at = figure.worst.map_or(String::new(), |case| {
        format!("`{}`", spell(signature.arguments, &case, Notation::Value).join(" "))
    });
    let method = if figure.is_exhaustive { "exhaustive" } else { "largest found" };
    let mut cells = vec![
        ("Function", format!("`{}`", function.name)),
        ("Error", if ulp < 1e6 { format!("{ulp:.4}{mark}") } else { format!("{ulp:.2e}{mark}") }),
        ("At", at),
        ("Cases", HumanCount(figure.cases).to_string()),
        ("Method", method.to_owned()),
    ];
    if signature.ty != Type::Bf16 {
        let limit = opencl_limits::limit(function.name, signature.ty);
        let limit = limit.map_or(String::new(), |limit| limit.to_string().replace("inf", "any"));
        cells.push(("OpenCL", limit));
    }
    let columns: &[_] = match signature.ty {
        Type::F32 => &[("CUDA", 1), ("CUDA measured", 3), ("OCML", 4)],
        Type::F64 => &[("CUDA", 2), ("OCML", 5)],
        _ => &[],
    };
    let published = vendors(figure.instance);
    let cell = |column: usize| published.get(column).copied().unwrap_or_default().to_owned();
    cells.extend(columns.iter().map(|&(heading, column)| (heading, cell(column))));
    cells
}

/// The function's line of `vendors.tsv`, if it has one.
fn vendors(instance: Instance) -> Vec<&'static str> {
    let lines = include_str!("vendors.tsv").lines();
    let mut rows = lines.map(|line| line.split('\t').collect::<Vec<_>>());
    rows.find(|row| row[0] == instance.function.name).unwrap_or_default()
}

/// One row for each type and method.
fn exact_functions(figures: &[&Figure]) -> String {
    let mut groups: BTreeMap<_, (u64, Vec<_>)> = BTreeMap::new();
    for Figure { instance, is_exhaustive, cases, .. } in figures {
        let method = if *is_exhaustive { "exhaustive" } else { "sampled" };
        let group =
            groups.entry((instance.signature.ty.name(), method)).or_insert((*cases, vec![]));
        group.0 = group.0.min(*cases);
        group.1.push(format!("`{}`", instance.function.name));
    }
    let rows = groups.into_iter().map(|((ty, method), (cases, names))| {
        [ty.to_owned(), method.to_owned(), HumanCount(cases).to_string(), names.join(" ")]
    });
    let rows: Vec<[String; 4]> = rows.collect();
    let header = vec!["Type", "Method", "Least cases", "Functions with no wrong result"];
    table(
        "Exact functions",
        header,
        rows.iter().map(|row| row.iter().map(|cell| &**cell).collect()),
    )
}
