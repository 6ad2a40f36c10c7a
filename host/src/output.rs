//! Writing files and standard output, so that no crash or full disk leaves half of a file.

use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Replaces the file at `path` in one step. A device or a pipe is written directly.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = || {
        match draft(path, contents.as_ref())? {
            Some((draft, target)) => drop(draft.persist(target).map_err(|error| error.error)?),
            None => fs::write(path, &contents)?,
        }
        anyhow::Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Fails now, not after a long run, if `path` cannot be written.
pub fn check(path: &Path) -> Result<()> {
    draft(path, b"\n").map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// The same for each of `outputs`, or if one would replace another or one of the `inputs`.
pub fn check_all<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl Iterator<Item = &'a PathBuf>,
) -> Result<()> {
    let mut taken = Vec::from_iter(inputs);
    for path in outputs {
        let is_free = !taken.iter().any(|other| is_same(path, other));
        ensure!(is_free, "{} is named twice, and a report would replace it", path.display());
        check(path)?;
        taken.push(path);
    }
    Ok(())
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn is_same(one: &Path, other: &Path) -> bool {
    resolved(one) == resolved(other)
}

fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or(path.to_owned())
}

/// A temporary file with `contents`, beside the regular file that it is to become.
fn draft(path: &Path, contents: &[u8]) -> Result<Option<(NamedTempFile, PathBuf)>> {
    ensure!(!path.is_dir(), "it is a directory");
    if path.exists() && !path.is_file() {
        return Ok(None);
    }
    let target = resolved(path);
    let folder = target.parent().context("it has no directory")?;
    ensure!(folder.is_dir(), "there is no directory {}", folder.display());
    // Unlike the usual private temporary file, this one gets the permissions of any new file.
    let mut draft = tempfile::Builder::new()
        .prefix(".host-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    Ok(Some((draft, target)))
}

/// Writes to standard output, without the panic of `print!` on a full disk.
pub fn print(text: &str) -> Result<()> {
    let mut out = std::io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).context("cannot write the output")
}
