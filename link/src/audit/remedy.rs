//! What `--reproducible` does to each thing that depends on the device.

use super::{classes, places};
use crate::adapter::Adapter;
use crate::inspect::{drop_flags, operands, supersede};
use crate::replace::Replacer;
use crate::routines::Routine;
use anyhow::{Context as _, Result, anyhow};
use devmath_compiler::llvm::Unit;
use inkwell::attributes::AttributeLoc;
use inkwell::intrinsics::Intrinsic;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMValueRef;
use inkwell::types::{AsTypeRef, FunctionType};
use inkwell::values::{AsValueRef, CallSiteValue, FunctionValue, InstructionValue};

pub enum Remedy<'c> {
    /// Removes the attribute with this name.
    DropMode(FunctionValue<'c>, &'static str),
    DropClasses(FunctionValue<'c>),
    Change(InstructionValue<'c>, Change<'c>),
}

pub enum Change<'c> {
    DropFlags,
    DropPrecision,
    DropClasses,
    /// Hides its operand from the back end.
    Fence,
    /// Makes it a product and a sum, as a compiler that does not contract would have.
    Unfuse,
    /// Makes it an `fptrunc`.
    Truncate,
    /// Calls the intrinsic with this name.
    Intrinsic(String),
    /// Gives its inline assembly this text.
    Assembly(String),
    /// Calls an adapter, which has this type.
    Routine(Adapter, FunctionType<'c>),
}

impl<'c> Remedy<'c> {
    /// `what` is the report's name for the thing that it removes.
    pub fn apply(self, what: &str, replacer: &mut Replacer<'_, 'c>) -> Result<()> {
        match self {
            Remedy::Change(old, Change::Routine(adapter, ty)) => {
                replacer.report.replaced(what, adapter.routine);
                return replacer.substitute(old, ty, adapter);
            }
            Remedy::Change(old, change) => change.apply(old, replacer.unit)?,
            Remedy::DropMode(function, name) => {
                function.remove_string_attribute(AttributeLoc::Function, name)
            }
            Remedy::DropClasses(function) => places(function.count_params())
                .for_each(|place| function.remove_enum_attribute(place, classes())),
        }
        replacer.report.did(format!("removed {what}"));
        Ok(())
    }
}

impl<'c> Change<'c> {
    /// `None` unless `ty` is a way to call the routine `name`.
    pub fn to(name: &str, ty: FunctionType<'c>) -> Option<Change<'c>> {
        Adapter::choose(Routine::named(name), ty).map(|adapter| Change::Routine(adapter, ty))
    }

    fn apply(
        self,
        old: InstructionValue<'c>,
        Unit { context, module, .. }: &Unit<'c>,
    ) -> Result<()> {
        let builder = context.create_builder();
        builder.position_before(&old);
        let (at, raw, name) = (builder.as_mut_ptr(), old.as_value_ref(), c"".as_ptr());
        let as_call = || CallSiteValue::try_from(old).map_err(|()| anyhow!("it is no call"));
        // SAFETY: each change was chosen for this kind of instruction, and keeps its types. What a
        // call calls is its last operand.
        unsafe {
            let operand = |index| LLVMGetOperand(raw, index);
            let redirect =
                |new: LLVMValueRef| LLVMSetOperand(raw, LLVMGetNumOperands(raw) as u32 - 1, new);
            match self {
                Change::DropFlags => drop_flags(old),
                Change::DropPrecision => {
                    LLVMSetMetadata(raw, context.get_kind_id("fpmath"), std::ptr::null_mut())
                }
                Change::DropClasses => {
                    let call = as_call()?;
                    places(call.count_arguments())
                        .for_each(|place| call.remove_enum_attribute(place, classes()))
                }
                Change::Fence => {
                    let value = operands(old).next().context("it has no operand")?;
                    let fence = (Intrinsic::find("llvm.arithmetic.fence"))
                        .and_then(|fence| fence.get_declaration(module, &[value.get_type()]));
                    let fenced =
                        builder.build_call(fence.context("no fence")?, &[value.into()], "")?;
                    LLVMSetOperand(raw, 0, fenced.as_value_ref())
                }
                Change::Unfuse => {
                    let product = LLVMBuildFMul(at, operand(0), operand(1), name);
                    supersede(old, LLVMBuildFAdd(at, product, operand(2), name))
                }
                Change::Truncate => {
                    let ty = old.get_type().as_type_ref();
                    supersede(old, LLVMBuildFPTrunc(at, operand(0), ty, name))
                }
                Change::Intrinsic(twin) => {
                    let ty = FunctionType::new(LLVMGetCalledFunctionType(raw));
                    let known = module.get_function(&twin);
                    redirect(
                        known
                            .unwrap_or_else(|| module.add_function(&twin, ty, None))
                            .as_value_ref(),
                    )
                }
                Change::Assembly(text) => {
                    let (own, mut length) = (LLVMGetCalledValue(raw), 0);
                    let constraints = LLVMGetInlineAsmConstraintString(own, &mut length);
                    redirect(LLVMGetInlineAsm(
                        LLVMGetInlineAsmFunctionType(own),
                        text.as_ptr().cast(),
                        text.len(),
                        constraints,
                        length,
                        LLVMGetInlineAsmHasSideEffects(own),
                        LLVMGetInlineAsmNeedsAlignedStack(own),
                        LLVMGetInlineAsmDialect(own),
                        LLVMGetInlineAsmCanUnwind(own),
                    ))
                }
                Change::Routine(..) => unreachable!("the replacer makes this change"),
            }
        }
        Ok(())
    }
}
