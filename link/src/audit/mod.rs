//! Finds what would still give other bits on another device once the math is replaced.

mod hardware;
mod remedy;

use crate::adapter::Adapter;
use crate::inspect::{
    DENORMAL_MODES, assembly, attribute, call, callee, floats, is_frem, is_only_called, operands,
};
use crate::intrinsics::Treatment;
use crate::names;
use crate::place::Place;
use crate::replace::Replacer;
use crate::report::Dependences;
use crate::routines::Routine;
use anyhow::Result;
use devmath::Type;
use devmath_compiler::Target;
use devmath_compiler::llvm::{instructions, is_defined};
use hardware::Verdict;
use inkwell::AtomicRMWBinOp;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::types::{BasicType, FunctionType};
use inkwell::values::{
    BasicValue, CallSiteValue, FastMathFlags, FunctionValue, InstructionOpcode, InstructionValue,
};
use remedy::{Change, Remedy};

/// What it is called, and how to remove it if that can be done.
type Finding<T> = (String, Option<T>);

/// Lists what depends on the device, after it `removes` all that it can.
pub fn run(replacer: &mut Replacer, removes: bool) -> Result<Dependences> {
    // What nothing uses, such as the body of a function that was replaced, does not count.
    replacer.unit.run("globaldce")?;
    if removes {
        for (_, (what, remedy)) in findings(replacer) {
            remedy.map(|remedy| remedy.apply(&what, replacer)).transpose()?;
        }
    }
    Ok(findings(replacer).into_iter().map(|(place, (what, _))| (what, place)).collect())
}

fn findings<'c>(replacer: &Replacer<'_, 'c>) -> Vec<(Place, Finding<Remedy<'c>>)> {
    let mut all = Vec::new();
    for function in replacer.unit.module.get_functions() {
        let own = in_function(replacer, function).into_iter();
        all.extend(own.map(|finding| (Place::of_function(function), finding)));
        for instruction in instructions(function) {
            all.extend(in_instruction(replacer, instruction).into_iter().map(|(what, change)| {
                let remedy = change.map(|change| Remedy::Change(instruction, change));
                (Place::of(instruction, function), (what, remedy))
            }));
        }
    }
    all
}

fn in_function<'c>(replacer: &Replacer, function: FunctionValue<'c>) -> Vec<Finding<Remedy<'c>>> {
    let mut all = Vec::new();
    if function.get_intrinsic_id() != 0 {
        return all;
    }
    for name in DENORMAL_MODES.into_iter().filter(|_| is_defined(function)) {
        let is_loose = |mode: &String| mode.split(',').any(|part| !["", "ieee"].contains(&part));
        if let Some(mode) = attribute(function, name).filter(is_loose) {
            let what = format!("the attribute \"{name}\"=\"{mode}\"");
            all.push((what, Some(Remedy::DropMode(function, name))));
        }
    }
    let has_classes = |place| function.get_enum_attribute(place, classes()).is_some();
    if places(function.count_params()).any(has_classes) {
        all.push((CLASSES.to_owned(), Some(Remedy::DropClasses(function))));
    }
    let symbol = function.get_name().to_string_lossy();
    if !is_only_called(function) {
        let outside = in_outside_call(replacer, &symbol, function.get_type());
        all.extend(outside.map(|(what, _)| (format!("a pointer to {what}"), None)));
    }
    all
}

const CLASSES: &str = "the fast-math attribute nofpclass";

/// The kind of the attribute which says that a value is no NaN, or no infinity.
fn classes() -> u32 {
    Attribute::get_named_enum_kind_id("nofpclass")
}

fn places(parameters: u32) -> impl Iterator<Item = AttributeLoc> {
    (0..parameters).map(AttributeLoc::Param).chain([AttributeLoc::Return])
}

/// A change that replaces the instruction comes last.
fn in_instruction<'c>(
    replacer: &Replacer<'_, 'c>,
    instruction: InstructionValue<'c>,
) -> Vec<Finding<Change<'c>>> {
    let own = in_operation(replacer, instruction);
    let is_replaced = is_frem(&instruction)
        || matches!(
            replacer.treatment(instruction),
            Some(Treatment::Replace(_) | Treatment::Reduce(_))
        );
    if is_replaced && own.is_none() {
        return Vec::new();
    }
    let flags = instruction.get_fast_math_flags().ok().filter(|flags| !flags.is_empty());
    let flags = flags.map(|flags| (spelling(flags), Some(Change::DropFlags)));
    let precision = (instruction.get_metadata(replacer.unit.context.get_kind_id("fpmath")))
        .map(|_| ("the loose precision of !fpmath".to_owned(), Some(Change::DropPrecision)));
    let has_classes = |call: &CallSiteValue| {
        places(call.count_arguments())
            .any(|place| call.get_enum_attribute(place, classes()).is_some())
    };
    let assumption = (CallSiteValue::try_from(instruction).ok().filter(has_classes))
        .map(|_| (CLASSES.to_owned(), Some(Change::DropClasses)));
    [flags, precision, assumption, own].into_iter().flatten().collect()
}

fn spelling(flags: FastMathFlags) -> String {
    // In the order of their bits.
    let names = ["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"].into_iter().zip(0..);
    let names: Vec<_> =
        names.filter(|(_, bit)| flags.bits() >> bit & 1 == 1).map(|it| it.0).collect();
    match names[..] {
        _ if flags.is_all() => "the fast-math flag fast".to_owned(),
        [name] => format!("the fast-math flag {name}"),
        _ => format!("the fast-math flags {}", names.join(" ")),
    }
}

