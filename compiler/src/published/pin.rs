//! Keeps a consumer's flags from changing results.
//!
//! clang's CUDA mode and Triton have the back end fuse every multiply and add that it can see,
//! whatever the instructions' own flags say.

use super::statement::{Statement, bits};
use crate::{Target, abi};
use devmath::Type;
use devmath::catalog::Signature;

/// Lines that do what each of `lines` does, under any contraction setting.
pub fn arithmetic(lines: &str, target: Target) -> String {
    let pinned = |line: &str| {
        // A primitive's own assembly has lost its attributes, which say that it is pure.
        if target == Target::Nvptx64 && line.contains(" asm \"") {
            return format!("{line} #1\n");
        }
        let pinned = Statement::parse(line).and_then(|statement| match target {
            Target::Nvptx64 => nvptx64(&statement),
            Target::Amdgcn => amdgcn(line, &statement),
            Target::Spirv64 | Target::Neutral => None,
        });
        pinned.unwrap_or_else(|| line.to_owned()) + "\n"
    };
    lines.lines().map(pinned).collect()
}

/// Neither LLVM nor ptxas fuses or approximates an instruction that names its rounding.
fn nvptx64(statement: &Statement) -> Option<String> {
    let Statement { result, ty, ref operands, .. } = *statement;
    let width = bits(ty)?;
    let instruction = match statement.intrinsic().unwrap_or(statement.operation) {
        "fsub" if operands[0].1 == "-0.0" => return None,
        name @ ("fadd" | "fsub" | "fmul") => format!("{}.rn.f{width}", &name[1..]),
        "fdiv" if width > 16 && operands[0].1 == "1.000000e+00" => {
            return Some(assembly(result, ty, &format!("rcp.rn.f{width}"), &operands[1..]));
        }
        "fdiv" if width > 16 => format!("div.rn.f{width}"),
        "sqrt" if width > 16 => format!("sqrt.rn.f{width}"),
        // NVVM knows none of the rest.
        name @ ("minnum" | "maxnum" | "minimumnum" | "maximumnum") if width == 16 => {
            let (x, y, wide) =
                (format!("{result}.x"), format!("{result}.y"), format!("{result}.wide"));
            return Some(format!(
                "{x} = fpext half {} to float\n{y} = fpext half {} to float\n{}
                 {result} = fptrunc float {wide} to half",
                operands[0].1,
                operands[1].1,
                assembly(
                    &wide,
                    "float",
                    &format!("{}.f32", &name[..3]),
                    &[("float", &x), ("float", &y)]
                ),
            ));
        }
        name @ ("minnum" | "maxnum" | "minimumnum" | "maximumnum") => {
            format!("{}.f{width}", &name[..3])
        }
        "nvvm.rcp.approx.ftz" => format!("rcp.approx.ftz.f{width}"),
        "freeze" if width < 16 => {
            let (wide, frozen) = (format!("{result}.wide"), format!("{result}.frozen"));
            return Some(format!(
                "{wide} = zext {ty} {} to i16\n{}\n{result} = trunc i16 {frozen} to {ty}",
                operands[0].1,
                assembly(&frozen, "i16", "mov.b16", &[("i16", &wide)]),
            ));
        }
        "freeze" => format!("mov.b{width}"),
        _ => return None,
    };
    Some(assembly(result, ty, &instruction, operands))
}

/// One PTX instruction, whose operands and result all have the type `ty`.
fn assembly(result: &str, ty: &str, instruction: &str, operands: &[(&str, &str)]) -> String {
    if ty == "half" {
        // Old back ends keep a `half` in a register class that assembly cannot name.
        let names: Vec<_> = (0..operands.len()).map(|index| format!("{result}.{index}")).collect();
        let casts: String = (names.iter().zip(operands))
            .map(|(name, (_, value))| format!("{name} = bitcast half {value} to i16\n"))
            .collect();
        let operands: Vec<_> = names.iter().map(|name| ("i16", name.as_str())).collect();
        let call = assembly(&format!("{result}.bits"), "i16", instruction, &operands);
        return format!("{casts}{call}\n{result} = bitcast i16 {result}.bits to half");
    }
    let class = match ty {
        "float" => "f",
        "double" => "d",
        "i16" => "h",
        "i32" => "r",
        _ => "l",
    };
    let slots: String = (1..=operands.len()).map(|index| format!(", ${index}")).collect();
    let classes = format!(",{class}").repeat(operands.len());
    let list: Vec<_> = operands.iter().map(|(ty, value)| format!("{ty} {value}")).collect();
    let list = list.join(", ");
    format!(
        "{result} = call {ty} asm \"{instruction} $0{slots};\", \"={class}{classes}\"({list}) #1"
    )
}

/// A fence hides each product from the additions that use it.
fn amdgcn(line: &str, statement: &Statement) -> Option<String> {
    let Statement { result, ty, operation: "fmul", .. } = *statement else { return None };
    let product = line.replacen(result, &format!("{result}.product"), 1);
    Some(format!("{product}\n{}", fence(result, ty, &format!("{result}.product"))?))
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
    Some(format!(
        "{} = call spir_func float @devmath.{routine}({})",
        statement.result,
        list.join(", ")
    ))
}

/// The attributes and helpers that the functions refer to.
pub fn epilogue(target: Target) -> &'static str {
    match target {
        Target::Nvptx64 => include_str!("nvptx64.ll"),
        Target::Amdgcn => include_str!("amdgcn.ll"),
        Target::Spirv64 | Target::Neutral => include_str!("spirv64.ll"),
    }
}
