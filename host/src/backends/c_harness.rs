//! All the C that calls subjects, in any language that `devmath.h` compiles as.

use crate::model::subject::Subject;
use anyhow::Result;
use devmath::Type;
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Instance, LETTERS, Signature};
use devmath_ctest::guard::{self, STRAYED, UNSET};
use devmath_ctest::table::Table;
use itertools::Itertools;
use std::{path::Path, rc::Rc};

/// The implementation that is an OpenCL device's own built-in.
pub const NATIVE: &str = "native";
/// The implementation that is the function in `devmath.spv`.
pub const SPIRV: &str = "spirv";

/// The harness's kernels, as described in `c_harness.h`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// Computes each case once, and watches for stores beside the second result.
    Apply,
    /// The same without the watch, whose cost would spoil a timing.
    Stream,
    /// Computes each case many times in registers. Not for C on a CPU.
    Repeat,
}

impl Kernel {
    pub fn name(self) -> &'static str {
        match self {
            Kernel::Apply | Kernel::Stream => "apply",
            Kernel::Repeat => "repeat",
        }
    }
}

/// `devmath.h` with only these functions.
pub fn header(functions: &[&str]) -> String {
    device::header_parts(functions).collect()
}

/// The arguments of a call: what `each` makes of each type and of its letter, and then
/// `pointer` if there is a second result.
pub fn arguments(
    signature: &Signature,
    each: impl Fn(Type, &str) -> String,
    pointer: &str,
) -> String {
    let values = signature.arguments.iter().zip(LETTERS).map(|(&ty, name)| each(ty, name));
    values.chain(signature.results.get(1).map(|_| pointer.to_owned())).join(", ")
}

/// Declares `symbol` in OpenCL C, with any second result in the address space `space`.
fn prototype(
    signature: &Signature,
    symbol: &str,
    space: &str,
    of: impl Fn(Type) -> Type,
) -> String {
    let (spell, results) = (|ty| of(ty).opencl_name(), signature.results);
    let pointer = format!("{space} {} *", spell(results[results.len() - 1]));
    let parameters = arguments(signature, |ty, _| spell(ty).to_owned(), &pointer);
    format!("{} {symbol}({parameters});\n", spell(results[0]))
}

/// OpenCL C for a function `counted`, which calls the external `symbol` with everything in
/// registers. That stores any second result in the address space `space`.
pub fn in_registers(signature: &Signature, symbol: &str, space: &str) -> String {
    let members = signature.results.iter().zip(["first", "second"]);
    let members = members.map(|(ty, name)| format!("{} {name};", ty.opencl_name())).join(" ");
    let parameters = arguments(signature, |ty, name| format!("{} {name}", ty.opencl_name()), "");
    format!(
        "#pragma OPENCL EXTENSION cl_khr_fp16 : enable
        {}typedef struct {{ {members} }} Results;
        __attribute__((flatten)) Results counted({}) {{
            Results results;
            results.first = {symbol}({});
            return results;
        }}\n",
        prototype(signature, symbol, space, |ty| ty),
        parameters.trim_end_matches(", "),
        arguments(signature, |_, name| name.to_owned(), "&results.second"),
    )
}

/// A whole program, in which the parameter `which` of `kernel` is an index into `subjects`.
pub fn source(kernel: Kernel, subjects: &[Subject]) -> String {
    source_with(kernel, subjects, |Instance { function, .. }, arguments| {
        function.operator.map_or_else(|| format!("{}({arguments})", function.name), str::to_owned)
    })
}

