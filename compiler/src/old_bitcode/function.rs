//! The body of a function.

use super::attributes::Set;
use super::stream::Entry::{self, Block, Record};
use super::types::Types;
use super::values::{BITCAST, Values, signed};
use crate::ir::{Node, Ty};
use anyhow::{Context, Result, bail};
use inkwell::llvm_sys::LLVMOpcode::{self, *};
use inkwell::llvm_sys::{LLVMIntPredicate, LLVMValueKind};
use std::collections::HashMap;

const BLOCK: u64 = 12;
const DECLARE_BLOCKS: u64 = 1;
const BINARY: u64 = 2;
const CAST: u64 = 3;
const RETURN: u64 = 10;
const BRANCH: u64 = 11;
const SWITCH: u64 = 12;
const UNREACHABLE: u64 = 15;
const PHI: u64 = 16;
const ALLOCA: u64 = 19;
const LOAD: u64 = 20;
const COMPARE: u64 = 28;
const SELECT: u64 = 29;
const CALL: u64 = 34;
const ELEMENT_POINTER: u64 = 43;
const STORE: u64 = 44;

/// A call's flag for stating the callee's type.
const EXPLICIT_TYPE: u64 = 1 << 15;
/// An `alloca`'s flag for stating the type of its contents.
const OF_TYPE: u64 = 1 << 6;

/// In the order of their codes.
const BINARIES: [LLVMOpcode; 13] = [
    LLVMAdd, LLVMSub, LLVMMul, LLVMUDiv, LLVMSDiv, LLVMURem, LLVMSRem, LLVMShl, LLVMLShr, LLVMAShr,
    LLVMAnd, LLVMOr, LLVMXor,
];
const CASTS: [LLVMOpcode; 9] = [
    LLVMTrunc,
    LLVMZExt,
    LLVMSExt,
    LLVMFPToUI,
    LLVMFPToSI,
    LLVMUIToFP,
    LLVMSIToFP,
    LLVMFPTrunc,
    LLVMFPExt,
];

struct Writer<'a, 'm> {
    types: &'a mut Types,
    shared: &'a Values<'m>,
    /// The number of each parameter and result, and of each block.
    locals: HashMap<Node<'m>, u64>,
    /// The number of the next result. Most operands are counted back from it.
    next: u64,
}

pub fn block<'m>(function: Node<'m>, types: &mut Types, shared: &Values<'m>) -> Result<Entry> {
    let (parameters, blocks) = (function.parameters(), function.blocks());
    let instructions = Vec::from_iter(blocks.iter().flat_map(|block| block.instructions()));
    let has_result = |node: &Node| !matches!(node.ty(), Ok(Ty::Void));
    let values = parameters.iter().chain(&instructions).copied().filter(has_result);
    let locals = values.zip(shared.count()..).chain(blocks.iter().copied().zip(0..)).collect();
    let next = shared.count() + parameters.len() as u64;

    let mut writer = Writer { types, shared, locals, next };
    let mut records = vec![Record(DECLARE_BLOCKS, vec![blocks.len() as u64])];
    for node in instructions {
        records.push(writer.record(node).with_context(|| format!("writing `{}`", node.text()))?);
        writer.next += u64::from(has_result(&node));
    }
    Ok(Block(BLOCK, records))
}

