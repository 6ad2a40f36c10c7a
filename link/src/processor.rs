//! Chooses the processor and the version of PTX.

use crate::guard;
use crate::inspect::attribute;
use anyhow::{Context as _, Result, ensure};
use devmath_compiler::Target;
use devmath_compiler::llvm::Unit;
use inkwell::attributes::AttributeLoc;
use inkwell::context::Context;
use inkwell::module::Module;

/// The first version with all that LLVM writes for debuggers, such as differences of labels.
const PTX_FOR_DEBUGGING: u32 = 75;

/// What clang names for x86-64 when it is asked for no processor. It has no fma.
const FIRST_X86_64: &str = "x86-64";

/// Moves `module` to the processor that was `asked` for, or else to its own if it `is_native`.
pub fn adopt<'c>(
    context: &'c Context,
    module: Module<'c>,
    target: Target,
    is_native: bool,
    asked: Option<&str>,
) -> Result<Unit<'c>> {
    let own = module.get_functions().find_map(|function| attribute(function, "target-cpu"));
    let own = own.filter(|_| is_native && target != Target::Spirv64);
    // clang names such a processor when it is asked for none.
    let usable = own.as_deref().filter(|&own| !is_too_old(own) && own != FIRST_X86_64);
    let processor = asked.or(usable).unwrap_or(target.default_processor());
    ensure!(!is_too_old(processor), "{processor} lacks instructions that devmath needs");
    let features = match target {
        Target::Spirv64 => {
            ensure!(asked.is_none(), "SPIR-V is for no particular processor: leave out --cpu");
            String::new()
        }
        Target::Nvptx64 => format!("+ptx{}", ptx_version(&module, processor)?),
        // These back ends read the features of each function themselves.
        _ => empty_assembly(target, processor).map(|_| String::new())?,
    };
    let unit = Unit::adopt(context, module, target, processor, &features)?;
    if is_native && target.is_cpu() {
        // Each function keeps its frame, and the features that were chosen for it alone.
        for function in unit.module.get_functions() {
            if asked.is_some_and(|asked| own.as_deref() != Some(asked)) {
                function.remove_string_attribute(AttributeLoc::Function, "target-features");
            }
            if asked.is_some() || attribute(function, "target-cpu").as_deref() == Some(FIRST_X86_64)
            {
                function.remove_string_attribute(AttributeLoc::Function, "target-cpu");
            }
        }
    } else if !is_native || own.as_deref().map_or(asked.is_some(), |own| own != processor) {
        unit.forget_processor();
    }
    Ok(unit)
}

/// The library's PTX has arithmetic on `half`s, which came with sm_53.
fn is_too_old(processor: &str) -> bool {
    let number = processor.strip_prefix("sm_").and_then(|number| number.parse::<u32>().ok());
    number.is_some_and(|number| number < 53)
}

/// The first version that serves the processor, the input's functions and its debug information.
fn ptx_version(module: &Module, processor: &str) -> Result<u32> {
    let assembly = empty_assembly(Target::Nvptx64, processor)?;
    let first = assembly.lines().find_map(|line| line.strip_prefix(".version "));
    let first: u32 = first.context("LLVM's PTX has no version")?.replace('.', "").parse()?;
    let lists: Vec<String> =
        module.get_functions().filter_map(|next| attribute(next, "target-features")).collect();
    let features = lists.iter().flat_map(|list| list.split(','));
    let asked = features.filter_map(|feature| feature.strip_prefix("+ptx")?.parse().ok());
    let debugging =
        (module.get_global_metadata_size("llvm.dbg.cu") > 0).then_some(PTX_FOR_DEBUGGING);
    Ok(asked.chain(debugging).fold(first, u32::max))
}

/// LLVM only warns of a processor that it does not know, and goes on with the oldest settings.
fn empty_assembly(target: Target, processor: &str) -> Result<String> {
    let context = Context::create();
    let empty = || Unit::adopt(&context, context.create_module(""), target, processor, "");
    // AMD's back end also has names that stand for no processor.
    let is_named = target != Target::Amdgcn || processor.starts_with("gfx");
    ensure!(
        is_named && !guard::complains(empty)?,
        "LLVM 22 knows no {} processor named `{processor}`; an example is {}",
        target.name(),
        target.default_processor()
    );
    empty()?.into_assembly()
}
