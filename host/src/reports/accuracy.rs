//! The generated part of the accuracy page. Its errors and their inputs come from the ledger. How
//! many cases were run, and where, stays on the page until a new run replaces it.

use crate::model::number::{self, Notation};
use crate::model::subject::instance_named;
use crate::running::figure::{Figure, is_in_mpfr};
use crate::running::ledger::Worst;
use anyhow::{Context, Result};
use devmath::Type;
use devmath::catalog::{Bound, Instance, is_built};
use indicatif::HumanCount;
use std::collections::{BTreeMap, BTreeSet};

/// Everything after this line of the page is generated.
const MARKER: &str = "<!-- `host accuracy` writes the rest of this page. -->";

/// The titles of the tables in which functions share a line.
const EXACT: &str = "Exact functions";
const ROUNDED: &str = "Correctly rounded functions";

/// The `old` page with the runs of `figures`, and the ledger's `worst` errors.
pub fn page(old: &str, figures: &[Figure], worst: &Worst) -> Result<String> {
    let (prose, old) =
        old.split_once(MARKER).with_context(|| format!("it lacks the line {MARKER}"))?;
    let (mut tables, mut title) = (Tables::default(), "");
    for line in old.lines() {
        title = line.strip_prefix("### ").unwrap_or(title);
        tables.read(title, line, worst).with_context(|| format!("cannot read the row {line}"))?;
    }
    let key = |Figure { instance: it, .. }: &Figure| (it.signature.ty.name(), it.function.name);
    tables.entries.retain(|&(ty, name), _| {
        let is_in_catalog = !is_built(name) || instance_named(name, ty).is_ok();
        is_in_catalog && figures.iter().all(|figure| key(figure) != (ty, name))
    });
    if tables.entries.is_empty() {
        tables.places.clear();
    }
    for figure @ &Figure { instance, cases, is_exhaustive, .. } in figures {
        let method = if is_exhaustive { "exhaustive" } else { "sampled" };
        let entry = match instance.bound() {
            Bound::Exact => Entry::Shared { title: EXACT, method, cases },
            Bound::Rounded => Entry::Shared { title: ROUNDED, method, cases },
            _ => approximation(instance, &HumanCount(cases).to_string(), is_exhaustive, worst),
        };
        tables.entries.insert(key(figure), entry);
        tables.places.insert(&figure.place);
    }
    Ok(format!("{prose}{MARKER}\n{}", tables.to_markdown()))
}

/// What the page says of each function, by type and then by name.
#[derive(Default)]
struct Tables<'a> {
    /// The backends and their hardware.
    places: BTreeSet<&'a str>,
    entries: BTreeMap<(&'a str, &'a str), Entry<'a>>,
}

enum Entry<'a> {
    /// A whole line of its type's table.
    Approximate(String),
    /// It shares a line, which keeps only the least of the counts.
    Shared { title: &'a str, method: &'a str, cases: u64 },
}

