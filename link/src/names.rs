//! Which function of the catalog a symbol stands for.

use devmath::Type;
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Function, Instance, c_symbol, ocml_symbol};
use devmath_compiler::{Export, Naming};
use std::collections::HashMap;

/// No library exports these, so a function with such a name is the user's own.
const OPERATORS: &[&str] =
    &["add", "assignment", "divide", "multiply", "negation", "not", "reciprocal", "subtract"];

/// Other names of functions in the catalog.
const ALIASES: &[(&str, &str)] = &[
    ("finite", "isfinite"),
    ("nearbyint", "rint"),
    ("powi", "pown"),
    ("roundeven", "rint"),
    ("scalbn", "ldexp"),
];

/// The intrinsics that every back end lowers exactly. They are left to LLVM.
///
/// `sqrt` is not one: it is approximate in SPIR-V, and elsewhere under fast-math flags.
const LOWERED: &[&str] = &[
    "ceil",
    "copysign",
    "fabs",
    "floor",
    "fma",
    "nearbyint",
    "rint",
    "round",
    "roundeven",
    "trunc",
];

pub enum Meaning {
    /// The name fixes the types, so another signature is an error.
    Exactly(Export),
    /// The signature chooses among the function's types.
    Overloaded(&'static Function),
    /// Math that the catalog does not have.
    Missing,
}

pub struct Names {
    exact: HashMap<String, Meaning>,
    overloaded: HashMap<&'static str, &'static Function>,
}

impl Names {
    pub fn new() -> Names {
        let aliases =
            ALIASES.iter().filter_map(|&(alias, name)| Some((alias, Function::named(name)?)));
        let overloaded: HashMap<_, _> = (Function::all().map(|function| (function.name, function)))
            .filter(|(name, _)| !OPERATORS.contains(name))
            .chain(aliases)
            .collect();
        let mut exact = HashMap::new();
        for (name, function) in &overloaded {
            for ty in [Type::F16, Type::F32, Type::F64] {
                let instance = function.instance(ty);
                let mangled = instance.and_then(|instance| Naming::OpenCl.symbol(instance));
                for symbol in spellings(name, ty).into_iter().chain(mangled) {
                    let meaning = instance.map(default).map_or(Meaning::Missing, Meaning::Exactly);
                    exact.insert(symbol, meaning);
                }
            }
        }
        exact.extend(Export::all().map(|export| (export.symbol(), Meaning::Exactly(export))));
        Names { exact, overloaded }
    }

    /// What `symbol` stands for, if it is math that is not left to LLVM.
    pub fn meaning(&self, symbol: &str) -> Option<Meaning> {
        match self.exact.get(symbol) {
            Some(&Meaning::Exactly(export)) => return Some(Meaning::Exactly(export)),
            Some(_) => return Some(Meaning::Missing),
            None => {}
        }
        let name = match symbol.strip_prefix("llvm.") {
            // Back ends may do this one in f32, and so round twice.
            Some(rest) if rest.starts_with("fma.") && rest.ends_with("bf16") => "fma",
            Some(rest) => rest.split('.').next().filter(|name| !LOWERED.contains(name))?,
            None => unmangled(symbol)?,
        };
        self.overloaded.get(name).map(|&function| Meaning::Overloaded(function))
    }

    /// Whether `symbol` is the constrained or predicated form of something that would be replaced.
    pub fn is_decorated(&self, symbol: &str) -> bool {
        let prefixes = ["llvm.experimental.constrained.", "llvm.vp."];
        (prefixes.iter().filter_map(|prefix| symbol.strip_prefix(prefix))).any(|plain| {
            plain.starts_with("frem.") || self.meaning(&format!("llvm.{plain}")).is_some()
        })
    }
}

/// The default implementation of `instance`.
pub fn default(instance: Instance) -> Export {
    Export { instance, implementation: DEFAULT_IMPLEMENTATION }
}

/// Whether `symbol` belongs to a vendor's library, even where the module holds its body.
pub fn is_vendors(symbol: &str) -> bool {
    symbol.starts_with("__nv_") || symbol.starts_with("__ocml_")
}

/// The names of a function in C, libdevice and OCML.
fn spellings(name: &str, ty: Type) -> Vec<String> {
    let (c, libdevice): (&[&str], &[&str]) = match ty {
        Type::F32 => (&["f", "f32"], &["f"]),
        Type::F64 => (&["", "f64"], &["", "d"]),
        _ => (&["f16"], &[]),
    };
    let spell = |suffix: &&'static str| c_symbol(name, suffix);
    (c.iter().filter_map(spell).map(|symbol| symbol.to_string()))
        .chain(libdevice.iter().filter_map(spell).map(|symbol| format!("__nv_{symbol}")))
        .chain([ocml_symbol(name, ty).to_string()])
        .collect()
}

/// The name of a function whose signature chooses the types: a mangled one, or OCML's for pairs.
fn unmangled(symbol: &str) -> Option<&str> {
    if let Some(rest) = symbol.strip_prefix("__ocml_") {
        return rest.strip_suffix("_2f16");
    }
    let rest = symbol.strip_prefix("_Z")?;
    let (length, rest) = rest.split_at(rest.find(|next: char| !next.is_ascii_digit())?);
    let name = rest.get(..length.parse().ok()?)?;
    Some(name.strip_prefix("__spirv_ocl_").unwrap_or(name))
}
