//! Writes all that the C package has for each function of the catalog. `src/lib.rs` includes
//! `exports.rs`, and CMake takes the rest.

mod clang;
mod exports;
mod fortran;
mod libm;
mod variant;

use devmath::catalog::Instance;
use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=generate");
    println!("cargo::rustc-check-cfg=cfg(some_functions)");
    if env::var_os("DEVMATH_ONLY").is_some() {
        println!("cargo::rustc-cfg=some_functions");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let isas = variant::isas(&env::var("CARGO_CFG_TARGET_ARCH").expect("cargo sets it"));
    let (library, libm) = (exports::all(isas), libm::exports(isas));
    let source = library.iter().chain(&libm).map(|export| &*export.source);
    fs::write(out.join("exports.rs"), String::from_iter(source))?;
    let unchanged = library.into_iter().map(|export| (export.symbol.clone(), export.symbol));
    fs::write(out.join("library.ld"), linker_script(&Vec::from_iter(unchanged)))?;
    fs::write(out.join("libm.ld"), linker_script(&libm::aliases(isas, |plain| plain)))?;
    fs::write(out.join("libm-cr.ld"), linker_script(&libm::aliases(isas, Instance::rounded)))?;
    fs::write(out.join("devmath-clang.ll"), clang::ir(isas))?;
    fs::write(out.join("devmath.f90"), fortran::module())
}

/// Takes symbols from the archive, and exports only the name that is before each. They get no
/// version, since with one of their own they would not stand in for glibc's.
fn linker_script(symbols: &[(String, String)]) -> String {
    let (mut definitions, mut names) = (String::new(), String::new());
    for (name, symbol) in symbols {
        definitions += &format!("EXTERN({symbol})\n");
        if name != symbol {
            definitions += &format!("{name} = {symbol};\n");
        }
        names += &format!("    {name};\n");
    }
    format!("{definitions}VERSION {{ {{\n  global:\n{names}  local: *;\n}}; }}\n")
}

/// What `each` makes of the items, with commas between.
fn list<I>(items: impl IntoIterator<Item = I>, each: impl FnMut(I) -> String) -> String {
    Vec::from_iter(items.into_iter().map(each)).join(", ")
}
