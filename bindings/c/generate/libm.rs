//! The drop-in libm: its functions as Rust, and the names that glibc has for them.

use crate::exports::{Export, arguments, export, kernel, registers, symbol};
use crate::list;
use crate::variant::{Isa, NEON, Variant};
use devmath::Type;
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Extremes, Instance, Library};

/// Even their common paths raise needless exceptions, at a pole or on a subnormal. A test finds such.
const NOISY: [&str; 8] =
    ["log2p1", "log10p1", "tanpi", "rsqrt", "cr_tan", "cr_atan2", "cr_atan2pi", "cr_tgamma"];

/// The same for these in `f64` alone, from a magnitude of 2 to this power up. From -1023, that is always.
const NOISY_IN_F64: [(&str, i32); 12] = [
    ("cr_expm1", 8),
    ("cr_exp2m1", 8),
    ("cr_exp10m1", 8),
    ("cr_sinh", 8),
    ("cr_cosh", 8),
    ("cr_asin", 0),
    ("cr_acos", 0),
    ("cr_asinpi", 0),
    ("cr_acospi", 0),
    ("cr_atanh", 0),
    ("cr_acosh", -1023),
    ("cr_hypot", -1023),
];

fn instances() -> impl Iterator<Item = (Instance, Extremes)> {
    let wide = Instance::all().filter(|it| matches!(it.signature.ty, Type::F32 | Type::F64));
    wide.filter_map(|instance| Some((instance, instance.function.libm?)))
}

fn own_symbol(instance: Instance) -> String {
    format!("libm_{}", symbol(instance))
}

/// glibc's vector forms of a function that stores both its results take an address for each lane.
fn scattering(instance: Instance, isas: &'static [Isa]) -> impl Iterator<Item = Variant> {
    let ty = instance.signature.ty;
    let isas =
        isas.iter().filter(move |isa| instance.signature.results == [ty; 2] && **isa != NEON);
    isas.map(move |isa| Variant::whole(isa, ty))
}

pub fn exports(isas: &'static [Isa]) -> Vec<Export> {
    let of = |(instance, extremes)| {
        let vectors = scattering(instance, isas).map(move |variant| scatterer(instance, variant));
        vectors.chain([scalar(instance, extremes)])
    };
    let forms = |(plain, extremes): (Instance, _)| {
        let rounded = Some(plain.rounded()).filter(|it| it.function.plain.is_some());
        [plain].into_iter().chain(rounded).map(move |instance| (instance, extremes))
    };
    instances().flat_map(forms).flat_map(of).collect()
}

fn scalar(instance: Instance, extremes: Extremes) -> Export {
    let (function, ty) = (instance.function, instance.signature.ty);
    let name = function.plain.unwrap_or(function.name);
    let is_range = extremes == Extremes::OutOfRange;
    let bare = kernel(instance, DEFAULT_IMPLEMENTATION);
    let kernel = format!("Reporting<{bare}, {is_range}>");
    let typed = list(arguments(instance), |(name, ty)| format!("{name}: {ty}"));
    let limit = NOISY_IN_F64.iter().find(|it| it.0 == function.name && ty == Type::F64);
    let way = if NOISY.contains(&name) || NOISY.contains(&function.name) {
        format!("<{kernel}>::holding")
    } else if let Some((_, exponent)) = limit {
        format!("<{kernel}>::holding_from::<{exponent}>")
    } else {
        format!("scalar::<{kernel}>")
    };
    let call = format!("{way}(({},))", instance.function.argument_names.join(", "));
    let mut result = ty.name();
    // `src/libm/` has those whose signature or meaning is not OpenCL's.
    let (parameters, body) = match (name, instance.signature.results) {
        ("lgamma", _) => {
            (typed, format!("libm::lgamma::<{}, _>(x)", bare.replace("lgamma", "lgamma_r")))
        }
        ("lgamma_r", _) => (
            typed + ", sign: *mut i32",
            format!("store_second(libm::lgamma_r::<{bare}, _>(x), sign)"),
        ),
        ("pown" | "compoundn" | "rootn", _) => {
            (format!("x: {ty}, n: i64"), format!("libm::{name}::<{bare}, _>(x, n)"))
        }
        (_, &[_, second]) if second == ty => {
            result = "()";
            let body = format!("first.write(store_second({call}, second))");
            (format!("{typed}, first: *mut {ty}, second: *mut {ty}"), body)
        }
        (_, [_, second]) => {
            (format!("{typed}, second: *mut {second}"), format!("store_second({call}, second)"))
        }
        _ => (typed, call),
    };
    export(&own_symbol(instance), &parameters, result, &body)
}

fn scatterer(instance: Instance, variant: Variant) -> Export {
    let Variant { ty, lanes, isa, .. } = variant;
    let vectors = [("x", ty), ("first", Type::U64), ("second", Type::U64)]
        .map(|(name, ty)| registers(variant, name, ty));
    let values = list(&vectors, |them| format!("cast([{}])", list(them, |(name, _)| name.clone())));
    let Export { symbol, source } = export(
        &variant.mangled(3, &own_symbol(instance)),
        &list(vectors.concat(), |(name, register)| format!("{name}: {register}")),
        "()",
        &format!(
            "vector::scatter::<{}, {ty}, {lanes}>({values})",
            kernel(instance, DEFAULT_IMPLEMENTATION)
        ),
    );
    Export { symbol, source: format!("#[target_feature(enable = {:?})]\n{source}", isa.feature) }
}

/// Each of glibc's names, with the symbol of the `chosen` form of its function.
pub fn aliases(isas: &'static [Isa], chosen: fn(Instance) -> Instance) -> Vec<(String, String)> {
    let mut aliases = Vec::new();
    for (plain, _) in instances() {
        let instance = chosen(plain);
        let (name, signature, own) =
            (plain.function.name, instance.signature, own_symbol(instance));
        let mut names =
            Vec::from_iter(Library::C.symbols(name, signature.ty).map(|it| it.to_string()));
        let usual = names[0].clone();
        if signature.ty == Type::F64 {
            names.push(names[1].replace("f64", "f32x"));
        }
        // Programs that were built with fast math before glibc 2.31 call this.
        names.push(format!("__{usual}_finite"));
        aliases.extend(names.into_iter().map(|name| (name, own.clone())));

        let variants = Variant::all(isas, signature.ty).filter(|it| !it.is_widened);
        aliases.extend(variants.filter(|_| signature.has_vector_form()).map(|variant| {
            (variant.symbol(signature, &usual), variant.symbol(signature, &symbol(instance)))
        }));
        aliases.extend(
            scattering(instance, isas).map(|it| (it.mangled(3, &usual), it.mangled(3, &own))),
        );
    }
    aliases
}
