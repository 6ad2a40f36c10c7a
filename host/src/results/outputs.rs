//! Where results go.

use super::report::Verdict;
use super::{Run, html, junit, terminal};
use crate::bench::record::Benchmark;
use crate::{Outcome, output};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// The options that choose the reports.
#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct Outputs {
    /// Print one JSON object, which `host merge` can read
    #[arg(long)]
    json: bool,
    /// Print each function's coverage and failures, however many functions there are
    #[arg(short, long, conflicts_with = "json")]
    verbose: bool,
    /// Write JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a self-contained page with plots of error against input
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also plot the ratios in this output of `host bench --json`
    #[arg(long, value_name = "FILE", requires = "html")]
    bench: Vec<PathBuf>,
}

impl Outputs {
    /// Finds what would keep the reports or the file to `save` from being made, or would destroy
    /// one of the `inputs`.
    pub fn check<'a>(
        &'a self,
        inputs: impl Iterator<Item = &'a Path>,
        save: Option<&'a PathBuf>,
    ) -> Result<()> {
        let inputs = inputs.chain(self.bench.iter().map(PathBuf::as_path));
        output::check_all(inputs, save.into_iter().chain(&self.junit).chain(&self.html))?;
        self.benchmarks().map(drop)
    }

    fn benchmarks(&self) -> Result<Vec<Benchmark>> {
        self.bench.iter().map(|path| Benchmark::read(path)).collect()
    }

    /// Whether the results may be plotted, now or after a merge.
    pub fn keeps_plots(&self) -> bool {
        self.json || self.html.is_some()
    }

    /// Tells the terminal that record `index` is finished.
    pub fn print_record(&self, run: &Run, index: usize) -> Result<()> {
        if self.json { Ok(()) } else { output::print(&terminal::record(run, index, self.verbose)?) }
    }

    /// Makes every report of a finished run. One that fails does not stop the others.
    pub fn publish(&self, run: &Run) -> Result<Outcome> {
        let reports = run.reports()?;
        let junit = self.junit.as_ref().map(|path| output::write(path, junit::xml(run, &reports)));
        let html = self.html.as_ref().map(|path| {
            output::write(path, html::page(Some((run, &reports)), &self.benchmarks()?))
        });
        output::print(&match self.json {
            true => run.to_json()?,
            false => terminal::summary(run, &reports, self.verbose),
        })?;
        junit.into_iter().chain(html).collect::<Result<()>>()?;
        Ok(match run.verdict(&reports) {
            Verdict::Passed | Verdict::Partial => Outcome::Passed,
            Verdict::Undecided => Outcome::Undecided,
            Verdict::Failed => Outcome::Failed,
        })
    }
}