impl<'m> Writer<'_, 'm> {
    fn number(&self, node: Node<'m>) -> Result<u64> {
        let number = self.locals.get(&node).or(self.shared.numbers.get(&node));
        number.copied().context("an operand is a constant expression")
    }

    fn relative(&self, value: Node<'m>) -> Result<Vec<u64>> {
        Ok(vec![(self.next as u32).wrapping_sub(self.number(value)? as u32).into()])
    }

    /// The same, and then the type of a value that the reader has not seen yet.
    fn typed(&mut self, value: Node<'m>) -> Result<Vec<u64>> {
        let mut words = self.relative(value)?;
        if self.number(value)? >= self.next {
            words.push(self.types.of(value)?);
        }
        Ok(words)
    }

    fn record(&mut self, node: Node<'m>) -> Result<Entry> {
        let (opcode, operands) = (node.opcode().context("no instruction")?, node.operands());
        let code_in = |list: &[LLVMOpcode]| Some(list.iter().position(|&it| it == opcode)? as u64);
        let cast = code_in(&CASTS).or((opcode == LLVMBitCast).then_some(BITCAST));
        let access = || vec![super::alignment(node), false.into()];
        let (code, parts) = match (opcode, &operands[..]) {
            (_, &[a, b]) if let Some(code) = code_in(&BINARIES) => {
                (BINARY, vec![self.typed(a)?, self.relative(b)?, vec![code]])
            }
            (_, &[a]) if let Some(code) = cast => {
                (CAST, vec![self.typed(a)?, vec![self.types.of(node)?, code]])
            }
            (LLVMICmp, &[a, b]) => {
                let predicate: LLVMIntPredicate = node.integer_predicate().into();
                (COMPARE, vec![self.typed(a)?, self.relative(b)?, vec![predicate as u64]])
            }
            (LLVMSelect, &[condition, yes, no]) => {
                (SELECT, vec![self.typed(yes)?, self.relative(no)?, self.typed(condition)?])
            }
            (LLVMGetElementPtr, &[base, index]) => {
                let head = vec![false.into(), self.types.plain(node.element()?)?];
                (ELEMENT_POINTER, vec![head, self.typed(base)?, self.typed(index)?])
            }
            (LLVMAlloca, &[count]) => {
                let types = vec![self.types.words(node)?, self.types.of(count)?];
                (ALLOCA, vec![types, vec![self.number(count)?, super::alignment(node) | OF_TYPE]])
            }
            (LLVMLoad, &[address]) => {
                (LOAD, vec![self.typed(address)?, vec![self.types.of(node)?], access()])
            }
            (LLVMStore, &[value, address]) => {
                (STORE, vec![self.typed(address)?, self.typed(value)?, access()])
            }
            (LLVMCall, &[ref arguments @ .., callee]) => {
                let is_assembly = callee.kind() == LLVMValueKind::LLVMInlineAsmValueKind;
                let attributes = if is_assembly { Set::Pure as u64 } else { Set::Empty as u64 };
                let head =
                    vec![attributes, EXPLICIT_TYPE, self.types.function(node.ty()?, arguments)?];
                let values = [&callee].into_iter().chain(arguments).map(|&it| self.relative(it));
                (CALL, [Ok(head)].into_iter().chain(values).collect::<Result<_>>()?)
            }
            (LLVMPHI, values) => {
                let mut parts = vec![vec![self.types.of(node)?]];
                for (&value, from) in values.iter().zip(node.incoming_blocks()) {
                    let distance = self.next as i64 - self.number(value)? as i64;
                    parts.push(vec![signed(distance), self.number(from)?]);
                }
                (PHI, parts)
            }
            (LLVMBr, &[first, ..]) => {
                let targets = Vec::from_iter(node.successors().iter().map(|it| self.locals[it]));
                let condition = if targets.len() == 2 { self.relative(first)? } else { vec![] };
                (BRANCH, vec![targets, condition])
            }
            (LLVMSwitch, &[value, default, ..]) => {
                let head = vec![self.types.of(value)?];
                let mut parts = vec![head, self.relative(value)?, vec![self.number(default)?]];
                for (case, &to) in node.cases().into_iter().zip(&node.successors()[1..]) {
                    parts.push(vec![self.number(case)?, self.number(to)?]);
                }
                (SWITCH, parts)
            }
            (LLVMRet, []) => (RETURN, vec![]),
            (LLVMRet, &[value]) => (RETURN, vec![self.typed(value)?]),
            (LLVMUnreachable, []) => (UNREACHABLE, vec![]),
            _ => bail!("the writer of old bitcode does not know this instruction"),
        };
        Ok(Record(code, parts.concat()))
    }
}
