//! The one pass from optimised LLVM IR to a [`Body`], which every route's emitter starts from.
//!
//! It drops hints, expands intrinsics, and finds each float operation in the table. Anything else
//! fails the build.

mod body;
mod expand;

pub use body::{Body, Instruction, Kind, Op, Table, Value};

use crate::ir::{Node, Ty};
use crate::operation::{OPERATIONS, Operation};
use anyhow::{Context, Result, bail, ensure};
use inkwell::llvm_sys::LLVMOpcode::*;
use std::collections::{HashMap, HashSet};

struct Lowering<'m> {
    body: Body,
    blocks: Vec<Node<'m>>,
    /// Each argument, and a stand-in for each instruction's result, which a use may precede.
    values: HashMap<Node<'m>, Value>,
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
        values.insert(node, body.local(node.ty().with_context(|| explain(node))?));
    }

    let mut lowering = Lowering { body, blocks: blocks.clone(), values, second };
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
        let (opcode, ty) = (node.opcode().context("this is no instruction")?, node.ty()?);
        let mut operands = node.operands();
        let op = match opcode {
            // Each load works out its own address.
            LLVMGetElementPtr => return Ok(None),
            LLVMAlloca => bail!("a local array is indexed at run time"),
            LLVMLoad => return self.load(node).map(Some),
            LLVMCall => return self.call(node),
            LLVMStore => {
                let is_result = self.values.get(&operands[1]).map(|value| value.kind);
                ensure!(
                    matches!(is_result, Some(Kind::Argument(_))),
                    "it is not of the second result"
                );
                // LLVM may store a float as its bits.
                let (value, ty) = (self.value(operands[0])?, self.second.context("there is none")?);
                let value = self.body.cast(LLVMBitCast, value, ty);
                return Ok(Some(self.body.push(Op::Store, Ty::Void, &[value])));
            }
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
        let operands = self.values(&operands)?;
        Ok(Some(self.body.push(op, ty, &operands)))
    }

    fn call(&mut self, node: Node<'m>) -> Result<Option<Value>> {
        let ((name, operands), ty) = (node.callee(), node.ty()?);
        if ["llvm.assume", "llvm.experimental.noalias.scope.decl"].contains(&&*name) {
            return Ok(None);
        }
        let operands = self.values(&operands)?;
        if let Some(value) = expand::intrinsic(&mut self.body, &name, ty, &operands) {
            return Ok(Some(value));
        }
        let op = match &*name {
            // This is how NVIDIA's primitives hide a word.
            "mov.b32 $0, $1;" => Op::Cast(LLVMFreeze),
            _ if ["dvm_may_flush", "dvm_has_fast_f64", "dvm_has_bounded_estimates"]
                .contains(&&*name)
                || ["devmath.", "llvm.amdgcn."].iter().any(|it| name.starts_with(it)) =>
            {
                Op::Call(node.callee_symbol())
            }
            _ => float(node, &name)?,
        };
        Ok(Some(self.body.push(op, ty, &operands)))
    }

    fn load(&mut self, node: Node<'m>) -> Result<Value> {
        let (mut address, mut variable, mut offset) = (node.operands()[0], None, 0_u64);
        while address.opcode() == Some(LLVMGetElementPtr) {
            for (index, stride) in address.indices()? {
                let index = self.value(index)?;
                if let Kind::Constant(bits) = index.kind {
                    offset =
                        offset.wrapping_add((index.ty.signed(bits) as u64).wrapping_mul(stride));
                    continue;
                }
                let index = self.body.cast(LLVMSExt, index, Ty::Int(64));
                let mut bytes = index;
                if stride > 1 {
                    bytes = self.body.integer(LLVMMul, index, index.ty.constant(stride));
                }
                variable =
                    Some(variable.map_or(bytes, |sum| self.body.integer(LLVMAdd, sum, bytes)));
            }
            address = address.operands()[0];
        }
        let (ty, alignment) = (node.ty()?, node.alignment());
        ensure!(alignment * 8 >= ty.bits().into(), "it is not aligned");
        let variable = variable.unwrap_or(Ty::Int(64).constant(0));
        if let Some(&Value { kind: Kind::Argument(argument), .. }) = self.values.get(&address) {
            return Ok(self.body.push(Op::Read { argument, offset, alignment }, ty, &[variable]));
        }
        let (name, tables) = (address.name(), &mut self.body.tables);
        let table = tables.iter().position(|table| table.name == name).unwrap_or(tables.len());
        if table == tables.len() {
            tables.push(Table { name, bytes: address.table()?, alignment: address.alignment() });
        }
        Ok(self.body.push(Op::Load { table, offset, alignment }, ty, &[variable]))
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
