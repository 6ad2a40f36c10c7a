//! `libdevice.10.bc`: the symbols of CUDA 13.0's libdevice, with the meanings in its user guide.
//!
//! The math is the [published](crate::published) library's. Nothing asks `__nvvm_reflect`, so no
//! flag changes a result.

mod instructions;
mod math;

use crate::llvm::Unit;
use crate::{Target, old_bitcode};
use anyhow::Result;
use inkwell::context::Context;

/// The name under which every tool looks for it.
pub const FILE: &str = "libdevice.10.bc";

/// With these and that name, LLVM links it into a module for any NVIDIA target without a warning.
const TRIPLE: &str = "nvptx64-nvidia-gpulibs";
const LAYOUT: &str = "e-i64:64-v16:16-v32:32-n16:32:64";

const PREFIX: &str = "__nv_";

/// The file, from the text of the published `library` for nvptx64.
pub fn bitcode(library: &str) -> Result<Vec<u8>> {
    let ir = format!(
        "{library}{}{}attributes #2 = {{ alwaysinline nounwind }}",
        math::definitions()?,
        instructions::definitions()
    );
    let context = Context::create();
    let unit = Unit::parse(&context, Target::Nvptx64, &ir)?;
    let names = unit.module.get_functions().map(|it| it.get_name().to_string_lossy().into_owned());
    unit.export_only(&Vec::from_iter(names.filter(|name| name.starts_with(PREFIX))))?;
    unit.run("globaldce")?;
    old_bitcode::write(&unit.module, TRIPLE, LAYOUT)
}

/// `template` with each of its `$` words replaced.
fn fill(template: &str, words: &[(&str, &str)]) -> String {
    words.iter().fold(template.to_owned(), |text, (word, value)| text.replace(word, value))
}
