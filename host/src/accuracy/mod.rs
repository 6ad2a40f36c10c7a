//! `host accuracy`: from the results of runs to the published tables and regression cases.

mod figure;
pub mod mpfr;
mod tables;

use crate::judge::Standard;
use crate::results::{Record, Run};
use crate::{Outcome, output, text};
use anyhow::{Context, Result, ensure};
use devmath::catalog::{self, Function};
use figure::Figure;
use mpfr::Mpfr;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use tables::Tables;

const LIMIT_MIB: u64 = 64;
const CASES_HEADER: &str = "function\ttype\targuments\texpected\treport";
/// Everything after this line of the page is generated.
const MARKER: &str = "<!-- `host accuracy` writes the rest of this page. -->";

/// The options of `host accuracy`.
#[derive(clap::Args)]
pub struct Options {
    /// What `host bruteforce --json` printed, with each function and type at most once
    #[arg(value_name = "RESULT", required = true)]
    results: Vec<PathBuf>,
    /// The page whose tables to update. Other functions keep their rows
    #[arg(long, value_name = "FILE", default_value = "docs/accuracy.md")]
    page: PathBuf,
    /// The file of worst inputs to update, which the tests replay
    #[arg(long, value_name = "FILE", default_value = "ctest/data/worst.tsv")]
    cases: PathBuf,
}

pub(crate) fn command(Options { results, page, cases }: Options) -> Result<Outcome> {
    let text = text::read(&page, LIMIT_MIB)?;
    let (prose, old_tables) = (text.split_once(MARKER))
        .with_context(|| format!("{} lacks the line {MARKER}", page.display()))?;
    let old_cases = if cases.exists() { text::read(&cases, LIMIT_MIB)? } else { String::new() };
    ensure!(
        old_cases.lines().next().is_none_or(|header| header == CASES_HEADER),
        "{} is not a file of worst cases",
        cases.display()
    );

    let mpfr = Mpfr::load()?;
    let mut figures: Vec<Figure> = Vec::new();
    for path in &results {
        for record in read(path).with_context(|| path.display().to_string())? {
            let name = format!("{} {} in {}", record.function, record.ty, path.display());
            let figure = Figure::confirm(record, &mpfr).with_context(|| name.clone())?;
            let is_new = figures.iter().all(|other| other.key() != figure.key());
            ensure!(is_new, "{name} is there for the second time");
            figures.push(figure);
        }
    }

    let tables = Tables::updated(old_tables, &figures)?.to_markdown();
    output::check(&page)?;
    output::write(&cases, updated_cases(&old_cases, &figures))?;
    output::write(&page, format!("{prose}{MARKER}\n{tables}"))?;
    let confirmed = figures.iter().filter(|figure| figure.regression.is_some()).count();
    let count = figures.len();
    output::print(&format!("{count} results, and {confirmed} worst cases that MPFR confirms\n"))?;
    Ok(Outcome::Passed)
}

/// The file of worst cases, with those of `figures` in place of their `old` lines.
fn updated_cases(old: &str, figures: &[Figure]) -> String {
    let is_kept = |line: &&str| {
        let mut fields = line.split('\t');
        let key = fields.next().zip(fields.next());
        key.is_some_and(|key| is_in_catalog(key.0) && figures.iter().all(|it| it.key() != key))
    };
    let new = figures.iter().filter_map(|figure| figure.regression.as_deref());
    let lines = BTreeSet::from_iter(old.lines().skip(1).filter(is_kept).chain(new));
    [CASES_HEADER].into_iter().chain(lines).flat_map(|line| [line, "\n"]).collect()
}

/// Whether the catalog still has the function, as far as a build of only some can tell.
fn is_in_catalog(name: &str) -> bool {
    !catalog::is_built(name) || Function::named(name).is_some()
}

/// The records of a whole run by the strict rules.
fn read(path: &Path) -> Result<Vec<Record>> {
    let run = Run::read(path)?;
    ensure!(
        run.is_complete(),
        "it is only a share of a run; finish it, or join it with `host merge`"
    );
    let is_plain = run.plan.limits.options().next().is_none() && run.plan.code.is_none();
    ensure!(
        is_plain && run.plan.standard == Standard::default(),
        "it has other limits, code or rules than the default"
    );
    Ok(run.records)
}
