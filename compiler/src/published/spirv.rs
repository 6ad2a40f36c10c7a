//! Pins for SPIR-V, where a driver may contract all that a kernel calls unless that kernel forbids it.
//!
//! So no product is left to fuse: each is an fma that adds -0, and -0 is added to each argument,
//! which may be a caller's product. That zero comes from the arguments, so no optimiser knows it.

use super::routines;
use crate::ir::Ty;
use crate::lower::{Body, Instruction, Op, Value};
use anyhow::Result;
use inkwell::llvm_sys::LLVMOpcode::*;
use std::collections::HashMap;

const WORD: Ty = Ty::Int(32);

pub fn pin(body: &mut Body, is_reproducible: bool) -> Result<()> {
    let rounding = ["add", "sub", "mul", "div", "fma", "reciprocal_estimate", "rsqrt_estimate"];
    let rounds =
        |next: &Instruction| matches!(next.op, Op::Float(row) if rounding.contains(&row.name));
    let (mut minus_zeros, mut originals) = (HashMap::new(), HashMap::new());
    let has_arithmetic = body.instructions.iter().any(rounds);
    let start = body.enter(|body, arguments| {
        if !has_arithmetic {
            return arguments;
        }
        let single = minus_zero(body, &arguments);
        minus_zeros.insert(Ty::F32, single);
        if arguments.iter().any(|argument| argument.ty == Ty::F64) {
            minus_zeros.insert(Ty::F64, body.cast(LLVMFPExt, single, Ty::F64));
        }
        let hide = |x: Value| {
            let hidden =
                if x.ty.is_float() { body.float("add", &[x, minus_zeros[&x.ty]]) } else { x };
            originals.insert(hidden, x);
            hidden
        };
        arguments.into_iter().map(hide).collect()
    });
    body.rewrite(start, |body, instruction @ Instruction { result, op, operands }| {
        let ty = result.ty;
        Ok(match op {
            Op::Float(row) => match row.name {
                "mul" => Some(body.float("fma", &[operands[0], operands[1], minus_zeros[&ty]])),
                "reciprocal_estimate" => Some(reciprocal(body, operands[0], is_reproducible)),
                // A driver's root and division together may be 5.5 ULP off, which is too rough.
                "rsqrt_estimate" if is_reproducible => {
                    let root = body.call("devmath.root.f32".to_owned(), ty, operands);
                    Some(body.call("devmath.divide.f32".to_owned(), ty, &[ty.one(), root]))
                }
                "rsqrt_estimate" => {
                    let root = body.float("sqrt", operands);
                    Some(reciprocal(body, root, false))
                }
                // OpenCL rounds these correctly in `f64`.
                _ if ty == Ty::F32 => routines::call(body, instruction),
                _ => None,
            },
            // An argument's own bits, since a sum may change those of a NaN.
            Op::Cast(LLVMBitCast) => {
                originals.get(&operands[0]).map(|&x| body.cast(LLVMBitCast, x, ty))
            }
            _ => None,
        })
    })
}

fn minus_zero(body: &mut Body, arguments: &[Value]) -> Value {
    let mut sum = WORD.constant(0);
    for &argument in arguments {
        let mut bits = body.bits(argument);
        if bits.ty.bits() == 64 {
            bits = body.integer(LLVMLShr, bits, bits.ty.constant(32));
        }
        let word = body.cast(if bits.ty.bits() == 64 { LLVMTrunc } else { LLVMSExt }, bits, WORD);
        sum = body.integer(LLVMAdd, word, sum);
    }
    // Without its three high bits, any word is a float in [0, 1).
    let bits = body.integer(LLVMLShr, sum, WORD.constant(3));
    let fraction = body.cast(LLVMBitCast, bits, Ty::F32);
    let zero = body.float("trunc", &[fraction]);
    body.float("neg", &[zero])
}

/// OpenCL's `f32` division may be 2.5 ULP off, and a Newton step brings a reciprocal within 1. The
/// step gives NaN for zero and infinity, so `native_*` and `half_*` go without.
fn reciprocal(body: &mut Body, x: Value, is_relied_on: bool) -> Value {
    let rough = body.float("div", &[x.ty.one(), x]);
    if !is_relied_on || x.ty == Ty::F64 {
        return rough;
    }
    let negated = body.float("neg", &[x]);
    let error = body.float("fma", &[negated, rough, x.ty.one()]);
    body.float("fma", &[rough, error, rough])
}
