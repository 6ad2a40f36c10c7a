//! Moves, loads, stores and atomics.

use crate::access::{Access, Space, Transfer, Update};
use crate::builder::Builder;
use crate::error::{Result, bail};
use crate::instruction::{Instruction, Operand};
use crate::lanes::{SINK, Slot, copy, per_lane, unary};
use crate::program::Action;
use crate::rounding::{Arithmetic, Round};
use crate::types::{Format, Kind, Type};

/// Decodes `mov`, and `cvta`, which is a move because all state spaces share one address space.
pub fn mov<'a>(
    builder: &mut Builder<'a>,
    instruction: &mut Instruction<'a>,
    ty: Type,
) -> Result<()> {
    if instruction.name == "cvta" {
        instruction.take("to");
        take_space(instruction);
    }
    let part_type = |parts: &[Operand]| match parts.len() as u32 {
        count @ (2 | 4) if ty.bits >= 8 * count => Ok(Type::untyped(ty.bits / count)),
        count => bail!("{} bits cannot be split into {count} registers", ty.bits),
    };
    match instruction.counted(2)? {
        [whole, Operand::List(parts)] => {
            let part = part_type(parts)?;
            let whole = builder.destination(whole, ty)?;
            let parts = parts
                .iter()
                .map(|operand| builder.source(operand, part))
                .collect::<Result<Vec<_>>>()?;
            if part.bits == 32 {
                builder.emit(copy(true), whole, &[Slot { low: parts[0].low, high: parts[1].low }]);
            } else {
                let pack = move |parts: [u64; 4]| {
                    parts.iter().rfold(0, |whole, &next| whole << part.bits | part.extend(next))
                };
                builder.emit(per_lane(pack), whole, &parts);
            }
        }
        [Operand::List(parts), whole] => {
            let part = part_type(parts)?;
            let whole = builder.source(whole, ty)?;
            for (index, operand) in parts.iter().enumerate() {
                let destination = builder.destination(operand, part)?;
                let start = index as u32 * part.bits;
                let half = Slot::source(if start < 32 { whole.low } else { whole.high });
                builder.emit(unary(move |a: u32| a >> (start % 32)), destination, &[half]);
            }
        }
        _ => builder.compute(instruction, copy(ty.is_wide()), ty, &[ty])?,
    }
    Ok(())
}

fn take_space(instruction: &mut Instruction) -> Space {
    match instruction.take_any(&["global", "const", "local"]) {
        Some("global") => Space::Global,
        Some("const") => Space::Constant,
        Some(_) => Space::Local,
        None => Space::Generic,
    }
}

/// Drops hints about caches and ordering, which cannot matter while one warp runs at a time.
fn drop_hints(instruction: &mut Instruction) {
    const HINTS: &[&str] = &[
        "nc", "volatile", "weak", "relaxed", "acquire", "release", "acq_rel", "cta", "gpu", "sys",
        "ca", "cg", "cs", "lu", "cv", "wb", "wt",
    ];
    instruction.modifiers.retain(|word| !HINTS.contains(word) && !word.starts_with("L1::"));
}

fn emit_access<'a>(
    builder: &mut Builder<'a>,
    space: Space,
    ty: Type,
    address: &Operand<'a>,
    transfer: Transfer,
) -> Result<()> {
    let &Operand::Address(name, offset) = address else {
        bail!("expected an address in square brackets");
    };
    let base = match name {
        Some(name) => builder.source(&Operand::Name(name), Type::B32)?,
        None => Slot::default(),
    };
    builder.actions.push(Action::Access(Box::new(Access { space, ty, base, offset, transfer })));
    Ok(())
}

pub fn load_or_store<'a>(
    builder: &mut Builder<'a>,
    instruction: &mut Instruction<'a>,
    ty: Type,
) -> Result<()> {
    if ty == Type::PRED {
        return instruction.unsupported();
    }
    drop_hints(instruction);
    let is_store = instruction.name == "st";
    let is_parameter = instruction.take_any(&["param", "param::entry", "param::func"]).is_some();
    let space = take_space(instruction);
    let count = match instruction.take_any(&["v2", "v4"]) {
        Some("v2") => 2,
        Some(_) => 4,
        None => 1,
    };
    if !instruction.modifiers.is_empty() {
        return instruction.unsupported();
    }
    let operands = instruction.counted(2)?;
    let (address, values) = (&operands[usize::from(!is_store)], &operands[usize::from(is_store)]);
    let values = match values {
        Operand::List(values) => values,
        value => std::slice::from_ref(value),
    };
    if values.len() != count {
        bail!("`{}` moves {count} values, not {}", instruction.opcode, values.len());
    }
    let slot = |value| {
        if is_store { builder.source(value, ty) } else { builder.extending_destination(value, ty) }
    };
    let slots = values.iter().map(slot).collect::<Result<Vec<_>>>()?;
    if is_parameter {
        return parameter(builder, ty, address, &slots, is_store);
    }
    let transfer = if is_store { Transfer::Store(slots) } else { Transfer::Load(slots) };
    emit_access(builder, space, ty, address, transfer)
}

