//! Decoded functions, ready to run.

use std::ops::Range;

use crate::access::{Access, Transfer};
use crate::lanes::{Operation, Slot, Slots};

pub struct Function {
    pub steps: Vec<Step>,
    pub rows: usize,
    /// Written when a frame is made.
    pub constants: Vec<(Slot, u64)>,
    /// Written at each call.
    pub specials: Vec<(Slot, Special)>,
    pub parameters: Vec<Range<u32>>,
    pub results: Vec<Range<u32>>,
    pub local_bytes: u64,
    pub local_alignment: u64,
    /// The indices of the functions that it calls.
    pub callees: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Special {
    Thread,
    ThreadsPerBlock,
    Block,
    Blocks,
    Lane,
    /// The address at this offset in the call's local memory.
    Local(u64),
}

#[derive(Clone, Copy)]
pub struct Guard {
    pub row: u32,
    pub is_negated: bool,
}

/// What a step adds to the profile. Of an instruction's steps, only the first is counted.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub ptx: u32,
    pub modelled: u32,
    pub double: u32,
    pub approximate: u32,
    pub effort: u32,
}

pub struct Step {
    pub action: Action,
    pub guard: Option<Guard>,
    pub counts: Counts,
    pub line: u32,
}

pub enum Action {
    Compute(Operation, Slots),
    Access(Box<Access>),
    /// Lanes that part here meet again at `join`.
    Branch {
        target: usize,
        join: usize,
    },
    /// A branch to the target that each lane's `index` row picks.
    Switch {
        index: u32,
        targets: Box<[usize]>,
        join: usize,
    },
    Call(Box<Call>),
    Return,
    Exit,
    Trap,
}

impl Action {
    /// Roughly how long it takes, where a vectorised operation takes 1.
    pub fn effort(&self) -> u32 {
        match self {
            Self::Compute(operation, _) => operation.effort,
            Self::Access(access) => match &access.transfer {
                Transfer::Load(slots) | Transfer::Store(slots) => 16 + 8 * slots.len() as u32,
                Transfer::Atomic { .. } => 128,
            },
            Self::Switch { .. } => 16,
            Self::Call(_) => 8,
            Self::Branch { .. } | Self::Return | Self::Exit | Self::Trap => 1,
        }
    }
}

/// The caller's rows for each of the callee's parameters and results.
pub struct Call {
    pub callee: usize,
    pub arguments: Vec<Range<u32>>,
    pub results: Vec<Range<u32>>,
}
