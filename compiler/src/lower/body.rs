//! A function as a list of typed instructions, few enough in kind that every emitter has them all.

use crate::ir::Ty;
use crate::operation::Operation;
use anyhow::Result;
use inkwell::llvm_sys::LLVMOpcode::{self, *};
use inkwell::{FloatPredicate, IntPredicate};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Argument(usize),
    /// The result of an instruction.
    Local(usize),
    /// Its bits.
    Constant(u64),
    Undefined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    pub ty: Ty,
    pub kind: Kind,
}

impl Ty {
    /// The value with the low bits of `bits`.
    pub fn constant(self, bits: u64) -> Value {
        Value { ty: self, kind: Kind::Constant(bits & u64::MAX >> (64 - self.bits())) }
    }

    pub fn sign_bit(self) -> u64 {
        1 << (self.bits() - 1)
    }

    /// 1 in a float type.
    pub fn one(self) -> Value {
        self.constant(self.sign_bit() / 2 - (1 << self.fraction_bits()))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    /// LLVM's arithmetic, logic or shift of integers.
    Integer(LLVMOpcode),
    /// One of its casts, or `freeze`.
    Cast(LLVMOpcode),
    LeadingZeros,
    Compare(IntPredicate),
    Select {
        is_unpredictable: bool,
    },
    Float(&'static Operation),
    /// `neg` or `fabs`, where the sign of a NaN can be seen.
    SignBit(&'static Operation),
    FloatCompare(FloatPredicate),
    /// Reads the table with this index, at its operand plus `offset`, in bytes.
    Load {
        table: usize,
        offset: u64,
        alignment: u64,
    },
    /// The same from the array that the argument with this index points to.
    Read {
        argument: usize,
        offset: u64,
        alignment: u64,
    },
    /// The same for one of the [scratch words](Body::scratch_words).
    ReadScratch {
        offset: u64,
    },
    /// Stores its second operand there.
    WriteScratch {
        offset: u64,
    },
    /// Stores the second result.
    Store,
    /// Of a routine or intrinsic that one target has.
    Call(String),
    /// A field of such a call's result.
    Field(u32),
    /// An instruction for one target as LLVM's text, with `{}` for each typed operand.
    Text(String),
    /// Starts the block with this number, by which the rest name it.
    Label(usize),
    Phi(Vec<usize>),
    /// To one block, or by its operand to the first of two.
    Branch(Vec<usize>),
    /// By its first operand. Each later block has the operand in its place as its case.
    Switch(Vec<usize>),
    Return,
    Unreachable,
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub result: Value,
    pub op: Op,
    pub operands: Vec<Value>,
}

pub struct Table {
    pub name: String,
    pub bytes: Vec<u8>,
    pub alignment: u64,
}

#[derive(Default)]
pub struct Body {
    pub arguments: Vec<Value>,
    pub instructions: Vec<Instruction>,
    pub tables: Vec<Table>,
    /// The length of the one local array, of 32-bit words.
    pub scratch_words: u64,
    locals: usize,
}

impl Body {
    pub fn local(&mut self, ty: Ty) -> Value {
        self.locals += 1;
        Value { ty, kind: Kind::Local(self.locals) }
    }

    pub fn push(&mut self, op: Op, ty: Ty, operands: &[Value]) -> Value {
        let result = self.local(ty);
        self.instructions.push(Instruction { result, op, operands: operands.to_vec() });
        result
    }

    pub fn integer(&mut self, opcode: LLVMOpcode, a: Value, b: Value) -> Value {
        self.push(Op::Integer(opcode), a.ty, &[a, b])
    }

    pub fn compare(&mut self, predicate: IntPredicate, a: Value, b: Value) -> Value {
        self.push(Op::Compare(predicate), Ty::BOOL, &[a, b])
    }

    pub fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        self.push(Op::Select { is_unpredictable: false }, yes.ty, &[condition, yes, no])
    }

    pub fn float(&mut self, name: &str, operands: &[Value]) -> Value {
        self.push(Op::Float(Operation::named(name)), operands[0].ty, operands)
    }

    pub fn call(&mut self, name: String, ty: Ty, operands: &[Value]) -> Value {
        self.push(Op::Call(name), ty, operands)
    }

    /// Does nothing if the value has the type already.
    pub fn cast(&mut self, opcode: LLVMOpcode, value: Value, ty: Ty) -> Value {
        if value.ty == ty { value } else { self.push(Op::Cast(opcode), ty, &[value]) }
    }

    pub fn bits(&mut self, value: Value) -> Value {
        self.cast(LLVMBitCast, value, Ty::Int(value.ty.bits()))
    }

    /// Does `operation` on 16-bit floats in `f32`, and on others as they are. Rounding twice does
    /// no harm in any but an fma.
    pub fn in_f32(
        &mut self,
        operands: &[Value],
        operation: impl FnOnce(&mut Body, &[Value]) -> Value,
    ) -> Value {
        let ty = operands[0].ty;
        let wide = if ty.bits() == 16 { Ty::F32 } else { ty };
        let operands: Vec<Value> =
            operands.iter().map(|&x| self.cast(LLVMFPExt, x, wide)).collect();
        let result = operation(self, &operands);
        if result.ty == wide { self.cast(LLVMFPTrunc, result, ty) } else { result }
    }

    /// Puts what `entry` makes of the arguments in their place, in all but the instructions that it
    /// adds at the start. Returns how many come before the rest.
    pub fn enter(&mut self, entry: impl FnOnce(&mut Body, Vec<Value>) -> Vec<Value>) -> usize {
        let mut rest = self.instructions.split_off(1);
        let replacements = entry(self, self.arguments.clone());
        substitute(&mut rest, &self.arguments.iter().copied().zip(replacements).collect());
        let start = self.instructions.len();
        self.instructions.extend(rest);
        start
    }

    /// Replaces each instruction from `start` on for which `rule` adds others and gives a value.
    pub fn rewrite(
        &mut self,
        start: usize,
        mut rule: impl FnMut(&mut Body, &Instruction) -> Result<Option<Value>>,
    ) -> Result<()> {
        let mut replacements = HashMap::new();
        for instruction in self.instructions.split_off(start) {
            match rule(self, &instruction)? {
                Some(value) => drop(replacements.insert(instruction.result, value)),
                None => self.instructions.push(instruction),
            }
        }
        substitute(&mut self.instructions, &replacements);
        Ok(())
    }
}

pub(super) fn substitute(instructions: &mut [Instruction], replacements: &HashMap<Value, Value>) {
    for operand in instructions.iter_mut().flat_map(|instruction| &mut instruction.operands) {
        while let Some(&new) = replacements.get(operand).filter(|&new| new != operand) {
            *operand = new;
        }
    }
}
