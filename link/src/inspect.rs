//! Questions about the user's functions and instructions, and the ways to change the latter.

use devmath::Type;
use devmath_compiler::llvm::instructions;
use inkwell::attributes::AttributeLoc;
use inkwell::llvm_sys::prelude::{LLVMTypeRef, LLVMUseRef, LLVMValueRef};
use inkwell::llvm_sys::{LLVMTypeKind, core};
use inkwell::module::Module;
use inkwell::types::{AsTypeRef, FunctionType};
use inkwell::values::{
    AsValueRef, BasicValueEnum, CallSiteValue, FunctionValue, InstructionOpcode, InstructionValue,
};
use std::slice;

pub fn all_instructions<'c>(module: &Module<'c>) -> Vec<InstructionValue<'c>> {
    module.get_functions().flat_map(instructions).collect()
}

/// The name of the function that `instruction` calls, even with a type that is not its own.
pub fn callee(instruction: InstructionValue) -> Option<String> {
    let call = CallSiteValue::try_from(instruction).ok()?;
    // SAFETY: this is a call, and `new` gives `None` for a value that is no function.
    let function = unsafe { FunctionValue::new(core::LLVMGetCalledValue(call.as_value_ref())) }?;
    Some(function.get_name().to_string_lossy().into_owned())
}

/// The name of the function that `instruction` calls, and the type that it calls it with.
pub fn call(instruction: InstructionValue<'_>) -> Option<(String, FunctionType<'_>)> {
    let name = callee(instruction)?;
    // SAFETY: the instruction is a call.
    Some((name, unsafe {
        FunctionType::new(core::LLVMGetCalledFunctionType(instruction.as_value_ref()))
    }))
}

/// The text of the inline assembly that `instruction` runs, and its type.
pub fn assembly(instruction: InstructionValue<'_>) -> Option<(String, FunctionType<'_>)> {
    let call = CallSiteValue::try_from(instruction).ok()?.as_value_ref();
    // SAFETY: this is a call, the kind of its callee is checked, and the text has its length.
    unsafe {
        let callee = core::LLVMIsAInlineAsm(core::LLVMGetCalledValue(call));
        let mut length = 0;
        let start =
            (!callee.is_null()).then(|| core::LLVMGetInlineAsmAsmString(callee, &mut length))?;
        let text = String::from_utf8_lossy(slice::from_raw_parts(start.cast(), length));
        Some((text.into_owned(), FunctionType::new(core::LLVMGetCalledFunctionType(call))))
    }
}

/// Whether each use of `function` is a plain call of it.
pub fn is_only_called(function: FunctionValue) -> bool {
    let own = function.as_value_ref();
    // SAFETY: each use is alive, and only a call is asked for its callee.
    unsafe {
        let present = |used: LLVMUseRef| (!used.is_null()).then_some(used);
        let first = present(core::LLVMGetFirstUse(own));
        std::iter::successors(first, |&used| present(core::LLVMGetNextUse(used))).all(|used| {
            let call = core::LLVMIsACallInst(core::LLVMGetUser(used));
            !call.is_null() && core::LLVMGetCalledValue(call) == own
        })
    }
}

/// The floats within `ty`, with `None` for a type that devmath lacks.
pub fn floats(ty: impl AsTypeRef) -> Vec<Option<Type>> {
    fn within(ty: LLVMTypeRef) -> Vec<Option<Type>> {
        use LLVMTypeKind::*;
        // SAFETY: the type is alive, and the list has room for its parts.
        unsafe {
            vec![match core::LLVMGetTypeKind(ty) {
                LLVMHalfTypeKind => Some(Type::F16),
                LLVMBFloatTypeKind => Some(Type::Bf16),
                LLVMFloatTypeKind => Some(Type::F32),
                LLVMDoubleTypeKind => Some(Type::F64),
                LLVMX86_FP80TypeKind | LLVMFP128TypeKind | LLVMPPC_FP128TypeKind => None,
                _ => {
                    let mut parts = vec![ty; core::LLVMGetNumContainedTypes(ty) as usize];
                    core::LLVMGetSubtypes(ty, parts.as_mut_ptr());
                    return parts.into_iter().flat_map(within).collect();
                }
            }]
        }
    }
    within(ty.as_type_ref())
}

pub fn users(instruction: InstructionValue) -> impl Iterator<Item = InstructionValue> {
    let uses = std::iter::successors(instruction.get_first_use(), |used| used.get_next_use());
    // SAFETY: only instructions use an instruction.
    uses.map(|used| unsafe { InstructionValue::new(used.get_user().as_value_ref()) })
}

pub fn is_frem(instruction: &InstructionValue) -> bool {
    instruction.get_opcode() == InstructionOpcode::FRem
}

pub fn operands(instruction: InstructionValue) -> impl Iterator<Item = BasicValueEnum> {
    instruction.get_operands().flatten().filter_map(|operand| operand.value())
}

/// The attributes that say what a function does with subnormals.
pub const DENORMAL_MODES: [&str; 2] = ["denormal-fp-math", "denormal-fp-math-f32"];

/// Whether `function` takes subnormals for zero.
pub fn flushes(function: FunctionValue) -> bool {
    let mut modes = DENORMAL_MODES.into_iter().filter_map(|name| attribute(function, name));
    modes.any(|mode| mode.contains("preserve-sign") || mode.contains("positive-zero"))
}

/// Whether the function that holds `instruction` takes subnormals for zero.
pub fn is_flushed(instruction: InstructionValue) -> bool {
    instruction.get_parent().and_then(|block| block.get_parent()).is_some_and(flushes)
}

/// The value of a function's string attribute.
pub fn attribute(function: FunctionValue, name: &str) -> Option<String> {
    let attribute = function.get_string_attribute(AttributeLoc::Function, name)?;
    Some(attribute.get_string_value().to_string_lossy().into_owned())
}

/// Clears the fast-math flags of `instruction`. LLVM's C interface can only add to them.
pub fn drop_flags(instruction: InstructionValue) {
    unsafe extern "C" {
        /// `Instruction::copyFastMathFlags(FastMathFlags)`.
        #[link_name = "_ZN4llvm11Instruction17copyFastMathFlagsENS_13FastMathFlagsE"]
        fn copy_flags(instruction: LLVMValueRef, flags: u32);
    }
    if instruction.can_use_fast_math_flags() {
        // SAFETY: an instruction starts with its `Value`, and LLVM 22's flags are one `unsigned`.
        unsafe { copy_flags(instruction.as_value_ref(), 0) }
    }
}

/// Has the users of `old` use `new`, which is alive and has its type, and removes it.
pub fn supersede(old: InstructionValue, new: LLVMValueRef) {
    // SAFETY: the caller has just built `new` for this.
    unsafe { core::LLVMReplaceAllUsesWith(old.as_value_ref(), new) };
    old.erase_from_basic_block();
}
