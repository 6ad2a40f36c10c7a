//! Questions about the user's functions and instructions.

use inkwell::attributes::AttributeLoc;
use inkwell::llvm_sys::core;
use inkwell::values::{
    AsValueRef, BasicValueEnum, CallSiteValue, FunctionValue, InstructionOpcode, InstructionValue,
};

/// The name of the function that `instruction` calls, even with a type that is not its own.
pub fn callee(instruction: InstructionValue) -> Option<String> {
    let call = CallSiteValue::try_from(instruction).ok()?;
    // SAFETY: this is a call, and `new` gives `None` for a value that is no function.
    let function = unsafe { FunctionValue::new(core::LLVMGetCalledValue(call.as_value_ref())) }?;
    Some(function.get_name().to_string_lossy().into_owned())
}

pub fn is_frem(instruction: &InstructionValue) -> bool {
    instruction.get_opcode() == InstructionOpcode::FRem
}

pub fn operands(instruction: InstructionValue) -> impl Iterator<Item = BasicValueEnum> {
    instruction.get_operands().flatten().filter_map(|operand| operand.value())
}

/// Whether `function` takes subnormals for zero.
pub fn flushes(function: FunctionValue) -> bool {
    let mut modes = ["denormal-fp-math", "denormal-fp-math-f32"]
        .into_iter()
        .filter_map(|name| attribute(function, name));
    modes.any(|mode| mode.contains("preserve-sign") || mode.contains("positive-zero"))
}

/// The value of a function's string attribute.
pub fn attribute(function: FunctionValue, name: &str) -> Option<String> {
    let attribute = function.get_string_attribute(AttributeLoc::Function, name)?;
    Some(attribute.get_string_value().to_string_lossy().into_owned())
}
