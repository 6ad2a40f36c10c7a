//! Runs one subject's plan, in batches that a backend's workers share.

use crate::backends::{backend::Backend, fault::Fault};
use crate::model::run::{Covered, Record, fingerprint};
use crate::model::{findings::Findings, profile::Profile};
use crate::model::{shard::Shard, subject::Subject};
use crate::running::judge::Judge;
use anyhow::{Result, anyhow};
use devmath_ctest::plan::{Budget, Part, search};
use devmath_ctest::table::Table;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};

/// The most cases that a plot samples from one part of the plan, and from all of them.
const PART_SAMPLE: usize = 1 << 16;
const SAMPLE: usize = 1 << 19;

/// A subject, where it runs, and who judges it.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub backend: &'a dyn Backend,
    pub subject: &'a Subject,
    pub judge: &'a Judge,
}

struct Batch<'a> {
    part: &'a Part,
    range: Range<u64>,
    /// The place of its first case in the whole plan.
    position: u64,
}

/// The shard's share of every part, after its first `done` cases.
fn batches(
    parts: &[Part],
    shard: Shard,
    done: u64,
    size: usize,
) -> impl Iterator<Item = Batch<'_>> {
    let (mut to_skip, mut planned) = (done, 0);
    parts.iter().flat_map(move |part| {
        let (Range { start, end }, offset) = (shard.of(part.count()), planned);
        let skipped = to_skip.min(end - start);
        (to_skip, planned) = (to_skip - skipped, planned + part.count());
        (start + skipped..end).step_by(size).map(move |start| Batch {
            part,
            range: start..end.min(start + size as u64),
            position: offset + start,
        })
    })
}

/// What was found in a batch, and the error that ended it early, if one did.
type Checked = (Findings, Result<()>);

impl Trial<'_> {
    /// A record with nothing judged yet. The options `code` choose the subject's code.
    pub fn record(self, device: &str, code: &str, parts: &[Part], shard: Shard) -> Record {
        let Trial { backend, subject, judge } = self;
        let (backend, ty) = (backend.name(), subject.instance.signature.ty);
        let covered = |parts: &[Part]| Covered {
            description: parts[0].description.clone(),
            cases: parts.iter().map(|part| shard.size(part.count())).sum(),
            planned: parts.iter().map(Part::count).sum(),
        };
        let place = format!("--type {ty} --backend {backend}");
        let rules = judge.standard.options();
        let options = [&place, code, &rules].into_iter();
        Record {
            function: subject.instance.function.name.to_owned(),
            ty: ty.to_string(),
            implementation: subject.implementation.clone(),
            backend: backend.to_owned(),
            device: device.to_owned(),
            standard: judge.standard,
            bound_ulp: Some(judge.bound()).filter(|bound| bound.is_finite()),
            options: options.filter(|words| !words.is_empty()).collect::<Vec<_>>().join(" "),
            seconds: 0.0,
            covered: parts.chunk_by(|a, b| a.description == b.description).map(covered).collect(),
            parts: fingerprint(parts),
            findings: Findings::default(),
            profiles: Vec::new(),
        }
    }

    /// The rounds of a climb around the largest errors, if the function needs a search.
    ///
    /// They are found ahead and run as ordinary parts, so every shard and attempt has the same.
    pub fn climb(self, parts: &[Part], budget: Budget) -> Result<Vec<Part>> {
        let (checker, signature) = (&self.judge.checker, self.subject.instance.signature);
        if !budget.needs_search(checker) {
            return Ok(Vec::new());
        }
        let (mut worker, mut table) =
            (self.backend.worker(0, self.subject)?, Table::new(signature));
        search::climb(signature.arguments, parts, 1 << budget.round, |part, count| {
            let findings = worker.check(checker, part, 0..count, &mut table)?;
            Ok(findings.worst.map(|worst| (worst.case, worst.ulp)))
        })
    }

    /// Runs an even sample of `parts`, for the plots of error against each argument.
    pub fn profiles(self, parts: &[Part]) -> Result<Vec<Profile>> {
        let types = self.subject.instance.signature.arguments;
        let most = PART_SAMPLE.min(SAMPLE / parts.len());
        let sample = |part| {
            // An odd step does not keep meeting the same low bits.
            let step = (Part::count(part) as usize).div_ceil(most) | 1;
            (0..part.count()).step_by(step).map(move |index| part.case(types, index))
        };
        let cases = Vec::from_iter(parts.iter().flat_map(sample));
        let rulings = self.judge.rulings(&mut *self.backend.worker(0, self.subject)?, &cases)?;
        let along = |(argument, &ty)| Profile::along(argument, ty, &cases, &rulings);
        Ok(types.iter().enumerate().filter_map(along).collect())
    }

    /// Judges the shard's share of every part, but for its first `done` cases, and hands over
    /// each batch's findings in the order of the plan. Before an error, it hands over those of
    /// all earlier batches.
    pub fn run(
        self,
        parts: &[Part],
        shard: Shard,
        done: u64,
        mut take: impl FnMut(Findings) -> Result<()>,
    ) -> Result<()> {
        let queue = Mutex::new(batches(parts, shard, done, self.backend.batch_size()).enumerate());
        let next = || queue.lock().expect("no worker panics while it holds the queue").next();

        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for index in 0..self.backend.workers() {
                let sender = sender.clone();
                scope.spawn(move || {
                    if let Err(error) = self.work(index, next, &sender) {
                        // The receiver is gone only if another error came first.
                        sender.send(Err(error)).ok();
                    }
                });
            }
            drop(sender);

            // Batches finish in any order. Taken in that of the plan, one count says what is done.
            let (mut waiting, mut taken) = (BTreeMap::new(), 0);
            for message in receiver {
                let (number, batch) = message?;
                waiting.insert(number, batch);
                while let Some((findings, end)) = waiting.remove(&taken) {
                    take(findings)?;
                    end?;
                    taken += 1;
                }
            }
            Ok(())
        })
    }

    fn work<'a>(
        self,
        index: usize,
        next: impl Fn() -> Option<(usize, Batch<'a>)>,
        sender: &Sender<Result<(usize, Checked)>>,
    ) -> Result<()> {
        let mut worker = self.backend.worker(index, self.subject)?;
        let mut table = Table::new(self.subject.instance.signature);
        while let Some((number, Batch { part, range, position })) = next() {
            let Range { start, end } = range;
            let mut check = |end| self.judge.check(&mut *worker, part, start..end, &mut table);
            let (findings, outcome) = match check(end) {
                Ok(findings) if findings.cases == end - start => (findings, Ok(())),
                Ok(Findings { cases, .. }) => {
                    let error = anyhow!("the device judged {cases} cases of {}", end - start);
                    (Findings::default(), Err(error))
                }
                Err(error) => {
                    (Fault::before(&error, |rows| check(start + rows as u64)), Err(error))
                }
            };
            let has_failed = outcome.is_err();
            let sent = sender.send(Ok((number, (findings.placed_at(position), outcome))));
            if has_failed || sent.is_err() {
                break;
            }
        }
        Ok(())
    }
}
