//! Finds the installed libraries that the tester compares with. All are optional.

use anyhow::{Context, Result};
use devmath_compiler::{Naming, Peer};
use std::path::PathBuf;
use std::{env, fs};

/// Each library that is present, with its name for `--impl`.
pub fn installed() -> Result<Vec<(&'static str, Peer)>> {
    let beside_ptxas =
        which::which("ptxas").ok().and_then(|path| Some(path.parent()?.parent()?.into()));
    let toolkits = [
        variable("CUDA_HOME"),
        variable("CUDA_PATH"),
        beside_ptxas,
        Some("/usr/local/cuda".into()),
    ];
    let libdevice =
        toolkits.into_iter().flatten().map(|root| root.join("nvvm/libdevice/libdevice.10.bc"));
    let libclc =
        ["/usr/lib/clc", "/usr/share/clc"].map(|root| PathBuf::from(root).join("nvptx64--.bc"));

    let mut peers = Vec::new();
    for (name, naming, usual) in [
        ("libdevice", Naming::Libdevice, libdevice.collect()),
        ("libclc", Naming::OpenCl, libclc.to_vec()),
    ] {
        let chosen = variable(&format!("DEVMATH_{}", name.to_uppercase()));
        let path = chosen.or_else(|| usual.into_iter().find(|path| path.is_file()));
        // An empty variable leaves the library out.
        if let Some(path) = path.filter(|path| !path.as_os_str().is_empty()) {
            println!("cargo::rerun-if-changed={}", path.display());
            let peer =
                fs::read(&path).map_err(Into::into).and_then(|bitcode| Peer::new(naming, bitcode));
            peers.push((
                name,
                peer.with_context(|| format!("reading {name} from {}", path.display()))?,
            ));
        }
    }
    Ok(peers)
}

fn variable(name: &str) -> Option<PathBuf> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var_os(name).map(PathBuf::from)
}
