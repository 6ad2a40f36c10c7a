//! `host accuracy`: from the results of runs to the ledger and the published tables.

use crate::backends::mpfr::Mpfr;
use crate::model::rules::{Outcome, Standard};
use crate::model::run::{Record, Run};
use crate::model::{output, text};
use crate::reports::accuracy;
use crate::running::figure::{Figure, is_in_mpfr};
use crate::running::ledger;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

const LIMIT_MIB: u64 = 64;

#[derive(clap::Args)]
pub struct Options {
    /// What `host bruteforce --json` printed, with each function and type at most once. With
    /// none, the tables are only made again from the ledger
    #[arg(value_name = "RESULT")]
    results: Vec<PathBuf>,
    /// The page whose tables to update. Other functions keep their rows
    #[arg(long, value_name = "FILE", default_value = "docs/tables/errors.md")]
    page: PathBuf,
    /// The ledger of worst inputs to add to, which the tests replay
    #[arg(long, value_name = "FILE", default_value = "ctest/data/worst.tsv")]
    cases: PathBuf,
}

pub(crate) fn command(Options { results, page, cases }: Options) -> Result<Outcome> {
    let old_page = text::read(&page, LIMIT_MIB)?;
    let old_cases = if cases.exists() { text::read(&cases, LIMIT_MIB)? } else { String::new() };
    ensure!(
        old_cases.lines().next().is_none_or(|header| header == ledger::HEADER),
        "{} is not a file of worst cases",
        cases.display()
    );

    let mut figures: Vec<Figure> = Vec::new();
    for path in &results {
        let mpfr = Mpfr::load()?;
        for record in read(path).with_context(|| path.display().to_string())? {
            let name = format!("{} {} in {}", record.function, record.ty, path.display());
            let figure = Figure::confirm(record, &mpfr).with_context(|| name.clone())?;
            let is_new = figures
                .iter()
                .all(|other| other.instance.to_string() != figure.instance.to_string());
            ensure!(is_new, "{name} is there for the second time");
            figures.push(figure);
        }
    }

    let ledger = ledger::with_rows(&old_cases, figures.iter().filter_map(|it| it.row.as_deref()));
    let worst = ledger::worst(&ledger).with_context(|| cases.display().to_string())?;
    let new_page = accuracy::page(&old_page, &figures, &worst);
    let new_page = new_page.with_context(|| page.display().to_string())?;
    output::check(&page)?;
    output::write(&cases, ledger)?;
    output::write(&page, new_page)?;
    let confirmed = figures.iter().filter(|it| it.row.is_some() && is_in_mpfr(it.instance)).count();
    let count = figures.len();
    output::print(&format!("{count} results, and {confirmed} worst cases that MPFR confirms\n"))?;
    Ok(Outcome::Passed)
}

/// The records of a whole run by the strict rules.
fn read(path: &Path) -> Result<Vec<Record>> {
    let run = Run::read(path)?;
    let (is_whole, plan) = (run.is_complete(), &run.plan);
    ensure!(is_whole, "it is only a share of a run; finish it, or join it with `host merge`");
    let is_plain = plan.limits.options().next().is_none() && plan.code.is_none();
    let is_strict = plan.standard == Standard::default();
    ensure!(is_plain && is_strict, "it has other limits, code or rules than the default");
    Ok(run.records)
}
