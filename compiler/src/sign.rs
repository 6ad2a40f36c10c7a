//! Where the sign of a NaN matters.

use crate::ir::Value;
use inkwell::llvm_sys::LLVMOpcode::*;
use std::collections::HashSet;

/// Whether an `fneg` or `fabs` must be done on the bits. PTX's `neg` and `abs` cost nothing beside
/// arithmetic, but do not set the sign of a NaN, so they serve only where no one sees its bits.
pub fn must_be_exact(value: Value) -> bool {
    let (mut pending, mut seen) = (value.users(), HashSet::new());
    while let Some(user) = pending.pop() {
        let callee = (user.opcode() == Some(LLVMCall)).then(|| user.intrinsic().0);
        match (user.opcode(), callee.as_deref()) {
            _ if !seen.insert(user) => {}
            (Some(LLVMBitCast | LLVMRet | LLVMStore), _) | (_, Some("is.fpclass" | "copysign")) => {
                return true;
            }
            (Some(LLVMSelect | LLVMPHI | LLVMFreeze | LLVMFNeg), _) => pending.extend(user.users()),
            _ => {}
        }
    }
    value.ty().is_ok_and(|ty| ty.bits() == 16)
}
