//! The C package, as `.ci/checks/c-package` installs it and `pkg-config` finds it.

mod emulated;
mod fortran;
mod libm;
mod library;
mod program;
mod simulation;

use devmath::catalog::Instance;
use std::process::Command;

/// Runs a command line, which must succeed, and returns what it printed.
fn run(line: &str) -> String {
    let words = shlex::split(line).unwrap();
    let finished = crate::finish(Command::new(&words[0]).args(&words[1..]));
    assert!(finished.status == 0, "{line}: {:.3000}{:.3000}", finished.stdout, finished.stderr);
    finished.stdout
}

/// The installed `lib` or `include`.
fn directory(name: &str) -> String {
    run(&format!("pkg-config --variable={name}dir devmath")).trim().to_owned()
}

/// The flags that link `lib<name>.so`.
fn linking(name: &str) -> String {
    format!("-L{0} -Wl,-rpath,{0} -l{name}", directory("lib"))
}

/// The flags with which clang vectorises. The bitcode goes in `folder`.
fn clang_vectors(target: &str, folder: &crate::Folder) -> String {
    let (source, bitcode) = (directory("include") + "/devmath-clang.ll", folder.path("devmath.bc"));
    let bitcode = bitcode.display();
    run(&format!("clang-22 {target} -c -emit-llvm -Wno-override-module {source} -o {bitcode}"));
    format!("{target} -DDEVMATH_CLANG_BITCODE -Xclang -mlink-builtin-bitcode -Xclang {bitcode}")
}

fn with_vector_form() -> impl Iterator<Item = Instance> {
    Instance::all().filter(|instance| instance.signature.has_vector_form())
}
