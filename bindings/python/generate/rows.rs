//! The catalog as Python data.

use crate::{description, dtype, list};
use devmath::Type;
use devmath::catalog::Function;
use std::{fs, io, path::Path};

const HEAD: &str = r#""""The catalog."""

from ._catalog import Function, Signature

FUNCTIONS: dict[str, Function] = {
"#;

pub fn module() -> io::Result<String> {
    let path =
        Path::new(devmath::PACKAGE_DIRECTORY.expect("cargo built it")).join("derivatives.tsv");
    println!("cargo::rerun-if-changed={}", path.display());
    let derivatives = fs::read_to_string(path)?;
    let rows = Function::all().map(|function| row(function, &derivatives));
    Ok(format!("{HEAD}{}}}\n", String::from_iter(rows)))
}

fn row(function: &'static Function, derivatives: &str) -> String {
    let types = |types: &[Type]| tuple(types, |&ty| format!("{:?}", dtype(ty)));
    let signatures = tuple(function.signatures, |it| {
        let (name, ty) = (function.name, it.ty.name());
        let (arguments, results) = (types(it.arguments), types(it.results));
        format!("Signature({name:?}, {ty:?}, {:?}, {arguments}, {results})", dtype(it.ty))
    });
    let rows = derivatives.lines().filter(|line| !line.starts_with('#'));
    let rows = rows.filter_map(|line| line.split_once('\t'));
    let plain = function.name.trim_start_matches("cr_");
    let rows = rows.filter(|(names, _)| names.split(' ').any(|name| name == plain));
    format!(
        "    {0:?}: Function({0:?}, {1:?}, {2}, {signatures}, {3}, {4}, {5}),\n",
        function.name,
        description(function),
        tuple(function.argument_names, |name| format!("{name:?}")),
        if function.bound.is_reproducible() { "True" } else { "False" },
        tuple(function.everyday, |range| format!("{range:?}")),
        tuple(rows, |(_, formulas)| tuple(formulas.split('\t'), |it| format!("{it:?}"))),
    )
}

/// A Python tuple of what `each` makes of the items.
fn tuple<I>(items: impl IntoIterator<Item = I>, each: impl FnMut(I) -> String) -> String {
    let items = list(items, each);
    if items.is_empty() { "()".into() } else { format!("({items},)") }
}
