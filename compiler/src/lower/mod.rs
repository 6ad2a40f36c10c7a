//! The one pass from optimised LLVM IR to a [`Body`], which every route's emitter starts from.
//!
//! It drops hints, expands intrinsics, and finds each float operation in the table. Anything else
//! fails the build.

mod body;
mod expand;
mod memory;

pub use body::{Body, Instruction, Kind, Op, Table, Value};

use crate::ir::{Node, Ty};
use crate::operation::{OPERATIONS, Operation};
use anyhow::{Context, Result, ensure};
use inkwell::llvm_sys::LLVMOpcode::*;
use std::collections::{HashMap, HashSet};

struct Lowering<'m> {
    body: Body,
    blocks: Vec<Node<'m>>,
    /// Each argument, and a stand-in for each instruction's result, which a use may precede.
    values: HashMap<Node<'m>, Value>,
    /// Where each local array starts in the scratch words, in bytes.
    arrays: HashMap<Node<'m>, u64>,
    /// The type of the second result.
    second: Option<Ty>,
}

/// The body of `function`, which stores a result of the type `second` through any last pointer.
pub fn lower(function: Node, second: Option<Ty>) -> Result<Body> {
    let (mut body, mut values, blocks) = (Body::default(), HashMap::new(), function.blocks());
    for (index, parameter) in function.parameters().into_iter().enumerate() {
        let argument = Value { ty: parameter.ty()?, kind: Kind::Argument(index) };
        values.insert(parameter, argument);
        body.arguments.extend(Some(argument).filter(|argument| argument.ty != Ty::Pointer));
    }
    let explain = |node: Node| format!("cannot lower `{}`", node.text());
    for node in blocks.iter().flat_map(|block| block.instructions()) {
        values.insert(node, body.local(held_as(node).with_context(|| explain(node))?));
    }

    let mut lowering =
        Lowering { body, blocks: blocks.clone(), values, arrays: HashMap::new(), second };
    let mut results = HashMap::new();
    for (number, block) in blocks.into_iter().enumerate() {
        lowering.body.push(Op::Label(number), Ty::Void, &[]);
        for node in block.instructions() {
            let result = lowering.instruction(node).with_context(|| explain(node))?;
            results.extend(result.map(|result| (lowering.values[&node], result)));
        }
    }
    body::substitute(&mut lowering.body.instructions, &results);
    Ok(lowering.body)
}

/// The type of the value that stands for an instruction.
fn held_as(node: Node) -> Result<Ty> {
    Ok(Some(node.ty()?).filter(|&ty| ty != Ty::Pointer).unwrap_or(memory::OFFSET))
}

impl<'m> Lowering<'m> {
    fn value(&self, node: Node<'m>) -> Result<Value> {
        let ty = node.ty()?;
        ensure!(ty != Ty::Pointer, "a pointer may only be the address of a load or a store");
        Ok(match node.constant()? {
            _ if node.is_undefined() => Value { ty, kind: Kind::Undefined },
            Some(bits) => ty.constant(bits),
            None => *self.values.get(&node).context("an operand is a constant expression")?,
        })
    }