impl<'a> Tables<'a> {
    fn read(&mut self, title: &'a str, line: &'a str, worst: &Worst) -> Result<()> {
        if let Some(places) = line.strip_prefix("From ").and_then(|it| it.strip_suffix('.')) {
            self.places.extend(places.split(" and "));
        }
        match line.split('|').map(str::trim).collect::<Vec<_>>()[..] {
            ["", name, _, _, cases, method, ..] if name.starts_with('`') => {
                let name = name.trim_matches('`');
                let entry = match instance_named(name, title) {
                    Ok(instance) => approximation(instance, cases, method == "exhaustive", worst),
                    Err(_) => Entry::Approximate(format!("{line}\n")),
                };
                self.entries.insert((title, name), entry);
            }
            ["", ty, method, cases, names, ""] if names.starts_with('`') => {
                let cases = cases.replace(',', "").parse()?;
                for name in names.split(' ').map(|name| name.trim_matches('`')) {
                    self.entries.insert((ty, name), Entry::Shared { title, method, cases });
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn to_markdown(&self) -> String {
        let places = Vec::from_iter(self.places.iter().copied());
        let mut page = format!("\n## Results\n\nFrom {}.\n", places.join(" and "));
        let absent = Instance::all()
            .filter(|it| !self.entries.contains_key(&(it.signature.ty.name(), it.function.name)));
        let absent: Vec<String> = absent.map(|instance| instance.to_string()).collect();
        if !absent.is_empty() {
            page += &format!("Not run: {}.\n", absent.join(", "));
        }

        let (mut approximate, mut shared) = (BTreeMap::<_, String>::new(), BTreeMap::new());
        for (&(ty, name), entry) in &self.entries {
            match *entry {
                Entry::Approximate(ref line) => *approximate.entry(ty).or_default() += line,
                Entry::Shared { title, method, cases } => {
                    let (least, names) =
                        shared.entry((title, ty, method)).or_insert((cases, Vec::new()));
                    *least = cases.min(*least);
                    names.push(format!("`{name}`"));
                }
            }
        }
        for ty in [Type::F32, Type::F64, Type::F16, Type::Bf16] {
            if let Some(lines) = approximate.get(ty.name()) {
                let mut header = vec!["Function", "Error", "At", "Cases", "Method"];
                header.extend(has_opencl_column(ty).then_some("OpenCL"));
                header.extend(vendor_columns(ty).iter().map(|(heading, _)| heading));
                page += &(head(ty.name(), &header) + lines);
            }
        }
        let header = ["Type", "Method", "Least cases", "Functions with no wrong result"];
        let mut last_title = "";
        for ((title, ty, method), (least, names)) in shared {
            if std::mem::replace(&mut last_title, title) != title {
                page += &head(title, &header);
            }
            page += &line(&[ty, method, &HumanCount(least).to_string(), &names.join(" ")]);
        }
        page
    }
}

fn line(cells: &[impl std::borrow::Borrow<str>]) -> String {
    format!("| {} |\n", cells.join(" | "))
}

fn head(title: &str, header: &[&str]) -> String {
    format!("\n### {title}\n\n{}{}", line(header), line(&vec!["---"; header.len()]))
}

fn has_opencl_column(ty: Type) -> bool {
    ty != Type::Bf16
}

/// Each heading, and its column in `vendors.tsv`.
fn vendor_columns(ty: Type) -> &'static [(&'static str, usize)] {
    match ty {
        Type::F32 => &[("CUDA", 1), ("CUDA measured", 3), ("OCML", 4)],
        Type::F64 => &[("CUDA", 2), ("OCML", 5)],
        _ => &[],
    }
}

fn approximation(
    instance: Instance,
    cases: &str,
    is_exhaustive: bool,
    worst: &Worst,
) -> Entry<'static> {
    let (Instance { function, signature }, worst) = (instance, worst.get(&instance.to_string()));
    // Rounded up, so that it is a bound.
    let ulp = worst.map_or(0.0, |(ulp, _)| (ulp * 1e4).ceil() / 1e4);
    let absolute = instance.absolute_exponent().map(|exponent| format!(" (or 2^{exponent})"));
    let mark = absolute.unwrap_or_default() + if is_in_mpfr(instance) { "" } else { " †" };
    let input = |case: &[u64]| number::all_exact(signature.arguments, Notation::Value, case);
    let mut cells = vec![
        format!("`{}`", function.name),
        if ulp < 1e6 { format!("{ulp:.4}{mark}") } else { format!("{ulp:.2e}{mark}") },
        worst.map_or(String::new(), |(_, case)| format!("`{}`", input(case))),
        cases.to_owned(),
        if is_exhaustive { "exhaustive" } else { "largest found" }.to_owned(),
    ];
    if has_opencl_column(signature.ty) {
        let limit = instance.opencl_limit();
        cells.push(limit.map_or(String::new(), |limit| limit.to_string().replace("inf", "any")));
    }
    let mut rows = include_str!("vendors.tsv").lines().map(|it| Vec::from_iter(it.split('\t')));
    let published = rows.find(|row| row[0] == function.name).unwrap_or_default();
    let cell = |&(_, column): &(_, usize)| published.get(column).copied().unwrap_or_default();
    cells.extend(vendor_columns(signature.ty).iter().map(cell).map(str::to_owned));
    Entry::Approximate(line(&cells))
}
