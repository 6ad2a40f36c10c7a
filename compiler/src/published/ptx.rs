//! Floating-point operations as inline PTX, which no compiler fuses, approximates or flushes, and
//! in which none can assume that there are no NaNs.

use crate::ir::{Ty, spelling};
use crate::lower::{Body, Instruction, Op, Value};
use anyhow::Result;
use inkwell::llvm_sys::LLVMOpcode::*;

pub fn pin(body: &mut Body) -> Result<()> {
    body.rewrite(0, |body, instruction| Ok(pinned(body, instruction)))
}

fn pinned(body: &mut Body, Instruction { result, op, operands }: &Instruction) -> Option<Value> {
    let ty = result.ty;
    Some(match op {
        // sm_75 has these only in `f32`.
        Op::Float(row) if ty == Ty::F16 && ["div", "sqrt", "min", "max"].contains(&row.name) => {
            body.in_f32(operands, |body, wide| {
                assembly(body, &row.ptx(Ty::F32, '$'), Ty::F32, wide)
            })
        }
        Op::Float(row) if row.name == "div" && operands[0] == ty.one() => {
            assembly(body, &format!("rcp.rn.f{} $0, $1;", ty.bits()), ty, &operands[1..])
        }
        Op::Float(row) => assembly(body, &row.ptx(ty, '$'), ty, operands),
        Op::SignBit(row) => {
            let (logic, mask) =
                if row.name == "neg" { ("xor", ty.sign_bit()) } else { ("and", !ty.sign_bit()) };
            let operands = [operands[0], Ty::Int(ty.bits()).constant(mask)];
            assembly(body, &format!("{logic}.b{} $0, $1, $2;", ty.bits()), ty, &operands)
        }
        Op::FloatCompare(predicate) => {
            let test = match spelling(predicate).split_at(1) {
                ("o", "rd") => "num".to_owned(),
                ("u", "no") => "nan".to_owned(),
                ("o", relation) => relation.to_owned(),
                ("u", relation) => format!("{relation}u"),
                _ => return None,
            };
            assembly(
                body,
                &format!("setp.{test}.f{} $0, $1, $2;", operands[0].ty.bits()),
                ty,
                operands,
            )
        }
        Op::Cast(LLVMFPExt) if ty == Ty::F64 => {
            let single = body.cast(LLVMFPExt, operands[0], Ty::F32);
            assembly(body, "cvt.f64.f32 $0, $1;", ty, &[single])
        }
        Op::Cast(LLVMFPTrunc) if ty == Ty::F32 => {
            assembly(body, "cvt.rn.f32.f64 $0, $1;", ty, operands)
        }
        // NVVM does not know `freeze`, and has no register of under 16 bits.
        Op::Cast(LLVMFreeze) => {
            let wide = if ty.bits() < 16 { Ty::Int(16) } else { ty };
            let operand = body.cast(LLVMZExt, operands[0], wide);
            let moved = assembly(body, &format!("mov.b{} $0, $1;", wide.bits()), wide, &[operand]);
            body.cast(LLVMTrunc, moved, ty)
        }
        _ => return None,
    })
}

/// One PTX instruction, whose result has the type `ty`.
fn assembly(body: &mut Body, text: &str, ty: Ty, operands: &[Value]) -> Value {
    // Old back ends keep a `half` in a register class that assembly cannot name.
    let held = |ty| if ty == Ty::F16 { Ty::Int(16) } else { ty };
    let operands: Vec<Value> =
        operands.iter().map(|&x| body.cast(LLVMBitCast, x, held(x.ty))).collect();
    let classes: String = operands.iter().map(|x| format!(",{}", x.ty.ptx_register())).collect();
    let (class, slots) = (ty.ptx_register(), vec!["{}"; operands.len()].join(", "));
    let call = format!("call {} asm \"{text}\", \"={class}{classes}\"({slots}) #1", held(ty));
    let result = body.push(Op::Text(call), held(ty), &operands);
    body.cast(LLVMBitCast, result, ty)
}
