//! All of `host`'s tests. The ignored ones need outside tools, and `.ci/checks/` runs them.

mod accuracy;
mod header;
mod package;
mod tester;
mod values;

use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;

/// A scratch directory to run `host` in, with a cache of its own.
struct Folder {
    work: tempfile::TempDir,
    cache: tempfile::TempDir,
}

struct Finished {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Folder {
        Folder { work: tempfile::tempdir().unwrap(), cache: tempfile::tempdir().unwrap() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.work.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_host"));
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.work);
        command.env("XDG_CACHE_HOME", self.cache.path()).env_remove("SLURM_ARRAY_TASK_ID");
        command
    }

    fn run(&self, arguments: &str) -> Finished {
        finish(&mut self.command(arguments))
    }

    /// The result file of a `bruteforce` or `merge` that ends with `status`.
    fn json(&self, arguments: &str, status: i32) -> Value {
        let finished = self.run(&format!("{arguments} --json"));
        assert_eq!(finished.status, status, "{arguments}: {}", finished.stderr);
        serde_json::from_str(&finished.stdout).unwrap()
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, cause: &str) {
        let Finished { status, stderr, .. } = self.run(arguments);
        assert!(status == 2 && stderr.contains(cause), "{arguments}: {status}, {stderr}");
    }

    /// Saves devmath's own PTX as `name`, with `from` replaced by `to`.
    fn plant(&self, name: &str, from: &str, to: &str) {
        assert!(device::PTX.contains(from));
        self.write(name, device::PTX.replace(from, to));
    }
}

fn finish(command: &mut Command) -> Finished {
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Finished { status: output.status.code().unwrap(), stdout, stderr }
}
