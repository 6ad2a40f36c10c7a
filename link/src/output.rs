//! Chooses and writes the kind of output.

use anyhow::{Result, bail};
use devmath_compiler::llvm::Unit;
use devmath_compiler::{Llc, Target};
use inkwell::context::Context;
use inkwell::llvm_sys::prelude::LLVMDiagnosticInfoRef;
use inkwell::llvm_sys::{LLVMDiagnosticSeverity, core, error_handling};
use patharg::OutputArg;
use std::ffi::{CStr, c_char, c_void};
use std::process;

pub enum Format {
    Ir,
    Bitcode,
    Assembly,
    Spirv(Llc),
}

impl Format {
    pub fn choose(output: &OutputArg, target: Target) -> Result<Format> {
        let extension = output.path_ref().and_then(|path| path.extension()).unwrap_or_default();
        let extension = extension.to_string_lossy().to_lowercase();
        Ok(match (extension.as_str(), target) {
            ("ll", _) => Format::Ir,
            ("bc", _) => Format::Bitcode,
            ("ptx", Target::Amdgcn | Target::Spirv64)
            | ("spv", Target::Nvptx64 | Target::Amdgcn)
            | ("o" | "cubin" | "hsaco", _) => {
                bail!("--target {} cannot make a .{extension} file", target.name())
            }
            (_, Target::Spirv64) => Format::Spirv(Llc::find()?),
            _ => Format::Assembly,
        })
    }

    pub fn emit(&self, unit: Unit) -> Result<Vec<u8>> {
        Ok(match self {
            Format::Ir => unit.ir().into(),
            Format::Bitcode => unit.bitcode(),
            Format::Assembly => unit.into_assembly()?.into(),
            Format::Spirv(llc) => llc.compile(&unit.bitcode())?,
        })
    }
}

/// Has LLVM's errors end the program as ours do. Left alone, it aborts or writes broken code.
pub fn stop_on_errors(context: &Context) {
    extern "C" fn fatal(message: *const c_char) {
        // SAFETY: LLVM passes a C string.
        let message = unsafe { CStr::from_ptr(message) }.to_string_lossy();
        eprintln!("error: LLVM cannot compile the module: {}", message.trim_end());
        process::exit(2)
    }
    extern "C" fn diagnose(diagnostic: LLVMDiagnosticInfoRef, _: *mut c_void) {
        // SAFETY: the diagnostic is alive during this call.
        unsafe {
            if core::LLVMGetDiagInfoSeverity(diagnostic) == LLVMDiagnosticSeverity::LLVMDSError {
                fatal(core::LLVMGetDiagInfoDescription(diagnostic));
            }
        }
    }
    // SAFETY: the context is alive, and the handlers need no state.
    unsafe {
        error_handling::LLVMInstallFatalErrorHandler(Some(fatal));
        core::LLVMContextSetDiagnosticHandler(context.raw(), Some(diagnose), std::ptr::null_mut());
    }
}
