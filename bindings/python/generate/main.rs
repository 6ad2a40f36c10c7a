//! Writes the Python modules that have an entry for each function of the catalog. maturin puts them
//! beside those of `python/devmath/`.

mod rows;
mod stubs;

use devmath::Type;
use devmath::catalog::{Function, Signature};
use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=generate");
    println!("cargo::rustc-check-cfg=cfg(some_functions)");
    if env::var_os("DEVMATH_ONLY").is_some() {
        println!("cargo::rustc-cfg=some_functions");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let modules = [
        ("_rows.py", rows::module()?),
        ("_ufuncs.py", ufuncs()),
        ("_ufuncs.pyi", stubs::module()),
        ("torch.py", torch()),
        ("triton.py", triton()),
    ];
    modules.iter().try_for_each(|(name, text)| fs::write(out.join(name), text))
}

fn ufuncs() -> String {
    let head = "\"\"\"Every function as a NumPy ufunc.\"\"\"\n\nfrom ._numpy import make_ufunc\n";
    module(head, |it| format!("{} = make_ufunc({:?})\n", python_name(it), it.name))
}

fn torch() -> String {
    let head = r#""""Every function on PyTorch's tensors, with reproducible gradients, and for `torch.compile`."""

from torch import Tensor

from ._torch import call
"#;
    module(head, |function| {
        let parameters = list(typed_arguments(function), |(name, is_integer)| {
            format!("{name}: Tensor | {}", if is_integer { "int" } else { "float" })
        });
        let result = tuple(function.result_names.iter().map(|_| "Tensor"));
        format!(
            "\ndef {}({parameters}) -> {result}:\n{}    \
             return call({:?}, {})  # type: ignore[no-any-return]\n\n",
            python_name(function),
            docstring(function),
            function.name,
            function.argument_names.join(", "),
        )
    })
}

fn triton() -> String {
    let head = r#""""Every function inside a Triton kernel, for NVIDIA's GPUs."""

# Triton evaluates annotations as if they were a kernel's code.
# mypy: disable-error-code="no-untyped-def,untyped-decorator"
import triton

from ._triton import BUILD, call
"#;
    module(head, |function| {
        format!(
            "\n@triton.jit\ndef {}({}):\n{}    \
             return call({:?}, BUILD, {})\n\n",
            python_name(function),
            function.argument_names.join(", "),
            docstring(function),
            function.name,
            function.argument_names.join(", "),
        )
    })
}

/// A module that exports an `entry` for each function.
fn module(head: &str, entry: impl Fn(&'static Function) -> String) -> String {
    let names = list(Function::all(), |function| format!("{:?}", python_name(function)));
    format!("{head}\n__all__ = [{names}]\n\n{}", String::from_iter(Function::all().map(entry)))
}

/// The catalog's name, unless that is a keyword.
fn python_name(function: &Function) -> &'static str {
    if function.name == "not" { "not_" } else { function.name }
}

/// The name of each argument, and whether it is an integer in every signature.
fn typed_arguments(function: &'static Function) -> impl Iterator<Item = (&'static str, bool)> {
    let is_integer = |at: usize| function.signatures.iter().all(|it| !it.arguments[at].is_float());
    function.argument_names.iter().enumerate().map(move |(at, &name)| (name, is_integer(at)))
}

/// The row's comment without its Rust, and then its facts.
fn description(function: &'static Function) -> String {
    let prose = function.description.split("```").step_by(2).collect::<String>();
    let prose = Vec::from_iter(prose.lines().map(str::trim)).join("\n");
    let prose = prose.replace("[`", "`").replace("`]", "`").replace("``", "");
    let types = list(function.signatures, |Signature { ty, .. }| dtype(*ty));
    let (prose, results, bound) = (prose.trim(), function.result_names.join(", "), function.bound);
    let absolute = if function.absolute.is_some() { ", or absolute where it cancels" } else { "" };
    format!("{prose}\n\nResults: {results}. Accuracy: {bound}{absolute}.\nTypes: {types}.")
}

fn docstring(function: &'static Function) -> String {
    let text = description(function).replace('\n', "\n    ").replace("    \n", "\n");
    format!("    r\"\"\"{text}\n    \"\"\"\n")
}

/// NumPy's and PyTorch's name for a type.
fn dtype(ty: Type) -> String {
    let kind = match ty {
        Type::Bool => return "bool".into(),
        Type::Bf16 => "bfloat",
        _ if ty.is_float() => "float",
        _ if ty.is_signed_integer() => "int",
        _ => "uint",
    };
    format!("{kind}{}", ty.bits())
}

/// The Python type of one or two results.
fn tuple<T: ToString>(types: impl IntoIterator<Item = T>) -> String {
    match &Vec::from_iter(types.into_iter().map(|ty| ty.to_string()))[..] {
        [only] => only.clone(),
        several => format!("tuple[{}]", several.join(", ")),
    }
}

/// What `each` makes of the items, with commas between.
fn list<I>(items: impl IntoIterator<Item = I>, each: impl FnMut(I) -> String) -> String {
    Vec::from_iter(items.into_iter().map(each)).join(", ")
}
