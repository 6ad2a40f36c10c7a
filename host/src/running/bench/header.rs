//! `devmath.h` as users compile it, beside glibc in the same C loop.

use crate::backends::c_harness::{self, NATIVE};
use crate::model::subject::Subject;
use crate::running::{bench::contender::Contender, bench::glibc};
use anyhow::{Context, Result, ensure};
use devmath::catalog::Instance;
use devmath_ctest::table::Table;
use std::ffi::{OsStr, OsString};
use std::process::Command;

/// Each of our implementations, then glibc's if it has one, built by the system's C compiler.
pub fn contenders(instance: Instance) -> Result<Vec<Contender>> {
    compiled_by(&compiler(), &["-O2".to_owned()], instance)
}

pub fn compiler() -> OsString {
    std::env::var_os("CC").unwrap_or("cc".into())
}

/// The harness's call of C's function `name`.
pub fn c_call(name: &str, arguments: &str) -> String {
    match glibc::stores_both(name) {
        true => format!("({{ __typeof__(a) r; {name}(a, &r, room); r; }})"),
        false => format!("{name}({arguments})"),
    }
}

pub fn compiled_by(
    compiler: &OsStr,
    flags: &[String],
    instance: Instance,
) -> Result<Vec<Contender>> {
    // The scalar calls report a missing glibc.
    let peer = glibc::symbol(instance).ok().flatten();
    let names = instance.function.exported_implementations().chain(peer.as_ref().map(|_| NATIVE));
    let subjects = Vec::from_iter(names.map(|name| Subject::new(instance, name)));
    let call = |_, arguments: &str| c_call(peer.as_deref().unwrap_or_default(), arguments);
    let source = c_harness::loops("#define _GNU_SOURCE\n#include <math.h>\n", &subjects, call);
    let directory = tempfile::tempdir()?;
    let (input, output) = (directory.path().join("loops.c"), directory.path().join("loops.so"));
    std::fs::write(&input, source)?;
    let finished = Command::new(compiler)
        .args(["-shared", "-fPIC", "-Werror=implicit-function-declaration"])
        .args([input.as_os_str(), "-o".as_ref(), output.as_os_str(), "-lm".as_ref()])
        .args(flags)
        .output()
        .with_context(|| format!("cannot run `{}`; set CC to gcc or clang", compiler.display()))?;
    let message = String::from_utf8_lossy(&finished.stderr);
    ensure!(finished.status.success(), "{instance} does not compile: {:.300}", message.trim());

    // SAFETY: it is the harness, and each table's signature is checked.
    let apply = unsafe { c_harness::load(&output) }?;
    let contender = |(which, Subject { implementation, .. })| -> Contender {
        let apply = apply.clone();
        let run = move |table: &mut Table| {
            assert_eq!(table.signature(), instance.signature);
            apply(which, table)
        };
        (implementation.replace(NATIVE, "glibc"), Box::new(run))
    };
    Ok(subjects.into_iter().enumerate().map(contender).collect())
}
