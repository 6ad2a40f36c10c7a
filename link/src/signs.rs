//! `fneg`, `llvm.fabs` and `llvm.copysign` as integer logic, where a back end needs that.

use crate::inspect::{all_instructions, callee, floats, operands, supersede, users};
use anyhow::Result;
use devmath_compiler::Target;
use devmath_compiler::llvm::Unit;
use inkwell::llvm_sys::core::*;
use inkwell::types::{AsTypeRef, BasicTypeEnum, IntType};
use inkwell::values::InstructionOpcode::*;
use inkwell::values::{AsValueRef, BasicValueEnum, InstructionValue};

#[derive(Clone, Copy)]
enum Operation {
    Negate,
    Clear,
    Copy,
}

/// PTX's `neg` and `abs` do not set the sign of a NaN. They cost nothing beside arithmetic, so
/// they stay where only arithmetic sees them. This comes after all optimisation, which makes more.
pub fn pin_for_ptx(unit: &Unit) -> Result<()> {
    let is_arithmetic = |user: InstructionValue| {
        let is_fma =
            |name: String| ["llvm.fma.", "llvm.fmuladd."].iter().any(|own| name.starts_with(own));
        [FAdd, FSub, FMul, FDiv, FCmp, FPToSI, FPToUI].contains(&user.get_opcode())
            || callee(user).is_some_and(is_fma)
    };
    rewrite(unit, Target::Nvptx64, |instruction, _| !users(instruction).all(is_arithmetic))
}

/// A device for SPIR-V may lack the 16-bit floats, and AArch64 would widen them, which changes a NaN.
pub fn pin_16_bits(unit: &Unit, target: Target) -> Result<()> {
    rewrite(unit, target, |_, bits| bits == 16)
}

fn rewrite(
    unit: &Unit,
    target: Target,
    is_chosen: impl Fn(InstructionValue, u32) -> bool,
) -> Result<()> {
    for old in all_instructions(&unit.module) {
        let operation = match callee(old) {
            _ if old.get_opcode() == FNeg => Operation::Negate,
            Some(name) if name.starts_with("llvm.fabs.") => Operation::Clear,
            Some(name) if name.starts_with("llvm.copysign.") => Operation::Copy,
            _ => continue,
        };
        if let [Some(ty)] = floats(old.get_type())[..]
            && is_chosen(old, ty.bits())
        {
            let word = match ty.bits() {
                16 => unit.context.i16_type(),
                32 => unit.context.i32_type(),
                _ => unit.context.i64_type(),
            };
            to_logic(unit, target, old, operation, word)?;
        }
    }
    Ok(())
}

fn to_logic<'c>(
    unit: &Unit<'c>,
    target: Target,
    old: InstructionValue<'c>,
    operation: Operation,
    word: IntType<'c>,
) -> Result<()> {
    let (builder, bits) = (unit.context.create_builder(), word.get_bit_width());
    builder.position_before(&old);
    let mut mask = word.const_int(1 << (bits - 1), false);
    if target == Target::Nvptx64 {
        // LLVM would turn logic with a constant back into `neg` and `abs`.
        let class = ["h", "r", "l"][bits.ilog2() as usize - 4];
        let (text, ty) =
            (format!("mov.b{bits} $0, {:#x};", 1_u64 << (bits - 1)), word.fn_type(&[], false));
        let hidden = unit.context.create_inline_asm(
            ty,
            text,
            format!("={class}"),
            false,
            false,
            None,
            false,
        );
        let call = builder.build_indirect_call(ty, hidden, &[], "")?;
        mask = call.try_as_basic_value().unwrap_basic().into_int_value();
    }
    let mut sign = BasicValueEnum::from(mask);
    if let Ok(BasicTypeEnum::VectorType(vector)) = old.get_type().try_into() {
        let mut lanes = word.vec_type(vector.get_size()).get_poison();
        for lane in 0..vector.get_size() {
            let lane = unit.context.i32_type().const_int(lane.into(), false);
            lanes = builder.build_insert_element(lanes, mask, lane, "")?;
        }
        sign = lanes.into();
    }
    let words = operands(old).take(if let Operation::Copy = operation { 2 } else { 1 });
    let words = words.map(|float| builder.build_bit_cast(float, sign.get_type(), ""));
    let words: Vec<_> = words.map(|word| Ok(word?.as_value_ref())).collect::<Result<_>>()?;
    let (raw, sign, name) = (builder.as_mut_ptr(), sign.as_value_ref(), c"".as_ptr());
    // SAFETY: the values are alive, and all have one integer type, of the size of `old`.
    unsafe {
        let size = || LLVMBuildAnd(raw, words[0], LLVMBuildNot(raw, sign, name), name);
        let result = match operation {
            Operation::Negate => LLVMBuildXor(raw, words[0], sign, name),
            Operation::Clear => size(),
            Operation::Copy => {
                LLVMBuildOr(raw, size(), LLVMBuildAnd(raw, words[1], sign, name), name)
            }
        };
        supersede(old, LLVMBuildBitCast(raw, result, old.get_type().as_type_ref(), name));
    }
    Ok(())
}
