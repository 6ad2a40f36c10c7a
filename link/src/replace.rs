//! Finds the math in a module, and has adapters do it.

use crate::adapter::Adapter;
use crate::inspect::{callee, flushes, is_frem, operands};
use crate::names::{self, Meaning, Names};
use crate::remainders::{self, ShortPath};
use crate::report::Report;
use crate::to_integer;
use anyhow::{Context as _, Result, ensure};
use devmath::catalog::Function;
use devmath_compiler::llvm::{Unit, instructions, is_defined};
use devmath_compiler::{Export, Target, abi};
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::llvm_sys::core;
use inkwell::module::Linkage;
use inkwell::types::{BasicType, FunctionType};
use inkwell::values::{AsValueRef, BasicValue, BasicValueEnum, FunctionValue, InstructionValue};
use std::collections::{BTreeMap, BTreeSet};

pub struct Replacer<'a, 'c> {
    unit: &'a Unit<'c>,
    target: Target,
    names: Names,
    /// By name. The module only declares them until [`Replacer::finish`].
    adapters: BTreeMap<String, Adapter>,
    report: Report,
}

impl<'a, 'c> Replacer<'a, 'c> {
    pub fn new(unit: &'a Unit<'c>, target: Target) -> Self {
        let (names, adapters, report) = (Names::new(), BTreeMap::new(), Report::default());
        Replacer { unit, target, names, adapters, report }
    }

    /// Replaces the calls of math intrinsics and of other libraries' functions.
    pub fn replace_calls(&mut self) -> Result<()> {
        for call in self.instructions() {
            let Some(symbol) = callee(call) else { continue };
            let function = self.unit.module.get_function(&symbol).context("a callee is gone")?;
            // SAFETY: the instruction is a call.
            let ty =
                unsafe { FunctionType::new(core::LLVMGetCalledFunctionType(call.as_value_ref())) };
            if let Some(adapter) = self.adapter_for(function, ty)? {
                self.report.did(format!("replaced {symbol} with {}", adapter.export.symbol()));
                self.substitute(call, ty, adapter)?;
            }
        }
        self.replace_addresses()
    }

    /// Replaces the other uses of those functions: pointers to them, and `invoke`.
    fn replace_addresses(&mut self) -> Result<()> {
        for old in self.unit.module.get_functions().collect::<Vec<_>>() {
            let (address, ty) = (old.as_global_value().as_pointer_value(), old.get_type());
            // Adapters have C's calling convention, which is number 0.
            if address.get_first_use().is_some()
                && old.get_call_conventions() == 0
                && let Some(adapter) = self.adapter_for(old, ty)?
            {
                let symbol = old.get_name().to_string_lossy();
                self.report.did(format!(
                    "replaced the address of {symbol} with {}",
                    adapter.export.symbol()
                ));
                let new = self.declare(ty, adapter);
                address.replace_all_uses_with(new.as_global_value().as_pointer_value());
            }
        }
        Ok(())
    }

    /// What stands in for `function` where it is used with the type `ty`.
    fn adapter_for(&self, function: FunctionValue, ty: FunctionType) -> Result<Option<Adapter>> {
        let symbol = function.get_name().to_string_lossy();
        Ok(match self.names.meaning(&symbol) {
            _ if is_defined(function) && !names::is_vendors(&symbol) => None,
            Some(Meaning::Exactly(export)) => Some(exactly(export, &symbol, ty)?),
            Some(Meaning::Overloaded(function)) => overloaded(function, ty),
            Some(Meaning::Missing) | None => None,
        })
    }

    pub fn expand_roundings(&mut self) -> Result<()> {
        for call in self.instructions() {
            let Some(symbol) = callee(call) else { continue };
            if let Some(rounding) = to_integer::rounding(&symbol) {
                self.report.did(format!("replaced {symbol} with {rounding} and a conversion"));
                to_integer::expand(self.unit, call, rounding)?;
            }
        }
        Ok(())
    }

    pub fn replace_frem(&mut self) -> Result<()> {
        for frem in self.instructions().into_iter().filter(is_frem) {
            let operand = operands(frem).next().context("an frem has no operand")?.get_type();
            let ty = operand.fn_type(&[operand.into(); 2], false);
            if let Some(adapter) = Function::named("fmod").and_then(|fmod| overloaded(fmod, ty)) {
                let operand = operand.print_to_string().to_string();
                self.report
                    .did(format!("replaced frem {operand} with {}", adapter.export.symbol()));
                self.substitute(frem, ty, adapter)?;
            }
        }
        Ok(())
    }

    /// Drops the outer of two remainders by one divisor, then takes the short paths.
    pub fn simplify_remainders(&mut self) -> Result<()> {
        for outer in self.instructions() {
            let Some((_, [dividend, divisor])) = self.remainder(outer) else { continue };
            if let Some(inner) = dividend.as_instruction_value()
                && callee(inner) == callee(outer)
                && operands(inner).nth(1) == Some(divisor)
            {
                self.report.did("simplified (a rem b) rem b to a rem b".to_owned());
                outer.replace_all_uses_with(&inner);
                outer.erase_from_basic_block();
            }
        }
        for call in self.instructions() {
            let Some((adapter, [dividend, divisor])) = self.remainder(call) else { continue };
            let caller = call.get_parent().and_then(|block| block.get_parent());
            if let Some(short_paths) = ShortPath::for_lanes(adapter.export.instance, divisor)
                && dividend.get_type() == divisor.get_type()
                // The short path would take on the caller's mode.
                && !caller.is_some_and(flushes)
            {
                let (mut adapter, ty) = (adapter.clone(), dividend.get_type());
                adapter.short_paths = short_paths;
                self.report
                    .did(format!("simplified {} by a power of two", adapter.export.symbol()));
                self.substitute(call, ty.fn_type(&[ty.into(); 2], false), adapter)?;
            }
        }
        Ok(())
    }

