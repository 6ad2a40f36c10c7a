//! The instructions that compute a value from their operands alone.

use super::expression::{BOOL, Expression, float_comparison, float_operation};
use crate::ir::{Ty, Value};
use crate::sign;
use anyhow::{Result, bail, ensure};
use inkwell::llvm_sys::LLVMOpcode::{self, *};
use inkwell::{FloatPredicate, IntPredicate};

pub fn compute(value: Value, opcode: LLVMOpcode, operands: &[Expression]) -> Result<Expression> {
    let ty = value.ty()?;
    Ok(match (opcode, operands) {
        (LLVMAdd, [a, b]) => a.add(b),
        (LLVMSub, [a, b]) => a.sub(b),
        (LLVMMul, [a, b]) => a.mul(b),
        (LLVMUDiv, [a, b]) => a.udiv(b),
        (LLVMURem, [a, b]) => a.urem(b),
        (LLVMSDiv | LLVMSRem, [a, b]) => a.signed_division(b, opcode == LLVMSRem),
        (LLVMShl, [a, b]) => a.shl(b),
        (LLVMLShr, [a, b]) => a.lshr(b),
        (LLVMAShr, [a, b]) => a.ashr(b),
        (LLVMAnd, [a, b]) => a.and(b),
        (LLVMOr, [a, b]) => a.or(b),
        (LLVMXor, [a, b]) => a.xor(b),
        (LLVMICmp, [a, b]) => compare_integers(value.integer_predicate(), a, b),
        (LLVMTrunc | LLVMZExt | LLVMPtrToInt, [a]) => a.resize(ty.bits()),
        (LLVMSExt, [a]) => a.sext(ty.bits()),
        (LLVMBitCast | LLVMFreeze | LLVMAddrSpaceCast, [a]) => a.cast(ty),
        (LLVMSelect, [condition, a, b])
            if matches!(ty, Ty::F32 | Ty::F64) && value.is_unpredictable() =>
        {
            ty.call(&format!("blend_{}", ty.name()), &[condition, a, b])
        }
        (LLVMSelect, [condition, a, b]) => condition.select(a, b),

        // gcc makes a product of this sum, and would fuse it with the next.
        (LLVMFAdd, [a, b]) if a.text == b.text => {
            float_operation("fence", &[float_operation("add", operands)])
        }
        (LLVMFAdd, _) => float_operation("add", operands),
        (LLVMFSub, _) => float_operation("sub", operands),
        (LLVMFMul, _) => float_operation("mul", operands),
        (LLVMFDiv, _) => float_operation("div", operands),
        (LLVMFNeg, [a]) if sign::must_be_exact(value) => {
            a.bits().xor(&a.bits().sign_bit()).cast(ty)
        }
        (LLVMFNeg, _) => float_operation("neg", operands),
        (LLVMFCmp, [a, b]) => compare_floats(value.float_predicate(), a, b),
        (LLVMFPExt | LLVMFPTrunc, [a]) => {
            ensure!((a.ty, ty.bits()) != (Ty::F64, 16), "it rounds an f64 straight to 16 bits");
            a.widen().convert(ty)
        }
        (LLVMFPToSI | LLVMFPToUI, [a]) => {
            to_integer(a, ty, opcode == LLVMFPToSI)?.resize(ty.bits())
        }
        (LLVMSIToFP | LLVMUIToFP, [a]) => to_float(a, ty, opcode == LLVMSIToFP)?,
        _ => bail!("this instruction is not known"),
    })
}

fn compare_integers(predicate: IntPredicate, a: &Expression, b: &Expression) -> Expression {
    use IntPredicate::*;
    let signed = matches!(predicate, SLT | SLE | SGT | SGE);
    match predicate {
        EQ => a.equals(b),
        NE => a.equals(b).not(),
        ULT | SLT => a.less(b, signed),
        UGT | SGT => b.less(a, signed),
        UGE | SGE => a.less(b, signed).not(),
        ULE | SLE => b.less(a, signed).not(),
    }
}

fn compare_floats(predicate: FloatPredicate, a: &Expression, b: &Expression) -> Expression {
    use FloatPredicate::*;
    let test = match predicate {
        OEQ | UNE => float_comparison("eq", a, b),
        ONE | UEQ => float_comparison("ne", a, b),
        OLT | UGE => float_comparison("lt", a, b),
        OGT | ULE => float_comparison("lt", b, a),
        OLE | UGT => float_comparison("le", a, b),
        OGE | ULT => float_comparison("le", b, a),
        UNO | ORD => float_comparison("nan", a, b),
        PredicateFalse | PredicateTrue => BOOL.constant(0),
    };
    match predicate {
        UNE | UEQ | UGE | ULE | UGT | ULT | ORD | PredicateTrue => test.not(),
        _ => test,
    }
}

/// Converts to the container of `ty`, and saturates at that container's limits.
pub fn to_integer(a: &Expression, ty: Ty, signed: bool) -> Result<Expression> {
    let (a, bits) = (a.widen(), ty.container());
    ensure!(bits <= 64, "it converts a float to an integer of over 64 bits");
    let (letter, from) = (if signed { 'i' } else { 'u' }, a.ty.name());
    Ok(Ty::Int(bits).of(format!("(dvm_u{bits})dvm_{letter}{bits}_from_{from}({a})")))
}

fn to_float(a: &Expression, ty: Ty, signed: bool) -> Result<Expression> {
    let bits = a.ty.container();
    ensure!(bits <= 64, "it converts an integer of over 64 bits to a float");
    // An integer that f32 must round is beyond f16, but not beyond bf16.
    ensure!(ty != Ty::Bf16 || a.ty.bits() <= 24, "it rounds a wide integer straight to bf16");
    let wide = if ty == Ty::F64 { Ty::F64 } else { Ty::F32 };
    let converted = match signed {
        true => wide.of(format!("dvm_{}_from_i{bits}({})", wide.name(), a.signed())),
        false => a.convert(wide),
    };
    Ok(converted.convert(ty))
}
