//! Other math libraries, which the tester runs beside ours.

use crate::abi::function_type;
use crate::llvm::load_lazily;
use anyhow::Result;
use devmath::Type;
use devmath::catalog::{Instance, Library, Signature};
use inkwell::context::Context;
use std::collections::HashMap;

/// How a library spells its symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// `__nv_remquof`.
    Libdevice,
    /// `_Z6remquoffPi`.
    OpenCl,
}

impl Naming {
    /// The symbols that `instance` may have.
    fn symbols(self, instance: Instance) -> Vec<String> {
        let Instance { function, signature } = instance;
        match self {
            Naming::Libdevice => (function.libdevice.into_iter().chain([function.name]))
                .flat_map(|name| Library::Libdevice.symbols(name, signature.ty))
                .map(|symbol| symbol.to_string())
                .collect(),
            // libclc leaves some of these to intrinsics that LLVM cannot turn into PTX.
            Naming::OpenCl if function.name.starts_with("native_") => Vec::new(),
            Naming::OpenCl => opencl_symbol(instance).into_iter().collect(),
        }
    }
}

/// The mangled name of `instance` in OpenCL, if its types can be spelled.
pub fn opencl_symbol(Instance { function, signature }: Instance) -> Option<String> {
    let arguments: Option<String> = signature.arguments.iter().map(|&ty| mangled(ty)).collect();
    let pointer = match signature.results.get(1) {
        Some(&ty) => format!("P{}", mangled(ty)?),
        None => String::new(),
    };
    Some(format!("_Z{}{}{}{pointer}", function.name.len(), function.name, arguments?))
}

fn mangled(ty: Type) -> Option<&'static str> {
    match ty {
        Type::F16 => Some("Dh"),
        Type::F32 => Some("f"),
        Type::F64 => Some("d"),
        Type::I32 => Some("i"),
        Type::U16 => Some("t"),
        Type::U32 => Some("j"),
        Type::U64 => Some("m"),
        _ => None,
    }
}

/// An installed library in bitcode.
pub struct Peer {
    naming: Naming,
    bitcode: Vec<u8>,
    /// The LLVM type of each function that it defines.
    functions: HashMap<String, String>,
}

impl Peer {
    /// Reads the symbols of `bitcode`.
    pub fn new(naming: Naming, bitcode: Vec<u8>) -> Result<Peer> {
        let context = Context::create();
        let functions = (load_lazily(&context, &bitcode)?.get_functions())
            .filter(|function| !function.as_global_value().is_declaration())
            .map(|function| {
                let name = function.get_name().to_string_lossy().into_owned();
                (name, function.get_type().print_to_string().to_string())
            })
            .collect();
        Ok(Peer { naming, bitcode, functions })
    }

    /// The library's bitcode.
    pub fn bitcode(&self) -> &[u8] {
        &self.bitcode
    }

    /// What a user of this library calls in place of `instance`: a symbol and its signature.
    ///
    /// With libdevice, that is the `f32` function for an approximation in 16 bits, and the `f64` one
    /// for a correctly rounded `f32` or `f64`.
    pub fn counterpart(&self, instance: Instance) -> Option<(String, &'static Signature)> {
        let Instance { function, signature } = instance;
        let is_widened = self.naming == Naming::Libdevice && function.bound.is_approximation();
        let theirs = match (signature.ty, function.plain_row()) {
            _ if !is_widened => instance,
            (Type::F16 | Type::Bf16, plain) => plain.unwrap_or(function).instance(Type::F32)?,
            (_, Some(plain)) => plain.instance(Type::F64)?,
            _ => instance,
        };
        // A second result goes through a pointer, and is not converted.
        let is_callable = theirs.signature.results.get(1) == signature.results.get(1);
        Some((self.symbol(theirs).filter(|_| is_callable)?, theirs.signature))
    }

    /// The library's symbol for `instance`, if it has one with the same signature.
    fn symbol(&self, instance: Instance) -> Option<String> {
        let ours = function_type(instance.signature);
        self.naming
            .symbols(instance)
            .into_iter()
            .find(|symbol| self.functions.get(symbol) == Some(&ours))
    }
}
