//! Reads the user's module and moves it to the target.

use crate::inspect::{DENORMAL_MODES, all_instructions, callee, operands};
use crate::{guard, newer, processor};
use anyhow::{Context as _, Result, anyhow, bail, ensure};
use devmath_compiler::Target;
use devmath_compiler::llvm::{self, Unit, is_defined};
use inkwell::AddressSpace;
use inkwell::attributes::AttributeLoc;
use inkwell::context::Context;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::values::{BasicValue, InstructionOpcode, InstructionValue, PointerValue};
use patharg::InputArg;

/// These let a back end change all of a function's arithmetic, and so devmath's once it is inlined.
/// The flags on the user's own instructions say the same of those alone.
const FAST_MATH: &[&str] = &[
    "approx-func-fp-math",
    "less-precise-fpmad",
    "no-infs-fp-math",
    "no-nans-fp-math",
    "no-signed-zeros-fp-math",
    "unsafe-fp-math",
];

pub fn read<'c>(
    context: &'c Context,
    input: &InputArg,
    target: Target,
    processor: Option<&str>,
) -> Result<Unit<'c>> {
    let name = format!("{input:#}");
    let bytes = input.read().with_context(|| format!("cannot read {name}"))?;
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let buffer = MemoryBuffer::create_from_memory_range_copy(bytes, &name);
    let parse = || guard::with_memory_for(bytes.len(), || context.create_module_from_ir(buffer));
    let too_new = |sign: &str| {
        anyhow!(
            "{name} is from a newer LLVM than 22, which devmath-link reads: {sign}\n{}",
            newer::ADVICE
        )
    };
    let module = llvm::diagnosed(context, parse)?
        .and_then(|module| module.verify().map(|()| module))
        .map_err(|message| match llvm::error(message) {
            error if newer::explains(&error.to_string(), bytes) => too_new(&error.to_string()),
            error => error.context(format!("{name} is not valid IR for LLVM 22")),
        })?;
    ensure!(module.get_functions().any(is_defined), "{name} defines no function");

    let triple = module.get_triple().as_str().to_string_lossy().into_owned();
    let is_native = match triple.split('-').next().unwrap_or_default() {
        "spir64" if target == Target::Spirv64 => true,
        architecture if architecture.starts_with(target.name()) => true,
        architecture if newer::names(architecture) && target == Target::Amdgcn => {
            return Err(too_new(&format!("its triple is {triple}")));
        }
        architecture
            if ["nvptx", "amdg", "r600", "spir"]
                .iter()
                .any(|gpu| architecture.starts_with(gpu)) =>
        {
            bail!("{name} was compiled for {triple}, not for {}", target.name())
        }
        _ => false,
    };
    ensure!(
        !target.is_cpu() || has_linux_s_abi(&triple),
        "{name} was compiled for {triple}, and --target {} is for 64-bit Linux",
        target.name()
    );
    let unit = processor::adopt(context, module, target, is_native, processor)?;
    // On a CPU these flush nothing. They would only let LLVM assume that the thread does.
    let assumptions = DENORMAL_MODES.iter().filter(|_| target.is_cpu());
    for function in unit.module.get_functions() {
        (FAST_MATH.iter().chain(assumptions.clone()))
            .for_each(|name| function.remove_string_attribute(AttributeLoc::Function, name));
    }
    if target == Target::Amdgcn {
        move_stack_variables(context, &all_instructions(&unit.module))?;
    }
    Ok(unit)
}

/// Whether a CPU's `triple` has 64-bit pointers, and names Linux or no system.
fn has_linux_s_abi(triple: &str) -> bool {
    let (architecture, rest) = triple.split_once('-').unwrap_or((triple, ""));
    let is_plain = |part| ["", "unknown", "pc", "none"].contains(&part);
    ["", "unknown", "x86_64", "aarch64"].contains(&architecture)
        && (rest.contains("linux") && !rest.ends_with("32") || rest.split('-').all(is_plain))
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
