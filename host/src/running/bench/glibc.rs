//! glibc's scalar functions and its vector library as peers, loaded at run time.

use crate::running::bench::contender::{Peer, Run};
use crate::running::bench::vector::{Shape, Vectors};
use anyhow::Result;
use devmath::catalog::{Instance, Library::C, Signature};
use devmath::machine::Simd;
use devmath::{Scalar, Type};
use devmath_native::each_case;
use libloading::Library;
use std::rc::Rc;

const LIBM: &str = "libm.so.6";

fn open(file: &str) -> Result<Library> {
    // SAFETY: loading glibc's libraries, or ours in their place, runs no code with preconditions.
    Ok(unsafe { Library::new(file) }?)
}

/// The name of `instance` in this system's libm, if it is there.
pub fn symbol(instance: Instance) -> Result<Option<String>> {
    let name = instance.function.names_in(C).next();
    let spell = |ty| Some(C.symbols(name?, ty).next()?.to_string());
    let (Some(single), Some(double), Type::F32 | Type::F64) =
        (spell(Type::F32), spell(Type::F64), instance.signature.ty)
    else {
        return Ok(None);
    };
    // The search reaches libc too, whose `select` is not math. Only math has both names.
    let library = open(LIBM)?;
    // SAFETY: the symbol is not used.
    let has = |name: &str| unsafe { library.get::<*const ()>(name) }.is_ok();
    let is_math = has(&single) && has(&double);
    Ok(is_math.then(|| if instance.signature.ty == Type::F32 { single } else { double }))
}

/// Whether this C function returns nothing, and stores both its results.
pub fn stores_both(symbol: &str) -> bool {
    symbol.starts_with("sincos")
}

/// libmvec's version of `instance`.
pub fn vectors(instance: Instance, simd: Simd) -> Peer {
    // Its `sincos` takes vectors of pointers, which is no way to fill a slice.
    let Some(Shape::Unary | Shape::Binary) = Shape::of(instance.signature) else { return Ok(None) };
    let Some(name) = symbol(instance)? else { return Ok(None) };
    let vectors = Vectors::of(simd)?;
    let library = Rc::new(open("libmvec.so.1")?);
    let set = if vectors.feature == "avx2" { 'd' } else { 'e' };
    let lanes = vectors.bytes / instance.signature.ty.bytes();
    let parameters = "v".repeat(instance.signature.arguments.len());
    let symbol = format!("_ZGV{set}N{lanes}{parameters}_{name}");
    // SAFETY: in the x86-64 vector function ABI, this name spells out the vectors and the shape.
    let contender = unsafe { vectors.find(&library, &symbol, instance.signature) };
    Ok(contender.map(|contender| ("glibc libmvec".to_owned(), contender)))
}

/// libm's version of `instance`.
pub fn scalars(instance: Instance) -> Peer {
    scalars_in(LIBM, "glibc", instance)
}

/// The same from `file`, which stands in for libm.
pub fn scalars_in(file: &str, label: &str, instance: Instance) -> Peer {
    let Some(name) = symbol(instance)? else { return Ok(None) };
    let run = match instance.signature.ty {
        Type::F32 => scalars_of::<f32>(open(file)?, &name, instance.signature)?,
        _ => scalars_of::<f64>(open(file)?, &name, instance.signature)?,
    };
    Ok(Some((label.to_owned(), run)))
}

fn scalars_of<T: Scalar + Default + 'static>(
    library: Library,
    name: &str,
    signature: &Signature,
) -> Result<Run> {
    macro_rules! call {
        ($function:ident: fn($($parameter:ty),+) -> $returned:ty, $body:expr) => {{
            let $function =
                // SAFETY: `name` is a function of C's, whose prototype follows from our signature.
                *unsafe { library.get::<extern "C" fn($($parameter),+) -> $returned>(name) }?;
            Box::new(move |table| {
                let _stays_loaded = &library;
                each_case(table, $body)
            })
        }};
    }
    // The function's own float type is `None`.
    let others = |types: &[Type]| -> Vec<_> {
        types.iter().map(|&ty| (ty != T::TYPE).then_some(ty)).collect()
    };
    const F: Option<Type> = None;
    const I: Option<Type> = Some(Type::I32);
    Ok(match (&others(signature.arguments)[..], &others(signature.results)[..]) {
        (&[F], &[I]) => call!(f: fn(T) -> i32, |(x,)| f(x)),
        (&[F], &[Some(Type::Bool)]) => call!(f: fn(T) -> i32, |(x,)| f(x) != 0),
        (&[F], &[F]) => call!(f: fn(T) -> T, |(x,)| f(x)),
        (&[F, I], &[F]) if name.starts_with("ldexp") => call!(f: fn(T, i32) -> T, |(x, n)| f(x, n)),
        // C23's `pown`, `compoundn` and `rootn` take a `long long`.
        (&[F, I], &[F]) => call!(f: fn(T, i64) -> T, |(x, n): (T, i32)| f(x, n.into())),
        (&[I, F], &[F]) => call!(f: fn(i32, T) -> T, |(n, x)| f(n, x)),
        (&[F, F], &[F]) => call!(f: fn(T, T) -> T, |(x, y)| f(x, y)),
        (&[F, F, F], &[F]) => call!(f: fn(T, T, T) -> T, |(a, b, c)| f(a, b, c)),
        (&[F], &[F, I]) => call!(f: fn(T, &mut i32) -> T, |(x,)| stored(|to| f(x, to))),
        (&[F], &[F, F]) if stores_both(name) => call!(f: fn(T, &mut T, &mut T) -> (), |(x,)| {
            stored(|cosine| stored(|sine| f(x, sine, cosine)).1)
        }),
        (&[F], &[F, F]) => call!(f: fn(T, &mut T) -> T, |(x,)| stored(|to| f(x, to))),
        (&[F, F], &[F, I]) => call!(f: fn(T, T, &mut i32) -> T, |(x, y)| stored(|to| f(x, y, to))),
        _ => anyhow::bail!("the C prototype of {name} is unknown"),
    })
}

/// What `call` returns, and what it stores.
#[inline(always)]
fn stored<R, S: Default>(call: impl FnOnce(&mut S) -> R) -> (R, S) {
    let mut second = S::default();
    (call(&mut second), second)
}
