//! The process that loads a library and calls it. It judges nothing, so whatever the library does
//! to it cannot change a verdict.

use crate::backends::shared::call::Call;
use crate::backends::shared::protocol::{BATCH, Loaded, Memory, Reply, Request, send};
use crate::model::subject::{Subject, instance_named};
use anyhow::{Context, Result, anyhow, ensure};
use std::ffi::{CStr, CString, OsStr, OsString, c_char, c_int, c_void};
use std::fs::File;
use std::hint::black_box;
use std::io::{self, BufRead, BufReader};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::{ffi::OsStrExt, net::UnixStream};
use std::ptr::null_mut;

/// Linux's usual stack. Under `ulimit -s unlimited`, endless recursion would take all memory.
const STACK_BYTES: usize = 8 << 20;

// From `dlfcn.h` and `elf.h`.
const RTLD_DL_SYMENT: c_int = 1;
const RTLD_DL_LINKMAP: c_int = 2;
const STT_OBJECT: u8 = 1;

/// The start of `struct link_map`, which stands for one loaded file.
#[repr(C)]
struct LinkMap {
    base: usize,
    name: *const c_char,
}

impl LinkMap {
    fn path(&self) -> &OsStr {
        // SAFETY: the loader keeps the name as a C string.
        OsStr::from_bytes(unsafe { CStr::from_ptr(self.name) }.to_bytes())
    }
}

/// Answers requests about `library`. Standard input is their socket, and standard output the memory.
pub fn serve(library: OsString) -> Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let memory = Memory::map(&io::stdout().as_fd().try_clone_to_owned()?.into())?;
    let nothing = File::open("/dev/null")?;
    // SAFETY: these calls take no pointers, and no other thread exists yet.
    unsafe {
        // The library reads nothing, and what it prints stays out of the reports.
        libc::dup2(nothing.as_raw_fd(), libc::STDIN_FILENO);
        libc::dup2(libc::STDERR_FILENO, libc::STDOUT_FILENO);
        // A call that never returns must not outlive a `host` that is killed.
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
        // Rust's handlers would let the library survive raising one of these.
        libc::signal(libc::SIGSEGV, libc::SIG_DFL);
        libc::signal(libc::SIGBUS, libc::SIG_DFL);
    }
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    let answered = thread.spawn(move || answer(&library, &socket, &memory))?.join();
    answered.map_err(|_| anyhow!("the library's thread panicked"))?
}

fn answer(name: &OsStr, socket: &UnixStream, memory: &Memory) -> Result<()> {
    let in_words = |error| format!("{error:#}");
    let default_mode = mode();
    let library = match Library::load(name) {
        Ok(library) => library,
        Err(error) => return Ok(send(socket, &Reply::<Loaded>::Err(in_words(error)))?),
    };
    // The mode stays as the library set it, as it does in a program that links the library.
    let (path, sets_mode) = (library.file.path().to_owned(), mode() != default_mode);
    send(socket, &Reply::Ok(Loaded { path, sets_mode }))?;

    let mut chosen = None;
    for line in BufReader::new(socket).lines() {
        let outcome = match serde_json::from_str(&line?)? {
            Request::Choose { function, ty, symbol, is_c } => {
                let subject = Subject::new(instance_named(&function, &ty)?, &symbol);
                let found = library.find(&symbol);
                found.map(|address| chosen = Some(Call::new(address, &subject, is_c)))
            }
            Request::Apply { rows } => {
                apply(chosen.as_ref().context("no function was chosen")?, memory, rows)
            }
        };
        // SAFETY: null means every stream. This process ends by a kill, which flushes none.
        unsafe { libc::fflush(null_mut()) };
        send(socket, &outcome.map_err(in_words))?;
    }
    Ok(())
}

fn apply(call: &Call, memory: &Memory, rows: usize) -> Result<()> {
    let (columns, usual_mode) = (memory.columns(), mode());
    for row in 0..rows.min(BATCH) {
        memory.set_row(Some(row));
        // SAFETY: the columns have that many rows, and this process exists to take the risk.
        unsafe { call.apply(columns, row) };
        // Going on would make each result depend on the cases before it.
        ensure!(mode() == usual_mode, "it returned with another floating-point mode");
    }
    memory.set_row(None);
    Ok(())
}

/// Sums that tell the thread's modes apart: by default the first rounds up, the second rounds down,
/// and the third is subnormal. Reading the control register can take as long as a whole call.
#[inline(always)]
fn mode() -> [u32; 4] {
    const SMALL: [f32; 4] = [0.75 * f32::EPSILON, 0.25 * f32::EPSILON, -f32::from_bits(1), 0.0];
    let large = black_box([1.0, 1.0, f32::MIN_POSITIVE, 0.0]);
    black_box(std::array::from_fn(|lane| (large[lane] + SMALL[lane]).to_bits()))
}

struct Library {
    handle: *mut c_void,
    file: &'static LinkMap,
}

impl Library {
    fn load(name: &OsStr) -> Result<Library> {
        // Without deep binding, a library's calls to its own `exp` would go to this program's libm.
        let flags = libc::RTLD_LAZY | libc::RTLD_DEEPBIND;
        let mut file: *const LinkMap = std::ptr::null();
        // SAFETY: this process exists to run the library's code. The library is never unloaded, and
        // this request of `dlinfo` stores one pointer.
        unsafe {
            let handle = libloading::os::unix::Library::open(Some(name), flags)?.into_raw();
            libc::dlinfo(handle, libc::RTLD_DI_LINKMAP, (&raw mut file).cast());
            Ok(Library {
                handle,
                file: file.as_ref().context("the loader does not know its file")?,
            })
        }
    }

    /// The address of a function in this very file. `dlsym` searches its dependencies too.
    fn find(&self, symbol: &str) -> Result<*const c_void> {
        let (path, name) = (self.file.path().display(), CString::new(symbol)?);
        // SAFETY: the handle is open, and the name is a C string.
        let address = unsafe { libc::dlsym(self.handle, name.as_ptr()) };
        let about = |request| {
            let (mut info, mut answer) = (std::mem::MaybeUninit::uninit(), null_mut());
            // SAFETY: this takes any address, and stores at most `info` and one pointer.
            unsafe { libc::dladdr1(address, info.as_mut_ptr(), &mut answer, request) };
            answer
        };
        // SAFETY: each answer is null, or points to the loader's lasting record of that kind.
        let (owner, entry) = unsafe {
            let entry = about(RTLD_DL_SYMENT).cast::<libc::Elf64_Sym>().as_ref();
            (about(RTLD_DL_LINKMAP).cast::<LinkMap>().as_ref(), entry)
        };
        let owner = owner.with_context(|| {
            format!("{path} has no function `{symbol}`; `nm -D` lists the names that it exports")
        })?;
        ensure!(
            std::ptr::eq(owner, self.file),
            "{path} has no function `{symbol}` of its own, only that of {}",
            owner.path().display()
        );
        let is_data = entry.is_some_and(|entry| entry.st_info & 0xf == STT_OBJECT);
        ensure!(!is_data, "`{symbol}` in {path} is data, not a function");
        Ok(address)
    }
}
