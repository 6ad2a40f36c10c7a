//! Links the LLVM that ships inside the Rust toolchain, which always reads that rustc's bitcode.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let sysroot = Command::new(env::var("RUSTC")?).args(["--print", "sysroot"]).output()?.stdout;
    let directory = Path::new(String::from_utf8(sysroot)?.trim()).join("lib");
    let name = fs::read_dir(&directory)?
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .find(|name| name.starts_with("libLLVM.so.22"))
        .with_context(|| {
            format!(
                "{} has no shared LLVM 22. Build on Linux with rustup's Rust 1.95: \
                 run `rustup toolchain install 1.95`, then repeat the command with `cargo +1.95`",
                directory.display()
            )
        })?;

    // Cargo adds search paths inside the target directory to the loader's path, and no others.
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let link = out.join(&name);
    if link.is_symlink() {
        fs::remove_file(&link)?;
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(directory.join(&name), link)?;
    println!("cargo::rustc-link-search=native={}", out.display());
    println!("cargo::rustc-link-lib=dylib:+verbatim={name}");
    println!("cargo::metadata=directory={}", directory.display());
    Ok(())
}