/// The same, where `native` makes the call of a [`NATIVE`] subject from its arguments.
pub fn source_with(
    kernel: Kernel,
    subjects: &[Subject],
    native: impl Fn(Instance, &str) -> String,
) -> String {
    let (mut functions, mut columns, mut definitions) = (Vec::new(), Vec::new(), String::new());
    for (which, &Subject { instance, ref implementation }) in subjects.iter().enumerate() {
        let signature = instance.signature;
        // SPIR-V has the 16-bit floats as their bits.
        let passed = |ty| match ty {
            Type::F16 | Type::Bf16 if implementation == SPIRV => Type::U16,
            _ => ty,
        };
        let watched = signature.results.get(1).filter(|_| kernel == Kernel::Apply);
        let guard = watched.map_or(0, |ty| guard::BYTES / ty.bytes());
        let list = arguments(signature, |_, name| name.to_owned(), &format!("&room[{guard}]"));
        let call = match implementation.as_str() {
            NATIVE => native(instance, &list),
            SPIRV => {
                let symbol = instance.symbol(DEFAULT_IMPLEMENTATION).to_string();
                definitions += &prototype(signature, &symbol, "__private", passed);
                format!("{symbol}({list})")
            }
            variant => {
                functions.push(instance.function.name);
                format!("{}({list})", instance.symbol(variant))
            }
        };
        let [a, b, c, d] = [0, 1, 2, 3].map(|at| signature.arguments.get(at).copied().map(passed));
        let [r, s] = [0, 1].map(|at| signature.results.get(at).copied().map(passed));
        columns.extend([a, b, c, d, r, s].into_iter().flatten().map(column));
        let types = [a, b, c, d, r, s].map(|ty| ty.map_or("none", token)).join(", ");
        definitions += &format!("SUBJECT({which}, {types}, {guard}, {call})\n");
    }
    let definitions = columns.iter().unique().join("") + &definitions;
    // The header's probe refuses flags that change its functions, and here there may be none.
    let probe = if functions.is_empty() { "#undef __OPTIMIZE__\n" } else { "" };
    format!(
        "{probe}{}#define KERNEL_{}\n#define CASES {}\n\
         #define UNSET DVM_U64({UNSET:#x})\n#define STRAYED DVM_U64({STRAYED:#x})\n{}",
        header(&functions),
        kernel.name(),
        (0..subjects.len()).map(|which| format!("CASE({which})")).join(" "),
        include_str!("c_harness.h").replace("SUBJECTS\n", &definitions)
    )
}

/// The same for a CPU, after `prelude`, with each call inlined in a loop that may vectorise.
pub fn loops(
    prelude: &str,
    subjects: &[Subject],
    native: impl Fn(Instance, &str) -> String,
) -> String {
    format!("#define CALLED DVM_INLINE\n{prelude}{}", source_with(Kernel::Stream, subjects, native))
}

/// Loads a [`source`] that was compiled for this CPU, as a function of a subject's index and a table.
///
/// # Safety
/// `path` must be such a library, and each table must have the signature of its subject.
pub unsafe fn load(path: &Path) -> Result<impl Fn(usize, &mut Table) + Clone + use<>> {
    type Apply =
        unsafe extern "C" fn(*mut u8, *mut u8, *mut u8, *mut u8, *mut u8, *mut u8, u32, u32);
    // SAFETY: the harness has no initialisers.
    let library = Rc::new(unsafe { libloading::Library::new(path) }?);
    // SAFETY: that is its prototype.
    let apply = *unsafe { library.get::<Apply>("apply") }?;
    Ok(move |which: usize, table: &mut Table| {
        let (_stays_loaded, [a, b, c, d, r, s]) = (&library, table.pointers());
        // SAFETY: the caller's promise.
        unsafe { apply(a, b, c, d, r, s, table.rows() as u32, which as u32) }
    })
}

/// A type's name in the harness. `bool` may be a macro.
fn token(ty: Type) -> &'static str {
    if ty == Type::Bool { "truth" } else { ty.name() }
}

/// Defines the loads, stores and casts of `ty`.
fn column(ty: Type) -> String {
    let casts = match ty {
        Type::F16 | Type::Bf16 => format!("devmath_{ty}_from_bits, devmath_{ty}_to_bits"),
        Type::F32 | Type::F64 => format!("dvm_as_{ty}, dvm_bits_{ty}"),
        _ => format!("({}), ", ty.c_name()),
    };
    format!("COLUMN({}, {}, dvm_u{}, {casts})\n", token(ty), ty.c_name(), 8 * ty.bytes())
}