    /// Links the adapters and what they need of the library, and inlines them.
    pub fn finish(mut self) -> Result<Report> {
        self.list_what_is_left();
        let (unit, target) = (self.unit, self.target);
        let declarations: BTreeSet<_> =
            self.adapters.values().map(|next| next.declaration(target)).collect();
        let definitions = self.adapters.values().map(|adapter| adapter.definition(target));
        let ir: String = declarations.into_iter().chain(definitions).collect();
        let glue = Unit::parse(unit.context, target, &ir)?;
        glue.link_needed(match target {
            Target::Amdgcn => device::AMDGCN_BITCODE,
            Target::Spirv64 => device::SPIRV64_BITCODE,
            _ => device::NVPTX64_BITCODE,
        })?;
        glue.export_only(&self.adapters.keys().collect::<Vec<_>>())?;
        // Otherwise LLVM chooses, and keeps the calls in the functions that flush.
        if !unit.module.get_functions().any(flushes) {
            glue.force_inline_all();
        }
        unit.link(&glue.bitcode())?;
        for name in self.adapters.keys() {
            unit.function(name)?.set_linkage(Linkage::Internal);
        }
        unit.run("default<O3>")?;
        let is_refusal = |next| callee(next).is_some_and(|name| name == "devmath_needs_subnormals");
        for function in unit.module.get_functions().filter(|&function| flushes(function)) {
            ensure!(
                !instructions(function).any(is_refusal),
                "{} flushes subnormals, which would change devmath's results; \
                 compile it without flush to zero",
                function.get_name().to_string_lossy()
            );
        }
        Ok(self.report)
    }

    fn list_what_is_left(&mut self) {
        for instruction in self.instructions() {
            let callee = callee(instruction).unwrap_or_default();
            let is_intrinsic = callee.starts_with("llvm.");
            let line = if is_frem(&instruction) {
                let ty = instruction.get_type().print_to_string().to_string();
                format!("frem {ty}: devmath has no fmod for this type")
            } else if self.names.is_decorated(&callee) {
                format!("{callee}: only the plain form can be replaced")
            } else {
                let Some(function) = self.unit.module.get_function(&callee) else { continue };
                match self.names.meaning(&callee) {
                    _ if self.adapters.contains_key(&callee) => continue,
                    Some(_) if is_defined(function) => format!("{callee}: the module defines it"),
                    Some(_) => format!("{callee}: devmath does not have it for these types"),
                    None if is_intrinsic || is_defined(function) => continue,
                    None => format!("{callee}: devmath has no such function"),
                }
            };
            self.report.leaves_frem |=
                is_frem(&instruction) || is_intrinsic && callee.contains(".frem.");
            self.report.left(&line);
        }
    }

    fn instructions(&self) -> Vec<InstructionValue<'c>> {
        self.unit.module.get_functions().flat_map(instructions).collect()
    }

    /// The adapter and operands of a call that [`remainders`] knows about.
    fn remainder(&self, call: InstructionValue<'c>) -> Option<(&Adapter, [BasicValueEnum<'c>; 2])> {
        let adapter = self.adapters.get(&callee(call)?)?;
        remainders::rounding(adapter.export.instance)?;
        let mut operands = operands(call);
        Some((adapter, [operands.next()?, operands.next()?]))
    }

    fn declare(&mut self, ty: FunctionType<'c>, adapter: Adapter) -> FunctionValue<'c> {
        let (Unit { context, module, .. }, name) = (self.unit, adapter.name());
        let function =
            module.get_function(&name).unwrap_or_else(|| module.add_function(&name, ty, None));
        // With the value 0, `memory` means none.
        for name in
            ["nounwind", "willreturn"].into_iter().chain(adapter.is_pure().then_some("memory"))
        {
            let attribute =
                context.create_enum_attribute(Attribute::get_named_enum_kind_id(name), 0);
            function.add_attribute(AttributeLoc::Function, attribute);
        }
        self.adapters.insert(name, adapter);
        function
    }

    /// Puts a call of `adapter` in the place of `old`, with the same operands.
    fn substitute(
        &mut self,
        old: InstructionValue<'c>,
        ty: FunctionType<'c>,
        adapter: Adapter,
    ) -> Result<()> {
        let function = self.declare(ty, adapter);
        let builder = self.unit.context.create_builder();
        builder.position_before(&old);
        let arguments: Vec<_> =
            operands(old).take(ty.count_param_types() as usize).map(Into::into).collect();
        let new = builder.build_call(function, &arguments, "")?;
        // SAFETY: both values are alive, and have the same type.
        unsafe { core::LLVMReplaceAllUsesWith(old.as_value_ref(), new.as_value_ref()) };
        old.erase_from_basic_block();
        Ok(())
    }
}

fn exactly(export: Export, symbol: &str, ty: FunctionType) -> Result<Adapter> {
    Adapter::new(export, ty).with_context(|| {
        let (found, expected) =
            (ty.print_to_string(), abi::function_type(export.instance.signature));
        format!(
            "{symbol} has the signature `{}`, which clashes with `{expected}`",
            found.to_string_lossy()
        )
    })
}

/// Only for floats: a signature does not tell signed integers from unsigned ones, or from `bf16`.
fn overloaded(function: &'static Function, ty: FunctionType) -> Option<Adapter> {
    let spelled = ty.print_to_string().to_string();
    (function.instances())
        .filter(|next| {
            next.signature.ty.is_float() && spelled.contains(&abi::llvm_type(next.signature.ty))
        })
        .find_map(|instance| Adapter::new(names::default(instance), ty))
}
