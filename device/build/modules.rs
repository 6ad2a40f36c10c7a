//! Builds the tester's PTX modules, and the table that `lib.rs` finds them by.

use anyhow::Result;
use devmath::catalog::Instance;
use devmath_compiler::{Library, Peer, Source, Tester};
use rayon::prelude::*;
use std::{fs, path::Path};

enum Module<'a> {
    /// A kernel that stands alone.
    Kernel(String),
    /// A harness kernel around the `symbol` of a `library`.
    Harness { kernel: &'static str, instance: Instance, symbol: String, library: &'a [u8] },
}

pub fn write(out: &Path, source: &Source, library: &Library, peers: &[(&str, Peer)]) -> Result<()> {
    let mut modules = vec![("generate".to_owned(), Module::Kernel("generate".to_owned()))];
    for instance in Instance::all() {
        let stem = format!("{}_{}", instance.function.name, instance.signature.ty);
        modules.push((format!("judge_{stem}"), Module::Kernel(format!("judge_{stem}"))));

        let ours = (instance.function.implementations())
            .map(|name| (name, instance.symbol(name).to_string(), library.bitcode.as_slice()));
        let theirs = (peers.iter())
            .filter_map(|(name, peer)| Some((*name, peer.symbol(instance)?, peer.bitcode())));
        for (implementation, symbol, library) in ours.chain(theirs) {
            for kernel in ["apply", "repeat"] {
                let module = Module::Harness { kernel, instance, symbol: symbol.clone(), library };
                modules.push((format!("{kernel}_{stem}_{implementation}"), module));
            }
        }
    }

    let tester = Tester(source);
    fs::create_dir_all(out.join("tester"))?;
    let rows = modules.par_iter().map(|(name, module)| {
        let ptx = match module {
            Module::Kernel(kernel) => tester.kernel(kernel)?,
            Module::Harness { kernel, instance, symbol, library } => {
                tester.harness(kernel, instance.signature, symbol, library)?
            }
        };
        let path = out.join("tester").join(name).with_extension("ptx");
        fs::write(&path, ptx)?;
        Ok(format!("({name:?}, include_str!({path:?})),\n"))
    });
    let rows: String = rows.collect::<Result<_>>()?;
    Ok(fs::write(out.join("tester.rs"), format!("&[{rows}]"))?)
}
