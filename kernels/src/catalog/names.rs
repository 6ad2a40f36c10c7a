//! How other libraries and languages spell the functions and their types.

use super::{Function, Instance};
use crate::types::Type;
use core::fmt;

/// A library whose symbols follow from a name and a type.
///
/// ```
/// use devmath::{Type, catalog::Library};
///
/// let symbols = Library::C.symbols("lgamma_r", Type::F32).map(|symbol| symbol.to_string());
/// assert!(symbols.eq(["lgammaf_r", "lgammaf32_r"]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Library {
    /// `expf`, or C23's `expf32`.
    C,
    /// `__nv_expf`.
    Libdevice,
    /// `__ocml_exp_f32`.
    Ocml,
}

impl Library {
    /// Each way in which it may spell `name` in `ty`, the usual one first.
    pub fn symbols(self, name: &str, ty: Type) -> impl Iterator<Item = impl fmt::Display> {
        let (prefix, suffixes): (&str, &[&str]) = match (self, ty) {
            (Library::C, Type::F16) => ("", &["f16"]),
            (Library::C, Type::F32) => ("", &["f", "f32"]),
            (Library::C, Type::F64) => ("", &["", "f64"]),
            (Library::Libdevice, Type::F32) => ("__nv_", &["f"]),
            (Library::Libdevice, Type::F64) => ("__nv_", &["", "d"]),
            (Library::Ocml, Type::F16) => ("__ocml_", &["_f16"]),
            (Library::Ocml, Type::F32) => ("__ocml_", &["_f32"]),
            (Library::Ocml, Type::F64) => ("__ocml_", &["_f64"]),
            _ => ("", &[]),
        };
        let reentrant = name.strip_suffix("_r").filter(|_| self != Library::Ocml);
        let (stem, tail) = reentrant.map_or((name, ""), |stem| (stem, "_r"));
        let spell =
            move |suffix| fmt::from_fn(move |out| write!(out, "{prefix}{stem}{suffix}{tail}"));
        suffixes.iter().map(spell)
    }
}

impl Function {
    /// The names that mean this function in `library`: its own if so, then its aliases. An operator
    /// has none.
    pub fn names_in(&self, library: Library) -> impl Iterator<Item = &'static str> {
        let is_in_ocml = library == Library::Ocml && self.opencl.is_some();
        let is_own = self.operator.is_none() && (self.is_named_so_in_c || is_in_ocml);
        is_own.then_some(self.name).into_iter().chain(self.aliases.iter().copied())
    }

    /// Whether OpenCL C has a built-in of this name.
    pub fn is_opencl_built_in(&self) -> bool {
        self.opencl.is_some() && self.operator.is_none()
    }
}

impl Instance {
    /// OpenCL's limit in ULP: 0 for a correctly rounded result, infinity if any error is allowed,
    /// and `None` if OpenCL lacks the function or the type.
    pub fn opencl_limit(self) -> Option<f64> {
        let [single, double, half] = self.function.opencl?;
        match self.signature.ty {
            Type::F32 => Some(single),
            Type::F64 => Some(double),
            Type::F16 => Some(half),
            _ => None,
        }
    }
}

impl Type {
    /// The name of an argument or result in `devmath.h`. A `bool` is an `int`.
    pub const fn c_name(self) -> &'static str {
        self.spellings()[0]
    }

    /// The same in OpenCL C, which takes only `bf16` from the header.
    pub const fn opencl_name(self) -> &'static str {
        self.spellings()[1]
    }

    const fn spellings(self) -> [&'static str; 2] {
        match self {
            Type::F16 => ["devmath_f16", "half"],
            Type::Bf16 => ["devmath_bf16"; 2],
            Type::F32 => ["float"; 2],
            Type::F64 => ["double"; 2],
            Type::I8 => ["dvm_i8", "char"],
            Type::I16 => ["dvm_i16", "short"],
            Type::I32 | Type::Bool => ["int"; 2],
            Type::I64 => ["dvm_i64", "long"],
            Type::U8 => ["dvm_u8", "uchar"],
            Type::U16 => ["dvm_u16", "ushort"],
            Type::U32 => ["dvm_u32", "uint"],
            Type::U64 => ["dvm_u64", "ulong"],
        }
    }
}
