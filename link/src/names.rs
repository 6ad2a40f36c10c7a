//! Which routines the symbol of another library stands for.

use crate::adapter::Shape;
use crate::routines::Routine;
use devmath::Type;
use devmath::catalog::{Function, Instance, Library};
use devmath_compiler::opencl_symbol;
use inkwell::types::FunctionType;
use std::collections::HashMap;

/// The libraries' names for what the catalog does not have, and the linker's routine for each.
const BEYOND_CATALOG: &[(&str, &str)] =
    &[("llrint", "lrint"), ("llround", "lround"), ("lrint", "lrint"), ("lround", "lround")];

const FLOATS: [Type; 3] = [Type::F16, Type::F32, Type::F64];

pub struct Meaning {
    /// The signature chooses among these.
    pub routines: Vec<&'static Routine>,
    /// Whether the name fixes the types, so that another signature is an error.
    pub is_exact: bool,
}

pub struct Names {
    /// The routine and type of each symbol.
    exact: HashMap<String, (&'static str, Type)>,
    /// The routine of each name that may be mangled.
    overloaded: HashMap<&'static str, &'static str>,
}

impl Names {
    pub fn new() -> Names {
        let names_in = |library| {
            let of =
                move |row: &'static Function| row.names_in(library).map(|name| (name, row.name));
            BEYOND_CATALOG.iter().copied().chain(Function::all().flat_map(of))
        };
        let mut exact = HashMap::new();
        for library in [Library::C, Library::Libdevice, Library::Ocml] {
            for (name, routine) in names_in(library) {
                // Where C and libdevice mean something else than OpenCL, there is a routine `c.<name>`.
                let in_c = Routine::named(&format!("c.{name}"))
                    .next()
                    .filter(|_| library != Library::Ocml);
                let routine = in_c.map_or(routine, |in_c| in_c.name);
                for ty in FLOATS {
                    exact.extend(
                        library.symbols(name, ty).map(|symbol| (symbol.to_string(), (routine, ty))),
                    );
                }
            }
        }
        for instance in Instance::all().filter(|instance| FLOATS.contains(&instance.signature.ty)) {
            let (function, ty) = (instance.function, instance.signature.ty);
            let to_nearest =
                function.to_nearest.into_iter().flat_map(|name| to_nearest_spellings(name, ty));
            let has_own_name = function.names_in(Library::Ocml).any(|name| name == function.name);
            let mangled = opencl_symbol(instance).filter(|_| has_own_name);
            exact.extend(to_nearest.chain(mangled).map(|symbol| (symbol, (function.name, ty))));
        }
        let overloaded = names_in(Library::Ocml).collect();
        Names { exact, overloaded }
    }

    /// What `symbol` stands for when it has the type `ty`, if it is math.
    pub fn meaning(&self, symbol: &str, ty: FunctionType) -> Option<Meaning> {
        if let Some(&(name, float)) = self.exact.get(symbol) {
            let routines = Routine::named(name).filter(|routine| routine.signature.ty == float);
            return Some(Meaning { routines: routines.collect(), is_exact: true });
        } else if let Some(routine) = Routine::with_symbol(symbol) {
            return Some(Meaning { routines: vec![routine], is_exact: true });
        }
        let (name, has_those_types) = match symbol.strip_prefix("__ocml_") {
            Some(rest) => (rest.strip_suffix("_2f16")?, true),
            None => unmangled(symbol).map(|(name, rest)| (name, spells(rest, ty).is_some()))?,
        };
        // C++ has `pow(float, int)`.
        let names =
            [*self.overloaded.get(name)?].into_iter().chain((name == "pow").then_some("pown"));
        let routines = names.flat_map(Routine::named).filter(|_| has_those_types).collect();
        Some(Meaning { routines, is_exact: false })
    }
}

/// Whether `symbol` belongs to a vendor's library, even where the module holds its body.
pub fn is_vendors(symbol: &str) -> bool {
    symbol.starts_with("__nv_") || symbol.starts_with("__ocml_")
}

fn to_nearest_spellings(name: &str, ty: Type) -> impl Iterator<Item = String> {
    let libdevice = match (name, ty) {
        (_, Type::F16) => vec![],
        ("fma", Type::F32) => vec!["fmaf".to_owned(), "fmaf_ieee".to_owned()],
        ("fma", _) => vec!["fma".to_owned()],
        (_, Type::F32) => vec![format!("f{name}")],
        _ => vec![format!("d{name}")],
    };
    let libdevice = libdevice.into_iter().map(|stem| format!("__nv_{stem}_rn"));
    libdevice.chain([format!("__ocml_{name}_rte_{ty}")])
}

/// The name in a mangled symbol, and the spelling of its parameters.
fn unmangled(symbol: &str) -> Option<(&str, &str)> {
    let rest = symbol.strip_prefix("_Z")?;
    let (length, rest) = rest.split_at(rest.find(|next: char| !next.is_ascii_digit())?);
    let (name, parameters) = rest.split_at_checked(length.parse().ok()?)?;
    Some((name.strip_prefix("__spirv_ocl_").unwrap_or(name), parameters))
}

/// `None` unless `mangled` begins with the values that `ty` takes. A signature alone does not show
/// that an exponent is unsigned, or that a structure or a vector is passed as a `double`.
fn spells(mut mangled: &str, ty: FunctionType) -> Option<()> {
    let shapes = Shape::of_parameters(ty)?;
    for (index, shape) in shapes.iter().take_while(|shape| !shape.is_pointer()).enumerate() {
        if let Some(rest) = mangled.strip_prefix("S_").filter(|_| index > 0 && *shape == shapes[0])
        {
            mangled = rest;
            continue;
        } else if let Some(lanes) = shape.lanes {
            mangled = mangled.strip_prefix(&format!("Dv{lanes}_"))?;
        }
        let spellings: &[&str] = match (shape.element.as_str(), index) {
            ("half", _) => &["Dh", "DF16_"],
            ("bfloat", _) => &["DF16b", "u6__bf16"],
            ("float", _) => &["f"],
            ("double", _) => &["d"],
            // The code of `nan`.
            (_, 0) => &["s", "t", "i", "j", "l", "m"],
            _ => &["i", "l", "x"],
        };
        mangled = spellings.iter().find_map(|spelling| mangled.strip_prefix(spelling))?;
    }
    Some(())
}
