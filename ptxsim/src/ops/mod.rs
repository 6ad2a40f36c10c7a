//! The meaning of each instruction, as actions on rows.

mod approximate;
mod bits;
mod compare;
mod control;
mod convert;
mod float;
mod integer;
mod packed;
mod transfer;

use crate::builder::Builder;
use crate::error::Result;
use crate::instruction::Instruction;
use crate::types::Kind;

/// Leaves the actions of `instruction` in `builder`.
pub fn decode<'a>(builder: &mut Builder<'a>, instruction: &mut Instruction<'a>) -> Result<()> {
    if matches!(instruction.name, "call" | "ret" | "exit" | "trap") {
        return control::decode(builder, instruction);
    }
    // It orders one launch after another, which they already are.
    if instruction.name == "griddepcontrol" {
        instruction.take_any(&["wait", "launch_dependents"]);
        return Ok(());
    }
    if let Some(name) = instruction.take_any(&packed::PAIRS) {
        return packed::pair(builder, instruction, name);
    }
    let ty = instruction.take_type()?;
    let decode = match instruction.name {
        "ld" | "ldu" | "st" => transfer::load_or_store,
        "atom" | "red" => transfer::atomic,
        "mov" | "cvta" => transfer::mov,
        "cvt" => convert::decode,
        "setp" | "set" => compare::decode,
        "selp" => compare::select,
        "vote" | "activemask" => control::vote,
        _ if ty.bits == 8 => return instruction.unsupported(),
        "and" | "or" | "xor" | "not" => bits::logic,
        _ if ty.kind == Kind::Predicate => return instruction.unsupported(),
        "add" | "sub" | "fma" if instruction.has("f16") || instruction.has("bf16") => packed::mixed,
        _ if ty.format().is_some() => float::decode,
        "shl" | "shr" | "shf" | "bfe" | "bfi" | "prmt" | "lop3" | "clz" | "popc" | "brev"
        | "bfind" | "cnot" => bits::decode,
        _ => integer::decode,
    };
    decode(builder, instruction, ty)
}
