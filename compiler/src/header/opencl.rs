//! OpenCL's overloads and overrides.

use super::signature::{arguments, distinct, parameters, where_supported};
use devmath::Type;
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Function, Instance, MAX_ARGUMENTS, Signature};

/// The arguments `f, R, S, shape, A, B, C, D` of the prelude's overloading macros.
fn shape(
    name: &str,
    result: Type,
    signature: &Signature,
    spell: fn(Type) -> &'static str,
) -> String {
    let spelled = |types: &[Type], index| types.get(index).map_or("void", |&ty| spell(ty));
    let arguments: [_; MAX_ARGUMENTS] = std::array::from_fn(|at| spelled(signature.arguments, at));
    let (second, count) = (spelled(signature.results, 1), signature.arguments.len());
    format!("{name}, {}, {second}, {count}, {}", spell(result), arguments.join(", "))
}

/// Lets `symbol` store its second result in any of OpenCL's address spaces.
pub fn address_spaces(signature: &Signature, symbol: &str) -> String {
    let shape = shape(symbol, signature.results[0], signature, Type::c_name);
    match signature.results.len() {
        1 => String::new(),
        _ => format!("#ifdef DVM_OPENCL\nDVM_SPACES(, {shape})\n#endif\n"),
    }
}

/// Defines `devmath_<function>` for the scalars and vectors of one type.
fn overloads(instance: Instance) -> String {
    let Instance { function, signature } = instance;
    let (name, names) = (format!("devmath_{}", function.name), function.argument_names);
    let (first, stores) = (signature.results[0], signature.results.len() > 1);
    let scalar = format!(
        "DVM_OVERLOAD {} {name}({}) {{ return {}({}); }}\n",
        first.opencl_name(),
        parameters(signature, names, Type::opencl_name),
        instance.symbol(DEFAULT_IMPLEMENTATION),
        arguments(signature, names)
    );
    let shape = |result| shape(&name, result, signature, Type::opencl_name);
    let is_mask = |ty: &&Type| ty.is_signed_integer() && ty.bits() == signature.ty.bits();
    match Type::ALL.iter().find(is_mask) {
        Some(&mask) if first == Type::Bool => {
            format!("{scalar}DVM_WIDTHS(DVM_TESTING, {})\n", shape(mask))
        }
        _ if stores => {
            format!("{scalar}DVM_SPACES(, {0})\nDVM_WIDTHS(DVM_STORING, {0})\n", shape(first))
        }
        _ => format!("{scalar}DVM_WIDTHS(DVM_RETURNING, {})\n", shape(first)),
    }
}

/// All that OpenCL C has of `function` beyond its symbols. It has no bf16.
pub fn forms(function: &'static Function) -> String {
    let (name, mut text) = (function.name, String::new());
    for instance in distinct(function.instances().filter(|it| it.signature.ty != Type::Bf16)) {
        text += &match instance.signature.ty {
            Type::F16 => format!("#ifdef DEVMATH_HAS_HALF\n{}#endif\n", overloads(instance)),
            _ => where_supported(instance, overloads(instance)),
        };
    }
    if function.is_opencl_built_in() {
        text += "#ifdef DEVMATH_OVERRIDE_BUILTINS\n";
        text += &redefine(name, &format!("devmath_{name}"));
        // Each device chooses these two results, and declares them for programs to compare with.
        if name == "ilogb" {
            text += &redefine("FP_ILOGB0", "(-2147483647 - 1)");
            text += &redefine("FP_ILOGBNAN", "2147483647");
        }
        text += "#endif\n";
    }
    format!("#ifdef DVM_OPENCL\n{text}#endif\n")
}

fn redefine(name: &str, value: &str) -> String {
    format!("#undef {name}\n#define {name} {value}\n")
}
