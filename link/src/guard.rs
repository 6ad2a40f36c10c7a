//! Has each way in which LLVM can fail end the program as our own errors do.

use devmath_compiler::llvm;
use inkwell::context::Context;
use inkwell::llvm_sys::prelude::LLVMDiagnosticInfoRef;
use inkwell::llvm_sys::{LLVMDiagnosticSeverity, core, error_handling};
use std::ffi::{CStr, c_char, c_int, c_void};
use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd};
use std::sync::OnceLock;
use std::{mem, panic, ptr, thread};

pub const FAILURE: u8 = 2;

static CRASH_MESSAGE: OnceLock<String> = OnceLock::new();

/// Left alone, LLVM aborts on some errors and crashes on some damaged bitcode.
pub fn install(context: &Context, input: &str) {
    CRASH_MESSAGE.get_or_init(|| {
        format!(
            "error: LLVM crashed on {input}, which is damaged or holds what it cannot compile\n"
        )
    });
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        report(panic);
        crashed(0)
    }));
    // SAFETY: the context is alive, the handlers need no state, and `crashed` is safe in a signal.
    unsafe {
        error_handling::LLVMInstallFatalErrorHandler(Some(fatal));
        core::LLVMContextSetDiagnosticHandler(context.raw(), Some(diagnose), ptr::null_mut());
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = crashed as *const () as usize;
        // Rust's runtime has set up a spare stack, so this covers an overflow of the main one.
        action.sa_flags = libc::SA_ONSTACK;
        use libc::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
        for signal in [SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP] {
            libc::sigaction(signal, &action, ptr::null_mut());
        }
        // A write past the limit on a file's size then fails as any other does.
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

/// Does `read` with far more memory than valid IR of this size needs, but with less than a damaged
/// count in bitcode can ask for.
pub fn with_memory_for<T>(bytes: usize, read: impl FnOnce() -> T) -> T {
    // SAFETY: each call is given a valid structure.
    unsafe {
        let mut usual = mem::zeroed();
        libc::getrlimit(libc::RLIMIT_DATA, &mut usual);
        let rlim_cur = usual.rlim_cur.min((1 << 30) + 1000 * bytes as u64);
        libc::setrlimit(libc::RLIMIT_DATA, &libc::rlimit { rlim_cur, ..usual });
        let result = read();
        libc::setrlimit(libc::RLIMIT_DATA, &usual);
        result
    }
}

/// Whether `work` writes to the standard error, where LLVM prints what it does not report.
pub fn complains<T>(work: impl FnOnce() -> T) -> io::Result<bool> {
    let (usual, (mut reader, writer)) = (io::stderr().as_fd().try_clone_to_owned()?, io::pipe()?);
    let listener = thread::spawn(move || reader.read_to_end(&mut Vec::new()));
    // SAFETY: both descriptors are open, and no other thread writes to the standard error.
    unsafe {
        libc::dup2(writer.as_raw_fd(), libc::STDERR_FILENO);
        work();
        libc::dup2(usual.as_raw_fd(), libc::STDERR_FILENO);
    }
    drop(writer);
    Ok(listener.join().expect("reading does not panic")? > 0)
}

extern "C" fn crashed(_signal: c_int) {
    let message = CRASH_MESSAGE.get().map_or("", String::as_str);
    // SAFETY: the message is alive, and neither call needs the heap, which may be damaged.
    unsafe {
        libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
        libc::_exit(FAILURE.into())
    }
}

extern "C" fn fatal(message: *const c_char) {
    // SAFETY: LLVM passes a C string.
    stop(&unsafe { CStr::from_ptr(message) }.to_string_lossy())
}

/// LLVM would go on after an error, and might crash before anyone asks for it.
extern "C" fn diagnose(diagnostic: LLVMDiagnosticInfoRef, _: *mut c_void) {
    // SAFETY: the diagnostic is alive during this call.
    unsafe {
        if core::LLVMGetDiagInfoSeverity(diagnostic) == LLVMDiagnosticSeverity::LLVMDSError {
            stop(&llvm::description(diagnostic));
        }
    }
}

fn stop(message: &str) {
    eprintln!("error: LLVM cannot compile the module: {}", message.trim_end());
    std::process::exit(FAILURE.into())
}
