//! Calls, returns and votes.

use std::ops::Range;

use crate::builder::Builder;
use crate::error::{Result, bail};
use crate::instruction::{Instruction, Operand};
use crate::lanes::{LANES, Operation, Row, Slots};
use crate::outline::Parameter;
use crate::program::{Action, Call};
use crate::types::Type;

pub fn decode<'a>(builder: &mut Builder<'a>, instruction: &mut Instruction<'a>) -> Result<()> {
    instruction.take("uni");
    let action = match (instruction.name, &instruction.operands[..]) {
        ("ret", []) => Action::Return,
        ("exit", []) => Action::Exit,
        ("trap", []) => Action::Trap,
        ("call", operands) => call(builder, operands)?,
        _ => return instruction.unsupported(),
    };
    builder.actions.push(action);
    Ok(())
}

fn call<'a>(builder: &mut Builder<'a>, operands: &[Operand<'a>]) -> Result<Action> {
    use Operand::{List, Name};
    let (results, name, arguments): (&[_], _, &[_]) = match operands {
        [Name(name)] => (&[], name, &[]),
        [Name(name), List(arguments)] => (&[], name, arguments),
        [List(results), Name(name)] => (results, name, &[]),
        [List(results), Name(name), List(arguments)] => (results, name, arguments),
        _ => bail!("the simulator supports only direct calls"),
    };
    let outline = builder.outline;
    let Some(&callee) =
        outline.function_indices.get(name).filter(|&&index| !outline.functions[index].is_entry)
    else {
        bail!("`{name}` is not a declared `.func`");
    };
    let header = &outline.functions[callee];
    let mut bind =
        |operands: &[Operand<'a>], parameters: &[Parameter], is_input| -> Result<Vec<Range<u32>>> {
            if operands.len() != parameters.len() {
                bail!("the call does not match the signature of `{name}`");
            }
            let rows = |(operand, parameter): (&Operand<'a>, &Parameter)| {
                let rows = match *operand {
                    Name(name) => builder.storage(name)?.rows(),
                    Operand::Literal(_) if is_input && matches!(parameter.bytes, 1..=8) => {
                        let slot =
                            builder.source(operand, Type::untyped(8 * parameter.bytes as u32))?;
                        slot.low..slot.low.max(slot.high) + 1
                    }
                    _ => bail!("an operand of the call is not a register or a parameter"),
                };
                if rows.len() as u64 != parameter.bytes.div_ceil(4) {
                    bail!("the call passes `{}` of `{name}` at the wrong size", parameter.name);
                }
                Ok(rows)
            };
            operands.iter().zip(parameters).map(rows).collect()
        };
    let arguments = bind(arguments, &header.parameters, true)?;
    let results = bind(results, &header.results, false)?;
    Ok(Action::Call(Box::new(Call { callee, arguments, results })))
}

/// Decodes `vote` and `activemask`. The voters are the members that are active here.
pub fn vote<'a>(
    builder: &mut Builder<'a>,
    instruction: &mut Instruction<'a>,
    ty: Type,
) -> Result<()> {
    let has_members = instruction.take("sync");
    let mode = instruction.take_any(&["all", "any", "uni", "ballot"]);
    let (tally, result): (fn(u32, u32) -> u32, _) = match (instruction.name, mode) {
        ("activemask", None) => (|voters, _| voters, Type::B32),
        ("vote", Some("all")) => (|voters, ayes| (ayes == voters).into(), Type::PRED),
        ("vote", Some("any")) => (|_, ayes| (ayes != 0).into(), Type::PRED),
        ("vote", Some("uni")) => (|voters, ayes| (ayes == 0 || ayes == voters).into(), Type::PRED),
        ("vote", Some(_)) => (|_, ayes| ayes, Type::B32),
        _ => return instruction.unsupported(),
    };
    if ty != result {
        return instruction.unsupported();
    }
    let run = move |rows: &mut [Row], slots: &Slots, mask: u32, _| {
        let ayes = rows[slots.sources[0].low as usize].mask();
        let members =
            if has_members { rows[slots.sources[1].low as usize].0 } else { [mask; LANES] };
        let tallies = Row(members.map(|members| tally(members & mask, members & mask & ayes)));
        rows[slots.destination.low as usize].blend(&tallies, mask);
    };
    let count = usize::from(mode.is_some()) + usize::from(has_members);
    builder.compute(
        instruction,
        Operation { run: Box::new(run), effort: 8 },
        ty,
        &[Type::PRED, Type::B32][..count],
    )
}
