//! The intrinsics that round to an integer type, which only AMD's back end lowers.

use crate::inspect::operands;
use anyhow::{Context as _, Result};
use devmath_compiler::llvm::Unit;
use inkwell::intrinsics::Intrinsic;
use inkwell::llvm_sys::core;
use inkwell::types::AsTypeRef;
use inkwell::values::{AsValueRef, InstructionValue};

/// The intrinsic that rounds as `symbol` does, but to a float.
pub fn rounding(symbol: &str) -> Option<&'static str> {
    match symbol.strip_prefix("llvm.")?.split('.').next()? {
        "lrint" | "llrint" => Some("llvm.rint"),
        "lround" | "llround" => Some("llvm.round"),
        _ => None,
    }
}

/// Puts `rounding` and a conversion in the place of `call`.
pub fn expand<'c>(unit: &Unit<'c>, call: InstructionValue<'c>, rounding: &str) -> Result<()> {
    let operand = operands(call).next().context("no operand")?;
    let function = Intrinsic::find(rounding)
        .and_then(|intrinsic| intrinsic.get_declaration(&unit.module, &[operand.get_type()]))
        .with_context(|| format!("LLVM has no {rounding}"))?;
    let builder = unit.context.create_builder();
    builder.position_before(&call);
    let rounded = builder.build_call(function, &[operand.into()], "")?.as_value_ref();
    let (raw, ty, name) = (builder.as_mut_ptr(), call.get_type().as_type_ref(), c"".as_ptr());
    // SAFETY: the values are alive, and the intrinsic's result has as many lanes as its operand.
    unsafe {
        // Out of range, the intrinsic gives some number, where the conversion alone gives poison.
        let new = core::LLVMBuildFreeze(raw, core::LLVMBuildFPToSI(raw, rounded, ty, name), name);
        core::LLVMReplaceAllUsesWith(call.as_value_ref(), new);
    }
    call.erase_from_basic_block();
    Ok(())
}
