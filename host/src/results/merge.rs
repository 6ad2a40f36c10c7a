//! `host merge`.

use super::{Outputs, Record, Run, SEARCH_DIFFERS};
use crate::Outcome;
use crate::bruteforce::shard::Shard;
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The options of `host merge`.
#[derive(clap::Args)]
pub struct Options {
    /// The files from --save or --json, one for each shard
    #[arg(value_name = "RESULT", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

pub(crate) fn command(Options { files, outputs }: Options) -> Result<Outcome> {
    outputs.check(files.iter().map(PathBuf::as_path), None)?;
    let run = merge(&files)?;
    (0..run.records.len()).try_for_each(|index| outputs.print_record(&run, index))?;
    outputs.publish(&run)
}

fn merge(files: &[PathBuf]) -> Result<Run> {
    let (mut merged, mut sources) = (None::<Run>, BTreeMap::new());
    for path in files {
        let (run, name, first) = (Run::read(path)?, path.display(), files[0].display());
        let shard = run.shard;
        if let Some(merged) = &merged {
            if let Some(difference) = run.difference(merged) {
                bail!("{name} is not from the same run as {first}: {difference}");
            }
            let count = merged.shard.count;
            ensure!(shard.count == count, "{name} is shard {shard}, but {first} is one of {count}");
            let mut pairs = merged.records.iter().zip(&run.records);
            let is_alike = pairs.all(|(one, other)| one.parts == other.parts);
            ensure!(is_alike, "{name} and {first} divide different cases: {SEARCH_DIFFERS}");
        }
        ensure!(run.is_finished(), "{name} is unfinished; repeat its command to resume it");
        if let Some(earlier) = sources.insert(shard.index, path) {
            bail!("{} and {name} overlap: both are shard {shard}", earlier.display());
        }
        match &mut merged {
            Some(merged) => merged.records.iter_mut().zip(run.records).for_each(add),
            None => merged = Some(run),
        }
    }

    let merged = merged.context("there is nothing to merge")?;
    let count = merged.shard.count;
    let missing = (0..count).filter(|index| !sources.contains_key(index));
    let listed: Vec<String> = missing.take(10).map(|index| index.to_string()).collect();
    ensure!(
        listed.is_empty(),
        "there is a gap: only {} of {count} shards were given; missing are {}{}",
        sources.len(),
        listed.join(", "),
        if sources.len() + listed.len() < count as usize { " and more" } else { "" }
    );
    Ok(Run { shard: Shard::WHOLE, ..merged })
}

fn add((record, other): (&mut Record, Record)) {
    record.add_device(&other.device);
    record.seconds += other.seconds;
    for (covered, more) in record.covered.iter_mut().zip(other.covered) {
        covered.cases += more.cases;
    }
    record.findings.append(other.findings);
    // Every shard samples the whole plan alike.
    if record.profiles.is_empty() {
        record.profiles = other.profiles;
    }
}
