//! Loads and stores: of constant tables, of an argument's array, and of local arrays.
//!
//! Where LLVM chooses between pointers into one array, the body chooses between their offsets.

use super::{Kind, Lowering, Op, Table, Value};
use crate::ir::{Node, Ty};
use anyhow::{Context, Result, bail, ensure};
use inkwell::llvm_sys::LLVMOpcode::*;
use std::collections::HashSet;

const WORD: Ty = Ty::Int(32);
pub const OFFSET: Ty = Ty::Int(64);

/// `variable` plus `offset` bytes after `base`.
struct Address<'m> {
    base: Node<'m>,
    variable: Value,
    offset: u64,
}

impl<'m> Lowering<'m> {
    /// Gives a local array its part of the scratch words.
    pub(super) fn allocate(&mut self, array: Node<'m>) -> Result<()> {
        self.arrays.insert(array, 4 * self.body.scratch_words);
        self.body.scratch_words += array.allocated_bytes()?.div_ceil(4);
        Ok(())
    }

    pub(super) fn load(&mut self, node: Node<'m>) -> Result<Value> {
        let address @ Address { base, variable, offset } = self.address(node.operands()[0])?;
        let (ty, alignment) = (node.ty()?, node.alignment());
        ensure!(alignment * 8 >= ty.bits().into(), "it is not aligned");
        let op = if let Some(offset) = self.in_scratch(&address, ty)? {
            Op::ReadScratch { offset }
        } else if let Some(argument) = self.argument(base) {
            Op::Read { argument, offset, alignment }
        } else {
            let (name, tables) = (base.name(), &mut self.body.tables);
            let table = tables.iter().position(|table| table.name == name).unwrap_or(tables.len());
            if table == tables.len() {
                tables.push(Table { name, bytes: base.table()?, alignment: base.alignment() });
            }
            Op::Load { table, offset, alignment }
        };
        Ok(self.body.push(op, ty, &[variable]))
    }

    pub(super) fn store(&mut self, value: Node<'m>, pointer: Node<'m>) -> Result<Value> {
        let value = self.value(value)?;
        if self.argument(pointer).is_some() {
            // LLVM may store a float as its bits.
            let ty = self.second.context("there is no second result")?;
            let value = self.body.cast(LLVMBitCast, value, ty);
            return Ok(self.body.push(Op::Store, Ty::Void, &[value]));
        }
        let address = self.address(pointer)?;
        let offset = self.in_scratch(&address, value.ty)?;
        let offset = offset.context("it is of neither the second result nor a local array")?;
        Ok(self.body.push(Op::WriteScratch { offset }, Ty::Void, &[address.variable, value]))
    }

    /// `llvm.memset`, which LLVM makes of neighbouring stores.
    pub(super) fn fill(&mut self, operands: &[Node<'m>]) -> Result<()> {
        let address = self.address(operands[0])?;
        let (Some(start), Some(byte), Some(length)) =
            (self.in_scratch(&address, WORD)?, operands[1].constant()?, operands[2].constant()?)
        else {
            bail!("it does not fill a fixed part of a local array with a constant");
        };
        ensure!(length % 4 == 0, "it fills part of a word");
        let operands = [address.variable, WORD.constant(byte * 0x0101_0101)];
        for offset in (0..length).step_by(4).map(|at| start.wrapping_add(at)) {
            self.body.push(Op::WriteScratch { offset }, Ty::Void, &operands);
        }
        Ok(())
    }

    /// The bytes from the start of its array to `pointer`.
    pub(super) fn offset(&mut self, pointer: Node<'m>) -> Result<Value> {
        Ok(match self.values.get(&pointer) {
            Some(&value) if is_derived(pointer) => value,
            _ => OFFSET.constant(self.address(pointer)?.offset),
        })
    }

    /// Computes that of a `getelementptr`, if a choice needs it. Each access works out its own address.
    pub(super) fn element(&mut self, pointer: Node<'m>) -> Result<Option<Value>> {
        if !pointer.users().into_iter().any(is_choice) {
            return Ok(None);
        }
        let Address { variable, offset, .. } = self.address(pointer)?;
        Ok(Some(self.body.integer(LLVMAdd, variable, OFFSET.constant(offset))))
    }

    fn argument(&self, pointer: Node<'m>) -> Option<usize> {
        let Kind::Argument(index) = self.values.get(&pointer)?.kind else { return None };
        Some(index)
    }

    /// The constant offset in the scratch words, if this is an access of a local array.
    fn in_scratch(&self, address: &Address<'m>, ty: Ty) -> Result<Option<u64>> {
        let Some(start) = self.arrays.get(&address.base) else { return Ok(None) };
        ensure!(ty == WORD, "a local array that is indexed at run time must hold 32-bit integers");
        Ok(Some(start.wrapping_add(address.offset)))
    }

    fn address(&mut self, pointer: Node<'m>) -> Result<Address<'m>> {
        let (mut base, mut variable, mut offset) = (pointer, None, 0_u64);
        while base.opcode() == Some(LLVMGetElementPtr) {
            for (index, stride) in base.indices()? {
                let index = self.value(index)?;
                if let Kind::Constant(bits) = index.kind {
                    offset =
                        offset.wrapping_add((index.ty.signed(bits) as u64).wrapping_mul(stride));
                    continue;
                }
                let index = self.body.cast(LLVMSExt, index, OFFSET);
                let mut bytes = index;
                if stride > 1 {
                    bytes = self.body.integer(LLVMMul, index, index.ty.constant(stride));
                }
                variable =
                    Some(variable.map_or(bytes, |sum| self.body.integer(LLVMAdd, sum, bytes)));
            }
            base = base.operands()[0];
        }
        if is_choice(base) {
            let chosen = self.values[&base];
            variable = Some(variable.map_or(chosen, |sum| self.body.integer(LLVMAdd, chosen, sum)));
            base = array(base)?;
        }
        Ok(Address { base, variable: variable.unwrap_or(OFFSET.constant(0)), offset })
    }
}

fn is_choice(node: Node) -> bool {
    matches!(node.opcode(), Some(LLVMPHI | LLVMSelect))
}

fn is_derived(pointer: Node) -> bool {
    is_choice(pointer) || pointer.opcode() == Some(LLVMGetElementPtr)
}

/// The one array that all the pointers of a `choice` are in.
fn array(choice: Node) -> Result<Node> {
    let (mut pending, mut seen, mut arrays) = (vec![choice], HashSet::new(), Vec::new());
    while let Some(node) = pending.pop() {
        if node.ty()? != Ty::Pointer || node.is_undefined() || !seen.insert(node) {
            continue;
        }
        if is_derived(node) { pending.extend(node.operands()) } else { arrays.push(node) }
    }
    let [array] = arrays[..] else { bail!("it chooses between arrays; choose between indices") };
    Ok(array)
}
