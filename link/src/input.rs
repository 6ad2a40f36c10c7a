//! Reads the user's module and moves it to the target.

use crate::inspect::{attribute, callee, operands};
use anyhow::{Context as _, Result, anyhow, bail, ensure};
use devmath_compiler::Target;
use devmath_compiler::llvm::{self, Unit, instructions, is_defined};
use inkwell::AddressSpace;
use inkwell::context::Context;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;
use inkwell::values::{BasicValue, InstructionOpcode, InstructionValue, PointerValue};
use patharg::InputArg;

pub fn read<'c>(
    context: &'c Context,
    input: &InputArg,
    target: Target,
    processor: Option<&str>,
) -> Result<Unit<'c>> {
    let name = format!("{input:#}");
    let bytes = input.read().with_context(|| format!("cannot read {name}"))?;
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let module = context
        .create_module_from_ir(MemoryBuffer::create_from_memory_range_copy(bytes, &name))
        .and_then(|module| module.verify().map(|()| module))
        .map_err(llvm::error)
        .with_context(|| format!("{name} is not valid IR for LLVM 22"))?;
    ensure!(module.get_functions().any(is_defined), "{name} defines no function");

    let triple = module.get_triple().as_str().to_string_lossy().into_owned();
    let is_native = match triple.split('-').next().unwrap_or_default() {
        "spir64" if target == Target::Spirv64 => true,
        architecture if architecture.starts_with(target.name()) => true,
        architecture
            if ["nvptx", "amdg", "r600", "spir"]
                .iter()
                .any(|gpu| architecture.starts_with(gpu)) =>
        {
            bail!("{name} was compiled for {triple}, not for {}", target.name())
        }
        _ => false,
    };
    let own = |name| first_attribute(&module, name).filter(|_| is_native && processor.is_none());
    let (own_processor, features) = (own("target-cpu"), own("target-features").unwrap_or_default());
    if let Some(processor) = processor {
        check_processor(target, processor)?;
    }
    let chosen = match target {
        Target::Spirv64 => None,
        _ => processor.or(own_processor.as_deref()),
    };
    // AMD's back end reads the features of each function itself.
    let features = if target == Target::Nvptx64 { &features } else { "" };
    let chosen = chosen.unwrap_or(target.default_processor());
    let unit = Unit::adopt(context, module, target, chosen, features)?;
    if !is_native || processor.is_some() {
        unit.forget_processor();
    }
    if target == Target::Amdgcn {
        let all: Vec<_> = unit.module.get_functions().flat_map(instructions).collect();
        move_stack_variables(context, &all)?;
    }
    Ok(unit)
}

fn first_attribute(module: &Module, name: &str) -> Option<String> {
    module.get_functions().find_map(|function| attribute(function, name))
}

/// LLVM only warns of a processor that it does not know, and goes on with the oldest settings.
/// An empty module shows them.
fn check_processor(target: Target, processor: &str) -> Result<()> {
    ensure!(target != Target::Spirv64, "SPIR-V is for no particular processor: leave out --cpu");
    let context = Context::create();
    let unit = Unit::adopt(&context, context.create_module(""), target, processor, "")?;
    let is_known = match target {
        Target::Amdgcn => unit.into_assembly()?.contains(&format!("-{processor}\"")),
        _ => !unit.into_assembly()?.contains(".version 3.2"),
    };
    ensure!(
        is_known,
        "LLVM 22 knows no {} processor named `{processor}`; an example is {}",
        target.name(),
        target.default_processor()
    );
    Ok(())
}

/// AMD keeps the stack in an address space of its own, which IR for no target does not name.
fn move_stack_variables(context: &Context, instructions: &[InstructionValue]) -> Result<()> {
    let (builder, generic) = (context.create_builder(), AddressSpace::default());
    let is_misplaced = |instruction: &&InstructionValue| {
        instruction.get_opcode() == InstructionOpcode::Alloca
            && instruction.get_type().into_pointer_type().get_address_space() == generic
    };
    let variables: Vec<_> = instructions.iter().filter(is_misplaced).collect();
    if variables.is_empty() {
        return Ok(());
    }
    // These hints may not be given a cast.
    (instructions.iter())
        .filter(|&&next| callee(next).is_some_and(|name| name.starts_with("llvm.lifetime.")))
        .for_each(|hint| hint.erase_from_basic_block());
    for &old in variables {
        builder.position_before(&old);
        let count = operands(old).next().context("no size")?;
        let new =
            builder.build_array_alloca(old.get_allocated_type()?, count.into_int_value(), "")?;
        new.as_instruction_value().context("no variable")?.set_alignment(old.get_alignment()?)?;
        let cast = builder.build_address_space_cast(new, context.ptr_type(generic), "")?;
        PointerValue::try_from(old)
            .map_err(|()| anyhow!("no pointer"))?
            .replace_all_uses_with(cast);
        old.erase_from_basic_block();
    }
    Ok(())
}
