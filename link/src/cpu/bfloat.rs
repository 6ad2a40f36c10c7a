//! Mends the ways in which the CPUs' back ends round the module's own numbers to `bfloat`.

use crate::inspect::{all_instructions, attribute, callee, floats, supersede};
use anyhow::Result;
use devmath::Type;
use devmath_compiler::Target;
use devmath_compiler::llvm::{Unit, instructions, is_defined};
use inkwell::attributes::AttributeLoc;
use inkwell::llvm_sys::LLVMRealPredicate::LLVMRealUNO;
use inkwell::llvm_sys::core::*;
use inkwell::types::AsTypeRef;
use inkwell::values::{AsValueRef, FunctionValue, InstructionOpcode, InstructionValue};

fn is_bfloat(ty: impl AsTypeRef) -> bool {
    floats(ty).contains(&Some(Type::Bf16))
}

/// Has x86-64 round to `bfloat` in software, since its instruction for that flushes subnormals. A
/// function that asks for such an instruction keeps it.
pub fn round_in_software(unit: &Unit) -> Result<()> {
    const NAME: &str = "target-features";
    let asks = |next| {
        callee(next).is_some_and(|name| name.starts_with("llvm.x86.") && name.contains("bf16"))
    };
    // It may widen a `bfloat` and round it again only to pass it from one block to the next.
    let has_bfloat = |next: &FunctionValue| {
        let mut types = instructions(*next).map(InstructionValue::get_type);
        is_defined(*next) && (is_bfloat(next.get_type()) || types.any(is_bfloat))
    };
    let users: Vec<_> = unit.module.get_functions().filter(has_bfloat).collect();
    for &function in users.iter().filter(|&&function| !instructions(function).any(asks)) {
        let own = attribute(function, NAME).map_or(String::new(), |own| own + ",");
        let features = own + "-avx512bf16,-avxneconvert";
        let features = unit.context.create_string_attribute(NAME, &features);
        function.add_attribute(AttributeLoc::Function, features);
    }
    if users.is_empty() {
        return Ok(());
    }
    unit.link(&Unit::parse(unit.context, Target::X86_64, include_str!("bfloat.ll"))?.bitcode())
}

/// AArch64 rounds by adding to the bits, so a NaN with a full payload would become a zero.
pub fn keep_nans(unit: &Unit) -> Result<()> {
    let builder = unit.context.create_builder();
    let rounds = |next: &InstructionValue| {
        next.get_opcode() == InstructionOpcode::FPTrunc && is_bfloat(next.get_type())
    };
    for old in all_instructions(&unit.module).into_iter().filter(rounds) {
        builder.position_before(&old);
        let (raw, name) = (builder.as_mut_ptr(), c"".as_ptr());
        // SAFETY: the instruction is a cast of floats, and the builder stands before it.
        unsafe {
            let (wide, ty) =
                (LLVMGetOperand(old.as_value_ref(), 0), LLVMTypeOf(old.as_value_ref()));
            let is_nan = LLVMBuildFCmp(raw, LLVMRealUNO, wide, wide, name);
            let narrow = LLVMBuildFPTrunc(raw, wide, ty, name);
            supersede(old, LLVMBuildSelect(raw, is_nan, LLVMConstReal(ty, f64::NAN), narrow, name));
        }
    }
    Ok(())
}
