//! `host bruteforce`.

pub mod findings;
pub mod report;
pub mod run;
pub mod shard;

use crate::Outcome;
use crate::code::{Code, Opened};
use crate::subject::Selection;
use anyhow::Result;
use devmath_ctest::checker::Checker;
use devmath_ctest::plan::{Depth, plan};
use indicatif::{ProgressBar, ProgressStyle};
use report::Report;
use shard::Shard;
use std::io::{Write, stdout};
use std::time::Instant;

/// The options of `host bruteforce`.
#[derive(clap::Args)]
pub struct Options {
    /// The functions to test [default: all that have the type]
    #[arg(value_name = "FUNCTION")]
    functions: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    code: Code,
    /// Keep all special and built cases, but only sample the sweep
    #[arg(short, long, conflicts_with = "deep")]
    wimpy: bool,
    /// Also sweep each argument against each special value of the other
    #[arg(long)]
    deep: bool,
    /// The seed of the random cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Run only share I of N, counted from 0
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn command(options: Options) -> Result<Outcome> {
    let Opened { backend, subjects, .. } =
        options.code.open(&options.selection, &options.functions)?;
    let shard = options.shard.unwrap_or(Shard::WHOLE);
    let depth = match (options.wimpy, options.deep) {
        (true, _) => Depth::Wimpy,
        (_, true) => Depth::Deep,
        _ => Depth::Full,
    };
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left")?;

    let mut reports = Vec::new();
    for subject in subjects {
        let start = Instant::now();
        let instance = subject.instance;
        let parts = plan(&Checker::new(instance), depth, options.seed);
        let progress = ProgressBar::new(parts.iter().map(|part| shard.size(part.count())).sum())
            .with_style(style.clone())
            .with_message(format!("{instance} on {}", backend.name()));
        let findings = run::run(&*backend, &subject, &parts, shard, &progress)?;
        progress.finish_and_clear();

        let report = Report::new(
            &*backend,
            &subject,
            (&parts, shard),
            &findings,
            start.elapsed().as_secs_f64(),
        );
        if !options.json {
            writeln!(stdout(), "{report}")?;
        }
        reports.push(report);
    }

    let passed = reports.iter().all(|report| report.failures == 0);
    if options.json {
        let object = serde_json::json!({ "passed": passed, "seed": options.seed, "shard": shard, "results": reports });
        writeln!(stdout(), "{object:#}")?;
    }
    Ok(Outcome::of(passed))
}
