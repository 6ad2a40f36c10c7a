//! Integer arithmetic.

use crate::builder::Builder;
use crate::error::Result;
use crate::instruction::Instruction;
use crate::lanes::{
    CARRY, Operation, Slot, binary, copy, per_lane, ternary, unary, with_integer, with_word,
};
use crate::types::Type;

pub fn decode<'a>(
    builder: &mut Builder<'a>,
    instruction: &mut Instruction<'a>,
    ty: Type,
) -> Result<()> {
    let part = match instruction.name {
        "mul" | "mad" | "madc" | "mul24" | "mad24" => instruction.take_any(&["lo", "hi", "wide"]),
        _ => None,
    };
    let sets_carry = instruction.take("cc");
    if sets_carry || matches!(instruction.name, "addc" | "subc" | "madc") {
        return carry_chain(builder, instruction, ty, part, sets_carry);
    }
    let result = if part == Some("wide") { Type { bits: 2 * ty.bits, ..ty } } else { ty };
    let value = move |bits| ty.integer(bits);
    let (operation, count) = match (instruction.name, part) {
        _ if result.bits > 64 => return instruction.unsupported(),
        ("add", _) if instruction.take("sat") => {
            (per_lane(move |[a, b, ..]| ty.saturate(value(a) + value(b))), 2)
        }
        ("sub", _) if instruction.take("sat") => {
            (per_lane(move |[a, b, ..]| ty.saturate(value(a) - value(b))), 2)
        }
        ("add", _) => (with_word!(ty, T => binary(T::wrapping_add)), 2),
        ("sub", _) => (with_word!(ty, T => binary(T::wrapping_sub)), 2),
        ("neg", _) => (with_word!(ty, T => unary(T::wrapping_neg)), 1),
        ("abs", _) => (with_integer!(ty, T => unary(|a: T| a.max(a.wrapping_neg()))), 1),
        ("min", _) => (with_integer!(ty, T => binary(T::min)), 2),
        ("max", _) => (with_integer!(ty, T => binary(T::max)), 2),
        ("mul", Some(part)) => (multiply_add(ty, part), 2),
        ("mad", Some(part)) => (multiply_add(ty, part), 3),
        (name @ ("mul24" | "mad24"), Some(part @ ("lo" | "hi"))) => {
            let (factor, shift) = (Type { bits: 24, ..ty }, if part == "hi" { 16 } else { 0 });
            let operation = per_lane(move |[a, b, c, _]| {
                (((factor.integer(a) * factor.integer(b)) >> shift) + value(c)) as u64
            });
            (operation, if name == "mul24" { 2 } else { 3 })
        }
        ("sad", _) => {
            (per_lane(move |[a, b, c, _]| ((value(a) - value(b)).abs() + value(c)) as u64), 3)
        }
        // PTX leaves division by zero to the machine; here every bit of the result is set.
        ("div", _) => {
            (per_lane(move |[a, b, ..]| value(a).checked_div(value(b)).unwrap_or(-1) as u64), 2)
        }
        ("rem", _) => {
            (per_lane(move |[a, b, ..]| value(a).checked_rem(value(b)).unwrap_or(-1) as u64), 2)
        }
        _ => return instruction.unsupported(),
    };
    builder.compute(instruction, operation, result, &[ty, ty, result][..count])
}

/// Serves `mul` too, because an absent source reads as zero.
fn multiply_add(ty: Type, part: &str) -> Operation {
    match (part, ty.bits, ty.is_signed()) {
        ("lo", ..) => {
            with_word!(ty, T => ternary(|a: T, b: T, c: T| a.wrapping_mul(b).wrapping_add(c)))
        }
        ("wide", 32, false) => {
            ternary(|a: u32, b: u32, c: u64| (u64::from(a) * u64::from(b)).wrapping_add(c))
        }
        ("wide", 32, true) => {
            ternary(|a: i32, b: i32, c: i64| (i64::from(a) * i64::from(b)).wrapping_add(c))
        }
        ("hi", 32, false) => ternary(|a: u32, b: u32, c: u32| {
            c.wrapping_add(((u64::from(a) * u64::from(b)) >> 32) as u32)
        }),
        _ => {
            let shift = if part == "hi" { ty.bits } else { 0 };
            per_lane(move |[a, b, c, _]| product(ty, a, b, shift).wrapping_add(c))
        }
    }
}

/// 64 bits of the full product, from bit `shift` up.
fn product(ty: Type, a: u64, b: u64, shift: u32) -> u64 {
    (ty.integer(a).wrapping_mul(ty.integer(b)) >> shift) as u64
}

fn carry_chain<'a>(
    builder: &mut Builder<'a>,
    instruction: &Instruction<'a>,
    ty: Type,
    part: Option<&str>,
    sets_carry: bool,
) -> Result<()> {
    let name = instruction.name.strip_suffix('c').unwrap_or(instruction.name);
    let (count, shift) = match (name, part) {
        ("add" | "sub", _) => (2, 0),
        ("mad", Some("lo")) => (3, 0),
        ("mad", Some("hi")) => (3, ty.bits),
        _ => return instruction.unsupported(),
    };
    let is_subtraction = name == "sub";
    let total = move |[a, b, c, carry]: [u64; 4]| {
        let (a, b) = if count == 3 { (product(ty, a, b, shift), c) } else { (a, b) };
        let [a, b] = [a, b].map(|term| Type::untyped(ty.bits).integer(term));
        if is_subtraction { a - b - i128::from(carry) } else { a + b + i128::from(carry) }
    };
    let (destination, mut sources) = builder.operands(instruction, ty, &[ty; 3][..count])?;
    sources.resize(4, Slot::default());
    if name != instruction.name {
        sources[3] = Slot::source(CARRY);
    }
    // The sum goes to a temporary, because its destination may be a source of the carry.
    let sum = builder.temporary()?;
    builder.emit(per_lane(move |operands| total(operands) as u64), sum, &sources);
    if sets_carry {
        let carry = per_lane(move |operands| (total(operands) >> ty.bits) as u64 & 1);
        builder.emit(carry, Slot::destination(CARRY), &sources);
    }
    builder.emit(copy(ty.is_wide()), destination, &[sum]);
    Ok(())
}
