//! Compiles `devmath-entries` and its dependencies to LLVM bitcode.

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Message, TargetKind};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

/// The code is compiled for the host, since no other target need be installed. LLVM's passes
/// are left for later, so that none of them tunes it for that processor.
const FLAGS: &[&str] =
    &["--cfg=devmath_llvm", "--emit=llvm-bc", "-Cno-prepopulate-passes", "-Clinker-plugin-lto"];

/// The bitcode of each crate, in a fixed order.
pub fn compile(out: &Path) -> Result<Vec<Vec<u8>>> {
    let output = Command::new(env::var("CARGO")?)
        .args(["build", "--package=devmath-entries", "--profile=device"])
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
