//! `host accuracy`: from the results of runs to the published tables and regression cases.

mod figure;
pub mod mpfr;
mod tables;

use crate::Outcome;
use crate::bruteforce::shard::Shard;
use crate::judge::Standard;
use crate::results::{Record, Run};
use anyhow::{Context, Result, ensure};
use figure::Figure;
use mpfr::Mpfr;
use std::fs;
use std::path::{Path, PathBuf};

/// Everything after this line of the page is replaced.
const MARKER: &str = "<!-- `host accuracy` writes the rest of this page. -->";

/// The options of `host accuracy`.
#[derive(clap::Args)]
pub struct Options {
    /// What `host bruteforce --json` printed, with each function and type at most once
    #[arg(value_name = "RESULT", required = true)]
    results: Vec<PathBuf>,
    /// The page whose tables to replace
    #[arg(long, value_name = "FILE", default_value = "docs/accuracy.md")]
    page: PathBuf,
    /// Where to write the worst inputs, as regression cases
    #[arg(long, value_name = "FILE", default_value = "ctest/data/worst.tsv")]
    cases: PathBuf,
}

pub(crate) fn command(options: Options) -> Result<Outcome> {
    let named = |path: &Path| path.display().to_string();
    let page = fs::read_to_string(&options.page).with_context(|| named(&options.page))?;
    let (prose, _) = (page.split_once(MARKER))
        .with_context(|| format!("{} lacks the line {MARKER}", named(&options.page)))?;

    let mpfr = Mpfr::load()?;
    let mut figures: Vec<Figure> = Vec::new();
    for path in &options.results {
        for record in read(path).with_context(|| named(path))? {
            let name = format!("{} {} in {}", record.function, record.ty, named(path));
            let figure = Figure::confirm(record, &mpfr).with_context(|| name.clone())?;
            let is_new = figures.iter().all(|other| !other.is_of(figure.instance));
            ensure!(is_new, "{name} is there for the second time");
            figures.push(figure);
        }
    }
    figures
        .sort_by_key(|figure| (figure.instance.function.name, figure.instance.signature.ty.name()));

    let rows: String = figures.iter().filter_map(|figure| figure.regression.as_deref()).collect();
    fs::write(&options.cases, format!("function\ttype\targuments\texpected\treport\n{rows}"))
        .with_context(|| named(&options.cases))?;
    fs::write(&options.page, format!("{prose}{MARKER}\n{}", tables::all(&figures)))
        .with_context(|| named(&options.page))?;
    println!(
        "{} results, and {} worst cases that MPFR confirms",
        figures.len(),
        rows.lines().count()
    );
    Ok(Outcome::Passed)
}

/// The records of a whole run by the strict rules.
fn read(path: &Path) -> Result<Vec<Record>> {
    let run = Run::read(path)?;
    let is_whole = run.is_finished() && run.shard == Shard::WHOLE;
    ensure!(is_whole, "it is only a share of a run; finish it, or join it with `host merge`");
    let is_plain = run.plan.limits.options().next().is_none() && run.plan.code.is_none();
    ensure!(
        is_plain && run.plan.standard == Standard::default(),
        "it has other limits, code or rules than the default"
    );
    Ok(run.records)
}
