//! Finds the math in a module, and has adapters do it.

use crate::adapter::Adapter;
use crate::cpu::errno;
use crate::inspect::{
    all_instructions, call, callee, drop_flags, floats, is_flushed, is_frem, operands, supersede,
};
use crate::intrinsics::{self, NO_SUCH_TYPES, Site, Treatment};
use crate::library;
use crate::names::{self, Meaning, Names};
use crate::remainders::{self, ShortPath};
use crate::report::Report;
use crate::routines::Routine;
use anyhow::{Context as _, Result, ensure};
use devmath::Type;
use devmath_compiler::llvm::{Unit, is_defined};
use devmath_compiler::{Target, abi};
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::types::{BasicType, BasicTypeEnum, FunctionType};
use inkwell::values::{
    AsValueRef, BasicValue, BasicValueEnum, FunctionValue, InstructionOpcode, InstructionValue,
};
use std::collections::BTreeMap;

pub struct Replacer<'a, 'c> {
    pub unit: &'a Unit<'c>,
    pub target: Target,
    /// Whether to take the correctly rounded functions.
    is_rounded: bool,
    names: Names,
    /// By name. The module only declares them until [`Replacer::finish`].
    adapters: BTreeMap<String, Adapter>,
    pub report: Report,
}

impl<'a, 'c> Replacer<'a, 'c> {
    pub fn new(unit: &'a Unit<'c>, target: Target, is_rounded: bool) -> Self {
        let (names, adapters, report) = (Names::new(), BTreeMap::new(), Report::default());
        Replacer { unit, target, is_rounded, names, adapters, report }
    }

    fn chosen(&self, routine: &'static Routine) -> &'static Routine {
        if self.is_rounded { routine.rounded() } else { routine }
    }

    /// Replaces the calls of other libraries' functions.
    pub fn replace_library_calls(&mut self) -> Result<()> {
        self.replace_calls_of(|symbol| !symbol.starts_with("llvm."))
    }

    /// Replaces those, and the calls of math intrinsics.
    pub fn replace_calls(&mut self) -> Result<()> {
        self.replace_calls_of(|_| true)
    }

    fn replace_calls_of(&mut self, is_chosen: fn(&str) -> bool) -> Result<()> {
        for old in self.instructions() {
            if is_frem(&old) {
                // It is replaced after some optimisation, which would use these.
                drop_flags(old);
            }
            let Some((symbol, ty)) = call(old).filter(|(symbol, _)| is_chosen(symbol)) else {
                continue;
            };
            let adapter = match self.treatment(old) {
                Some(Treatment::Replace(name)) => Adapter::choose(Routine::named(name), ty),
                Some(Treatment::Reduce(name)) => {
                    self.reduce(old, &symbol, name)?;
                    None
                }
                Some(Treatment::Keep | Treatment::Leave | Treatment::Refuse(_)) => None,
                None => {
                    let function = self.unit.module.get_function(&symbol);
                    self.adapter_for(function.context("a callee is gone")?, ty)?
                }
            };
            if let Some(adapter) = adapter {
                ensure!(
                    symbol.starts_with("devmath_") || !errno::is_read_after(&self.unit.module, old),
                    "the module reads `errno` after {symbol}, which devmath does not set; test the \
                     result instead, and compile with -fno-math-errno"
                );
                self.report.replaced(&symbol, self.chosen(adapter.routine));
                self.substitute(old, ty, adapter)?;
            }
        }
        self.replace_addresses()
    }

    /// The routine of the adapter with this name.
    pub fn routine_behind(&self, symbol: &str) -> Option<&'static Routine> {
        self.adapters.get(symbol).map(|adapter| adapter.routine)
    }

    /// `None` unless `instruction` calls an intrinsic.
    pub fn treatment(&self, instruction: InstructionValue) -> Option<Treatment> {
        let (symbol, ty) = call(instruction)?;
        let name = symbol.strip_prefix("llvm.")?;
        let site =
            Site { target: self.target, flushes: is_flushed(instruction), floats: floats(ty) };
        Some(intrinsics::treatment(name, site))
    }

