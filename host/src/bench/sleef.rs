//! SLEEF's vector functions as peers, loaded at run time.

use super::cpu::Contender;
use anyhow::{Context, Result};
use devmath::Type;
use devmath::catalog::Instance;
use devmath::machine::Simd;
use devmath_ctest::column::{Columns, RESULTS};
use libloading::Library;
use std::ffi::c_void;

/// Runs a SLEEF function of one or two arguments over the whole vectors in `bytes` of columns.
type Loop = unsafe fn(function: *const c_void, arguments: usize, columns: Columns, bytes: usize);

/// SLEEF's nearest match for `instance` with its name, if it has one.
pub fn contender(instance: Instance, simd: Simd) -> Result<Option<(String, Contender)>> {
    let (ty, arguments) = (instance.signature.ty, instance.signature.arguments);
    // SLEEF has no remquo, so it gets the easier task of the remainder alone.
    let name = instance.function.name.replace("remquo", "remainder");
    let is_plain = arguments.len() <= 2
        && arguments.iter().all(|&argument| argument == ty)
        && (instance.signature.results == [ty] || name == "remainder");
    let (letter, true) =
        (if ty == Type::F32 { 'f' } else { 'd' }, is_plain && matches!(ty, Type::F32 | Type::F64))
    else {
        return Ok(None);
    };
    let (suffix, vector_bytes, run) =
        vector_loop(simd).context("it is timed only with AVX2 or AVX-512")?;

    let path = std::env::var_os("DEVMATH_SLEEF").unwrap_or("libsleef.so.3".into());
    // SAFETY: loading SLEEF runs no code with preconditions.
    let library =
        unsafe { Library::new(&path) }.context("set DEVMATH_SLEEF to the path of libsleef.so")?;
    let find = |accuracy| {
        let symbol =
            format!("Sleef_{name}{letter}{}_{accuracy}{suffix}", vector_bytes / ty.bytes());
        // SAFETY: the symbol is only used as an address.
        unsafe { library.get::<*const c_void>(symbol.as_str()) }
            .ok()
            .map(|function| (accuracy, *function))
    };
    let Some((accuracy, function)) = ["u10", "u05", "u15", ""].into_iter().find_map(find) else {
        return Ok(None);
    };
    let contender: Contender = Box::new(move |table| {
        let _stays_loaded = &library;
        let bytes = table.rows() * ty.bytes();
        // SAFETY: the symbol's name gives it these vectors, which the CPU has, and the table
        // has this signature.
        unsafe { run(function, arguments.len(), table.pointers(), bytes) };
    });
    Ok(Some((format!("SLEEF {name} {accuracy}").trim_end().to_owned(), contender)))
}

/// SLEEF's name for an instruction set, the size of its vectors, and the loop that passes them.
#[cfg(target_arch = "x86_64")]
fn vector_loop(simd: Simd) -> Option<(&'static str, usize, Loop)> {
    macro_rules! with {
        ($feature:literal, $vector:ty) => {{
            #[target_feature(enable = $feature)]
            #[allow(improper_ctypes_definitions)]
            unsafe fn run(
                function: *const c_void,
                arguments: usize,
                columns: Columns,
                bytes: usize,
            ) {
                // SAFETY: the caller's promise. A second vector is passed in a register, which a
                // function of one argument ignores, and all element types share those registers.
                unsafe {
                    let function: extern "C" fn($vector, $vector) -> $vector =
                        std::mem::transmute(function);
                    let at =
                        |column: usize, index: usize| columns[column].cast::<$vector>().add(index);
                    for index in 0..bytes / size_of::<$vector>() {
                        let result = function(
                            at(0, index).read_unaligned(),
                            at(arguments - 1, index).read_unaligned(),
                        );
                        at(RESULTS, index).write_unaligned(result);
                    }
                }
            }
            Some(($feature, size_of::<$vector>(), run as Loop))
        }};
    }
    match simd {
        Simd::Avx512 => with!("avx512f", std::arch::x86_64::__m512),
        Simd::Avx2 => with!("avx2", std::arch::x86_64::__m256),
        Simd::Baseline => None,
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn vector_loop(_simd: Simd) -> Option<(&'static str, usize, Loop)> {
    None
}
