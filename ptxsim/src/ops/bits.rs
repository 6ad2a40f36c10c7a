//! Logic, shifts and bit fields.

use crate::builder::Builder;
use crate::error::Result;
use crate::instruction::Instruction;
use crate::lanes::{Operation, binary, per_lane, ternary, unary, with_integer, with_word};
use crate::types::Type;

const B32: Type = Type::B32;

pub fn logic_operation(name: &str, ty: Type) -> Operation {
    match name {
        "and" => with_word!(ty, T => binary(|a: T, b: T| a & b)),
        "or" => with_word!(ty, T => binary(|a: T, b: T| a | b)),
        "xor" => with_word!(ty, T => binary(|a: T, b: T| a ^ b)),
        _ if ty == Type::PRED => unary(|a: bool| !a),
        _ => with_word!(ty, T => unary(|a: T| !a)),
    }
}

pub fn logic<'a>(
    builder: &mut Builder<'a>,
    instruction: &mut Instruction<'a>,
    ty: Type,
) -> Result<()> {
    let count = if instruction.name == "not" { 1 } else { 2 };
    builder.compute(instruction, logic_operation(instruction.name, ty), ty, &[ty; 2][..count])
}

pub fn decode<'a>(
    builder: &mut Builder<'a>,
    instruction: &mut Instruction<'a>,
    ty: Type,
) -> Result<()> {
    let (operation, result, sources): (_, _, &[Type]) = match instruction.name {
        "shl" => (with_word!(ty, T => binary(T::unbounded_shl)), ty, &[ty, B32]),
        "shr" => (with_integer!(ty, T => binary(T::unbounded_shr)), ty, &[ty, B32]),
        "cnot" => (per_lane(move |[a, ..]| (ty.extend(a) == 0).into()), ty, &[ty]),
        _ if ty.bits < 32 => return instruction.unsupported(),
        "clz" => (with_word!(ty, T => unary(T::leading_zeros)), B32, &[ty]),
        "popc" => (with_word!(ty, T => unary(T::count_ones)), B32, &[ty]),
        "brev" => (with_word!(ty, T => unary(T::reverse_bits)), ty, &[ty]),
        "bfind" => (find_highest(ty, instruction.take("shiftamt")), B32, &[ty]),
        "bfe" => (extract(ty), ty, &[ty, B32, B32]),
        "bfi" => (per_lane(insert), ty, &[ty, ty, B32, B32]),
        _ if ty.is_wide() => return instruction.unsupported(),
        "shf" => (funnel_shift(instruction)?, ty, &[ty; 3]),
        "prmt" => (ternary(permute), ty, &[ty; 3]),
        _ => (per_lane(look_up), ty, &[ty; 4]),
    };
    builder.compute(instruction, operation, result, sources)
}

/// The position of the highest bit that differs from the sign, or its distance from the top.
fn find_highest(ty: Type, from_top: bool) -> Operation {
    per_lane(move |[a, ..]| {
        let value = ty.integer(a);
        match value.max(!value).checked_ilog2() {
            Some(position) if from_top => (ty.bits - 1 - position).into(),
            Some(position) => position.into(),
            None => u32::MAX.into(),
        }
    })
}

/// Bits beyond the top of the source repeat its sign, as the right shift makes them.
fn extract(ty: Type) -> Operation {
    macro_rules! extract {
        ($int:ty) => {
            ternary(|a: $int, start: u8, length: u8| {
                let spare = <$int>::BITS.saturating_sub(length.into());
                a.unbounded_shr(start.into()).unbounded_shl(spare).unbounded_shr(spare)
            })
        };
    }
    match (ty.is_wide(), ty.is_signed()) {
        (false, false) => extract!(u32),
        (false, true) => extract!(i32),
        (true, false) => extract!(u64),
        (true, true) => extract!(i64),
    }
}

fn insert([field, base, start, length]: [u64; 4]) -> u64 {
    let (start, length) = (start as u32 & 0xff, length as u32 & 0xff);
    let mask = (!u64::MAX.unbounded_shl(length)).unbounded_shl(start);
    base & !mask | field.unbounded_shl(start) & mask
}

fn funnel_shift(instruction: &mut Instruction) -> Result<Operation> {
    let (Some(direction), Some(mode)) =
        (instruction.take_any(&["l", "r"]), instruction.take_any(&["wrap", "clamp"]))
    else {
        return instruction.unsupported();
    };
    let (is_left, kept) = (direction == "l", if mode == "wrap" { 31 } else { u32::MAX });
    Ok(ternary(move |low: u32, high: u32, amount: u32| {
        let amount = (amount & kept).min(32);
        let right = if is_left { 32 - amount } else { amount };
        low.unbounded_shr(right) | high.unbounded_shl(32 - right)
    }))
}

/// Each nibble of `selectors` picks one of eight bytes, or with its top bit that byte's sign.
#[inline(always)]
fn permute(low: u32, high: u32, selectors: u32) -> u32 {
    (0..4).fold(0, |result, index| {
        let selector = selectors >> (4 * index);
        let byte = (if selector & 4 == 0 { low } else { high } >> (8 * (selector & 3))) & 0xff;
        let byte = if selector & 8 == 0 { byte } else { (byte >> 7) * 0xff };
        result | byte << (8 * index)
    })
}

/// `lop3`: bit `4a + 2b + c` of the table is the result for those three bits.
fn look_up([a, b, c, table]: [u64; 4]) -> u64 {
    (0..8).filter(|entry| table >> entry & 1 != 0).fold(0, |result, entry| {
        let term = |value: u64, bit: u32| if entry & bit != 0 { value } else { !value };
        result | term(a, 4) & term(b, 2) & term(c, 1)
    })
}