    /// Puts a chain of the routine `name` in the place of a reduction, which may have a start.
    fn reduce(&mut self, old: InstructionValue<'c>, symbol: &str, name: &str) -> Result<()> {
        let mut values: Vec<_> = operands(old).filter(|value| !value.is_pointer_value()).collect();
        let Some(BasicValueEnum::VectorValue(vector)) = values.pop() else { return Ok(()) };
        let element = vector.get_type().get_element_type();
        let ty = element.fn_type(&[element.into(); 2], false);
        let Some(adapter) = Adapter::choose(Routine::named(name), ty) else { return Ok(()) };
        self.report.replaced(symbol, adapter.routine);
        let (function, builder) = (self.declare(ty, adapter), self.unit.context.create_builder());
        builder.position_before(&old);
        for lane in 0..vector.get_type().get_size() {
            let lane = self.unit.context.i32_type().const_int(lane.into(), false);
            values.push(builder.build_extract_element(vector, lane, "")?);
        }
        let total = values[1..].iter().try_fold(values[0], |total, &next| {
            let call = builder.build_call(function, &[total.into(), next.into()], "");
            call.map(|call| call.try_as_basic_value().unwrap_basic())
        })?;
        supersede(old, total.as_value_ref());
        Ok(())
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
                self.report
                    .replaced(&format!("the address of {symbol}"), self.chosen(adapter.routine));
                let new = self.declare(ty, adapter);
                address.replace_all_uses_with(new.as_global_value().as_pointer_value());
            }
        }
        Ok(())
    }

    /// What stands in for `function` where it is used with the type `ty`.
    fn adapter_for(&self, function: FunctionValue, ty: FunctionType) -> Result<Option<Adapter>> {
        let symbol = function.get_name().to_string_lossy();
        let is_users = is_defined(function) && !names::is_vendors(&symbol);
        let meaning = self.names.meaning(&symbol, ty).filter(|_| !is_users);
        let Some(Meaning { routines, is_exact }) = meaning else { return Ok(None) };
        let Some(first) = routines.first().filter(|_| is_exact) else {
            return Ok(Adapter::choose(routines, ty));
        };
        let sets_signgam = first.name == "lgamma" && symbol.starts_with("lgamma");
        ensure!(
            !sets_signgam || self.unit.module.get_global("signgam").is_none(),
            "the module uses `signgam`, which devmath's {symbol} does not set; call lgamma_r"
        );
        let adapter = routines.iter().find_map(|routine| Adapter::new(routine, ty));
        adapter.map(Some).with_context(|| {
            format!(
                "{symbol} has the signature `{}`, which clashes with `{}`",
                ty.print_to_string().to_string_lossy(),
                abi::function_type(&first.signature)
            )
        })
    }

    pub fn replace_frem(&mut self) -> Result<()> {
        for frem in self.instructions().into_iter().filter(is_frem) {
            let operand = operands(frem).next().context("an frem has no operand")?.get_type();
            let ty = operand.fn_type(&[operand.into(); 2], false);
            if let Some(adapter) = Adapter::choose(Routine::named("fmod"), ty) {
                let operand = operand.print_to_string().to_string();
                self.report.replaced(&format!("frem {operand}"), adapter.routine);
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
                supersede(outer, inner.as_value_ref());
            }
        }
        for call in self.instructions() {
            let Some((adapter, [dividend, divisor])) = self.remainder(call) else { continue };
            if let Some(short_paths) = ShortPath::for_lanes(adapter.routine, divisor)
                && dividend.get_type() == divisor.get_type()
                // The short path would take on the caller's mode.
                && !is_flushed(call)
                // And it computes with `half`, which a device for SPIR-V may lack.
                && (self.target, adapter.routine.signature.ty) != (Target::Spirv64, Type::F16)
            {
                let (mut adapter, ty) = (adapter.clone(), dividend.get_type());
                adapter.short_paths = short_paths;
                self.report.did(format!("simplified {} by a power of two", adapter.routine.symbol));
                self.substitute(call, ty.fn_type(&[ty.into(); 2], false), adapter)?;
            }
        }
        Ok(())
    }

    /// Gives the adapters their bodies.
    pub fn finish(mut self) -> Result<Report> {
        self.instructions().into_iter().for_each(|instruction| self.list_if_left(instruction));
        library::link(self.unit, self.target, &self.adapters)?;
        Ok(self.report)
    }

    fn list_if_left(&mut self, instruction: InstructionValue) {
        let Some((symbol, ty)) = call(instruction) else {
            let ty = instruction.get_type();
            let name = match instruction.get_opcode() {
                InstructionOpcode::FRem => "frem",
                InstructionOpcode::FNeg if floats(ty).contains(&None) && !self.target.is_cpu() => {
                    "fneg"
                }
                _ => return,
            };
            let name = format!("{name} {}", ty.print_to_string().to_string_lossy());
            return match self.target.is_cpu() {
                true => self.report.left(&format!("{name}: {NO_SUCH_TYPES}")),
                false => self.report.refuse(&name, NO_SUCH_TYPES),
            };
        };
        let is_own = self.unit.module.get_function(&symbol).is_some_and(is_defined);
        let reason = match self.treatment(instruction) {
            Some(Treatment::Keep) => return,
            Some(Treatment::Leave) => NO_SUCH_TYPES,
            Some(Treatment::Refuse(reason)) => return self.report.refuse(&symbol, reason),
            Some(_) => return self.report.refuse(&symbol, NO_SUCH_TYPES),
            None if self.adapters.contains_key(&symbol) => return,
            None => match self.names.meaning(&symbol, ty) {
                Some(_) if is_own => "the module defines it",
                Some(_) => NO_SUCH_TYPES,
                None if is_own => return,
                // A program for a CPU calls many functions that have nothing to do with math.
                None if self.target.is_cpu()
                    && floats(ty).is_empty()
                    && !symbol.starts_with("devmath_") =>
                {
                    return;
                }
                None => "devmath has no such function",
            },
        };
        self.report.left(&format!("{symbol}: {reason}"));
    }

    fn instructions(&self) -> Vec<InstructionValue<'c>> {
        all_instructions(&self.unit.module)
    }

    /// The adapter and operands of a call that [`remainders`] knows about.
    fn remainder(&self, call: InstructionValue<'c>) -> Option<(&Adapter, [BasicValueEnum<'c>; 2])> {
        let adapter = self.adapters.get(&callee(call)?)?;
        remainders::rounding(adapter.routine)?;
        let mut operands = operands(call);
        Some((adapter, [operands.next()?, operands.next()?]))
    }

    fn declare(&mut self, ty: FunctionType<'c>, mut adapter: Adapter) -> FunctionValue<'c> {
        adapter.routine = self.chosen(adapter.routine);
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

    /// Puts a call of `adapter` in the place of `old`, with the same operands. Those and the result
    /// may be the bits of what `ty` has.
    pub fn substitute(
        &mut self,
        old: InstructionValue<'c>,
        ty: FunctionType<'c>,
        adapter: Adapter,
    ) -> Result<()> {
        let function = self.declare(ty, adapter);
        let builder = self.unit.context.create_builder();
        builder.position_before(&old);
        let cast = |(operand, parameter): (BasicValueEnum<'c>, BasicValueEnum<'c>)| {
            builder.build_bit_cast(operand, parameter.get_type(), "").map(Into::into)
        };
        let arguments = operands(old).zip(function.get_param_iter()).map(cast);
        let call = builder.build_call(function, &arguments.collect::<Result<Vec<_>, _>>()?, "")?;
        let new = match (call.try_as_basic_value().basic(), BasicTypeEnum::try_from(old.get_type()))
        {
            (Some(result), Ok(own)) => builder.build_bit_cast(result, own, "")?.as_value_ref(),
            _ => call.as_value_ref(),
        };
        supersede(old, new);
        Ok(())
    }
}
