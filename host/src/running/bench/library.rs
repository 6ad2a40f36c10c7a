//! The installed C package, which `pkg-config` finds, beside glibc and the Rust slices.

use crate::running::bench::contender::Contender;
use crate::running::bench::{glibc, header};
use anyhow::{Context, Result, ensure};
use devmath::catalog::Instance;
use std::process::Command;

fn pkg_config(question: &[&str]) -> Result<Vec<String>> {
    let answer = Command::new("pkg-config").args(question).arg("devmath").output();
    let answer = answer.context("cannot run pkg-config")?;
    ensure!(answer.status.success(), "install the C package, and set PKG_CONFIG_PATH");
    shlex::split(&String::from_utf8(answer.stdout)?)
        .context("pkg-config's answer has an open quote")
}

fn directory() -> Result<String> {
    Ok(pkg_config(&["--variable=libdir"])?.join(" "))
}

/// A loop over our function and one over glibc's, with the flags of CMake's Release and `CFLAGS`.
pub fn loops(instance: Instance) -> Result<Option<Vec<Contender>>> {
    if !instance.signature.has_vector_form() {
        return Ok(None);
    }
    let mut flags = vec!["-O3".to_owned(), format!("-Wl,-rpath,{}", directory()?)];
    flags.extend(pkg_config(&["--cflags", "--libs"])?);
    let own = shlex::split(&std::env::var("CFLAGS").unwrap_or_default());
    flags.extend(own.context("CFLAGS has an open quote")?);
    header::compiled_by(&header::compiler(), &flags, instance).map(Some)
}

/// Scalar calls of the drop-in libm, and of glibc's.
pub fn drop_in(instance: Instance) -> Result<Option<Vec<Contender>>> {
    let Some(theirs) = glibc::scalars(instance)?.filter(|_| instance.function.libm.is_some())
    else {
        return Ok(None);
    };
    let ours = glibc::scalars_in(&(directory()? + "/libdevmath-libm.so"), "devmath", instance)?;
    Ok(ours.map(|ours| vec![ours, theirs]))
}
