//! Definitions of the `devmath.*` symbols that kernels call.

use crate::Target;
use crate::ir::Ty;
use crate::llvm::Unit;
use crate::operation::{OPERATIONS, Operation};
use anyhow::Result;
use inkwell::context::Context;
use std::sync::OnceLock;

/// What the primitives for NVIDIA leave open, for the one PTX that serves every GPU from sm_75 up.
/// Most of those have slow `f64`.
pub const FOR_ANY_GPU: &str = "
    define i32 @dvm_has_fast_f64() { ret i32 0 }
    define i32 @dvm_narrow_bf16(float %value, i32 %in_software) { ret i32 %in_software }\n";

/// The bitcode that defines them all for `target`.
pub fn bitcode(target: Target) -> &'static [u8] {
    static MADE: [OnceLock<Vec<u8>>; 6] = [const { OnceLock::new() }; 6];
    MADE[target as usize].get_or_init(|| define_all(target).expect("the primitives are valid IR"))
}

/// A target's own definitions come first, then the common ones, then those from the table.
fn define_all(target: Target) -> Result<Vec<u8>> {
    let answer = |name: &str, value: bool| {
        format!("define i32 @devmath.{name}() {{ ret i32 {} }}\n", u8::from(value))
    };
    // SPIR-V's estimates are the driver's built-ins, which only `native_*` and `half_*` may call.
    // A device without cl_khr_fp16 refuses a module that so much as names the type.
    let mut own = answer("has_estimates", target != Target::Spirv64);
    own += &answer("has_f16", target != Target::Spirv64);
    own += &match target {
        Target::Nvptx64 => answer("has_bounded_estimates", true),
        Target::Amdgcn | Target::Spirv64 => answer("has_bounded_estimates", false),
        _ => opaque("has_bounded_estimates", Ty::Int(32), &[]),
    };
    own += &match target {
        Target::Amdgcn | Target::Spirv64 => answer("has_fast_f64", false),
        _ => opaque("has_fast_f64", Ty::Int(32), &[]) + include_str!("bf16.ll"),
    };
    own += &match target {
        // Each instruction says for itself whether it flushes.
        Target::Nvptx64 => answer("may_flush", false) + include_str!("nvptx64.ll"),
        Target::Amdgcn | Target::Spirv64 => answer("may_flush", true),
        // This is a constant of the header's prelude, or of `cpu.ll`.
        _ => opaque("may_flush", Ty::Int(32), &[]),
    };
    let rows = OPERATIONS.iter().filter(|row| row.llvm.starts_with("llvm."));
    let rows: String =
        rows.flat_map(|row| row.widths().map(|ty| define(row, ty, target))).collect();

    let context = Context::create();
    let unit = Unit::parse(&context, Target::Nvptx64, &own)?;
    for ir in [include_str!("common.ll"), &rows] {
        let later = Unit::parse(&context, Target::Nvptx64, ir)?;
        // The linker keeps the first of two weak definitions.
        later.weaken();
        unit.link(&later.bitcode())?;
    }
    Ok(unit.bitcode())
}

fn define(row: &Operation, ty: Ty, target: Target) -> String {
    let name = format!("{}.f{}", row.name, ty.bits());
    match (row.is_estimate(), target) {
        (false, _) => wrapper(&name, ty, row.parameters(), &format!("@{}", row.llvm), ""),
        // As assembly, it means the same to every version of LLVM.
        (true, Target::Nvptx64) => {
            let callee = format!("asm \"{}\", \"={1},{1}\"", row.ptx(ty, '$'), ty.ptx_register());
            wrapper(&name, ty, row.parameters(), &callee, PURE)
        }
        (true, _) => opaque(&name, ty, row.parameters()),
    }
}

const PURE: &str = "nounwind willreturn memory(none)";

/// Defines a primitive as `dvm_<name>`, which stays a call until it is [lowered](crate::lower).
fn opaque(name: &str, ty: Ty, parameters: &[&str]) -> String {
    let types = vec![ty.to_string(); parameters.len()].join(", ");
    let definition = wrapper(name, ty, parameters, &format!("@dvm_{name}"), "");
    format!("declare {ty} @dvm_{name}({types}) speculatable {PURE}\n{definition}")
}

fn wrapper(name: &str, ty: Ty, parameters: &[&str], callee: &str, attributes: &str) -> String {
    let list = parameters.iter().map(|name| format!("{ty} %{name}")).collect::<Vec<_>>().join(", ");
    format!(
        "define {ty} @devmath.{name}({list}) {{
           %result = call {ty} {callee}({list}) {attributes}
           ret {ty} %result
         }}\n"
    )
}
