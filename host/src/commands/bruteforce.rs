//! `host bruteforce`.

use crate::backends::choice::Selection;
use crate::backends::code::{Code, Opened};
use crate::commands::checkpoint::Checkpoint;
use crate::model::range::Limits;
use crate::model::rules::{Outcome, Standard};
use crate::model::run::{Plan, Run, SEARCH_DIFFERS, fingerprint};
use crate::model::{shard::Shard, subject::Subject};
use crate::reports::destination::{Destination, RESULT};
use crate::reports::outputs::Outputs;
use crate::running::{judge::Judge, progress::Progress, trial::Trial};
use anyhow::{Context, Result, ensure};
use devmath::catalog::Instance;
use devmath_ctest::plan::{Budget, Depth, orders, plan};
use std::path::PathBuf;
use std::time::Instant;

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
    let mut taken = Vec::from_iter(options.code.path());
    // The saved run comes first, so that no report takes its place.
    let save = options.save.as_deref().map(|path| RESULT.claim(path, &mut taken));
    let publisher = options.outputs.claim(taken)?;
    let prepared = save.transpose().and_then(|save| Session::prepare(&options, save));
    let (mut session, opened, judges) = prepared.map_err(|error| publisher.abandon(error))?;

    let mut subjects = opened.subjects.iter().zip(&judges).enumerate();
    let tested = subjects.try_for_each(|(index, (subject, judge))| {
        let trial = Trial { backend: &*opened.backend, subject, judge };
        let tried = session.try_subject(index, trial).with_context(|| {
            format!("cannot test {} ({})", subject.instance, subject.implementation)
        });
        // An error may come before the subject has a record to print.
        if index == session.run.records.len() {
            return tried;
        }
        tried.and(session.progress.suspend(|| options.outputs.print_record(&session.run, index)))
    });
    let Session { mut run, checkpoint, progress, .. } = session;
    drop(progress);
    run.note(tested);
    run.note(checkpoint.close(&run));
    let outcome = publisher.publish(run)?;
    checkpoint.discard();
    Ok(outcome)
}

struct Session<'a> {
    options: &'a Options,
    device: String,
    run: Run,
    checkpoint: Checkpoint<'a>,
    progress: Progress,
}

impl<'a> Session<'a> {
    /// A session with its saved progress, the code to test, and a judge for each subject.
    fn prepare(
        options: &'a Options,
        save: Option<Destination<'a>>,
    ) -> Result<(Self, Opened, Vec<Judge>)> {
        let shard = options.shard.map_or_else(Shard::from_slurm, Ok)?;
        let mut opened = options.code.open(&options.selection, &options.functions)?;
        let applies = |subject: &Subject| options.standard.applies_to(subject.instance);
        if options.functions.is_empty() && opened.subjects.iter().any(applies) {
            opened.subjects.retain(applies);
        }
        let mut judges = Vec::new();
        for subject in &opened.subjects {
            options.limits.region(subject.instance)?;
            let judge = Judge::new(subject.instance, options.standard, options.code.is_ours())?;
            judges.push(judge.for_c(options.code.c_name(subject)));
        }

        let absent = opened.absent.iter().map(Instance::to_string).collect();
        let mut run = Run::new(options.plan(&opened), opened.file.clone(), shard, absent)?;
        let device = opened.backend.device();
        let checkpoint = match save {
            Some(file) => Checkpoint::chosen(file, options.fresh, &mut run)?,
            None => Checkpoint::cached(&device, options.fresh, &mut run)?,
        };
        let progress = Progress::new(judges.iter().map(|judge| options.weight(judge)).sum())?;
        Ok((Session { options, device, run, checkpoint, progress }, opened, judges))
    }

    /// Brings record `index` of the run to its end.
    fn try_subject(&mut self, index: usize, trial: Trial) -> Result<()> {
        let Session { options, device, run, checkpoint, progress } = self;
        let (instance, shard) = (trial.subject.instance, run.shard);
        let (depth, _) = options.depth();
        let mut parts = plan(&trial.judge.checker, depth, options.seed);
        if !options.code.is_ours() {
            parts = orders::lowered(instance, parts);
        }
        let budget = Budget::of(&trial.judge.checker, depth);
        if let Some(region) = options.limits.region(instance)? {
            parts = region.restrict(parts, 1 << budget.sweep, options.seed);
        } else {
            parts.extend(trial.climb(&parts, budget)?);
        }
        if index == run.records.len() {
            let place = shlex::try_join(options.selection.device.arguments())?;
            let code = format!("{place} {}", options.code.options(trial.subject)?);
            run.records.push(trial.record(device, code.trim(), &parts, shard));
        }
        let record = &mut run.records[index];
        ensure!(
            record.parts == fingerprint(&parts),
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
            record.profiles = trial.profiles(&parts)?;
        }
        Ok(())
    }
}
