//! The library's symbols, as Rust.

use crate::list;
use crate::variant::{AVX2, AVX512, Isa, NEON, SSE2, Variant};
use devmath::Type;
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Instance, LETTERS};

/// A symbol and its definition.
pub struct Export {
    pub symbol: String,
    pub source: String,
}

pub fn all(isas: &'static [Isa]) -> Vec<Export> {
    let mut all = Vec::new();
    for instance @ Instance { function, signature } in Instance::all() {
        all.extend(function.exported_implementations().map(|it| scalar(instance, it)));
        all.push(array(instance));
        if signature.results.len() > 1 {
            all.push(storing(instance));
        }
        if signature.has_vector_form() {
            all.extend(Variant::all(isas, signature.ty).map(|it| vector(instance, it)));
        }
    }
    all
}

pub fn symbol(instance: Instance) -> String {
    instance.symbol(DEFAULT_IMPLEMENTATION).to_string()
}

pub fn kernel(Instance { function, signature }: Instance, implementation: &str) -> String {
    format!("kernels::{}::{implementation}<{}>", function.name, signature.ty)
}

/// Nothing unwinds. With plain `"C"`, the guard against that would prevent every tail call.
pub fn export(symbol: &str, parameters: &str, result: &str, body: &str) -> Export {
    let head = format!("unsafe extern \"C-unwind\" fn {symbol}({parameters}) -> {result}");
    Export {
        symbol: symbol.to_owned(),
        source: format!("#[unsafe(no_mangle)]\n{head} {{ {body} }}\n"),
    }
}

/// The name and type of each argument.
pub fn arguments(instance: Instance) -> impl Iterator<Item = (&'static str, Type)> {
    let types = instance.signature.arguments.iter().copied();
    instance.function.argument_names.iter().copied().zip(types)
}

/// The C parameters of the arguments, and a call of the `implementation` on them.
fn call(instance: Instance, implementation: &str) -> (String, String) {
    let values = list(arguments(instance), |(name, ty)| format!("{ty}::from_c({name})"));
    (
        list(arguments(instance), |(name, ty)| format!("{name}: C<{ty}>")),
        format!("scalar::<{}>(({values},))", kernel(instance, implementation)),
    )
}

fn scalar(instance: Instance, implementation: &str) -> Export {
    let ((mut parameters, mut value), results) =
        (call(instance, implementation), instance.signature.results);
    if let Some(second) = results.get(1) {
        parameters += &format!(", second: *mut {second}");
        value = format!("store_second({value}, second)");
    }
    let (symbol, result) = (instance.symbol(implementation), format!("C<{}>", results[0]));
    export(&symbol.to_string(), &parameters, &result, &format!("{value}.to_c()"))
}

/// The form that stores both results, since a pure function in Fortran may store none.
fn storing(instance: Instance) -> Export {
    let ((parameters, value), results) =
        (call(instance, DEFAULT_IMPLEMENTATION), instance.signature.results);
    export(
        &format!("dvm_storing_{}", symbol(instance)),
        &format!("{parameters}, first: *mut {}, second: *mut {}", results[0], results[1]),
        "()",
        &format!("first.write(store_second({value}, second))"),
    )
}

fn array(instance: Instance) -> Export {
    let names =
        LETTERS.into_iter().chain(["first", "second"]).zip(instance.signature.column_sizes());
    let present = names.clone().filter(|&(_, size)| size > 0);
    let columns = list(names, |(name, size)| if size > 0 { name } else { "null_mut()" }.to_owned());
    export(
        &format!("{}_array", symbol(instance)),
        &(list(present, |(name, _)| format!("{name}: *mut u8")) + ", count: usize"),
        "()",
        &format!("array::run::<{}>([{columns}], count)", kernel(instance, DEFAULT_IMPLEMENTATION)),
    )
}

/// The parameters `<name>0` and up, which hold a value of `ty` for each lane.
pub fn registers(variant: Variant, name: &str, ty: Type) -> Vec<(String, String)> {
    let (count, register) = variant.registers(ty);
    (0..count).map(|index| (format!("{name}{index}"), register.clone())).collect()
}

fn vector(instance: Instance, variant: Variant) -> Export {
    let (Variant { isa, ty, lanes, is_widened }, signature) = (variant, instance.signature);
    let mut others = if is_widened { registers(variant, "_unused", Type::I32) } else { Vec::new() };
    let (result, returning) = match variant.registers(ty) {
        (1, register) => (register, "cast"),
        // gcc passes the address for a result of several registers, and takes it back.
        _ => {
            others.insert(0, ("to".to_owned(), format!("*mut [{ty}; {lanes}]")));
            (others[0].1.clone(), "storing(to)")
        }
    };
    let used =
        Vec::from_iter(arguments(instance).flat_map(|(name, _)| registers(variant, name, ty)));
    let [others, used] =
        [&others, &used].map(|them| list(them, |(name, register)| format!("{name}: {register}")));
    // Those with AVX2's registers share its code. Half of one costs as much as the whole.
    let (avx2, kernel) = (Variant::whole(&AVX2, ty), kernel(instance, DEFAULT_IMPLEMENTATION));
    let (shared, general) =
        (avx2.symbol(signature, &symbol(instance)), format!("general::<{kernel}, _, _, _>"));
    let way = match *isa {
        NEON => format!("neon ({}, {general})", Variant::whole(&NEON, ty).lanes),
        SSE2 => {
            let (names, count) =
                (instance.function.argument_names.join(", "), signature.arguments.len());
            let call = format!(
                "|all| {{ let [{names}]: [Vector256; {count}] = cast(all); cast({shared}({names})) }}"
            );
            format!("avx2 ({}, {call})", avx2.lanes)
        }
        AVX2 if !is_widened => format!("avx2 ({lanes}, {general})"),
        AVX512 if !is_widened => format!("avx512 ({lanes}, {general})"),
        _ => format!("call {shared}"),
    };
    let symbol = variant.symbol(signature, &symbol(instance));
    let source = format!(
        "vector_function! {{ {:?} fn {symbol}({others}; {used}) -> {result} \
         = ({kernel}, {ty}, {lanes}, {}, {returning}), {way} }}\n",
        isa.feature,
        signature.arguments.len(),
    );
    Export { symbol, source }
}
