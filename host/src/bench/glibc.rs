//! glibc's scalar functions and its vector library as peers, loaded at run time.

use super::cpu::{Contender, Peer};
use super::libm_crate::c_name;
use super::vector::{Shape, Vectors};
use crate::backend::native::each_case;
use devmath::catalog::Instance;
use devmath::machine::Simd;
use devmath::{Scalar, Type};
use libloading::Library;
use std::rc::Rc;

/// libmvec's version of `instance`.
pub fn vectors(instance: Instance, simd: Simd) -> Peer {
    // Its `sincos` takes vectors of pointers, which is no way to fill a slice.
    let (Some(name), Some(Shape::Unary | Shape::Binary)) =
        (c_name(instance), Shape::of(instance.signature))
    else {
        return Ok(None);
    };
    let vectors = Vectors::of(simd)?;
    // SAFETY: loading glibc's libraries runs no code with preconditions.
    let library = Rc::new(unsafe { Library::new("libmvec.so.1") }?);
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
    let Some(name) = c_name(instance) else { return Ok(None) };
    // SAFETY: loading glibc's libraries runs no code with preconditions.
    let library = unsafe { Library::new("libm.so.6") }?;
    let contender = match instance.signature.ty {
        Type::F32 => scalars_of::<f32>(library, name, instance)?,
        _ => scalars_of::<f64>(library, name, instance)?,
    };
    Ok(Some(("glibc".to_owned(), contender)))
}

fn scalars_of<T: Scalar + Default + 'static>(
    library: Library,
    name: &str,
    instance: Instance,
) -> anyhow::Result<Contender> {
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
    Ok(match (instance.signature.arguments, instance.signature.results) {
        ([_], [Type::I32]) => call!(f: fn(T) -> i32, |(x,)| f(x)),
        ([_], [_]) => call!(f: fn(T) -> T, |(x,)| f(x)),
        ([_, Type::I32], [_]) => call!(f: fn(T, i32) -> T, |(x, n)| f(x, n)),
        ([_, _], [_]) => call!(f: fn(T, T) -> T, |(x, y)| f(x, y)),
        ([_, _, _], [_]) => call!(f: fn(T, T, T) -> T, |(a, b, c)| f(a, b, c)),
        ([_], [_, Type::I32]) => call!(f: fn(T, &mut i32) -> T, |(x,)| stored(|to| f(x, to))),
        ([_], [_, _]) if instance.function.name == "sincos" => {
            call!(f: fn(T, &mut T, &mut T) -> (), |(x,)| {
                stored(|cosine| stored(|sine| f(x, sine, cosine)).1)
            })
        }
        ([_], [_, _]) => call!(f: fn(T, &mut T) -> T, |(x,)| stored(|to| f(x, to))),
        ([_, _], [_, Type::I32]) => {
            call!(f: fn(T, T, &mut i32) -> T, |(x, y)| stored(|to| f(x, y, to)))
        }
        _ => anyhow::bail!("the C prototype of {name} is unknown"),
    })
}

/// What `call` returns, and what it stores.
#[inline(always)]
fn stored<R, S: Default>(call: impl FnOnce(&mut S) -> R) -> (R, S) {
    let mut second = S::default();
    (call(&mut second), second)
}
