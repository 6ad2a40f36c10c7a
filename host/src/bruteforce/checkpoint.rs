//! Saves a run as it goes, and takes it up again.

use crate::output;
use crate::results::Run;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_secs(1);

/// Where a run's progress is kept.
pub struct Checkpoint {
    /// `None` once the cache has proved unusable.
    path: Option<PathBuf>,
    /// Whether the user named the file. Otherwise it is in the cache, and only for a while.
    is_chosen: bool,
    due: Instant,
}

impl Checkpoint {
    /// Keeps `run` in the user's file. Unless `fresh`, it goes on from what the file holds.
    pub fn chosen(path: &Path, fresh: bool, run: &mut Run) -> Result<Checkpoint> {
        let mut checkpoint = Checkpoint::at(Some(path.to_owned()), true);
        if !fresh && path.metadata().is_ok_and(|file| file.len() > 0) {
            let resume = || {
                let saved = Run::read(path)?;
                if let Some(difference) = saved.difference(run) {
                    bail!("it is from another run: {difference}");
                }
                ensure!(saved.shard == run.shard, "it is from shard {}", saved.shard);
                Ok(saved)
            };
            let saved = resume().with_context(|| {
                format!("cannot resume {} (--fresh replaces it)", path.display())
            })?;
            adopt(run, saved, path);
        }
        checkpoint.save(run)?;
        Ok(checkpoint)
    }

    /// Keeps `run` in the user's cache, under a name that only the same run on the same `device`
    /// has.
    pub fn cached(device: &str, fresh: bool, run: &mut Run) -> Result<Checkpoint> {
        let key = serde_json::to_vec(&(&run.build, &run.plan, run.shard, device))?;
        let name = format!("devmath/runs/{:032x}.json", xxhash_rust::xxh3::xxh3_128(&key));
        let path = dirs::cache_dir().map(|cache| cache.join(name));
        if let Some(path) = path.as_ref().filter(|_| !fresh)
            && let Ok(saved) = Run::read(path)
        {
            adopt(run, saved, path);
        }
        Ok(Checkpoint::at(path, false))
    }

    fn at(path: Option<PathBuf>, is_chosen: bool) -> Checkpoint {
        Checkpoint { path, is_chosen, due: Instant::now() + INTERVAL }
    }

    /// Saves `run` if it is time to.
    pub fn tick(&mut self, run: &Run) -> Result<()> {
        if Instant::now() >= self.due { self.save(run) } else { Ok(()) }
    }

    fn save(&mut self, run: &Run) -> Result<()> {
        let (Some(path), start) = (&self.path, Instant::now()) else { return Ok(()) };
        let write = || {
            if let Some(folder) = path.parent().filter(|_| !self.is_chosen) {
                std::fs::create_dir_all(folder)
                    .with_context(|| format!("cannot make {}", folder.display()))?;
            }
            output::write(path, run.to_json()?)
        };
        match write() {
            Err(error) if !self.is_chosen => {
                eprintln!("note: this run cannot be resumed: {error:#}");
                self.path = None;
            }
            other => other?,
        }
        // However large the file or slow the disk, saving takes a small share of the time.
        self.due = Instant::now() + INTERVAL.max(50 * start.elapsed());
        Ok(())
    }

    /// Ends the run with `publish`. Cached progress goes only once that has succeeded.
    pub fn finish<T>(mut self, run: &Run, publish: impl FnOnce() -> Result<T>) -> Result<T> {
        let saved = if self.is_chosen { self.save(run) } else { Ok(()) };
        let published = publish()?;
        if let Some(path) = self.path.filter(|_| !self.is_chosen) {
            // A short run never wrote it.
            std::fs::remove_file(path).ok();
        }
        saved.map(|()| published)
    }
}

fn adopt(run: &mut Run, saved: Run, path: &Path) {
    let cases = indicatif::HumanCount(saved.records.iter().map(|it| it.findings.cases).sum());
    eprintln!("resuming after {cases} cases, from {}", path.display());
    run.records = saved.records;
}
