//! SPIR-V, through LLVM 22's `llc`. The LLVM inside the Rust toolchain lacks that back end.

mod tables;

use crate::llvm::{self, contents};
use anyhow::{Context, Result, ensure};
use inkwell::{memory_buffer::MemoryBuffer, module::Module};
use std::path::PathBuf;
use tables::Tables;

/// The variable that names the program, for where it is not on the path.
pub const LLC_VARIABLE: &str = "DEVMATH_LLC";

/// An installed `llc` that writes SPIR-V.
pub struct Llc(pub PathBuf);

impl Llc {
    /// The program that `DEVMATH_LLC` names, or else `llc-22` or `llc` on the path.
    pub fn find() -> Result<Llc> {
        let candidates = match std::env::var_os(LLC_VARIABLE) {
            Some(chosen) => vec![chosen],
            None => vec!["llc-22".into(), "llc".into()],
        };
        let is_suitable = |path: &PathBuf| {
            let about = duct::cmd!(path, "--version").read().unwrap_or_default();
            about.contains("LLVM version 22.") && about.contains("spirv64")
        };
        let mut found = candidates.iter().filter_map(|name| which::which(name).ok());
        found.find(is_suitable).map(Llc).with_context(|| {
            format!(
                "SPIR-V needs the `llc` of LLVM 22. Install it (Debian: `apt install llvm-22`), \
                 or set {LLC_VARIABLE} to its path"
            )
        })
    }

    /// A SPIR-V 1.2 module, the last version that OpenCL 2.2 requires, from optimised `bitcode`.
    pub fn compile(&self, bitcode: &[u8]) -> Result<Vec<u8>> {
        let context = inkwell::context::Context::create();
        let buffer = MemoryBuffer::create_from_memory_range_copy(bitcode, "devmath");
        let module = Module::parse_bitcode_from_buffer(&buffer, &context).map_err(llvm::error)?;
        let tables = Tables::take(&module);
        let bitcode = contents(&module.write_bitcode_to_memory());

        let triple = "-mtriple=spirv64v1.2-unknown-unknown";
        let command = duct::cmd!(&self.0, "-O0", triple, "-filetype=obj", "-o", "-");
        let output =
            command.stdin_bytes(bitcode).stdout_capture().stderr_capture().unchecked().run()?;
        let messages = String::from_utf8_lossy(&output.stderr);
        let cause = messages.split("PLEASE submit").next().unwrap_or_default().trim();
        let (program, status) = (self.0.display(), output.status);
        ensure!(status.success(), "{program} cannot make SPIR-V ({status}): {cause}");
        eprint!("{messages}");
        tables.restore(&output.stdout)
    }
}
