//! `host bruteforce`.

mod checkpoint;
mod climb;
pub mod findings;
pub(crate) mod progress;
pub mod range;
pub mod run;
pub mod shard;

use crate::Outcome;
use crate::code::{Code, Opened};
use crate::judge::{Judge, Standard};
use crate::results::profile::Profile;
use crate::results::{Outputs, Plan, Record, Run, SEARCH_DIFFERS};
use crate::subject::Selection;
use anyhow::{Context, Result, ensure};
use checkpoint::Checkpoint;
use devmath::catalog::Instance;
use devmath_ctest::plan::{Budget, Depth, plan};
use progress::Progress;
use range::Limits;
use run::Trial;
use shard::Shard;
use std::path::PathBuf;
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
    #[command(flatten)]
    standard: Standard,
    /// Keep all special and built cases, but only sample the sweep
    #[arg(short, long, conflicts_with = "deep")]
    wimpy: bool,
    /// Also sweep each argument against each special value of the other
    #[arg(long)]
    deep: bool,
    #[command(flatten)]
    limits: Limits,
    /// The seed of the random cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Run only share I of N, counted from 0 [default: this task's share of a Slurm job array]
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Keep the progress and the results in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Start from the beginning, whatever was saved
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    outputs: Outputs,
}

impl Options {
    fn depth(&self) -> (Depth, &'static str) {
        match (self.wimpy, self.deep) {
            (true, _) => (Depth::Wimpy, "wimpy"),
            (_, true) => (Depth::Deep, "deep"),
            _ => (Depth::Full, "full"),
        }
    }

    /// About how much work a subject is. Planning them all ahead would delay the start.
    fn weight(&self, Judge { checker, .. }: &Judge) -> f64 {
        const HOST_VERDICT_COST: f64 = 50.0;
        let cases = Budget::of(checker, self.depth().0).cases(checker);
        cases as f64 * if checker.needs_host { HOST_VERDICT_COST } else { 1.0 }
    }

    fn plan(&self, opened: &Opened) -> Plan {
        let subjects = opened.subjects.iter();
        Plan {
            subjects: subjects.map(|it| format!("{} {}", it.instance, it.implementation)).collect(),
            code: opened.fingerprint.clone(),
            backend: opened.backend.name().to_owned(),
            depth: self.depth().1.to_owned(),
            seed: self.seed,
            limits: self.limits.clone(),
            standard: self.standard,
        }
    }
}

pub(crate) fn command(options: Options) -> Result<Outcome> {
    let shard = options.shard.map_or_else(Shard::from_slurm, Ok)?;
    let opened = options.code.open(&options.selection, &options.functions)?;
    let mut judges = Vec::new();
    for subject in &opened.subjects {
        options.limits.region(subject.instance)?;
        judges.push(Judge::new(subject.instance, options.standard, options.code.is_ours())?);
    }
    options.outputs.check(options.code.path().into_iter(), options.save.as_ref())?;

    let absent = opened.absent.iter().map(Instance::to_string).collect();
    let mut run = Run::new(options.plan(&opened), shard, absent)?;
    let device = opened.backend.device();
    let checkpoint = match &options.save {
        Some(path) => Checkpoint::chosen(path, options.fresh, &mut run)?,
        None => Checkpoint::cached(&device, options.fresh, &mut run)?,
    };
    let total = judges.iter().map(|judge| options.weight(judge)).sum();
    let mut session =
        Session { options: &options, device, run, checkpoint, progress: Progress::new(total)? };
    for (index, (subject, judge)) in opened.subjects.iter().zip(&judges).enumerate() {
        let trial = Trial { backend: &*opened.backend, subject, judge };
        session.try_subject(index, trial).with_context(|| {
            format!("cannot test {} ({})", subject.instance, subject.implementation)
        })?;
        session.progress.suspend(|| options.outputs.print_record(&session.run, index))?;
    }
    let Session { run, checkpoint, progress, .. } = session;
    drop(progress);
    checkpoint.finish(&run, || options.outputs.publish(&run))
}

struct Session<'a> {
    options: &'a Options,
    device: String,
    run: Run,
    checkpoint: Checkpoint,
    progress: Progress,
}

impl Session<'_> {
    /// Brings record `index` of the run to its end.
    fn try_subject(&mut self, index: usize, trial: Trial) -> Result<()> {
        let Session { options, device, run, checkpoint, progress } = self;
        let (instance, shard) = (trial.subject.instance, run.shard);
        let (depth, _) = options.depth();
        let mut parts = plan(&trial.judge.checker, depth, options.seed);
        let budget = Budget::of(&trial.judge.checker, depth);
        if let Some(region) = options.limits.region(instance)? {
            parts = region.restrict(parts, 1 << budget.sweep, options.seed);
        } else {
            parts.extend(trial.climb(&parts, budget)?);
        }
        if index == run.records.len() {
            let place = shlex::try_join(options.selection.opencl.arguments())?;
            let code = format!("{place} {}", options.code.options(trial.subject)?);
            let code = code.trim();
            run.records.push(Record::new(trial, device, code, &parts, shard));
        }
        let record = &mut run.records[index];
        ensure!(
            record.is_of(&parts),
            "the saved run has other cases; {SEARCH_DIFFERS}. Pass --fresh"
        );
        let (done, case_weight) =
            (record.findings.cases, options.weight(trial.judge) / record.share().max(1) as f64);
        progress
            .begin(format!("{instance} on {}", trial.backend.name()), done as f64 * case_weight);

        if !record.is_finished() {
            record.add_device(device);
            let (start, earlier_seconds) = (Instant::now(), record.seconds);
            trial.run(&parts, shard, done, |findings| {
                progress.advance(findings.cases as f64 * case_weight);
                let record = &mut run.records[index];
                record.findings.append(findings);
                record.seconds = earlier_seconds + start.elapsed().as_secs_f64();
                checkpoint.tick(run)
            })?;
        }

        let record = &mut run.records[index];
        let is_plotted = options.save.is_some() || options.outputs.keeps_plots();
        let is_flawless = record.findings.worst.is_none() && record.findings.failures.is_empty();
        if is_plotted && !is_flawless && record.profiles.is_empty() {
            record.profiles = Profile::sample(trial, &parts)?;
        }
        Ok(())
    }
}