fn in_operation<'c>(
    replacer: &Replacer<'_, 'c>,
    instruction: InstructionValue<'c>,
) -> Option<Finding<Change<'c>>> {
    use InstructionOpcode::*;
    if let Some((text, ty)) = assembly(instruction) {
        return in_assembly(replacer, &text, ty);
    } else if let Some((symbol, ty)) = call(instruction) {
        return match replacer.treatment(instruction) {
            Some(treatment) => in_intrinsic(&symbol, ty, treatment),
            None => in_outside_call(replacer, &symbol, ty),
        };
    }
    let (operand, result) = (operands(instruction).next()?, floats(instruction.get_type()));
    let is_fenced = || {
        let source = operand.as_instruction_value().and_then(callee);
        source.is_some_and(|name| name.starts_with("llvm.arithmetic.fence."))
    };
    let ty = || instruction.get_type().print_to_string().to_string();
    match (instruction.get_opcode(), replacer.target, &result[..]) {
        (AtomicRMW, ..) => {
            let operation = instruction.get_atomic_rmw_bin_op()?;
            let is_sum = matches!(operation, AtomicRMWBinOp::FAdd | AtomicRMWBinOp::FSub);
            is_sum.then(|| (format!("the order of atomic sums of {}", ty()), None))
        }
        (FRem, _, [None]) => Some((format!("frem {}", ty()), None)),
        // OpenCL lets it be 2.5 ULP off, except in `double`.
        (FDiv, Target::Spirv64, &[Some(float)]) if float != Type::F64 => {
            let signature = operand.get_type().fn_type(&[operand.get_type().into(); 2], false);
            Some((format!("the driver's fdiv {}", ty()), Change::to("divide", signature)))
        }
        (FPTrunc, Target::Amdgcn, [Some(Type::F16)]) if !is_fenced() => {
            Some(("the contraction of a product with fptrunc to half".into(), Some(Change::Fence)))
        }
        _ => None,
    }
}

fn in_intrinsic<'c>(
    symbol: &str,
    ty: FunctionType<'c>,
    treatment: Treatment,
) -> Option<Finding<Change<'c>>> {
    if symbol.starts_with("llvm.fmuladd.") {
        return Some((format!("the contraction of {symbol}"), Some(Change::Unfuse)));
    }
    let change = match (hardware::intrinsic(symbol, !floats(ty).is_empty()), treatment) {
        (Verdict::Estimates(name), _) => Change::to(name, ty),
        (Verdict::Respelled(name), _) => Some(Change::Intrinsic(name)),
        (Verdict::Exact, Treatment::Keep | Treatment::Reduce(_)) => return None,
        (Verdict::Exact, Treatment::Replace(name)) if Change::to(name, ty).is_some() => {
            return None;
        }
        _ => None,
    };
    Some((symbol.to_owned(), change))
}

fn in_assembly<'c>(
    replacer: &Replacer<'_, 'c>,
    text: &str,
    ty: FunctionType<'c>,
) -> Option<Finding<Change<'c>>> {
    if replacer.target != Target::Nvptx64 {
        // AMD's mnemonics show floats that are passed as integers.
        let has_floats = !floats(ty).is_empty()
            || ["_f16", "_bf16", "_f32", "_f64"].iter().any(|suffix| text.contains(suffix));
        let first = text.trim().lines().next().filter(|_| has_floats)?;
        return Some((format!("the inline assembly `{first}`"), None));
    }
    let (opcodes, verdict) = hardware::ptx(text);
    let change = match verdict {
        Verdict::Exact => return None,
        Verdict::Respelled(text) => Some(Change::Assembly(text)),
        Verdict::Estimates(name) => hardware::ptx_signature(replacer.unit.context, text, ty)
            .and_then(|signature| Change::to(name, signature)),
        Verdict::Varies => None,
    };
    Some((format!("the inline PTX {}", opcodes.join(", ")), change))
}

/// For a call of `symbol` with the type `ty`.
fn in_outside_call<'c>(
    replacer: &Replacer,
    symbol: &str,
    ty: FunctionType<'c>,
) -> Option<Finding<Change<'c>>> {
    if let Some(routine) = replacer.routine_behind(symbol) {
        let name = match routine.name.trim_start_matches("native_").trim_start_matches("half_") {
            _ if routine.is_reproducible() => return None,
            "recip" => "reciprocal",
            "mad" => "fma",
            name => name,
        };
        let adapter = (Routine::named(name)
            .filter(|next| next.signature.ty == routine.signature.ty))
        .find_map(|next| Adapter::new(next, ty));
        return Some((routine.symbol.clone(), adapter.map(|adapter| Change::Routine(adapter, ty))));
    } else if replacer.unit.module.get_function(symbol).is_some_and(is_defined) {
        return None;
    }
    let (all, results) = (floats(ty), ty.get_return_type().map(floats).unwrap_or_default());
    let change = match symbol.strip_prefix("xla.").and_then(|rest| rest.split('.').next()) {
        Some("fptrunc") if all == [Some(Type::Bf16), Some(Type::F32)] => Some(Change::Truncate),
        Some(name) => Change::to(name, ty),
        None if symbol == "__nvvm_reflect" => None,
        // Others, such as those that print a number, are taken not to be math.
        None if !results.is_empty() && all.len() > results.len() => None,
        None if all.contains(&None) || !all.is_empty() && names::is_vendors(symbol) => None,
        None => return None,
    };
    Some((format!("the outside function {symbol}"), change))
}
