//! LLVM IR that joins OpenCL's C signatures to the raw bits that the Rust entry points use.
//!
//! A raw function is `void (i64, i64, i64, i64, ptr)`, and stores its two results as `i64`s.

use crate::ir::Ty;
use devmath::Type;
use devmath::catalog::{LETTERS, Signature};

/// The LLVM type of a C argument or result. A `bool` is OpenCL's `int`.
pub fn llvm_type(ty: Type) -> String {
    Ty::of(ty).to_string()
}

/// The LLVM type of a function with this signature, such as `float (float, float, ptr)`.
pub fn function_type(signature: &Signature) -> String {
    let parameters: Vec<String> = (signature.arguments.iter().map(|&ty| llvm_type(ty)))
        .chain(signature.results.get(1).map(|_| "ptr".to_owned()))
        .collect();
    format!("{} ({})", llvm_type(signature.results[0]), parameters.join(", "))
}

fn bits_type(ty: Type) -> String {
    format!("i{}", Ty::of(ty).bits())
}

/// C widens small integers as it passes them.
fn extension(ty: Type) -> &'static str {
    match ty {
        Type::I8 | Type::I16 => "signext",
        Type::U8 | Type::U16 => "zeroext",
        _ => "",
    }
}

/// Defines `%name` from the `i64` `%name.raw`.
fn from_raw(name: &str, ty: Type) -> String {
    let (bits, cast) = (bits_type(ty), if ty.bits() == 64 { "bitcast" } else { "trunc" });
    format!(
        "%{name}.bits = {cast} i64 %{name}.raw to {bits}
         %{name} = bitcast {bits} %{name}.bits to {}\n",
        llvm_type(ty)
    )
}

/// Defines the `i64` `%name.raw` from `%name`.
fn to_raw(name: &str, ty: Type) -> String {
    let (bits, cast) = (bits_type(ty), if ty.bits() == 64 { "bitcast" } else { "zext" });
    format!(
        "%{name}.bits = bitcast {} %{name} to {bits}
         %{name}.raw = {cast} {bits} %{name}.bits to i64\n",
        llvm_type(ty)
    )
}

/// The name and type of each argument.
fn arguments(signature: &Signature) -> impl Iterator<Item = (&'static str, Type)> {
    LETTERS.into_iter().zip(signature.arguments.iter().copied())
}

/// `float @symbol(float %a, float %b, ptr %second.out)`, for a definition or a call.
pub fn prototype(signature: &Signature, symbol: &str) -> String {
    let parameters: Vec<String> = arguments(signature)
        .map(|(name, ty)| format!("{} {} %{name}", llvm_type(ty), extension(ty)))
        .chain(signature.results.get(1).map(|_| "ptr %second.out".to_owned()))
        .collect();
    let first = signature.results[0];
    format!("{} {} @\"{symbol}\"({})", extension(first), llvm_type(first), parameters.join(", "))
}

/// Defines `symbol` with the C signature, as a call of the raw function `raw`.
pub(crate) fn typed_from_raw(signature: &Signature, symbol: &str, raw: &str) -> String {
    let casts: String = arguments(signature).map(|(name, ty)| to_raw(name, ty)).collect();
    let mut words = LETTERS.map(|name| format!("i64 %{name}.raw"));
    words[signature.arguments.len()..].fill("i64 0".to_owned());
    let (types, words) = (LETTERS.map(|_| "i64").join(", "), words.join(", "));
    let store_second = signature.results.get(1).map_or(String::new(), |&ty| {
        format!(
            "%second.at = getelementptr i64, ptr %results, i32 1
             %second.raw = load i64, ptr %second.at
             {}store {} %second, ptr %second.out",
            from_raw("second", ty),
            llvm_type(ty)
        )
    });
    format!(
        "declare void @\"{raw}\"({types}, ptr)
         define {} nounwind {{
           %results = alloca [2 x i64]
           {casts}call void @\"{raw}\"({words}, ptr %results)
           {store_second}
           %first.raw = load i64, ptr %results
           {}ret {} %first
         }}\n",
        prototype(signature, symbol),
        from_raw("first", signature.results[0]),
        llvm_type(signature.results[0]),
    )
}

/// Defines `caller` as a call of `symbol`, which has the C signature `callee`. It takes four `i64`s
/// and the pointer for a second result, and gives the first as an `i64`. Those have the types in
/// `signature`, which for the arguments and the first result may be narrower floats.
pub(crate) fn call_on_bits(
    signature: &Signature,
    caller: &str,
    symbol: &str,
    callee: &Signature,
) -> String {
    assert_eq!(signature.results.get(1), callee.results.get(1), "a pointer is passed as it is");
    let convert = |cast, name: &str, from: Type, source: &str, to: Type| {
        let cast = if from == to { "bitcast" } else { cast };
        format!("%{name} = {cast} {} %{source} to {}\n", llvm_type(from), llvm_type(to))
    };
    let widen = |((name, ty), &wide)| {
        let own = format!("{name}.own");
        from_raw(&own, ty) + &convert("fpext", name, ty, &own, wide)
    };
    let casts: String = arguments(signature).zip(callee.arguments).map(widen).collect();
    let words = LETTERS.map(|name| format!("i64 %{name}.own.raw")).join(", ");
    format!(
        "declare {prototype}
         define i64 @\"{caller}\"({words}, ptr %second.out) alwaysinline {{
           {casts}%returned = call {prototype}
           {}{}ret i64 %first.raw
         }}\n",
        convert("fptrunc", "first", callee.results[0], "returned", signature.results[0]),
        to_raw("first", signature.results[0]),
        prototype = prototype(callee, symbol),
    )
}