/// Moves values to or from a parameter's rows.
fn parameter<'a>(
    builder: &mut Builder<'a>,
    ty: Type,
    address: &Operand<'a>,
    slots: &[Slot],
    is_store: bool,
) -> Result<()> {
    let &Operand::Address(Some(name), start) = address else {
        bail!("expected a parameter's name in square brackets");
    };
    let storage = builder.storage(name)?;
    let size = ty.bytes() as u64;
    if !storage.is_parameter {
        bail!("the simulator does not support reaching a parameter through the register `{name}`");
    }
    if start % size != 0 || start.saturating_add(size * slots.len() as u64) > storage.bytes {
        bail!("the access is misaligned or outside the parameter `{name}`");
    }
    for (index, &slot) in slots.iter().enumerate() {
        let offset = (start + index as u64 * size) as u32;
        let (row, shift) = (storage.row + offset / 4, offset % 4 * 8);
        let (place, is_whole) =
            (Slot::wide(row), ty.is_wide() || ty.bits == 32 && (is_store || slot.high == SINK));
        match (is_store, is_whole) {
            (true, true) => builder.emit(copy(ty.is_wide()), place, &[slot]),
            (false, true) => builder.emit(copy(ty.is_wide()), slot, &[place]),
            (true, false) => {
                let field = ((1 << ty.bits) - 1) << shift;
                let insert = per_lane(move |[old, new, ..]| old & !field | new << shift & field);
                builder.emit(insert, Slot::destination(row), &[Slot::source(row), slot]);
            }
            (false, false) => builder.emit(
                per_lane(move |[word, ..]| ty.extend(word >> shift)),
                slot,
                &[Slot::source(row)],
            ),
        }
    }
    Ok(())
}

pub fn atomic<'a>(
    builder: &mut Builder<'a>,
    instruction: &mut Instruction<'a>,
    ty: Type,
) -> Result<()> {
    drop_hints(instruction);
    instruction.take("global");
    let name = instruction
        .take_any(&["add", "min", "max", "and", "or", "xor", "inc", "dec", "exch", "cas"]);
    let update: Update = match (name, ty.kind) {
        (Some("add"), Kind::Float(format @ (Format::F32 | Format::F64))) => {
            Box::new(move |old, b, _| {
                let flush = |bits| format.flush(bits, format == Format::F32);
                flush(format.calculate(
                    Arithmetic::Add,
                    Round::NearestTiesToEven,
                    [flush(old), flush(b), 0],
                ))
            })
        }
        (_, Kind::Float(_) | Kind::Pair(_) | Kind::Predicate) | (None, _) => {
            return instruction.unsupported();
        }
        (Some("add"), _) => Box::new(|old, b, _| old.wrapping_add(b)),
        (Some("min"), _) => Box::new(move |old, b, _| ty.integer(old).min(ty.integer(b)) as u64),
        (Some("max"), _) => Box::new(move |old, b, _| ty.integer(old).max(ty.integer(b)) as u64),
        (Some("and"), _) => Box::new(|old, b, _| old & b),
        (Some("or"), _) => Box::new(|old, b, _| old | b),
        (Some("xor"), _) => Box::new(|old, b, _| old ^ b),
        (Some("inc"), _) => {
            Box::new(move |old, b, _| if old >= ty.extend(b) { 0 } else { old + 1 })
        }
        (Some("dec"), _) => Box::new(move |old, b, _| old.wrapping_sub(1).min(ty.extend(b))),
        (Some("exch"), _) => Box::new(|_, b, _| b),
        (Some(_), _) => {
            Box::new(move |old, b, c| if ty.extend(old) == ty.extend(b) { c } else { old })
        }
    };
    let results = usize::from(instruction.name == "atom");
    let (result, rest) =
        instruction.counted(results + 2 + usize::from(name == Some("cas")))?.split_at(results);
    let old = builder.destination(result.first().unwrap_or(&Operand::Name("_")), ty)?;
    let mut operands = [Slot::default(); 2];
    for (slot, operand) in operands.iter_mut().zip(&rest[1..]) {
        *slot = builder.source(operand, ty)?;
    }
    emit_access(builder, Space::Global, ty, &rest[0], Transfer::Atomic { old, operands, update })
}
