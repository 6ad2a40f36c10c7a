//! Keeps a consumer's flags from changing results.
//!
//! clang's CUDA mode and Triton have the back end fuse every multiply and add that it can see,
//! whatever the instructions' own flags say. Fast math and flush to zero reach linked code too.

use super::ptx;
use super::statement::{Statement, bits};
use crate::{Target, abi};
use devmath::Type;
use devmath::catalog::Signature;
use std::collections::HashSet;

/// Lines that do what each of `lines` does, whatever the flags. `exact_signs` is as for
/// [`ptx::pinned`].
pub fn arithmetic(lines: &str, target: Target, exact_signs: &HashSet<String>) -> String {
    let pinned = |line: &str| {
        let pinned = match target {
            Target::Nvptx64 => ptx::pinned(line, exact_signs),
            Target::Amdgcn => amdgcn(line),
            Target::Spirv64 | Target::Neutral => None,
        };
        pinned.unwrap_or_else(|| line.to_owned()) + "\n"
    };
    lines.lines().map(pinned).collect()
}

/// A fence hides each result from what uses it, so that no product is fused with a sum, and no
/// negation moves into a sum, where it would change the sign of a zero.
fn amdgcn(line: &str) -> Option<String> {
    let statement @ Statement { result, ty, .. } = &Statement::parse(line)?;
    if !["fadd", "fsub", "fmul", "fma"].contains(&statement.name()) {
        return None;
    }
    let inner = format!("{result}.inner");
    Some(format!("{}\n{}", line.replacen(result, &inner, 1), fence(result, ty, &inner)?))
}

fn fence(result: &str, ty: &str, value: &str) -> Option<String> {
    Some(format!("{result} = call {ty} @llvm.arithmetic.fence.f{}({ty} {value})", bits(ty)?))
}

/// Fences the arguments, which may be the caller's products, and checks the denormal mode. The
/// line at `index` 0 is the entry block's label.
pub fn amdgcn_arguments(signature: &Signature, index: usize, line: String) -> String {
    let floats = abi::arguments(signature).filter(|(_, ty)| ty.is_float());
    if index > 0 {
        let names: Vec<String> = floats.map(|(name, _)| format!("%{name}")).collect();
        let fenced = |word: &str| {
            let name = word.trim_end_matches([',', ')']);
            match names.iter().any(|argument| argument == name) {
                true => word.replacen(name, &format!("{name}.fenced"), 1),
                false => word.to_owned(),
            }
        };
        return line.split(' ').map(fenced).collect::<Vec<_>>().join(" ");
    }
    let fences = floats.filter_map(|(name, ty)| {
        fence(&format!("%{name}.fenced"), &abi::llvm_type(ty), &format!("%{name}"))
    });
    // One mode covers f32, and another covers both f16 and f64.
    let modes: &[&str] = match signature.ty {
        Type::F32 | Type::Bf16 => &["f32"],
        Type::F64 => &["f64"],
        Type::F16 => &["f32", "f64"],
        _ => &[],
    };
    let checks = modes.iter().map(|mode| format!("call void @devmath.require_subnormals.{mode}()"));
    [line].into_iter().chain(checks).chain(fences).collect::<Vec<_>>().join("\n")
}

/// A call of our own routine, for an operation that an OpenCL driver need not round correctly.
pub fn spirv64(line: &str) -> Option<String> {
    let statement = Statement::parse(line).filter(|statement| statement.ty == "float")?;
    let routine = match statement.operation {
        "fdiv" => "divide",
        "llvm.sqrt.f32" => "root",
        _ => return None,
    };
    let list: Vec<_> =
        statement.operands.iter().map(|(ty, value)| format!("{ty} {value}")).collect();
    let (result, list) = (statement.result, list.join(", "));
    Some(format!("{result} = call spir_func float @devmath.{routine}({list})"))
}

/// The attributes and helpers that the functions refer to.
pub fn epilogue(target: Target) -> &'static str {
    match target {
        Target::Nvptx64 => include_str!("nvptx64.ll"),
        Target::Amdgcn => include_str!("amdgcn.ll"),
        Target::Spirv64 | Target::Neutral => include_str!("spirv64.ll"),
    }
}
