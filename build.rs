//! Builds every artifact: Rust source to bitcode with cargo, then to IR and PTX with LLVM.

#[path = "device/build/bitcode.rs"]
mod bitcode;
#[path = "device/build/modules.rs"]
mod modules;
#[path = "device/build/peers.rs"]
mod peers;

use anyhow::{Context, Result};
use devmath_compiler::{Source, Target};
use std::path::{Path, PathBuf};
use std::{env, fs, time::SystemTime};

fn main() -> Result<()> {
    for input in ["kernels/src", "ctest/src", "device/entries/src"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let crates = bitcode::compile(&out)?;
    let source = Source::new(Target::Nvptx64, &crates)?;
    let library = source.library()?;
    let neutral = Source::new(Target::Neutral, &crates)?.library()?;
    fs::write(out.join("devmath-neutral.ll"), &neutral.ir)?;
    publish(
        &out,
        &[
            ("devmath.ptx", library.assembly.as_bytes()),
            ("devmath-nvptx64.ll", library.ir.as_bytes()),
            ("devmath-nvptx64.bc", &library.bitcode),
        ],
    )?;
    modules::write(&out, &source, &library, &peers::installed()?)
}

/// Writes the files for `lib.rs` to include, and again in `target/<profile>/devmath` for users.
fn publish(out: &Path, files: &[(&str, &[u8])]) -> Result<()> {
    let profile = out.ancestors().nth(3).context("OUT_DIR is not inside a target directory")?;
    let public = profile.join("devmath");
    fs::create_dir_all(&public)?;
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
