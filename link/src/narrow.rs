//! Moves 16-bit floats as integers, for SPIR-V, where few devices have those types. A module that
//! does no arithmetic of its own on them is left without them.

use crate::inspect::{all_instructions, supersede};
use crate::signs;
use anyhow::Result;
use devmath_compiler::Target;
use devmath_compiler::llvm::Unit;
use inkwell::llvm_sys::LLVMAtomicOrdering::LLVMAtomicOrderingNotAtomic;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::{LLVMBuilderRef, LLVMTypeRef, LLVMValueRef};
use inkwell::llvm_sys::{LLVMOpcode, LLVMTypeKind};
use inkwell::values::AsValueRef;

pub fn to_integers(unit: &Unit) -> Result<()> {
    // The adapters' own moves are to be changed too.
    unit.run("always-inline,function(instsimplify)")?;
    signs::pin_16_bits(unit, Target::Spirv64)?;
    let builder = unit.context.create_builder();
    for old in all_instructions(&unit.module) {
        builder.position_before(&old);
        // SAFETY: the builder stands before the instruction.
        if let Some(new) = unsafe { twin(builder.as_mut_ptr(), old.as_value_ref()) } {
            supersede(old, new);
        }
    }
    // This removes the casts there and back, before another pass builds on them.
    unit.run("function(instsimplify,dce)")
}

/// The integers that hold `ty`, if it is a 16-bit float or a vector of them.
unsafe fn words(ty: LLVMTypeRef) -> Option<LLVMTypeRef> {
    use LLVMTypeKind::*;
    // SAFETY: the caller's type is alive, and its kind is checked.
    unsafe {
        match LLVMGetTypeKind(ty) {
            LLVMHalfTypeKind | LLVMBFloatTypeKind => {
                Some(LLVMInt16TypeInContext(LLVMGetTypeContext(ty)))
            }
            LLVMVectorTypeKind => {
                Some(LLVMVectorType(words(LLVMGetElementType(ty))?, LLVMGetVectorSize(ty)))
            }
            _ => None,
        }
    }
}

/// Builds what the instruction `old` does, if that is to move or address 16-bit floats.
unsafe fn twin(builder: LLVMBuilderRef, old: LLVMValueRef) -> Option<LLVMValueRef> {
    use LLVMOpcode::*;
    // SAFETY: each opcode is asked only for what it has, and each cast keeps the size.
    unsafe {
        let (ty, name, opcode) = (LLVMTypeOf(old), c"".as_ptr(), LLVMGetInstructionOpcode(old));
        let integers = words(match opcode {
            LLVMStore => LLVMTypeOf(LLVMGetOperand(old, 0)),
            LLVMGetElementPtr => LLVMGetGEPSourceElementType(old),
            _ => ty,
        })?;
        let operand = |index: u32| {
            let value = LLVMGetOperand(old, index);
            words(LLVMTypeOf(value)).map_or(value, |ty| LLVMBuildBitCast(builder, value, ty, name))
        };
        let access = |new| {
            LLVMSetAlignment(new, LLVMGetAlignment(old));
            LLVMSetVolatile(new, LLVMGetVolatile(old));
            new
        };
        let new = match opcode {
            LLVMLoad | LLVMStore if LLVMGetOrdering(old) != LLVMAtomicOrderingNotAtomic => {
                return None;
            }
            LLVMLoad => access(LLVMBuildLoad2(builder, integers, operand(0), name)),
            LLVMStore => return Some(access(LLVMBuildStore(builder, operand(0), operand(1)))),
            LLVMGetElementPtr => {
                let mut indices: Vec<_> =
                    (1..LLVMGetNumOperands(old) as u32).map(operand).collect();
                let (start, count) = (indices.as_mut_ptr(), indices.len() as u32);
                LLVMBuildGEP2(builder, integers, operand(0), start, count, name)
            }
            LLVMSelect => LLVMBuildSelect(builder, operand(0), operand(1), operand(2), name),
            LLVMExtractElement => LLVMBuildExtractElement(builder, operand(0), operand(1), name),
            LLVMInsertElement => {
                LLVMBuildInsertElement(builder, operand(0), operand(1), operand(2), name)
            }
            LLVMShuffleVector => {
                let int = LLVMInt32TypeInContext(LLVMGetTypeContext(ty));
                // A lane that is poison may be any.
                let lane = |index| LLVMConstInt(int, LLVMGetMaskValue(old, index).max(0) as u64, 0);
                let mut lanes: Vec<_> = (0..LLVMGetNumMaskElements(old)).map(lane).collect();
                let mask = LLVMConstVector(lanes.as_mut_ptr(), lanes.len() as u32);
                LLVMBuildShuffleVector(builder, operand(0), operand(1), mask, name)
            }
            _ => return None,
        };
        Some(LLVMBuildBitCast(builder, new, ty, name))
    }
}
