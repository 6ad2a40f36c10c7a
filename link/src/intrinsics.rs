//! What becomes of each of LLVM's floating-point intrinsics. One that is not listed is refused.

use devmath::Type;
use devmath_compiler::Target;

#[derive(Clone, Copy, PartialEq)]
pub enum Treatment {
    /// It is left to the back end.
    Keep,
    /// The routine with this name computes each lane.
    Replace(&'static str),
    /// The routine with this name joins the lanes, from the first to the last.
    Reduce(&'static str),
    /// It is left to a CPU's math library, which has the types that devmath lacks.
    Leave,
    Refuse(&'static str),
}

use Treatment::*;

/// These have their own name among the routines. `sqrt` is approximate in SPIR-V, and elsewhere
/// under fast-math flags.
const ELEMENTARY: &[&str] = &[
    "acos", "asin", "atan", "atan2", "cos", "cosh", "exp", "exp10", "exp2", "frexp", "ldexp",
    "log", "log10", "log2", "lrint", "lround", "modf", "pow", "sin", "sincos", "sincospi", "sinh",
    "sqrt", "tan", "tanh",
];

const RENAMED: &[(&str, Treatment)] =
    &[("llrint", Replace("lrint")), ("llround", Replace("lround")), ("powi", Replace("pown"))];

/// A back end lowers these exactly in the types that its devices have.
const EXACT: &[(&str, Treatment)] = &[
    ("ceil", Replace("ceil")),
    ("floor", Replace("floor")),
    ("fma", Replace("fma")),
    ("fmuladd", Replace("fma")),
    ("fptosi.sat", Replace("fptosi.sat")),
    ("fptoui.sat", Replace("fptoui.sat")),
    ("is.fpclass", Replace("is.fpclass")),
    ("nearbyint", Replace("rint")),
    ("rint", Replace("rint")),
    ("round", Replace("round")),
    ("roundeven", Replace("rint")),
    ("trunc", Replace("trunc")),
];

/// Back ends lack these, or differ on zeros and NaNs. But in a function that flushes subnormals
/// they are to flush too, which only the back end does.
const MODAL: &[(&str, Treatment)] = &[
    ("canonicalize", Replace("canonicalize")),
    ("maximum", Replace("fmaximum")),
    ("maximumnum", Replace("fmax")),
    ("maxnum", Replace("fmax")),
    ("minimum", Replace("fminimum")),
    ("minimumnum", Replace("fmin")),
    ("minnum", Replace("fmin")),
    ("vector.reduce.fadd", Reduce("add")),
    ("vector.reduce.fmax", Reduce("fmax")),
    ("vector.reduce.fmaximum", Reduce("fmaximum")),
    ("vector.reduce.fmin", Reduce("fmin")),
    ("vector.reduce.fminimum", Reduce("fminimum")),
    ("vector.reduce.fmul", Reduce("multiply")),
];

/// [`signs`](crate::signs) sees to the first two, and the others compute nothing.
const KEPT: &[&str] =
    &["copysign", "fabs", "arithmetic.fence", "expect", "fake.use", "is.constant"];

/// The conversions of `half`'s bits and the moves of lanes, which SPIR-V's back end lacks.
const KEPT_EXCEPT_IN_SPIRV: &[&str] = &[
    "convert.from.fp16",
    "convert.to.fp16",
    "masked.compressstore",
    "masked.expandload",
    "masked.gather",
    "masked.load",
    "masked.scatter",
    "masked.store",
    "vector.deinterleave2",
    "vector.extract",
    "vector.insert",
    "vector.interleave2",
    "vector.reverse",
];

const MODE_SETTERS: &[&str] = &["set.fpenv", "set.fpmode", "set.rounding"];

pub const NO_SUCH_TYPES: &str = "devmath does not have it for these types";

/// Where an intrinsic is called.
pub struct Site {
    pub target: Target,
    /// Whether the caller takes subnormals for zero.
    pub flushes: bool,
    /// The floats in the signature, with `None` for a type that devmath lacks.
    pub floats: Vec<Option<Type>>,
}

/// The treatment of `llvm.{name}`.
pub fn treatment(name: &str, Site { target, flushes, floats }: Site) -> Treatment {
    // What follows the intrinsic's own name spells its types.
    let is = |own: &str| {
        name.strip_prefix(own).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    let among = |list: &[&'static str]| list.iter().copied().find(|own| is(own));
    let find = |table: &[(&str, Treatment)]| table.iter().find(|row| is(row.0)).map(|row| row.1);
    let is_spirv = target == Target::Spirv64;
    let hardware = match target {
        Target::Amdgcn => "amdgcn",
        Target::Spirv64 => "spv",
        Target::X86_64 => "x86",
        Target::Aarch64 => "aarch64",
        _ => "nvvm",
    };

    if among(MODE_SETTERS).is_some() && !target.is_cpu() {
        return Refuse("devmath needs the default floating-point modes");
    } else if floats.is_empty() || is(hardware) {
        return Keep;
    } else if floats.contains(&None) && target.is_cpu() {
        return if among(KEPT).is_some() { Keep } else { Leave };
    } else if floats.contains(&None) {
        return Refuse(NO_SUCH_TYPES);
    } else if is("experimental.constrained") || is("vp") {
        return Refuse("only the plain form can be replaced");
    }
    // NVPTX flushes `half`s in a function that is to flush only `float`s.
    let lacks_half = is_spirv || target.is_cpu() || target == Target::Nvptx64 && flushes;
    let is_lacking =
        |ty: &Option<Type>| *ty == Some(Type::Bf16) || *ty == Some(Type::F16) && lacks_half;
    let is_native = !floats.iter().any(is_lacking);
    let is_kept = among(KEPT).is_some()
        || is_native && find(EXACT).is_some()
        || is_native && flushes && !is_spirv && find(MODAL).is_some()
        || !is_spirv && among(KEPT_EXCEPT_IN_SPIRV).is_some();
    (is_kept.then_some(Keep))
        .or_else(|| among(ELEMENTARY).map(Replace))
        .or_else(|| [RENAMED, EXACT, MODAL].into_iter().find_map(find))
        .unwrap_or(Refuse(
            "devmath has no such function, and the back end is not known to be right",
        ))
}
