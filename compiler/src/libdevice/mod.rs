//! `libdevice.10.bc`: the symbols of CUDA 13.0's libdevice, with the meanings in its user guide.
//!
//! The math is the [published](crate::published) library's. Nothing asks `__nvvm_reflect`, so no
//! flag changes a result.

mod instructions;
mod math;

use crate::llvm::Unit;
use crate::{Export, Target, old_bitcode};
use anyhow::Result;
use inkwell::context::Context;

/// With these and its name, LLVM links the file into a module for any NVIDIA target without a warning.
const TRIPLE: &str = "nvptx64-nvidia-gpulibs";
const LAYOUT: &str = "e-i64:64-v16:16-v32:32-n16:32:64";

const PREFIX: &str = "__nv_";

/// The name and contents of each file, from the text of the published `library` for nvptx64. In the
/// second, each function that has a correctly rounded form is that.
pub fn files(library: &str) -> Result<Vec<(String, Vec<u8>)>> {
    let (math, rest) = (math::definitions()?, instructions::definitions());
    let rounded = Export::all()
        .fold(math.clone(), |text, it| text.replace(&it.symbol(), &it.rounded().symbol()));
    let file = |(name, math): (&str, String)| {
        Ok((name.into(), bitcode(&format!("{library}{math}{rest}"))?))
    };
    [("libdevice.10.bc", math), ("libdevice-cr.10.bc", rounded)].into_iter().map(file).collect()
}

fn bitcode(ir: &str) -> Result<Vec<u8>> {
    let context = Context::create();
    let unit = Unit::parse(&context, Target::Nvptx64, ir)?;
    let names = unit.module.get_functions().map(|it| it.get_name().to_string_lossy().into_owned());
    unit.export_only(&Vec::from_iter(names.filter(|name| name.starts_with(PREFIX))))?;
    unit.run("globaldce")?;
    old_bitcode::write(&unit.module, TRIPLE, LAYOUT)
}

/// `template` with each of its `$` words replaced.
fn fill(template: &str, words: &[(&str, &str)]) -> String {
    words.iter().fold(template.to_owned(), |text, (word, value)| text.replace(word, value))
}