    fn values(&self, nodes: &[Node<'m>]) -> Result<Vec<Value>> {
        nodes.iter().map(|&node| self.value(node)).collect()
    }

    fn numbers(&self, blocks: Vec<Node>) -> Vec<usize> {
        let number = |block| self.blocks.iter().position(|&other| other == block);
        blocks.into_iter().filter_map(number).collect()
    }

    fn instruction(&mut self, node: Node<'m>) -> Result<Option<Value>> {
        let (opcode, ty) = (node.opcode().context("this is no instruction")?, held_as(node)?);
        let mut operands = node.operands();
        let op = match opcode {
            LLVMGetElementPtr => return self.element(node),
            LLVMAlloca => return self.allocate(node).map(|()| None),
            LLVMLoad => return self.load(node).map(Some),
            LLVMCall => return self.call(node),
            LLVMStore => return self.store(operands[0], operands[1]).map(Some),
            LLVMAdd | LLVMSub | LLVMMul | LLVMUDiv | LLVMURem | LLVMSDiv | LLVMSRem | LLVMShl
            | LLVMLShr | LLVMAShr | LLVMAnd | LLVMOr | LLVMXor => Op::Integer(opcode),
            LLVMTrunc | LLVMZExt | LLVMSExt | LLVMBitCast | LLVMFreeze | LLVMFPExt
            | LLVMFPTrunc | LLVMFPToSI | LLVMFPToUI | LLVMSIToFP | LLVMUIToFP => Op::Cast(opcode),
            LLVMICmp => Op::Compare(node.integer_predicate()),
            LLVMFCmp => Op::FloatCompare(node.float_predicate()),
            LLVMSelect => Op::Select { is_unpredictable: node.is_unpredictable() },
            LLVMExtractValue => Op::Field(node.field()),
            LLVMPHI => Op::Phi(self.numbers(node.incoming_blocks())),
            LLVMBr => {
                let targets = self.numbers(node.successors());
                operands.truncate(targets.len() - 1);
                Op::Branch(targets)
            }
            LLVMSwitch => {
                let targets = self.numbers(node.successors());
                operands.splice(1.., node.cases());
                Op::Switch(targets)
            }
            LLVMRet => Op::Return,
            LLVMUnreachable => Op::Unreachable,
            _ => float(node, &crate::ir::spelling(opcode))?,
        };
        let chooses = matches!(op, Op::Phi(_) | Op::Select { .. });
        let operands = operands.into_iter().map(|operand| match operand.ty()? {
            Ty::Pointer if chooses => self.offset(operand),
            _ => self.value(operand),
        });
        let operands = operands.collect::<Result<Vec<_>>>()?;
        Ok(Some(self.body.push(op, ty, &operands)))
    }

    fn call(&mut self, node: Node<'m>) -> Result<Option<Value>> {
        let ((name, operands), ty) = (node.callee(), node.ty()?);
        let hints = ["llvm.assume", "llvm.experimental.noalias.scope.decl", "llvm.lifetime."];
        if hints.iter().any(|hint| name.starts_with(hint)) {
            return Ok(None);
        }
        if name.starts_with("llvm.memset.") {
            return self.fill(&operands).map(|()| None);
        }
        let operands = self.values(&operands)?;
        if let Some(value) = expand::intrinsic(&mut self.body, &name, ty, &operands) {
            return Ok(Some(value));
        }
        let op = match &*name {
            // This is how NVIDIA's primitives hide a word.
            "mov.b32 $0, $1;" => Op::Cast(LLVMFreeze),
            _ if ["dvm_may_flush", "dvm_has_", "dvm_narrow_bf16", "devmath.", "llvm.amdgcn."]
                .iter()
                .any(|it| name.starts_with(it)) =>
            {
                Op::Call(node.callee_symbol())
            }
            _ => float(node, &name)?,
        };
        Ok(Some(self.body.push(op, ty, &operands)))
    }
}

/// The row of the table that `name` spells: as LLVM's own, or as a primitive leaves an estimate.
fn float(node: Node, name: &str) -> Result<Op> {
    let ty = node.ty()?;
    let spells = |row: &&Operation| match row.is_estimate() {
        false => name == row.llvm,
        true if name == "llvm.nvvm.rcp.approx.ftz" => row.name == "reciprocal_estimate",
        true => name.strip_prefix("dvm_") == Some(row.name) || name == row.ptx(ty, '$'),
    };
    let row = OPERATIONS.iter().find(spells).context(
        "this operation is not known. Write that step of the kernel with others, or add it to \
         kernels/src/machine/operations.rs or compiler/src/lower/expand.rs",
    )?;
    let is_sign =
        ["neg", "fabs"].contains(&row.name) && (ty.bits() == 16 || shows_sign_of_nan(node));
    Ok(if is_sign { Op::SignBit(row) } else { Op::Float(row) })
}

/// PTX's `neg` and `abs` cost nothing beside arithmetic, but do not set the sign of a NaN. So they
/// serve only where no one sees the bits.
fn shows_sign_of_nan(node: Node) -> bool {
    let (mut pending, mut seen) = (node.users(), HashSet::new());
    while let Some(user) = pending.pop() {
        match user.opcode() {
            _ if !seen.insert(user) => {}
            Some(LLVMBitCast | LLVMRet | LLVMStore) => return true,
            Some(LLVMCall) if ["llvm.is.fpclass", "llvm.copysign"].contains(&&*user.callee().0) => {
                return true;
            }
            Some(LLVMSelect | LLVMPHI | LLVMFreeze | LLVMFNeg) => pending.extend(user.users()),
            _ => {}
        }
    }
    false
}
