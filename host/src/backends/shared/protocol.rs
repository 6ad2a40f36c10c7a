//! What `host` shares with the process that holds a library: messages, and memory for a batch.

use anyhow::Result;
use devmath_ctest::column::{COLUMNS, Columns};
use memmap2::MmapRaw;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::FromRawFd;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// With this first argument, and a library as its second, `host` is that process.
pub const SERVE: &str = "--serve-library";

/// The most cases in a batch. With fewer, waking the other process takes a share of the time.
pub const BATCH: usize = 1 << 16;

/// Every message from the library's process is one of these, on a line.
pub type Reply<T> = Result<T, String>;

/// The first reply, which needs no request.
#[derive(Serialize, Deserialize)]
pub struct Loaded {
    /// The file that the loader found.
    pub path: OsString,
    /// Whether loading it changed the rounding or the flushing of subnormals.
    pub sets_mode: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Request {
    /// Find the function for later batches, which has C's prototype or else OpenCL's.
    Choose { function: String, ty: String, symbol: String, is_c: bool },
    /// Compute the first rows of the memory.
    Apply { rows: usize },
}

pub fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    socket.write_all((serde_json::to_string(message)? + "\n").as_bytes())
}

const COLUMN_BYTES: usize = BATCH * size_of::<u64>();
const TABLE_BYTES: usize = COLUMNS * COLUMN_BYTES;

/// The columns of a batch, then the row that is being computed. The processes take turns with the
/// columns: they are the library's from a request until its reply.
pub struct Memory(MmapRaw);

impl Memory {
    /// A file for both processes to map, which is on no disk.
    pub fn file() -> Result<File> {
        // SAFETY: the name is a C string, and nothing else owns a new descriptor.
        let file = unsafe {
            match libc::memfd_create(c"batch".as_ptr(), libc::MFD_CLOEXEC) {
                -1 => return Err(io::Error::last_os_error().into()),
                descriptor => File::from_raw_fd(descriptor),
            }
        };
        file.set_len((TABLE_BYTES + size_of::<usize>()) as u64)?;
        Ok(file)
    }

    pub fn map(file: &File) -> Result<Memory> {
        let memory = MmapRaw::map_raw(file)?;
        anyhow::ensure!(memory.len() > TABLE_BYTES, "the shared memory is too small");
        Ok(Memory(memory))
    }

    /// Each is aligned, and has room for [`BATCH`] values of any type.
    pub fn columns(&self) -> Columns {
        std::array::from_fn(|column| self.0.as_mut_ptr().wrapping_add(column * COLUMN_BYTES))
    }

    /// One more than the row, so that new memory names none.
    #[inline(always)]
    fn progress(&self) -> &AtomicUsize {
        // SAFETY: the word is mapped and aligned, and both processes use it only through this.
        unsafe { AtomicUsize::from_ptr(self.0.as_mut_ptr().add(TABLE_BYTES).cast()) }
    }

    /// The row whose call has begun and has not ended.
    pub fn row(&self) -> Option<usize> {
        self.progress().load(Relaxed).checked_sub(1)
    }

    #[inline(always)]
    pub fn set_row(&self, row: Option<usize>) {
        self.progress().store(row.map_or(0, |row| row + 1), Relaxed);
    }
}
