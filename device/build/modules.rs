//! Builds the tester's PTX modules, and the table that `lib.rs` finds them by.

use crate::artifacts;
use crate::cache::Cache;
use anyhow::Result;
use devmath::catalog::{Instance, PREPARED_IMPLEMENTATION, Signature};
use devmath_compiler::{Export, Peer, Source, Target, tester};
use rayon::prelude::*;
use std::{fs, path::Path};

const HARNESSES: [&str; 3] = ["apply", "repeat", "hold"];

/// What a harness calls.
struct Subject<'a> {
    instance: Instance,
    implementation: &'a str,
    symbol: String,
    /// The symbol's signature, which for a peer may be of a wider type.
    callee: &'static Signature,
    library: &'a [u8],
    is_ours: bool,
}

impl Subject<'_> {
    /// The kernels that test it and time it.
    fn harnesses(&self) -> [&'static str; 2] {
        let [apply, repeat, hold] = HARNESSES;
        [apply, if self.implementation == PREPARED_IMPLEMENTATION { hold } else { repeat }]
    }
}

fn stem(instance: Instance) -> String {
    format!("{}_{}", instance.function.name, instance.signature.ty)
}

/// The kernels that stand alone.
fn kernels() -> impl Iterator<Item = String> {
    let judges = Instance::all().map(|instance| format!("judge_{}", stem(instance)));
    ["generate", "remquo_example"].map(String::from).into_iter().chain(judges)
}

/// The entry points that the modules are made from.
pub fn entries() -> impl Iterator<Item = String> {
    kernels().chain(HARNESSES.map(String::from)).chain(Export::for_tests().map(Export::entry))
}

/// `functions` holds the bitcode of each [`Export`].
pub fn write(
    out: &Path,
    cache: &Cache,
    source: &Source,
    functions: &[Vec<u8>],
    peers: &[(&str, Peer)],
) -> Result<()> {
    let for_tests = artifacts::compile(cache, source, Target::Nvptx64, Export::for_tests())?;
    let ours = Export::all().zip(functions).chain(Export::for_tests().zip(&for_tests));
    let ours = ours.map(|(export, library)| {
        let Export { instance, implementation } = export;
        let (symbol, callee) = (export.symbol(), instance.signature);
        Subject { instance, implementation, symbol, callee, library, is_ours: true }
    });
    let theirs = peers.iter().flat_map(|(implementation, peer)| {
        Instance::all().filter_map(move |instance| {
            let ((symbol, callee), library) = (peer.counterpart(instance)?, peer.bitcode());
            Some(Subject { instance, implementation, symbol, callee, library, is_ours: false })
        })
    });
    let subjects: Vec<Subject> = ours.chain(theirs).collect();

    let alone = kernels().collect::<Vec<_>>().into_par_iter().map(|name| {
        let piece = source.piece(&name)?;
        Ok((cache.get(&name, &[piece], || tester::kernel(&name, piece))?, name))
    });
    let pairs: Vec<_> = subjects
        .iter()
        .flat_map(|subject| subject.harnesses().map(|kernel| (kernel, subject)))
        .collect();
    let harnessed =
        pairs.into_par_iter().map(|(kernel, subject)| harness(cache, source, kernel, subject));

    fs::create_dir_all(out.join("tester"))?;
    let rows = alone.chain(harnessed).map(|module| {
        let (ptx, name) = module?;
        let path = out.join("tester").join(&name).with_extension("ptx");
        fs::write(&path, ptx)?;
        Ok(format!("({name:?}, include_str!({path:?})),\n"))
    });
    let rows: String = rows.collect::<Result<_>>()?;
    Ok(fs::write(out.join("tester.rs"), format!("&[{rows}]"))?)
}

fn harness(
    cache: &Cache,
    source: &Source,
    kernel: &str,
    subject: &Subject,
) -> Result<(Vec<u8>, String)> {
    let Subject { instance, implementation, ref symbol, callee, library, is_ours } = *subject;
    let name = format!("{kernel}_{}_{implementation}", stem(instance));
    let (piece, signature) = (source.piece(kernel)?, format!("{:?}", instance.signature));
    // The cache knows the peers' libraries already.
    let inputs = [piece, signature.as_bytes(), if is_ours { library } else { &[] }];
    let make = || tester::harness(kernel, piece, instance.signature, (symbol, callee), library);
    Ok((cache.get(&name, &inputs, make)?, name))
}
