//! Chooses and writes the kind of output.

use anyhow::{Result, anyhow, bail};
use devmath_compiler::llvm::{Unit, is_defined};
use devmath_compiler::{Llc, Target};
use inkwell::values::{BasicMetadataValueEnum, FunctionValue};
use patharg::OutputArg;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

pub enum Format {
    Ir,
    Bitcode,
    Assembly,
    Object,
    Spirv(Llc),
}

impl Format {
    pub fn choose(output: &OutputArg, target: Target) -> Result<Format> {
        let extension = output.path_ref().and_then(|path| path.extension()).unwrap_or_default();
        let extension = extension.to_string_lossy().to_lowercase();
        Ok(match (extension.as_str(), target) {
            ("ll", _) => Format::Ir,
            ("bc", _) => Format::Bitcode,
            ("o", Target::X86_64 | Target::Aarch64) => Format::Object,
            ("ptx", Target::Nvptx64) => Format::Assembly,
            ("spv", Target::Spirv64) => Format::Spirv(Llc::find()?),
            ("ptx" | "spv" | "o" | "cubin" | "hsaco", _)
            | ("a" | "so", Target::X86_64 | Target::Aarch64) => {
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
            Format::Object => unit.into_object()?,
            Format::Spirv(llc) => llc.compile(&unit.bitcode())?,
        })
    }
}

/// SPIR-V lets a driver fuse products and sums in a kernel and in all that it calls, unless the
/// kernel has the execution mode `ContractionOff`.
pub fn forbid_contraction(Unit { context, module, .. }: &Unit) -> Result<()> {
    const MODES: &str = "spirv.ExecutionMode";
    const CONTRACTION_OFF: u64 = 31;
    const SPIR_KERNEL: u32 = 76;
    let (modes, off) =
        (module.get_global_metadata(MODES), context.i32_type().const_int(CONTRACTION_OFF, false));
    let is_kernel =
        |next: &FunctionValue| next.get_call_conventions() == SPIR_KERNEL && is_defined(*next);
    for kernel in module.get_functions().filter(is_kernel) {
        let kernel: BasicMetadataValueEnum = kernel.as_global_value().as_pointer_value().into();
        let mode = context.metadata_node(&[kernel, off.into()]);
        if !modes.contains(&mode) {
            module.add_global_metadata(MODES, &mode).map_err(|error| anyhow!("{error}"))?;
        }
    }
    Ok(())
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let [one, other] =
        [one, other].map(|path| path.metadata().map(|file| (file.dev(), file.ino())).ok());
    one.is_some() && one == other
}

/// Replaces a file only once all of `contents` is written. A device or a pipe is written in place.
pub fn write(output: &OutputArg, contents: &[u8]) -> io::Result<()> {
    let Some(path) = output.path_ref() else {
        return io::stdout().write_all(contents).and_then(|()| io::stdout().flush());
    };
    // Opening the old file also shows that it may be written.
    let old = match File::options().write(true).open(path) {
        Ok(mut old) if !old.metadata()?.is_file() => return old.write_all(contents),
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let path = follow_links(path);
    let mut new = (tempfile::Builder::new().permissions(Permissions::from_mode(0o666)))
        .tempfile_in(path.parent().unwrap_or(&path))?;
    new.as_file_mut().write_all(contents)?;
    old.map(|permissions| new.as_file().set_permissions(permissions)).transpose()?;
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}

/// What `path` names, whether or not that exists.
fn follow_links(path: &Path) -> PathBuf {
    match fs::read_link(path) {
        Ok(next) => follow_links(&path.with_file_name("").join(next)),
        Err(_) => path.to_owned(),
    }
}
