//! `devmath-link`, and the routes by which users vendor the library.
//!
//! The ignored tests need outside tools, and `.ci/checks/link-*` and `vendor-*` run them.

mod amd;
mod arrays;
mod audit;
mod batch;
mod catalog;
mod command;
mod compilers;
mod cpus;
mod intrinsics;
mod libdevice;
mod meanings;
mod outputs;
mod remainders;
mod routes;
mod simulate;
mod toolchains;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use std::fs;
use std::process::Output;
use tempfile::TempDir;

/// Runs the program as a shell would, without the library path that cargo sets.
fn run_link(directory: &TempDir, arguments: &[&str]) -> Output {
    let command = duct::cmd(env!("CARGO_BIN_EXE_devmath-link"), arguments).dir(directory.path());
    let command = command.env_remove("LD_LIBRARY_PATH").stdout_capture().stderr_capture();
    command.unchecked().run().unwrap()
}

/// The report and the contents of `output`, or the error message.
fn try_link(ir: impl AsRef<[u8]>, target: &str, output: &str) -> Result<(String, String), String> {
    link_with(ir, &["--target", target], output)
}

fn link_with(
    ir: impl AsRef<[u8]>,
    options: &[&str],
    output: &str,
) -> Result<(String, String), String> {
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("input.ll"), ir).unwrap();
    let run = run_link(&directory, &[&["input.ll", "-o", output], options].concat());
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let written = fs::read(directory.path().join(output));
    if run.status.success() {
        return Ok((text(&run.stdout), text(&written.unwrap())));
    }
    assert_eq!((run.status.code(), written.is_ok()), (Some(2), false), "{}", text(&run.stderr));
    Err(text(&run.stdout) + &text(&run.stderr))
}

fn link(ir: &str, target: &str, output: &str) -> (String, String) {
    try_link(ir, target, output).unwrap_or_else(|message| panic!("{message}"))
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}

/// 64 bits that depend only on `seed`.
fn random(seed: u64) -> u64 {
    Xoshiro256PlusPlus::seed_from_u64(seed).next_u64()
}
