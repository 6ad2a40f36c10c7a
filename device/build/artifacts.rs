//! Builds the files that users vendor.

use crate::cache::Cache;
use anyhow::Result;
use devmath_compiler::{
    Export, LLC_VARIABLE, Llc, Source, Target, header, libdevice, ptx, published,
};
use rayon::prelude::*;
use std::{fs, path::Path};

pub const SPIRV: &str = "devmath.spv";

type Files = Vec<(String, Vec<u8>)>;

/// The name and contents of each file. `nvptx64` is the result of [`functions`] for that target.
/// The lists of the header's and the PTX's parts, and the library for CPUs, go to `out`, for `lib.rs`.
pub fn all(out: &Path, cache: &Cache, source: &Source, nvptx64: &[Vec<u8>]) -> Result<Files> {
    let neutral = functions(cache, source, Target::Neutral)?;
    fs::write(out.join("cpu.bc"), published::for_cpus(&neutral)?)?;
    let mut files = Vec::new();
    for (name, text) in [("devmath.ptx", ptx(nvptx64)?), ("devmath.h", header(&neutral, source)?)] {
        let rows = text.parts.iter().map(|(bytes, names)| format!("({bytes:?}, &{names:?}),\n"));
        fs::write(out.join(format!("{name}.rs")), format!("&[{}]", String::from_iter(rows)))?;
        files.push((name.to_owned(), text.whole.into()));
    }
    let targets = Target::PUBLISHED.par_iter().map(|&target| for_target(cache, source, target));
    files.extend(targets.collect::<Result<Vec<_>>>()?.into_iter().flatten());
    Ok(files)
}

/// The optimised bitcode of each function, in the order of [`Export::all`].
pub fn functions(cache: &Cache, source: &Source, target: Target) -> Result<Vec<Vec<u8>>> {
    compile(cache, source, target, Export::all())
}

/// The optimised bitcode of each of `exports`.
pub fn compile(
    cache: &Cache,
    source: &Source,
    target: Target,
    exports: impl Iterator<Item = Export>,
) -> Result<Vec<Vec<u8>>> {
    each_export(cache, source, exports, &format!("{}.bc", target.name()), |export, piece| {
        export.compile(target, piece)
    })
}

fn for_target(cache: &Cache, source: &Source, target: Target) -> Result<Files> {
    let name = target.name();
    let mut texts =
        each_export(cache, source, Export::all(), &format!("{name}.ll"), |export, piece| {
            Ok(published::function(export, target, piece)?.into())
        })?;
    for export in published::ArrayExport::all().filter(|_| target == Target::Nvptx64) {
        texts.push(export.text(source.piece(&export.symbol())?)?.into());
    }
    if target == Target::Spirv64 {
        texts.extend(published::soft_routines(source)?.into_iter().map(String::into_bytes));
    }
    let texts = texts.iter().map(|text| str::from_utf8(text)).collect::<Result<Vec<_>, _>>()?;
    let published::Library { ir, bitcode } = published::library(target, &texts)?;
    let derived = match target {
        Target::Spirv64 => {
            spirv(&bitcode)?.map(|module| (SPIRV.to_owned(), module)).into_iter().collect()
        }
        Target::Nvptx64 => libdevice::files(&ir)?,
        _ => Vec::new(),
    };
    let files =
        [(format!("devmath-{name}.ll"), ir.into()), (format!("devmath-{name}.bc"), bitcode)];
    Ok(files.into_iter().chain(derived).collect())
}

fn spirv(bitcode: &[u8]) -> Result<Option<Vec<u8>>> {
    println!("cargo::rerun-if-env-changed={LLC_VARIABLE}");
    match Llc::find() {
        Ok(llc) => {
            println!("cargo::rerun-if-changed={}", llc.0.display());
            llc.compile(bitcode).map(Some)
        }
        Err(error) => {
            println!("cargo::warning={SPIRV} is left out. {error}, then `cargo clean -p device`.");
            Ok(None)
        }
    }
}

fn each_export(
    cache: &Cache,
    source: &Source,
    exports: impl Iterator<Item = Export>,
    kind: &str,
    make: impl Fn(Export, &[u8]) -> Result<Vec<u8>> + Sync,
) -> Result<Vec<Vec<u8>>> {
    let product = |export: Export| {
        let piece = source.piece(&export.entry())?;
        let signature = format!("{:?}", export.instance.signature);
        let name = format!("{}.{kind}", export.symbol());
        cache.get(&name, &[piece, signature.as_bytes()], || make(export, piece))
    };
    exports.collect::<Vec<_>>().into_par_iter().map(product).collect()
}
