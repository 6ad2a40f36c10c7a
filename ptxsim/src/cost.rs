//! What each PTX instruction adds to a profile.

use crate::instruction::Instruction;
use crate::program::Counts;

pub fn counts(instruction: &Instruction) -> Counts {
    let has = |modifier| instruction.modifiers.contains(&modifier);
    let is_free = matches!(instruction.name, "mov" | "cvta") || has("param");
    Counts {
        ptx: 1,
        modelled: (!is_free).into(),
        approximate: (has("approx") || has("full")).into(),
        effort: 0,
    }
}
