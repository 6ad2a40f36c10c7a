//! Shares a plan's batches among a backend's workers.

use super::findings::Findings;
use super::shard::Shard;
use crate::backend::Backend;
use crate::subject::Subject;
use anyhow::{Result, ensure};
use devmath_ctest::checker::Checker;
use devmath_ctest::plan::Part;
use devmath_ctest::table::Table;
use indicatif::ProgressBar;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};

/// Judges the shard's share of every part.
pub fn run(
    backend: &dyn Backend,
    subject: &Subject,
    parts: &[Part],
    shard: Shard,
    progress: &ProgressBar,
) -> Result<Findings> {
    let size = backend.batch_size();
    let batches = parts.iter().flat_map(|part| {
        let share = shard.of(part.count());
        share
            .clone()
            .step_by(size)
            .map(move |start| (part, start..share.end.min(start + size as u64)))
    });
    let queue = Mutex::new(batches.enumerate());
    let next = || queue.lock().expect("no worker panics while it holds the queue").next();

    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for index in 0..backend.workers() {
            let sender = sender.clone();
            scope.spawn(move || {
                if let Err(error) = work(backend, index, subject, next, &sender) {
                    // The receiver is gone only if another error came first.
                    sender.send(Err(error)).ok();
                }
            });
        }
        drop(sender);

        // Batches finish in any order, and are merged in that of the plan.
        let (mut findings, mut waiting, mut merged) = (Findings::default(), BTreeMap::new(), 0);
        for message in receiver {
            let (number, batch) = message?;
            waiting.insert(number, batch);
            while let Some(batch) = waiting.remove(&merged) {
                progress.inc(batch.cases);
                findings.append(batch);
                merged += 1;
            }
        }
        Ok(findings)
    })
}

fn work<'a>(
    backend: &dyn Backend,
    index: usize,
    subject: &Subject,
    next: impl Fn() -> Option<(usize, (&'a Part, Range<u64>))>,
    sender: &Sender<Result<(usize, Findings)>>,
) -> Result<()> {
    let mut worker = backend.worker(index, subject)?;
    let checker = Checker::new(subject.instance);
    let mut table = Table::new(subject.instance.signature);
    while let Some((number, (part, range))) = next() {
        let count = range.end - range.start;
        let findings = worker.check(&checker, part, range, &mut table)?;
        ensure!(findings.cases == count, "the device judged {} cases of {count}", findings.cases);
        if sender.send(Ok((number, findings))).is_err() {
            break;
        }
    }
    Ok(())
}
