//! The symbols that call the library.

use super::{PREFIX, fill};
use crate::Export;
use crate::abi::{llvm_type, prototype};
use crate::published::ArrayExport;
use anyhow::{Result, ensure};
use devmath::Type::{F32, F64};
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Instance, Library, is_complete};

/// The functions that libdevice has in both widths, with the catalog's signature and meaning.
const BOTH_WIDTHS: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh cospi
    cyl_bessel_i0 cyl_bessel_i1 erf erfc erfcinv erfcx erfinv exp exp10 exp2 expm1 fabs fdim floor
    fma fmax fmin fmod frexp hypot j0 j1 ldexp lgamma log log10 log1p log2 logb modf nearbyint
    nextafter norm3d norm4d normcdf normcdfinv pow powi rcbrt remainder remquo rhypot rint rnorm3d
    rnorm4d round rsqrt scalbn sin sinh sinpi sqrt tan tanh tgamma trunc y0 y1";

/// The same with another ending.
const CLASSES: &str = "finitef isfinited isinff isinfd isnanf isnand signbitf signbitd";

/// These also have a `fast_` name, for the same function. An estimate would differ between GPUs, and
/// programs call these without asking: XLA does for 16-bit floats.
const FAST: &str = "cosf exp10f expf log10f log2f logf powf sinf tanf tanhf";

pub fn definitions() -> Result<String> {
    let regular = BOTH_WIDTHS.split_whitespace().flat_map(|name| [format!("{name}f"), name.into()]);
    let plain = regular.chain(CLASSES.split_whitespace().map(String::from)).map(|name| ("", name));
    let mut text = String::new();
    for (kind, name) in plain.chain(FAST.split_whitespace().map(|name| ("fast_", name.into()))) {
        let symbol = format!("{PREFIX}{name}");
        let instance = Instance::all().find(|&instance| is_spelled(instance, &symbol));
        ensure!(instance.is_some() || !is_complete(), "the catalog lacks {symbol}");
        text.extend(instance.map(|instance| forward(instance, &format!("{PREFIX}{kind}{name}"))));
    }

    let [single, double] = [(F32, "f"), (F64, "")].map(|(ty, ending)| {
        let (float, name) = (llvm_type(ty), ty.to_string());
        fill(include_str!("both_widths.ll"), &[("$float", &float), ("$T", &name), ("$f", ending)])
    });
    // `DEVMATH_ONLY` leaves out the definitions that would call what it has left out.
    let built: Vec<String> = Export::all()
        .map(Export::symbol)
        .chain(ArrayExport::all().map(ArrayExport::symbol))
        .collect();
    let is_whole = |definition: &&str| {
        let symbols = definition.split(['@', '(']).filter(|word| word.starts_with("devmath_"));
        is_complete() || symbols.into_iter().all(|symbol| built.iter().any(|it| it == symbol))
    };
    let adapted = [&single, &double, include_str!("single.ll")].join("\n");
    text.extend(adapted.split_inclusive("\n\n").filter(is_whole));
    Ok(text)
}

fn is_spelled(Instance { function, signature }: Instance, symbol: &str) -> bool {
    (function.names_in(Library::Libdevice))
        .flat_map(|name| Library::Libdevice.symbols(name, signature.ty))
        .any(|spelling| spelling.to_string() == symbol)
}

fn forward(instance: Instance, symbol: &str) -> String {
    let (signature, own) = (instance.signature, instance.symbol(DEFAULT_IMPLEMENTATION));
    format!(
        "define {} #0 {{\n%result = call {}\nret {} %result\n}}\n",
        prototype(signature, symbol),
        prototype(signature, &own.to_string()),
        llvm_type(signature.results[0])
    )
}
