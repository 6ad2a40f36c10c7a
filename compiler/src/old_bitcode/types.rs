//! The table of types, with the pointee of each pointer restored.

use super::stream::Entry::{self, Block, Record};
use crate::ir::{Node, Ty};
use anyhow::{Result, bail};
use indexmap::IndexSet;
use inkwell::llvm_sys::LLVMOpcode::*;
use std::iter::successors;

const BLOCK: u64 = 17;
const COUNT: u64 = 1;
const VOID: u64 = 2;
const FLOAT: u64 = 3;
const DOUBLE: u64 = 4;
const INTEGER: u64 = 7;
const POINTER: u64 = 8;
const HALF: u64 = 10;
const ARRAY: u64 = 11;
const FUNCTION: u64 = 21;

pub const BYTE: Ty = Ty::Int(8);

/// The record of each type. Each method gives a type's index, and adds it if it is new.
#[derive(Default)]
pub struct Types(IndexSet<(u64, Vec<u64>)>);

impl Types {
    fn index(&mut self, code: u64, operands: &[u64]) -> u64 {
        self.0.insert_full((code, operands.to_vec())).0 as u64
    }

    pub fn plain(&mut self, ty: Ty) -> Result<u64> {
        Ok(match ty {
            Ty::Void => self.index(VOID, &[]),
            Ty::F16 => self.index(HALF, &[]),
            Ty::F32 => self.index(FLOAT, &[]),
            Ty::F64 => self.index(DOUBLE, &[]),
            Ty::Int(bits) => self.index(INTEGER, &[bits.into()]),
            _ => bail!("old bitcode cannot hold a {ty} here"),
        })
    }

    pub fn pointer(&mut self, pointee: u64, space: u64) -> u64 {
        self.index(POINTER, &[pointee, space])
    }

    pub fn bytes(&mut self, count: usize) -> Result<u64> {
        let byte = self.plain(BYTE)?;
        Ok(self.index(ARRAY, &[count as u64, byte]))
    }

    /// The array of words that an `alloca` makes.
    pub fn words(&mut self, array: Node) -> Result<u64> {
        let word = self.plain(Ty::Int(32))?;
        Ok(self.index(ARRAY, &[array.allocated_bytes()? / 4, word]))
    }

    pub fn function(&mut self, result: Ty, parameters: &[Node]) -> Result<u64> {
        let mut operands = vec![false.into(), self.plain(result)?];
        for &parameter in parameters {
            operands.push(self.of(parameter)?);
        }
        Ok(self.index(FUNCTION, &operands))
    }

    pub fn of(&mut self, value: Node) -> Result<u64> {
        match value.ty()? {
            Ty::Pointer => {
                let pointee = match value.opcode() {
                    Some(LLVMAlloca) => self.words(value)?,
                    _ => self.plain(pointee(value)?.unwrap_or(BYTE))?,
                };
                Ok(self.pointer(pointee, value.address_space()))
            }
            ty => self.plain(ty),
        }
    }

    pub fn block(self) -> Entry {
        let count = Record(COUNT, vec![self.0.len() as u64]);
        let types = self.0.into_iter().map(|(code, operands)| Record(code, operands));
        Block(BLOCK, [count].into_iter().chain(types).collect())
    }
}

/// What `pointer` is used to reach. As in text with typed pointers, all its uses agree.
fn pointee(pointer: Node) -> Result<Option<Ty>> {
    if pointer.opcode() == Some(LLVMGetElementPtr) {
        return pointer.element().map(Some);
    }
    let Some(&user) = pointer.users().first() else { return Ok(None) };
    Ok(match user.opcode() {
        Some(LLVMLoad) => Some(user.ty()?),
        Some(LLVMStore) => Some(user.operands()[0].ty()?),
        Some(LLVMGetElementPtr) => Some(user.element()?),
        // An array is read through a pointer to its bytes.
        Some(LLVMBitCast) if pointer.opcode().is_none() => {
            let mut chain = successors(Some(user), |next| next.users().first().copied());
            chain.find(|next| next.opcode() == Some(LLVMLoad)).map(Node::ty).transpose()?
        }
        Some(LLVMCall) => {
            let operands = user.operands();
            let mut parameters =
                operands[operands.len() - 1].parameters().into_iter().zip(&operands);
            let parameter = parameters.find(|&(_, &argument)| argument == pointer);
            parameter.map_or(Ok(None), |(parameter, _)| pointee(parameter))?
        }
        _ => None,
    })
}
