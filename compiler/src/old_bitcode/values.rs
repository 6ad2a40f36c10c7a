//! The values that a module's functions share, in the order of their numbers.

use super::stream::Entry::{self, Block, Record};
use super::text;
use super::types::{BYTE, Types};
use crate::ir::Node;
use anyhow::{Context, Result};
use indexmap::IndexSet;
use inkwell::llvm_sys::LLVMValueKind::*;
use std::collections::HashMap;

const BLOCK: u64 = 11;
const SET_TYPE: u64 = 1;
const UNDEFINED: u64 = 3;
const INTEGER: u64 = 4;
const FLOAT: u64 = 6;
const STRING: u64 = 8;
const CAST: u64 = 11;
const ASSEMBLY: u64 = 23;

pub const BITCAST: u64 = 11;

/// The tables and functions come first, and then the constants.
pub struct Values<'m> {
    /// How many tables and functions there are.
    symbols: u64,
    /// The type, code and operands of each.
    constants: IndexSet<(u64, u64, Vec<u64>)>,
    /// The number by which an operand is named. A table is named by a pointer to its first byte.
    pub numbers: HashMap<Node<'m>, u64>,
}

impl<'m> Values<'m> {
    pub fn new(symbols: impl Iterator<Item = Node<'m>>) -> Self {
        let numbers: HashMap<_, _> = symbols.zip(0..).collect();
        Values { symbols: numbers.len() as u64, constants: IndexSet::new(), numbers }
    }

    pub fn count(&self) -> u64 {
        self.symbols + self.constants.len() as u64
    }

    fn constant(&mut self, ty: u64, code: u64, operands: Vec<u64>) -> u64 {
        self.symbols + self.constants.insert_full((ty, code, operands)).0 as u64
    }

    pub fn integer(&mut self, ty: u64, value: i64) -> u64 {
        self.constant(ty, INTEGER, vec![signed(value)])
    }

    /// Adds `table`'s contents, and gives their type and number.
    pub fn add_table(&mut self, types: &mut Types, table: Node<'m>) -> Result<(u64, u64)> {
        let (bytes, space, byte) = (table.table()?, table.address_space(), types.plain(BYTE)?);
        let array = types.bytes(bytes.len())?;
        let cast = vec![BITCAST, types.pointer(array, space), self.numbers[&table]];
        let start = self.constant(types.pointer(byte, space), CAST, cast);
        self.numbers.insert(table, start);
        Ok((array, self.constant(array, STRING, text(bytes))))
    }

    /// Adds the constants and the inline assembly that `instruction` has.
    pub fn add_operands(&mut self, types: &mut Types, instruction: Node<'m>) -> Result<()> {
        for operand in instruction.operands().into_iter().chain(instruction.cases()) {
            let bits = || operand.constant()?.context("a constant has no bits");
            let number = match operand.kind() {
                LLVMConstantIntValueKind => {
                    self.integer(types.of(operand)?, operand.ty()?.signed(bits()?))
                }
                LLVMConstantFPValueKind => self.constant(types.of(operand)?, FLOAT, vec![bits()?]),
                LLVMUndefValueValueKind => self.constant(types.of(operand)?, UNDEFINED, vec![]),
                LLVMInlineAsmValueKind => {
                    let function = types.function(instruction.ty()?, &instruction.callee().1)?;
                    let mut operands = vec![0];
                    for part in [instruction.callee_symbol(), operand.constraints()] {
                        operands.push(part.len() as u64);
                        operands.extend(text(part));
                    }
                    self.constant(types.pointer(function, 0), ASSEMBLY, operands)
                }
                _ => continue,
            };
            self.numbers.insert(operand, number);
        }
        Ok(())
    }

    pub fn block(self) -> Entry {
        let records = |(ty, code, operands)| [Record(SET_TYPE, vec![ty]), Record(code, operands)];
        Block(BLOCK, self.constants.into_iter().flat_map(records).collect())
    }
}

/// The magnitude, with the sign as the lowest bit. The least value becomes -0, as readers expect.
pub fn signed(value: i64) -> u64 {
    value.unsigned_abs() << 1 | u64::from(value < 0)
}
