//! Runs functions from anyone's shared library. Each worker keeps the library in a process of its
//! own, so no crash, stray store or change of floating-point mode reaches the oracle or the reports.

mod call;
mod process;
mod protocol;
mod server;

pub use protocol::SERVE;
pub use server::serve;

use crate::backends::{backend::Backend, fault::Fault, foreign::prototype, worker::Worker};
use crate::model::subject::Subject;
use crate::model::symbol::{Pattern, check_against_c};
use anyhow::{Context, Error, Result, ensure};
use devmath_ctest::{column::RESULTS, table::Table};
use process::Process;
use protocol::{BATCH, Reply, Request};
use std::collections::HashMap;
use std::ops::Range;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// A file, as it was at the start of the run.
#[derive(Clone)]
struct Snapshot {
    path: PathBuf,
    hash: u64,
    /// The inode and its time of change, which spare hashing the file again.
    stamp: (u64, i64, i64),
}

impl Snapshot {
    fn stamp(path: &Path) -> std::io::Result<(u64, i64, i64)> {
        path.metadata().map(|file| (file.ino(), file.ctime(), file.ctime_nsec()))
    }

    fn take(path: &Path) -> Result<Snapshot> {
        let take = || {
            let (stamp, mut hasher) = (Snapshot::stamp(path)?, xxhash_rust::xxh3::Xxh3::new());
            std::io::copy(&mut std::fs::File::open(path)?, &mut hasher)?;
            anyhow::Ok(Snapshot { path: path.to_owned(), hash: hasher.digest(), stamp })
        };
        take().with_context(|| format!("cannot read {}", path.display()))
    }

    fn check_unchanged(&mut self) -> Result<()> {
        if Snapshot::stamp(&self.path).ok() != Some(self.stamp) {
            let now = Snapshot::take(&self.path)?;
            ensure!(now.hash == self.hash, "{} changed during the run", self.path.display());
            *self = now;
        }
        Ok(())
    }
}

/// The CPU, with a library in place of the built-in code.
pub struct Shared {
    device: String,
    file: Snapshot,
    pattern: Pattern,
    /// For each symbol of the run, whether the library has it.
    symbols: HashMap<String, Reply<()>>,
}

impl Shared {
    /// Looks for `subjects`, whose symbols come from `pattern`, in the file `name`. A bare name that
    /// is not in the working directory is left to the loader's search.
    pub fn open(
        cpu: &dyn Backend,
        name: &Path,
        pattern: &Pattern,
        subjects: &[Subject],
    ) -> Result<Shared> {
        ensure!(call::IS_SUPPORTED, "--lib needs an x86-64 or AArch64 CPU");
        ensure!(name.is_file() || !name.exists(), "{} is not a regular file", name.display());
        let is_local = name.exists() && name.parent() == Some("".as_ref());
        let name = if is_local { &Path::new(".").join(name) } else { name };
        let (mut process, loaded) = Process::start(name)?;
        let mut symbols = HashMap::new();
        for subject @ Subject { implementation: symbol, .. } in subjects {
            let reply = process.ask(&choice(pattern, subject));
            let failure = || format!("cannot look up `{symbol}` in {}", name.display());
            symbols.insert(symbol.clone(), reply.with_context(failure)?);
        }
        let mut device = cpu.device();
        if loaded.sets_mode {
            device += ", in the floating-point mode that the library sets";
            eprintln!("warning: loading {} changes the floating-point mode", name.display());
        }
        let file = Snapshot::take(loaded.path.as_ref())?;
        Ok(Shared { device, file, pattern: pattern.clone(), symbols })
    }

    /// The file that the loader found.
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    pub fn fingerprint(&self) -> String {
        format!("{:016x}", self.file.hash)
    }
}

fn choice(pattern: &Pattern, subject: &Subject) -> Request {
    Request::Choose {
        function: subject.instance.function.name.to_owned(),
        ty: subject.instance.signature.ty.to_string(),
        symbol: subject.implementation.clone(),
        is_c: pattern.c_name(subject).is_some(),
    }
}

impl Backend for Shared {
    fn name(&self) -> &'static str {
        "cpu"
    }

    fn device(&self) -> String {
        self.device.clone()
    }

    fn batch_size(&self) -> usize {
        BATCH
    }

    fn admit(&self, subject: &Subject) -> Result<()> {
        let reply = self.symbols.get(&subject.implementation).context("it was not looked up")?;
        reply.clone().map_err(Error::msg)?;
        check_against_c(subject)
    }

    fn worker(&self, _index: usize, subject: &Subject) -> Result<Box<dyn Worker>> {
        let (file, choice) = (self.file.clone(), choice(&self.pattern, subject));
        Ok(Box::new(Caller { file, subject: subject.clone(), choice, process: None }))
    }
}

struct Caller {
    file: Snapshot,
    subject: Subject,
    choice: Request,
    /// None at first, and after a call that failed.
    process: Option<Process>,
}

impl Caller {
    fn start(&self) -> Result<Process> {
        let (mut process, _) = Process::start(&self.file.path)?;
        process.ask(&self.choice)?.map_err(Error::msg)?;
        Ok(process)
    }

    /// Computes at most [`BATCH`] rows.
    fn apply_to(&mut self, table: &mut Table, rows: Range<usize>) -> Result<()> {
        let mut process = self.process.take().map_or_else(|| self.start(), Ok)?;
        let (columns, sizes) = (process.memory.columns(), table.signature().column_sizes());
        let bytes = |column: usize| rows.start * sizes[column]..rows.end * sizes[column];
        for (column, shared) in columns.into_iter().enumerate().take(RESULTS) {
            let own = &table.bytes(column)[bytes(column)];
            // SAFETY: the shared column has room for a batch, and is ours until the request.
            unsafe { shared.copy_from_nonoverlapping(own.as_ptr(), own.len()) };
        }
        let reply = process.ask(&Request::Apply { rows: rows.len() });
        if let Err(error) = reply.and_then(|reply| reply.map_err(Error::msg)) {
            let row = process.memory.row().filter(|&row| row < rows.len());
            return Err(self.blame(error, table, row.map(|row| rows.start + row)));
        }
        for (column, shared) in columns.into_iter().enumerate().skip(RESULTS) {
            let own = &mut table.bytes(column)[bytes(column)];
            // SAFETY: as above, and it is ours again since the reply.
            unsafe { shared.copy_to_nonoverlapping(own.as_mut_ptr(), own.len()) };
        }
        self.process = Some(process);
        Ok(())
    }

    /// `error`, with the case of `row` if a call caused it. No file says what prototype a function
    /// has, so the one that was assumed may be the cause.
    fn blame(&self, error: Error, table: &Table, row: Option<usize>) -> Error {
        let (instance, path) = (self.subject.instance, self.file.path.display());
        let prototype = match self.choice {
            Request::Choose { is_c: true, .. } => "C's prototype".to_owned(),
            _ => format!("the prototype {}", prototype(instance)),
        };
        let error = error.context(format!("in {path}, called with {prototype}"));
        match row {
            Some(row) => error.context(Fault::at(instance, table, row)),
            None => error,
        }
    }
}

impl Worker for Caller {
    fn apply(&mut self, table: &mut Table) -> Result<()> {
        let rows = table.rows();
        let mut batches = (0..rows).step_by(BATCH).map(|start| start..rows.min(start + BATCH));
        let applied = batches.try_for_each(|batch| self.apply_to(table, batch));
        // Neither the results nor a crash of other code belong in this run.
        self.file.check_unchanged().and(applied)
    }
}
