//! Comparison and selection.

use super::bits::logic_operation;
use crate::builder::Builder;
use crate::error::{Result, bail};
use crate::instruction::{Instruction, Operand};
use crate::lanes::{
    Operation, Slot, binary, per_lane, ternary, unary, with_float, with_integer, with_word,
};
use crate::types::{Kind, Type};

/// The outcomes for which a comparison holds.
#[derive(Clone, Copy)]
struct Relation(u32);

const LESS: u32 = 1;
const EQUAL: u32 = 2;
const GREATER: u32 = 4;
const UNORDERED: u32 = 8;

impl Relation {
    fn parse(word: &str) -> Option<Self> {
        let (word, unordered) = word.strip_suffix('u').map_or((word, 0), |word| (word, UNORDERED));
        let ordered = match word {
            "eq" => EQUAL,
            "ne" => LESS | GREATER,
            "lt" | "lo" => LESS,
            "le" | "ls" => LESS | EQUAL,
            "gt" | "hi" => GREATER,
            "ge" | "hs" => GREATER | EQUAL,
            "num" => LESS | EQUAL | GREATER,
            "nan" => UNORDERED,
            _ => return None,
        };
        Some(Self(ordered | unordered))
    }

    #[inline(always)]
    fn holds<T: PartialOrd>(self, a: T, b: T) -> bool {
        let ordered =
            (u32::from(a < b) * LESS) | (u32::from(a == b) * EQUAL) | (u32::from(a > b) * GREATER);
        self.0 & (if ordered == 0 { UNORDERED } else { ordered }) != 0
    }

    /// Compares values of type `ty`. Of a pair, it compares the element at bit `shift`.
    fn operation(self, ty: Type, ftz: bool, shift: u32) -> Operation {
        match ty.format() {
            None => with_integer!(ty, T => binary(move |a: T, b: T| self.holds(a, b))),
            Some(format) if format.bits() > 16 && !ftz => {
                with_float!(ty, T => binary(move |a: T, b: T| self.holds(a, b)))
            }
            Some(format) => {
                let value = move |bits: u64| format.widen(format.flush(bits >> shift, ftz));
                per_lane(move |[a, b, ..]| self.holds(value(a), value(b)).into())
            }
        }
    }
}

/// Decodes `setp` and `set`.
pub fn decode<'a>(
    builder: &mut Builder<'a>,
    instruction: &mut Instruction<'a>,
    first_type: Type,
) -> Result<()> {
    let (result, ty) = if instruction.name == "set" {
        (first_type, instruction.take_type()?)
    } else {
        (Type::PRED, first_type)
    };
    let Some(relation) = instruction.take_with(Relation::parse).filter(|_| ty.bits >= 16) else {
        return instruction.unsupported();
    };
    let ftz = instruction.take("ftz");
    let combiner = instruction.take_any(&["and", "or", "xor"]);
    let operands = instruction.counted(3 + usize::from(combiner.is_some()))?;
    let sources = [builder.source(&operands[1], ty)?, builder.source(&operands[2], ty)?];
    let is_pair = matches!(ty.kind, Kind::Pair(_));
    if let (Operand::Name(_), Type::PRED, None, false) = (&operands[0], result, combiner, is_pair) {
        let destination = builder.destination(&operands[0], result)?;
        builder.emit(relation.operation(ty, ftz, 0), destination, &sources);
        return Ok(());
    }

    // The second outcome is that of a pair's upper element, or else the opposite of the first.
    let outcomes = [builder.temporary()?, builder.temporary()?];
    let second = if is_pair {
        relation.operation(ty, ftz, 16)
    } else {
        Relation(!relation.0).operation(ty, ftz, 0)
    };
    builder.emit(relation.operation(ty, ftz, 0), outcomes[0], &sources);
    builder.emit(second, outcomes[1], &sources);
    if let Some(combiner) = combiner {
        let other = builder.source(&operands[3], Type::PRED)?;
        for outcome in outcomes {
            builder.emit(logic_operation(combiner, Type::PRED), outcome, &[outcome, other]);
        }
    }
    write_outcomes(builder, &operands[0], result, outcomes, is_pair)
}

fn write_outcomes<'a>(
    builder: &mut Builder<'a>,
    target: &Operand<'a>,
    result: Type,
    outcomes: [Slot; 2],
    is_pair: bool,
) -> Result<()> {
    if let (&Operand::Both(first, second), Type::PRED) = (target, result) {
        for (name, outcome) in [first, second].into_iter().zip(outcomes) {
            let destination = builder.destination(&Operand::Name(name), result)?;
            builder.emit(unary(|a: bool| a), destination, &[outcome]);
        }
        return Ok(());
    }
    if result.is_wide() || is_pair && result.bits != 32 {
        bail!("the comparison cannot write a result of this type");
    }
    let truth = match result.format() {
        Some(format) => format.nearest(1.0) as u32,
        None if is_pair => 0xffff,
        None => result.extend(u64::MAX) as u32,
    };
    let upper_truth = if is_pair { truth << 16 } else { 0 };
    let destination = builder.destination(target, result)?;
    builder.emit(
        binary(move |a: bool, b: bool| (u32::from(a) * truth) | (u32::from(b) * upper_truth)),
        destination,
        &outcomes,
    );
    Ok(())
}

pub fn select<'a>(
    builder: &mut Builder<'a>,
    instruction: &mut Instruction<'a>,
    ty: Type,
) -> Result<()> {
    let operation =
        with_word!(ty, T => ternary(|a: T, b: T, first: bool| if first { a } else { b }));
    builder.compute(instruction, operation, ty, &[ty, ty, Type::PRED])
}
