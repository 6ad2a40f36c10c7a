//! Finds where a program asks `errno` about a call of C's math library. devmath does not set it.

use crate::inspect::{callee, operands};
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::module::Module;
use inkwell::values::{BasicValue, CallSiteValue, InstructionOpcode, InstructionValue};
use std::collections::HashSet;

/// What `errno` stands for in glibc and musl.
const LOCATION: &str = "__errno_location";
const PRINTER: &str = "perror";

/// Whether `call` may set `errno`, and its function may read that before anything else can set it.
pub fn is_read_after(module: &Module, call: InstructionValue) -> bool {
    if is_pure(call) || [LOCATION, PRINTER].iter().all(|name| module.get_function(name).is_none()) {
        return false;
    }
    let (mut pending, mut seen) = (successors(call), HashSet::new());
    while let Some(next) = pending.pop() {
        let is_at_errno = || {
            let address = operands(next).last().and_then(|value| value.as_instruction_value());
            address.and_then(callee).is_some_and(|name| name == LOCATION)
        };
        match (next.get_opcode(), callee(next).as_deref()) {
            _ if !seen.insert(next) => {}
            (InstructionOpcode::Load, _) if is_at_errno() => return true,
            (InstructionOpcode::Store, _) if is_at_errno() => {}
            (_, Some(PRINTER)) => return true,
            (_, Some(name)) if name == LOCATION || name.starts_with("llvm.") || is_pure(next) => {
                pending.extend(successors(next))
            }
            (InstructionOpcode::Call | InstructionOpcode::Invoke, _) => {}
            _ => pending.extend(successors(next)),
        }
    }
    false
}

/// Whether a call touches no memory, as under `-fno-math-errno`.
fn is_pure(call: InstructionValue) -> bool {
    let (place, kind) = (AttributeLoc::Function, Attribute::get_named_enum_kind_id("memory"));
    let memory = CallSiteValue::try_from(call).ok().and_then(|call| {
        (call.get_enum_attribute(place, kind))
            .or_else(|| call.get_called_fn_value()?.get_enum_attribute(place, kind))
    });
    memory.is_some_and(|memory| memory.get_enum_value() == 0)
}

fn successors(instruction: InstructionValue) -> Vec<InstructionValue> {
    let blocks = instruction.get_operands().flatten().filter_map(|operand| operand.block());
    let starts = blocks.filter_map(|block| block.get_first_instruction());
    instruction.get_next_instruction().into_iter().chain(starts).collect()
}
