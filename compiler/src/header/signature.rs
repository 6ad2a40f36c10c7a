//! The catalog's types and signatures as C's.

use super::expression::{Expression, fence};
use crate::ir::Ty;
use devmath::Type;
use devmath::catalog::{Instance, Signature};
use std::collections::HashSet;

/// The parameter that the second result is stored through.
pub const OUT: &str = "out";

/// The parameter `name` as a value of the body.
pub fn enter(ty: Type, name: &str) -> Expression {
    let inner = Ty::of(ty);
    match ty {
        Type::F16 | Type::Bf16 => inner.expression(format!("devmath_{ty}_to_bits({name})")),
        // The caller's product must not be fused with one of our sums.
        Type::F32 | Type::F64 => fence(&inner.expression(name)),
        _ => inner.expression(format!("(dvm_u{}){name}", inner.bits())),
    }
}

/// A value of the body as a result.
pub fn leave(ty: Type, value: &Expression) -> String {
    match ty {
        Type::F16 | Type::Bf16 => format!("devmath_{ty}_from_bits((dvm_u16){value})"),
        Type::F32 | Type::F64 => value.text.clone(),
        _ => format!("({}){value}", ty.c_name()),
    }
}

pub fn parameters(
    signature: &Signature,
    names: &[&str],
    spell: impl Fn(Type) -> &'static str,
) -> String {
    let typed = signature.arguments.iter().zip(names);
    let out = signature.results.get(1).map(|&ty| format!("DVM_PRIVATE {} *{OUT}", spell(ty)));
    let all: Vec<_> = typed.map(|(&ty, name)| format!("{} {name}", spell(ty))).chain(out).collect();
    all.join(", ")
}

/// What passes those parameters on.
pub fn arguments(signature: &Signature, names: &[&str]) -> String {
    [names, &[OUT][..signature.results.len() - 1]].concat().join(", ")
}

/// The head of a definition, which may be one that `is_fusing`.
pub fn head(signature: &Signature, symbol: &str, names: &[&str], is_fusing: bool) -> String {
    let qualifiers = if signature.results.len() > 1 { "DVM_STORER" } else { "DVM_PUBLIC" };
    let (result, parameters) =
        (signature.results[0].c_name(), parameters(signature, names, Type::c_name));
    if !is_fusing {
        return format!("{qualifiers} {result} {symbol}({parameters})");
    }
    let arguments = arguments(signature, names);
    format!("DVM_FUSING({qualifiers}, {result}, {symbol}, ({parameters}), ({arguments}))")
}

/// `text`, for the devices that have the types of `instance`.
pub fn where_supported(instance: Instance, text: String) -> String {
    match instance.signature.ty {
        Type::F64 => format!("#ifdef DEVMATH_HAS_F64\n{text}#endif\n"),
        _ => text,
    }
}

/// Those that overloading can tell apart. Of two that take the same arguments, the one in f32 stays.
pub fn distinct(instances: impl Iterator<Item = Instance>) -> Vec<Instance> {
    let (mut instances, mut seen) = (Vec::from_iter(instances), HashSet::new());
    instances.sort_by_key(|instance| instance.signature.ty != Type::F32);
    instances.retain(|instance| seen.insert(instance.signature.arguments));
    instances
}
