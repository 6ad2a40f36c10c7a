//! The library that `devmath-link` puts into programs for x86-64 and AArch64.
//!
//! It is the header's functions as they were before they became C. Only our own LLVM reads it, with
//! no flags, so nothing is lowered or pinned.

use crate::Target;
use crate::library::join;
use crate::llvm::{Unit, is_defined};
use anyhow::{Result, ensure};
use inkwell::context::Context;

/// The bitcode of `functions`, which were compiled for [`Target::Neutral`].
pub fn for_cpus(functions: &[Vec<u8>]) -> Result<Vec<u8>> {
    // A CPU has no estimates of these, and C's functions would need its math library.
    let estimates = ["exp2", "log2", "sin", "cos"].map(|name| {
        format!(
            "declare float @devmath_{name}_f32(float)
             define float @dvm_{name}_estimate.f32(float %x) alwaysinline {{
               %result = call float @devmath_{name}_f32(float %x)
               ret float %result
             }}\n"
        )
    });
    let primitives = include_str!("../primitives/cpu.ll").to_owned() + &estimates.concat();
    let context = Context::create();
    let unit = join(&context, functions)?;
    unit.link_needed(&Unit::parse(&context, Target::Neutral, &primitives)?.bitcode())?;
    for function in unit.module.get_functions().filter(|&function| !is_defined(function)) {
        let name = function.get_name().to_string_lossy();
        ensure!(!name.starts_with("dvm_"), "compiler/src/primitives/cpu.ll lacks {name}");
    }
    Ok(unit.bitcode())
}
