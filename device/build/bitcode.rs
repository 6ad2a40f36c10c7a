//! Compiles `devmath-entries` and its dependencies to LLVM bitcode.

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Message, TargetKind};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// The code is compiled for the host, since no other target need be installed. LLVM's passes
/// are left for later, so that none of them tunes it for that processor.
const FLAGS: &[&str] =
    &["--cfg=devmath_llvm", "--emit=llvm-bc", "-Cno-prepopulate-passes", "-Clinker-plugin-lto"];

/// The `device` profile. It is complete, so that the user's own settings for `release` do not
/// change the artifacts.
const PROFILE: &[&str] = &[
    "inherits='release'",
    "opt-level=3",
    "debug=false",
    "debug-assertions=false",
    "overflow-checks=false",
    "lto=false",
    "panic='abort'",
    "codegen-units=1",
];

/// A link to `device/entries/src`. `cargo package` follows it, but leaves `device/entries` out,
/// as it does every nested package.
const SOURCES: &str = "device/entries-src";

/// The bitcode of each crate, in a fixed order.
pub fn compile(out: &Path) -> Result<Vec<Vec<u8>>> {
    let (kernels, ctest) = devmath::PACKAGE_DIRECTORY
        .zip(devmath_ctest::PACKAGE_DIRECTORY)
        .context("cargo did not build this")?;
    println!("cargo::rerun-if-changed={kernels}/src");
    println!("cargo::rerun-if-changed={ctest}/src");
    println!("cargo::rerun-if-changed={SOURCES}");

    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["build", "--package=devmath-entries", "--profile=device"]);
    cargo.args(PROFILE.iter().map(|setting| format!("--config=profile.device.{setting}")));
    if !Path::new("device/entries/Cargo.toml").exists() {
        // The outer build has fetched all that this one needs.
        cargo.args(["--offline", "--manifest-path"]).arg(write_manifest(out, kernels, ctest)?);
    }
    let output = cargo
        // With an explicit target, the flags do not reach build scripts.
        .args(["--message-format=json-render-diagnostics", "--target", &env::var("HOST")?])
        .env("CARGO_TARGET_DIR", out.join("entries"))
        .env("CARGO_BUILD_BUILD_DIR", out.join("entries"))
        .env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f"))
        .env("CARGO_INCREMENTAL", "0")
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "the entry points do not compile");

    let mut files = Vec::new();
    for message in Message::parse_stream(output.stdout.as_slice()) {
        if let Message::CompilerArtifact(artifact) = message?
            && artifact.target.kind.contains(&TargetKind::Lib)
        {
            // The metadata file is the one output that stays beside the bitcode.
            let metadata = artifact.filenames.iter().find(|file| file.extension() == Some("rmeta"));
            let metadata = metadata.context("cargo named no metadata file")?;
            let stem = metadata.file_stem().and_then(|stem| stem.strip_prefix("lib"));
            let file =
                metadata.with_file_name(stem.context("an odd file name")?).with_extension("bc");
            files.push((artifact.target.name, file));
        }
    }
    files.sort();
    files
        .iter()
        .map(|(_, file)| fs::read(file).with_context(|| format!("reading {file}")))
        .collect()
}

/// Stands in for the workspace, which a packaged `device` lacks. It names the very packages that
/// the outer build uses, wherever they came from.
fn write_manifest(out: &Path, kernels: &str, ctest: &str) -> Result<PathBuf> {
    // A JSON string is a TOML string too.
    let library = serde_json::to_string(&path::absolute(SOURCES)?.join("lib.rs"))?;
    let (kernels, ctest) = (serde_json::to_string(kernels)?, serde_json::to_string(ctest)?);
    let manifest = format!(
        r#"
        package = {{ name = "devmath-entries", edition = "2024" }}
        lib.path = {library}
        dependencies.devmath.path = {kernels}
        dependencies.devmath-ctest = {{ path = {ctest}, default-features = false }}
        patch.crates-io.devmath.path = {kernels}
        [workspace]
        "#
    );
    let path = out.join("Cargo.toml");
    fs::write(&path, manifest)?;
    Ok(path)
}
