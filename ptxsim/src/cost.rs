//! What each PTX instruction adds to a profile.
//!
//! A weight is the number of machine instructions on the common path of what ptxas 13.0 makes of
//! the instruction for sm_90. `tests/simulator/ptxas.rs` measures them again.

use crate::instruction::{Instruction, Literal, Operand};
use crate::program::Counts;
use crate::types::{Format, Kind, Type};

pub fn counts(instruction: &Instruction) -> Counts {
    let is_approximate = instruction.has("approx") || instruction.has("full");
    Counts {
        ptx: 1,
        modelled: weight(instruction) + constants(instruction),
        double: on_double_unit(instruction),
        approximate: is_approximate.into(),
        effort: 0,
    }
}

/// How many of its machine instructions take the `f64` unit, as conversions and comparisons do.
/// That about half of a quotient's or root's are fmas is an estimate.
fn on_double_unit(instruction: &Instruction) -> u32 {
    match instruction.name {
        _ if !instruction.has("f64") => 0,
        "add" | "sub" | "mul" | "fma" | "mad" | "cvt" | "set" | "setp" | "min" | "max" => 1,
        "div" | "rcp" | "sqrt" | "rsqrt" if !instruction.has("ftz") => double(instruction) / 2,
        _ => 0,
    }
}

/// An operand field holds only the upper half of an f64, so other constants take two moves.
fn constants(instruction: &Instruction) -> u32 {
    // That is how NVIDIA's compiler loads one for inline assembly, as in `devmath.h`.
    let is_loaded = instruction.name == "mov" && instruction.has("u64");
    let needs_moves = |operand: &&Operand| match **operand {
        Operand::Literal(Literal::Float(Format::F64, bits)) => bits as u32 != 0,
        Operand::Literal(Literal::Integer(bits)) => {
            is_loaded && bits as u32 != 0 && i32::try_from(bits as i64).is_err()
        }
        _ => false,
    };
    let count = instruction.operands.iter().filter(needs_moves).count() as u32;
    if instruction.has("f32") { 0 } else { 2 * count }
}

fn weight(instruction: &Instruction) -> u32 {
    let mut types = instruction.modifiers.iter().filter_map(|word| Type::parse(word));
    let Some(ty) = types.next() else {
        return if instruction.name == "brx" { 4 } else { 1 };
    };
    match (instruction.name, ty.format()) {
        // Register allocation removes moves, and parameters are operands or registers.
        ("mov" | "cvta", _) => 0,
        ("ld" | "st", _) => {
            (!instruction.modifiers.iter().any(|word| word.starts_with("param"))).into()
        }
        ("atom" | "red" | "ldu", _) => 1,
        ("cvt", _) => types.next().map_or(1, |from| conversion(ty, from)),
        ("selp", _) => ty.bits.div_ceil(32),
        ("set", None) => 2,
        (_, Some(Format::F32)) => single(instruction),
        (_, Some(Format::F64)) => double(instruction),
        ("abs" | "neg", Some(_)) => 0,
        (_, Some(_)) => 1,
        // A predicate operand can be negated, and a comparison can combine its result with one.
        ("not" | "and" | "or", _) if ty.kind == Kind::Predicate => 0,
        _ => integer(instruction, ty),
    }
}

fn conversion(to: Type, from: Type) -> u32 {
    let is_truncation = to.format().is_none() && from.format().is_none() && to.bits <= from.bits;
    (!is_truncation).into()
}

fn single(instruction: &Instruction) -> u32 {
    let has = |modifier| instruction.has(modifier);
    // Without `.ftz`, subnormals are scaled around the hardware's approximation.
    let by_ftz = |flushing, scaling| if has("ftz") { flushing } else { scaling };
    match instruction.name {
        // These become modifiers of the next instruction's operand.
        "abs" | "neg" => 0,
        "div" if has("approx") => by_ftz(2, 5),
        "div" if has("full") => by_ftz(5, 8),
        "rcp" if has("approx") => by_ftz(1, 7),
        "sqrt" | "rsqrt" | "ex2" | "lg2" if has("approx") => by_ftz(1, 4),
        "div" if !has("rn") => 38,
        "sqrt" if !has("rn") => 14,
        "div" | "rcp" | "sqrt" => 10,
        "testp" if has("normal") || has("subnormal") => 4,
        "sin" | "cos" | "testp" => 2,
        _ => 1,
    }
}

fn double(instruction: &Instruction) -> u32 {
    let has = |modifier| instruction.has(modifier);
    let by_rounding = |nearest, directed| if has("rn") { nearest } else { directed };
    match instruction.name {
        "abs" | "neg" => 0,
        "rcp" | "rsqrt" if has("ftz") => 2,
        "rsqrt" => 14,
        "div" => by_rounding(16, 55),
        "rcp" => by_rounding(11, 82),
        "sqrt" => by_rounding(18, 65),
        "min" | "max" => 7,
        "testp" if has("normal") || has("subnormal") => 7,
        "testp" => 3,
        _ => 1,
    }
}

fn integer(instruction: &Instruction, ty: Type) -> u32 {
    let has = |modifier| instruction.has(modifier);
    let ends_in_constant = matches!(instruction.operands.last(), Some(Operand::Literal(_)));
    // The weights for u32, s32, u64 and s64. Narrower types count as 32 bits.
    let weights = match instruction.name {
        "div" | "rem" if ends_in_constant => [7, 11, 70, 86],
        "div" => [18, 26, 70, 86],
        "rem" => [17, 23, 66, 82],
        "mul" | "mad" | "madc" if has("hi") => [1, 1, 7, 17],
        "mul" | "mad" | "madc" => [1, 1, 4, 4],
        "mul24" | "mad24" => [3; 4],
        "min" | "max" => [1, 1, 4, 4],
        "abs" => [1, 1, 5, 5],
        "neg" | "not" => [0, 0, 2, 2],
        "clz" => [2, 2, 6, 6],
        "popc" => [1, 1, 3, 3],
        "bfind" => [1, 1, 7, 12],
        "bfe" if ends_in_constant => [2, 2, 3, 7],
        "bfe" => [5, 5, 8, 15],
        "bfi" if ends_in_constant => [2, 2, 5, 5],
        "bfi" => [6, 6, 12, 12],
        _ => [1, 1, 2, 2],
    };
    weights[2 * usize::from(ty.is_wide()) + usize::from(ty.is_signed())]
}
