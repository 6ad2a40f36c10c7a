//! Links the adapters and what they need of the library, and inlines them.

use crate::adapter::Adapter;
use crate::cpu::{self, bfloat};
use crate::inspect::{attribute, callee, flushes};
use crate::{narrow, signs};
use anyhow::{Result, ensure};
use devmath_compiler::Target;
use devmath_compiler::llvm::{Unit, instructions, is_defined};
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::module::Linkage;
use inkwell::values::CallSiteValue;
use std::collections::{BTreeMap, BTreeSet};

/// How many of the library's instructions are inlined into one function. LLVM's time grows with
/// the square of a function's size, so the calls beyond that stay calls.
const INLINING_BUDGET: usize = 10_000;

/// A routine with fewer instructions is inlined regardless.
const SMALL: usize = 40;

pub fn link(unit: &Unit, target: Target, adapters: &BTreeMap<String, Adapter>) -> Result<()> {
    let glue = glue(unit, target, adapters)?;
    let mut costs = BTreeMap::new();
    for (name, adapter) in adapters.iter().filter(|(_, adapter)| adapter.short_paths.is_empty()) {
        let mut size = 0;
        for export in &adapter.routine.exports {
            size += instructions(glue.function(&export.symbol())?).count();
        }
        costs.extend((size >= SMALL).then(|| (name.as_str(), size * adapter.lanes() as usize)));
    }
    limit_inlining(unit, target, &costs);

    unit.link(&glue.bitcode())?;
    for name in adapters.keys() {
        unit.function(name)?.set_linkage(Linkage::Internal);
    }
    if target == Target::Spirv64 {
        narrow::to_integers(unit)?;
    }
    unit.finish()?;
    match target {
        Target::Nvptx64 => signs::pin_for_ptx(unit),
        Target::Amdgcn => {
            share_features(unit);
            require_subnormals(unit)
        }
        Target::X86_64 => bfloat::round_in_software(unit),
        Target::Aarch64 => bfloat::keep_nans(unit).and_then(|()| signs::pin_16_bits(unit, target)),
        _ => Ok(()),
    }
}

/// A module that exports the adapters.
fn glue<'c>(
    unit: &Unit<'c>,
    target: Target,
    adapters: &BTreeMap<String, Adapter>,
) -> Result<Unit<'c>> {
    let parts: BTreeSet<_> =
        adapters.values().flat_map(|next| next.routine.parts(target)).collect();
    let definitions = adapters.values().map(|adapter| adapter.definition(target));
    let mode = target.is_cpu().then(|| cpu::mode_routines(target));
    let ir: String = parts.into_iter().chain(definitions).chain(mode).collect();
    let glue = Unit::parse(unit.context, target, &ir)?;
    glue.link_needed(match target {
        Target::Amdgcn => device::AMDGCN_BITCODE,
        Target::Spirv64 => device::SPIRV64_BITCODE,
        Target::X86_64 | Target::Aarch64 => device::CPU_BITCODE,
        _ => device::NVPTX64_BITCODE,
    })?;
    glue.export_only(&adapters.keys().collect::<Vec<_>>())?;
    // Otherwise LLVM chooses, and keeps the calls in the functions that flush.
    if !unit.module.get_functions().any(flushes) {
        glue.force_inline_all();
    }
    Ok(glue)
}

/// `costs` has the instructions that a call of each large adapter brings.
fn limit_inlining(unit: &Unit, target: Target, costs: &BTreeMap<&str, usize>) {
    let never =
        unit.context.create_enum_attribute(Attribute::get_named_enum_kind_id("noinline"), 0);
    // On amdgcn the library finds out that its caller flushes only when it is inlined.
    let callers =
        unit.module.get_functions().filter(|&next| target != Target::Amdgcn || !flushes(next));
    for caller in callers {
        let mut spent = 0;
        for instruction in instructions(caller) {
            if let Some(cost) = callee(instruction).and_then(|name| costs.get(name.as_str()))
                && let Ok(call) = CallSiteValue::try_from(instruction)
            {
                if spent > INLINING_BUDGET {
                    call.add_attribute(AttributeLoc::Function, never);
                }
                spent += cost;
            }
        }
    }
}

/// Gives the functions that were not inlined their callers' features, such as the size of a wave.
fn share_features(unit: &Unit) {
    const NAME: &str = "target-features";
    let defined = || unit.module.get_functions().filter(|&function| is_defined(function));
    let Some(features) = defined().find_map(|function| attribute(function, NAME)) else { return };
    let features = unit.context.create_string_attribute(NAME, &features);
    (defined().filter(|function| function.get_name().to_bytes().starts_with(b"devmath")))
        .filter(|&function| attribute(function, NAME).is_none())
        .for_each(|function| function.add_attribute(AttributeLoc::Function, features));
}

fn require_subnormals(unit: &Unit) -> Result<()> {
    let is_refusal = |next| callee(next).is_some_and(|name| name == "devmath_needs_subnormals");
    for function in unit.module.get_functions().filter(|&function| flushes(function)) {
        ensure!(
            !instructions(function).any(is_refusal),
            "{} flushes subnormals, which would change devmath's results; \
             compile it without flush to zero",
            function.get_name().to_string_lossy()
        );
    }
    Ok(())
}
