//! `host export`.

mod directory;
pub mod trim;

use crate::subject::function_named;
use crate::{Outcome, output};
use anyhow::Result;
use devmath::catalog::Function;
use std::path::PathBuf;

/// The options of `host export`.
#[derive(clap::Args)]
pub struct Options {
    /// Where to write them. No file that an export did not write is replaced
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    /// The functions to keep in the header and the PTX [default: all]
    #[arg(value_name = "FUNCTION")]
    functions: Vec<String>,
}

const NOTICES: [(&str, &[u8]); 3] = [
    ("LICENSE-APACHE", include_bytes!("../../LICENSE-APACHE")),
    ("LICENSE-MIT", include_bytes!("../../LICENSE-MIT")),
    ("VERSION", concat!("devmath ", env!("CARGO_PKG_VERSION"), "\n").as_bytes()),
];

pub(crate) fn command(options: Options) -> Result<Outcome> {
    let functions: Vec<&Function> = match options.functions.is_empty() {
        true => Function::all().collect(),
        false => {
            options.functions.iter().map(|name| function_named(name)).collect::<Result<_>>()?
        }
    };
    let (header, ptx) = (trim::header(&functions), trim::ptx(&functions));
    let trimmed = device::ARTIFACTS.iter().map(|&(name, contents)| match name {
        "devmath.h" => (name, header.as_bytes()),
        "devmath.ptx" => (name, ptx.as_bytes()),
        _ => (name, contents),
    });
    let files: Vec<(&str, &[u8])> = trimmed.chain(NOTICES).collect();
    directory::write(&options.directory, &files)?;
    for (name, _) in files {
        output::print(&format!("{}\n", options.directory.join(name).display()))?;
    }
    if let Err(error) = crate::backend::opencl::spirv_module() {
        eprintln!("note: {error}");
    }
    Ok(Outcome::Passed)
}
