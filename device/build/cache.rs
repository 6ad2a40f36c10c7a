//! Keeps each product with the inputs that it was made from, so that editing one function
//! compiles only that function again.

use anyhow::{Context, Result};
use devmath_compiler::Peer;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};
use walkdir::WalkDir;

pub struct Cache {
    directory: PathBuf,
    /// Stands for all that products depend on besides their own inputs.
    tools: [u8; 8],
}

impl Cache {
    pub fn new(out: &Path, peers: &[(&str, Peer)]) -> Result<Cache> {
        let mut hasher = DefaultHasher::new();
        hasher.write(&Command::new(env::var("RUSTC")?).arg("-vV").output()?.stdout);
        peers.iter().for_each(|(_, peer)| hasher.write(peer.bitcode()));
        let compiler = devmath_compiler::PACKAGE_DIRECTORY.context("cargo did not build this")?;
        for sources in [Path::new(compiler).join("src"), "device/build".into()] {
            for entry in WalkDir::new(sources).sort_by_file_name() {
                let entry = entry?;
                if entry.file_type().is_file() {
                    hasher.write(&fs::read(entry.path())?);
                }
            }
        }
        // Beside `OUT_DIR`'s parent, so that clippy's and each feature's builds share it.
        let directory = out.join("../../devmath-cache");
        fs::create_dir_all(&directory)?;
        Ok(Cache { directory, tools: hasher.finish().to_le_bytes() })
    }

    /// The product `name`, which `make` is asked for unless it last came from the same `inputs`.
    pub fn get<T: Into<Vec<u8>>>(
        &self,
        name: &str,
        inputs: &[&[u8]],
        make: impl FnOnce() -> Result<T>,
    ) -> Result<Vec<u8>> {
        let mut record = self.tools.to_vec();
        for input in inputs {
            record.extend(input.len().to_le_bytes());
            record.extend_from_slice(input);
        }
        let path = self.directory.join(name);
        if let Some(product) = fs::read(&path).unwrap_or_default().strip_prefix(&record[..]) {
            return Ok(product.to_vec());
        }
        let product = make()?.into();
        record.extend_from_slice(&product);
        // An interrupted build must not leave half a product under the real name.
        let partial = path.with_added_extension("partial");
        fs::write(&partial, record)?;
        fs::rename(partial, path)?;
        Ok(product)
    }
}
