//! `devmath.h`: the library's LLVM IR as CUDA C++, HIP, OpenCL C, C and C++.
//!
//! The [lowered](crate::lower) functions are written an instruction at a time. All that differs
//! between languages and compilers is in the prelude, which defines each operation.

mod cxx;
mod expression;
mod function;
mod linked;
mod opencl;
mod operations;
mod signature;
#[cfg(test)]
mod tests;

use crate::ir::Node;
use crate::library::{self, Text};
use crate::{Export, Source, soft};
use anyhow::{Context as _, Result};
use devmath::Type;
use devmath::catalog::{Bound, Function, LETTERS};
use function::Tables;
use inkwell::context::Context;

fn prelude() -> String {
    [
        include_str!("prelude/dialect.h"),
        include_str!("prelude/flags.h"),
        include_str!("prelude/float.h"),
        include_str!("prelude/division.h"),
        &operations::definitions(),
        include_str!("prelude/mode.h"),
        include_str!("prelude/narrow.h"),
        include_str!("prelude/fusing.h"),
        include_str!("prelude/library.h"),
        include_str!("prelude/opencl.h"),
        include_str!("prelude/cxx.h"),
    ]
    .join("\n")
}

/// The header of `functions`, which were compiled for [`Target::Neutral`](crate::Target::Neutral).
pub fn header(functions: &[Vec<u8>], source: &Source) -> Result<Text> {
    let context = Context::create();
    let unit = library::join(&context, functions)?;

    let mut functions = Vec::new();
    for function in Function::all() {
        let (mut tables, mut code) = (Tables::new(), String::new());
        for instance in function.instances() {
            for implementation in function.exported_implementations() {
                let symbol = instance.symbol(implementation).to_string();
                let body = Node::of_function(&unit.module, unit.function(&symbol)?);
                let text = function::translate(
                    body,
                    instance.signature,
                    function.argument_names,
                    &mut tables,
                )
                .with_context(|| format!("cannot write {symbol} as C for devmath.h"))?;
                let text = linked::or_defined(instance, implementation, &text)
                    + &opencl::address_spaces(instance.signature, &symbol);
                code += &signature::where_supported(instance, text);
            }
            code += &linked::array(instance);
        }
        code += &(opencl::forms(function) + &cxx::overloads(function));
        functions.push((function.name, tables, code));
    }
    Ok(assemble(&functions, &without_f64(source)?))
}

/// What correctly rounded code needs where the language has no `double`.
fn without_f64(source: &Source) -> Result<String> {
    let mut text = format!("\n#ifndef DEVMATH_HAS_F64\n{}", include_str!("prelude/soft.h"));
    for routine in soft::ROUTINES {
        let context = Context::create();
        let unit = routine.optimised(&context, source)?;
        let body = Node::of_function(&unit.module, unit.function(&routine.symbol())?);
        let code = function::translate(
            body,
            &routine.signature,
            &LETTERS[..routine.signature.arguments.len()],
            &mut Tables::new(),
        )?;
        text += &code.replace("DVM_PUBLIC", "static __attribute__((noinline, unused))");
    }
    Ok(text + "#endif\n")
}

/// Joins functions, each given by its name, the tables that it reads and its code.
fn assemble(functions: &[(&'static str, Tables, String)], without_f64: &str) -> Text {
    let prelude = format!(
        "/* devmath {version}: math with the same bits in CUDA C++, HIP, OpenCL C, C and C++.\n \
         * SPDX-License-Identifier: {license}\n \
         * Generated from LLVM IR by `cargo build -p device`. Do not edit. */\n\
         #ifndef DEVMATH_H\n#define DEVMATH_H\n#define DEVMATH_VERSION \"{version}\"\n\n\
         {prelude}",
        version = env!("CARGO_PKG_VERSION"),
        license = env!("CARGO_PKG_LICENSE"),
        prelude = prelude(),
    );
    let mut text = Text::default();
    text.push(&prelude, &[]);
    // In `f32`, only a first step that such a device never takes names the routines.
    let users = Export::all().filter(|it| match it.instance.signature.ty {
        Type::F32 => it.instance.bound() == Bound::Rounded,
        ty => ty != Type::F64 && it.needs_f64(),
    });
    let users = Vec::from_iter(users.map(|export| export.instance.function.name));
    if !users.is_empty() {
        text.push(without_f64, &users);
    }
    for (name, table) in Tables::from_iter(functions.iter().flat_map(|it| it.1.clone())) {
        let readers = functions.iter().filter(|it| it.1.contains_key(&name)).map(|it| it.0);
        text.push(&format!("\n/* == table {name} == */\n{table}"), &Vec::from_iter(readers));
    }
    for (name, _, code) in functions {
        text.push(&format!("\n/* == function {name} == */\n{code}"), &[name]);
    }
    text.push(concat!("\n/* == end == */\n", include_str!("prelude/end.h"), "#endif\n"), &[]);
    text
}
