//! The sets of attributes in `published/nvptx64.ll` and `libdevice/`, as old readers number them.

use super::stream::Entry::{self, Block, Record};
use super::text;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::values::FunctionValue;

const SETS_BLOCK: u64 = 9;
const SET: u64 = 2;
const GROUPS_BLOCK: u64 = 10;
const GROUP: u64 = 3;

const OF_FUNCTION: u64 = u32::MAX as u64;
const ALWAYS_INLINE: [u64; 2] = [0, 2];
const INLINE_HINT: [u64; 2] = [0, 4];
const NO_UNWIND: [u64; 2] = [0, 18];
const READ_NONE: [u64; 2] = [0, 20];
const WITH_VALUE: u64 = 4;

pub enum Set {
    Empty,
    /// Of inline assembly.
    Pure,
    AlwaysInlined,
    KeepsSubnormals,
}

impl Set {
    /// Every reader gives an intrinsic its own attributes.
    pub fn of(function: FunctionValue) -> Set {
        let has = |name| {
            let kind = Attribute::get_named_enum_kind_id(name);
            function.get_enum_attribute(AttributeLoc::Function, kind).is_some()
        };
        match (has("alwaysinline"), has("inlinehint")) {
            (true, _) => Set::AlwaysInlined,
            (_, true) => Set::KeepsSubnormals,
            _ => Set::Empty,
        }
    }
}

pub fn blocks() -> [Entry; 2] {
    let keeps = |key: &str| [vec![WITH_VALUE], text(format!("{key}\0ieee,ieee\0"))].concat();
    let modes = [keeps("denormal-fp-math"), keeps("denormal-fp-math-f32")].concat();
    let sets = [
        (Set::Pure as u64, READ_NONE.to_vec()),
        (Set::AlwaysInlined as u64, ALWAYS_INLINE.to_vec()),
        (Set::KeepsSubnormals as u64, [&INLINE_HINT, &modes[..]].concat()),
    ];
    let groups = sets.iter().map(|(number, attributes)| {
        Record(GROUP, [&[*number, OF_FUNCTION], &NO_UNWIND, &attributes[..]].concat())
    });
    let lists = sets.iter().map(|(number, _)| Record(SET, vec![*number]));
    [Block(GROUPS_BLOCK, groups.collect()), Block(SETS_BLOCK, lists.collect())]
}
