//! The [integer routines](devmath::soft) that stand in for `f64` in a 16-bit function.

use crate::ir::Ty;
use crate::library::optimised;
use crate::llvm::Unit;
use crate::lower::{Body, Instruction, Op, Value};
use crate::{Source, Target, abi};
use anyhow::{Result, bail};
use devmath::Type;
use devmath::catalog::Signature;
use inkwell::IntPredicate::NE;
use inkwell::context::Context;
use inkwell::llvm_sys::LLVMOpcode::*;
use inkwell::llvm_sys::LLVMRealPredicate;

/// How each one's symbol begins.
pub const PREFIX: &str = "dvm_soft_";

/// One of them.
pub struct Routine {
    name: &'static str,
    pub(crate) signature: Signature,
}

macro_rules! table {
    ($($name:ident($($argument:ident: $ty:ident),+) -> $result:ident;)*) => {
        /// All of them.
        pub const ROUTINES: &[Routine] = &[$(Routine {
            name: stringify!($name),
            signature: Signature { ty: Type::U64, arguments: &[$(Type::$ty),+], results: &[Type::$result] },
        }),*];
    };
}

devmath::with_soft_routines!(table);

impl Routine {
    /// The name of its entry point in the [`Source`].
    pub fn entry(&self) -> String {
        format!("raw.soft.{}", self.name)
    }

    pub(crate) fn symbol(&self) -> String {
        format!("{PREFIX}{}", self.name)
    }

    pub(crate) fn optimised<'c>(&self, context: &'c Context, source: &Source) -> Result<Unit<'c>> {
        let (symbol, entry) = (self.symbol(), self.entry());
        let wrapper = abi::typed_from_raw(&self.signature, &symbol, &entry);
        optimised(context, Target::Spirv64, (&symbol, false), &wrapper, source.piece(&entry)?)
    }
}

const BITS: Ty = Ty::Int(64);

/// Makes each `f64` of a body its bits, and each operation on one a call or integer logic.
pub(crate) fn soften(body: &mut Body) -> Result<()> {
    body.rewrite(0, |body, instruction @ Instruction { result, operands, .. }| {
        let has_f64 = operands.iter().chain([result]).any(|value| value.ty == Ty::F64);
        if has_f64 { softened(body, instruction) } else { Ok(None) }
    })?;
    let values =
        body.instructions.iter_mut().flat_map(|it| it.operands.iter_mut().chain([&mut it.result]));
    values.filter(|value| value.ty == Ty::F64).for_each(|value| value.ty = BITS);
    Ok(())
}

fn call(body: &mut Body, name: &str, ty: Ty, operands: &[Value]) -> Value {
    body.call(format!("{PREFIX}{name}"), ty, operands)
}

fn softened(
    body: &mut Body,
    Instruction { result, op, operands }: &Instruction,
) -> Result<Option<Value>> {
    let (ty, one, sign) = (result.ty, Ty::F64.one(), BITS.constant(BITS.sign_bit()));
    let magnitude = BITS.constant(!BITS.sign_bit());
    Ok(Some(match (op, &operands[..]) {
        (Op::Float(row) | Op::SignBit(row), _) => match (row.name, &operands[..]) {
            ("add", &[a, b]) => call(body, "fma", ty, &[a, one, b]),
            ("sub", &[a, b]) => call(body, "fma", ty, &[b, ty.constant((-1.0_f64).to_bits()), a]),
            ("mul", &[a, b]) => call(body, "fma", ty, &[a, b, sign]),
            ("reciprocal_estimate", &[a]) => call(body, "div", ty, &[one, a]),
            ("neg", &[a]) => body.integer(LLVMXor, a, sign),
            ("fabs", &[a]) => body.integer(LLVMAnd, a, magnitude),
            ("copysign", &[a, b]) => {
                let (a, b) = (body.integer(LLVMAnd, a, magnitude), body.integer(LLVMAnd, b, sign));
                body.integer(LLVMOr, a, b)
            }
            (name, _) => call(body, name, ty, operands),
        },
        (&Op::FloatCompare(predicate), &[a, b]) => {
            let predicate: LLVMRealPredicate = predicate.into();
            compare(body, predicate as u32, a, b)
        }
        (Op::Cast(LLVMBitCast), &[a]) => a,
        (Op::Cast(LLVMFPExt), &[a]) => {
            let single = body.cast(LLVMFPExt, a, Ty::F32);
            call(body, "f64_from_f32", ty, &[single])
        }
        (Op::Cast(LLVMFPTrunc), &[a]) if ty == Ty::F32 => call(body, "f32_from_f64", ty, &[a]),
        (&Op::Cast(cast @ (LLVMSIToFP | LLVMUIToFP)), &[a])
            if cast == LLVMSIToFP || a.ty != BITS =>
        {
            let long = body.cast(if cast == LLVMSIToFP { LLVMSExt } else { LLVMZExt }, a, BITS);
            call(body, "f64_from_i64", ty, &[long])
        }
        (Op::Cast(LLVMFPToSI), &[a]) => {
            let long = call(body, "i64_from_f64", BITS, &[a]);
            body.cast(LLVMTrunc, long, ty)
        }
        (Op::Cast(LLVMFreeze) | Op::Select { .. } | Op::Phi(_) | Op::Load { .. }, _) => {
            return Ok(None);
        }
        _ => bail!("no integer routine does {op:?} on an f64"),
    }))
}

/// The bits of a `predicate` say whether it holds for equal, greater, less and unordered operands.
fn compare(body: &mut Body, predicate: u32, a: Value, b: Value) -> Value {
    let (word, holds_for_nan) = (Ty::Int(32), predicate & 8 != 0);
    let mut any = word.constant(0);
    for (bit, name, operands) in [(1, "eq", [a, b]), (2, "lt", [b, a]), (4, "lt", [a, b])] {
        // One that holds for a NaN is the negation of the other relations.
        if (predicate & bit != 0) != holds_for_nan {
            let holds = call(body, name, word, &operands);
            any = body.integer(LLVMOr, holds, any);
        }
    }
    let any = body.compare(NE, any, word.constant(0));
    body.integer(LLVMXor, any, Ty::BOOL.constant(holds_for_nan.into()))
}
