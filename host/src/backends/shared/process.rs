//! Starts the process that holds a library, and notices when it dies or stops answering.

use crate::backends::shared::protocol::{Loaded, Memory, Reply, Request, SERVE, send};
use anyhow::{Context, Error, Result, anyhow, bail};
use serde::de::DeserializeOwned;
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::os::fd::OwnedFd;
use std::os::unix::{net::UnixStream, process::CommandExt};
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

/// How long loading may take, and one call. They are counted in waits of a second, so that a
/// suspended job does not run out of time.
const LOAD_SECONDS: u32 = 60;
const CALL_SECONDS: u32 = 10;

pub struct Process {
    child: Child,
    socket: BufReader<UnixStream>,
    pub memory: Memory,
}

impl Process {
    /// A process that has loaded `library`. It ends with the calling thread, at the latest.
    pub fn start(library: &Path) -> Result<(Process, Loaded)> {
        let start = || {
            let ((ours, theirs), file) = (UnixStream::pair()?, Memory::file()?);
            ours.set_read_timeout(Some(Duration::from_secs(1)))?;
            let memory = Memory::map(&file)?;
            // This path stays the same program even if its file is replaced.
            let child = (Command::new("/proc/self/exe").arg0("host").arg(SERVE).arg(library))
                .stdin(OwnedFd::from(theirs))
                .stdout(file)
                .spawn()
                .context("cannot start a process for it")?;
            let mut process = Process { child, socket: BufReader::new(ours), memory };
            let loaded = process.receive(LOAD_SECONDS)?.map_err(Error::msg)?;
            anyhow::Ok((process, loaded))
        };
        start().with_context(|| format!("cannot load {}", library.display()))
    }

    /// The reply to `request`, or the reason why none came.
    pub fn ask(&mut self, request: &Request) -> Result<Reply<()>> {
        match send(self.socket.get_ref(), request) {
            Ok(()) => self.receive(CALL_SECONDS),
            Err(_) => Err(self.cause_of_death()),
        }
    }

    fn receive<T: DeserializeOwned>(&mut self, limit_seconds: u32) -> Result<Reply<T>> {
        let (mut line, mut row, mut seconds) = (Vec::new(), None, 0);
        while seconds < limit_seconds {
            match self.socket.read_until(b'\n', &mut line) {
                Ok(1..) => return serde_json::from_slice(&line).context("its reply is garbled"),
                // A process that the library has forked may keep the socket of a dead one open.
                Err(error)
                    if error.kind() == ErrorKind::WouldBlock
                        && self.child.try_wait()?.is_none() => {}
                _ => return Err(self.cause_of_death()),
            }
            let now = self.memory.row();
            (seconds, row) = (if now == row { seconds + 1 } else { 0 }, now);
        }
        bail!("it did not return within {limit_seconds} s")
    }

    fn cause_of_death(&mut self) -> Error {
        match self.end() {
            Ok(status) => anyhow!("it ended its process ({status})"),
            Err(error) => error.into(),
        }
    }

    /// A kill does not change the status of a process that is already ending.
    fn end(&mut self) -> io::Result<std::process::ExitStatus> {
        self.child.kill().and_then(|()| self.child.wait())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end().ok();
    }
}
