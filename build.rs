//! Builds every artifact: Rust source to bitcode with cargo, then to IR and PTX with LLVM.

#[path = "device/build/artifacts.rs"]
mod artifacts;
#[path = "device/build/bitcode.rs"]
mod bitcode;
#[path = "device/build/cache.rs"]
mod cache;
#[path = "device/build/modules.rs"]
mod modules;
#[path = "device/build/peers.rs"]
mod peers;

use anyhow::{Context, Result};
use cache::Cache;
use devmath_compiler::{Export, Source, Target, published::ArrayExport, soft};
use std::path::{Path, PathBuf};
use std::{env, fs, time::SystemTime};

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let arrays = ArrayExport::all().map(ArrayExport::symbol);
    let routines = soft::ROUTINES.iter().map(soft::Routine::entry);
    let entries =
        Export::all().map(Export::entry).chain(arrays).chain(routines).chain(modules::entries());
    let source = Source::new(&bitcode::compile(&out)?, &entries.collect::<Vec<_>>())?;
    let peers = peers::installed()?;
    let cache = Cache::new(&out, &peers)?;
    let functions = artifacts::functions(&cache, &source, Target::Nvptx64)?;
    let (files, tester) = rayon::join(
        || artifacts::all(&out, &cache, &source, &functions),
        || modules::write(&out, &cache, &source, &functions, &peers),
    );
    publish(&out, &files?)?;
    tester
}

/// Writes the files for `lib.rs` to include, and again in `target/<profile>/devmath` for users.
fn publish(out: &Path, files: &[(String, Vec<u8>)]) -> Result<()> {
    let profile = out.ancestors().nth(3).context("OUT_DIR is not inside a target directory")?;
    let public = profile.join("devmath");
    fs::create_dir_all(&public)?;
    // A build without `llc` must not leave an earlier build's SPIR-V behind.
    if public.join(artifacts::SPIRV).exists() {
        fs::remove_file(public.join(artifacts::SPIRV))?;
    }
    let mut rows = String::new();
    for (name, contents) in files {
        rows += &format!("({name:?}, include_bytes!({:?})),\n", out.join(name));
        fs::write(out.join(name), contents)?;
        fs::write(public.join(name), contents)?;
    }
    fs::write(out.join("artifacts.rs"), format!("&[{rows}]"))?;
    // The stamp is never newer than the build, so it causes a rerun only by going missing.
    let stamp = public.join(".stamp");
    fs::File::create(&stamp)?.set_modified(SystemTime::UNIX_EPOCH)?;
    println!("cargo::rerun-if-changed={}", stamp.display());
    Ok(())
}
