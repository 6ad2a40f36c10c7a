//! The LLVM IR that users link into their own modules.
//!
//! Their LLVM may be far older than ours, and their flags are not ours. So each optimised
//! function is [lowered](crate::lower), pinned out of the reach of those flags, and printed in an
//! old dialect. clang's CUDA mode, Triton and SPIR-V have the back end fuse every product and sum
//! that it can see, and fast math and flush to zero reach linked code too.

mod amdgcn;
mod array;
mod cpu;
mod print;
mod ptx;
mod routines;
mod spirv;

pub use array::ArrayExport;
pub use cpu::for_cpus;

use crate::ir::{Node, Ty};
use crate::llvm::Unit;
use crate::lower::{Body, lower};
use crate::{Export, Source, Target, abi, soft};
use anyhow::{Context as _, Result};
use devmath::Type;
use devmath::catalog::Signature;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::context::Context;
use print::Printer;

/// The types that `signature` has in the IR. A `bf16` is its bits, because LLVM has the type only
/// from version 11. In SPIR-V so is an `f16`, which not every device has. A CPU's library keeps both.
pub fn signature(signature: &Signature, target: Target) -> Signature {
    let is_bits = |ty: &Type| {
        *ty == Type::Bf16 && !target.is_cpu() || *ty == Type::F16 && target == Target::Spirv64
    };
    let convert = |types: &'static [Type]| match types.iter().any(is_bits) {
        true => {
            &*Vec::leak(types.iter().map(|ty| if is_bits(ty) { Type::U16 } else { *ty }).collect())
        }
        false => types,
    };
    let (arguments, results) = (convert(signature.arguments), convert(signature.results));
    Signature { ty: signature.ty, arguments, results }
}

/// The text of one function, after a line for each table and declaration that it needs.
pub fn function(export: Export, target: Target, piece: &[u8]) -> Result<String> {
    let (context, symbol) = (Context::create(), export.symbol());
    let signature = signature(export.instance.signature, target);
    let unit = export.optimised(&context, target, &signature, piece, "")?;
    let second = signature.results.get(1).map(|&ty| Ty::of(ty));
    let function = Node::of_function(&unit.module, unit.function(&symbol)?);
    let mut body = lower(function, second).with_context(|| format!("in {symbol}"))?;
    if target == Target::Spirv64 && signature.ty.bits() == 16 {
        soft::soften(&mut body).with_context(|| format!("in {symbol}"))?;
    }
    match target {
        Target::Amdgcn => amdgcn::pin(&mut body, signature.ty),
        Target::Spirv64 => spirv::pin(&mut body, export.instance.function.bound.is_reproducible()),
        _ => ptx::pin(&mut body),
    }?;

    Ok(definition(target, &prototype(&signature, &symbol), &body))
}

/// The same for each of the integer routines that SPIR-V's functions call.
pub fn soft_routines(source: &Source) -> Result<Vec<String>> {
    let text = |routine: &soft::Routine| {
        let (context, symbol) = (Context::create(), routine.symbol());
        let unit = routine.optimised(&context, source)?;
        let body = lower(Node::of_function(&unit.module, unit.function(&symbol)?), None)?;
        let text = definition(Target::Spirv64, &prototype(&routine.signature, &symbol), &body);
        // Inlined at each of thousands of calls, they take a driver many minutes to compile.
        Ok(text.replace(" #0 {", " noinline nounwind {"))
    };
    soft::ROUTINES.iter().map(text).collect()
}

fn prototype(signature: &Signature, symbol: &str) -> String {
    let pointer = format!("{}* ", signature.results.get(1).map_or(Ty::Void, |&ty| Ty::of(ty)));
    let prototype = abi::prototype(signature, symbol).replace("ptr ", &pointer).replace('"', "");
    prototype.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn definition(target: Target, prototype: &str, body: &Body) -> String {
    let mut printer = Printer::new(target);
    let text = format!("define {}{prototype} #0 {}", target.convention(), printer.body(body));
    printer.shared.into_iter().map(|line| line + "\n").chain([text]).collect()
}

/// Every function under its public symbol, and nothing else.
pub struct Library {
    /// LLVM IR as text.
    pub ir: String,
    /// The same as bitcode.
    pub bitcode: Vec<u8>,
}

/// Joins results of [`function`].
pub fn library(target: Target, functions: &[&str]) -> Result<Library> {
    let mut printer = Printer::new(target);
    let (routines, epilogue) = match target {
        Target::Amdgcn => (routines::for_amdgcn(&mut printer)?, include_str!("amdgcn.ll")),
        Target::Spirv64 => (routines::root(target, Type::F32), include_str!("spirv64.ll")),
        _ => (String::new(), include_str!("nvptx64.ll")),
    };
    let (mut shared, mut bodies) = (printer.shared, String::new());
    // SPIR-V's routines need it, and a second declaration would be an error.
    shared.insert("declare float @llvm.fma.f32(float, float, float)".to_owned());
    for function in functions {
        let (lines, definition) = function.split_at(function.find("define ").context("no body")?);
        shared.extend(lines.lines().map(str::to_owned));
        bodies += &format!("\n{definition}");
    }
    let ir = format!(
        "; devmath {}, under {}\ntarget datalayout = \"{}\"\ntarget triple = \"{}\"\n\n{}\n{bodies}\n{routines}{epilogue}",
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_LICENSE"),
        target.layout()?,
        target.triple(),
        shared.into_iter().collect::<Vec<_>>().join("\n"),
    );

    let context = Context::create();
    let unit = Unit::parse(&context, target, &ir)?;
    // `instsimplify` removes the casts between pointer types, which LLVM 22 has no use for.
    unit.run("function(instsimplify),globaldce,strip")?;
    if target == Target::Spirv64 {
        // A function and its entry may both take the bits of an argument.
        unit.run("function(early-cse)")?;
    }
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
