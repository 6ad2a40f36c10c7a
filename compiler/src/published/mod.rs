//! The LLVM IR that users link into their own modules.
//!
//! Their LLVM may be far older than ours, and their flags are not ours. So each optimised
//! function is written out again in the oldest dialect that serves its target, with its
//! arithmetic out of the reach of those flags.

mod expand;
mod pin;
mod ptx;
mod statement;
mod tables;

use crate::ir::Value;
use crate::llvm::Unit;
use crate::{Export, Target, abi, sign};
use anyhow::{Context as _, Result};
use devmath::Type;
use devmath::catalog::Signature;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::context::Context;
use statement::Statement;
use std::collections::{BTreeSet, HashSet};
use tables::Tables;

/// The types that `signature` has in the IR. A `bf16` is its bits, because LLVM has the type only
/// from version 11. In SPIR-V so is an `f16`, which not every device has.
pub fn signature(signature: &Signature, target: Target) -> Signature {
    let is_bits = |ty: &Type| *ty == Type::Bf16 || *ty == Type::F16 && target == Target::Spirv64;
    let convert = |types: &'static [Type]| match types.iter().any(is_bits) {
        true => {
            &*Vec::leak(types.iter().map(|ty| if is_bits(ty) { Type::U16 } else { *ty }).collect())
        }
        false => types,
    };
    let (arguments, results) = (convert(signature.arguments), convert(signature.results));
    Signature { ty: signature.ty, arguments, results }
}

/// The text of one function, with the tables and declarations that it needs.
pub fn function(export: Export, target: Target, piece: &[u8]) -> Result<String> {
    let (context, symbol) = (Context::create(), export.symbol());
    let signature = signature(export.instance.signature, target);
    let unit = export.optimised(&context, target, &signature, piece)?;
    let function = unit.function(&symbol)?;
    let tables = Tables::new(&unit, function, target).with_context(|| format!("in {symbol}"))?;
    for (parameter, name) in function.get_param_iter().zip(abi::parameter_names(&signature)) {
        parameter.set_name(name);
    }
    unit.run("instnamer")?;
    let blocks = Value::of_function(&unit.module, function).blocks();
    let exact_signs: HashSet<String> = (blocks.into_iter().flat_map(Value::instructions))
        .filter(|&instruction| sign::must_be_exact(instruction))
        .map(|instruction| format!("%{}", instruction.name()))
        .collect();

    let second = signature.results.get(1).map(|&ty| abi::llvm_type(ty)).unwrap_or_default();
    let prototype = abi::prototype(&signature, &symbol).replace("ptr ", &format!("{second}* "));
    let prototype = prototype.split_whitespace().collect::<Vec<_>>().join(" ").replace('"', "");
    let convention = target.convention();
    let mut text = format!("{}define {convention}{prototype} #0 {{\n", tables.definitions());
    let mut declarations = BTreeSet::new();

    let ir = unit.ir();
    let body = ir.lines().skip_while(|line| !line.starts_with("define ")).skip(1);
    for (index, line) in body.take_while(|&line| line != "}").enumerate() {
        let (is_estimate, line) = (line.contains(" afn "), statement::plain(line));
        let line = match target {
            Target::Amdgcn => pin::amdgcn_arguments(&signature, index, line),
            Target::Spirv64 if !is_estimate => pin::spirv64(&line).unwrap_or(line),
            _ => line,
        };
        let steps = expand::to_old_dialect(&line, &second);
        for step in steps.lines().filter(|step| !step.trim().is_empty()) {
            let step = pin::arithmetic(&tables.type_pointers(step.trim()), target, &exact_signs);
            for line in step.lines().map(str::trim) {
                declarations.extend(Statement::parse(line).and_then(|call| call.declaration()));
                let line = match is_estimate && target == Target::Amdgcn {
                    true => &line.replace("= call", "= call afn").replace("= fdiv", "= fdiv afn"),
                    false => line,
                };
                text += &format!("{}{line}\n", if line.ends_with(':') { "" } else { "  " });
            }
        }
    }
    Ok(text + "}\n" + &declarations.into_iter().collect::<String>())
}

/// Every function of the catalog under its public symbol, and nothing else.
pub struct Library {
    /// LLVM IR as text.
    pub ir: String,
    /// The same as bitcode.
    pub bitcode: Vec<u8>,
}

/// Joins results of [`function`].
pub fn library(target: Target, functions: &[&str]) -> Result<Library> {
    let (mut shared, mut bodies) = (BTreeSet::new(), String::new());
    // SPIR-V's epilogue needs it, and a second declaration would be an error.
    shared.insert("declare float @llvm.fma.f32(float, float, float)");
    for function in functions {
        let start = function.find("define ").context("a function has no body")?;
        let end = function.rfind("\n}\n").context("a function has no end")? + 3;
        shared.extend(function[..start].lines().chain(function[end..].lines()));
        bodies += "\n";
        bodies += &function[start..end];
    }
    let ir = format!(
        "; devmath {}, under {}\ntarget datalayout = \"{}\"\ntarget triple = \"{}\"\n\n{}\n{bodies}\n{}",
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_LICENSE"),
        target.layout()?,
        target.triple(),
        shared.into_iter().collect::<Vec<_>>().join("\n"),
        pin::epilogue(target),
    );

    let context = Context::create();
    let unit = Unit::parse(&context, target, &ir)?;
    // `instsimplify` removes the casts between pointer types, which LLVM 22 has no use for.
    unit.run("function(instsimplify),globaldce,strip")?;
    // Every reader gives intrinsics their attributes, and old readers do not know LLVM 22's.
    for intrinsic in unit.module.get_functions().filter(|next| next.get_intrinsic_id() != 0) {
        let parameters = (0..intrinsic.count_params()).map(AttributeLoc::Param);
        for place in parameters.chain([AttributeLoc::Function, AttributeLoc::Return]) {
            for kind in 1..=Attribute::get_last_enum_kind_id() {
                intrinsic.remove_enum_attribute(place, kind);
            }
        }
    }
    Ok(Library { bitcode: unit.bitcode(), ir })
}
