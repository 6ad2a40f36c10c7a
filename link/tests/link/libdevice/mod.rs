//! `libdevice.10.bc`.

mod symbols;
mod tools;

use std::path::{Path, PathBuf};

/// The toolkit's own file.
fn nvidia_s() -> PathBuf {
    Path::new(&std::env::var("CUDA_PATH").unwrap()).join("nvvm/libdevice/libdevice.10.bc")
}
