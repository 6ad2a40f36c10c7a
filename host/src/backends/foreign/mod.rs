//! Runs a device function from anyone's PTX, by appending an `apply` kernel that calls it.

mod harness;

pub use harness::with_harness;

use crate::backends::{backend::Backend, gpu_worker::GpuWorker, worker::Worker};
use crate::model::subject::Subject;
use crate::model::text::{self, suggest};
use anyhow::{Context, Result, bail, ensure};
use devmath::Type;
use devmath::catalog::{Instance, Signature};
use std::path::{Path, PathBuf};

const LIMIT_MIB: u64 = 64;
const POINTER_BYTES: usize = 8;

pub struct Library {
    path: PathBuf,
    text: String,
    functions: Vec<devmath_ptxsim::Signature>,
}

impl Library {
    pub fn read(path: &Path) -> Result<Library> {
        let text = text::read(path, LIMIT_MIB)?;
        let functions = devmath_ptxsim::signatures(&text)
            .with_context(|| format!("{} is not well-formed PTX", path.display()))?;
        Ok(Library { path: path.to_owned(), text, functions })
    }

    pub fn fingerprint(&self) -> String {
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(self.text.as_bytes()))
    }

    /// Whether the file has code of any shape under this name.
    pub fn defines(&self, symbol: &str) -> bool {
        self.functions.iter().any(|function| function.is_defined && function.name == symbol)
    }

    /// Checks that the subject's symbol is a device function of the right shape. PTX keeps the
    /// sizes of parameters, but not their types.
    pub fn admit(&self, Subject { instance, implementation: symbol }: &Subject) -> Result<()> {
        let path = self.path.display();
        let Some(function) = self.functions.iter().find(|function| function.name == *symbol) else {
            let callable = self.functions.iter().filter(|it| it.is_defined && !it.is_entry);
            let names: Vec<&str> = callable.map(|function| function.name.as_str()).collect();
            let hint = match suggest(symbol, names.iter().copied()) {
                _ if names.is_empty() => {
                    "; it has no device functions, which nvcc keeps only with -rdc=true".to_owned()
                }
                none if none.is_empty() => {
                    format!("; it has {}", text::quotable(&names.join(", ")))
                }
                suggestion => suggestion,
            };
            bail!("{path} has no function `{symbol}`{hint}");
        };
        let is_callable = !function.is_entry;
        ensure!(is_callable, "`{symbol}` is a kernel (.entry), not a device function (.func)");
        ensure!(function.is_defined, "{path} declares `{symbol}`, but does not define it");

        let Signature { arguments, results, .. } = instance.signature;
        let pointer = results.get(1).map(|_| POINTER_BYTES);
        let wanted: Vec<usize> = arguments.iter().map(|&ty| c_bytes(ty)).chain(pointer).collect();
        // Compilers may widen a small value to 4 bytes.
        let fits = |found: usize, wanted: usize| found == wanted || found == wanted.max(4);
        let (found, returned) = (&function.parameter_bytes, function.return_bytes);
        ensure!(
            found.len() == wanted.len()
                && found.iter().zip(&wanted).all(|(&found, &wanted)| fits(found, wanted))
                && fits(returned, c_bytes(results[0])),
            "`{symbol}` has the wrong signature: it takes {found:?} bytes and returns {returned}, \
             but {} takes {wanted:?} and returns {}",
            prototype(*instance),
            c_bytes(results[0]),
        );
        Ok(())
    }
}

/// A `bool` is OpenCL's `int`.
fn c_bytes(ty: Type) -> usize {
    if ty == Type::Bool { 4 } else { ty.bytes() }
}

pub(super) fn prototype(Instance { function, signature }: Instance) -> String {
    let name = |&ty: &Type| if ty == Type::Bool { Type::I32 } else { ty }.to_string();
    let pointer = signature.results.get(1).map(|ty| name(ty) + " *");
    let parameters: Vec<String> = signature.arguments.iter().map(name).chain(pointer).collect();
    format!("`{} {}({})`", name(&signature.results[0]), function.name, parameters.join(", "))
}

/// A backend that runs PTX, with a library in place of the built-in code.
pub struct Foreign {
    backend: Box<dyn Backend>,
    library: Library,
}

impl Foreign {
    /// Each subject's implementation is then a symbol of `library`.
    pub fn new(backend: Box<dyn Backend>, library: Library) -> Result<Foreign> {
        let name = backend.name();
        ensure!(backend.gpu(0).is_some(), "the {name} backend cannot run PTX; use cuda or sim");
        Ok(Foreign { backend, library })
    }
}

impl Backend for Foreign {
    fn name(&self) -> &'static str {
        self.backend.name()
    }

    fn device(&self) -> String {
        self.backend.device()
    }

    fn workers(&self) -> usize {
        self.backend.workers()
    }

    fn batch_size(&self) -> usize {
        self.backend.batch_size()
    }

    fn admit(&self, subject: &Subject) -> Result<()> {
        self.library.admit(subject)
    }

    fn worker(&self, index: usize, subject: &Subject) -> Result<Box<dyn Worker>> {
        let gpu = self.backend.gpu(index).context("this backend cannot run PTX")??;
        let worker = with_harness(&self.library.text, subject)
            .and_then(|source| GpuWorker::new(gpu, subject.instance, source))
            .with_context(|| format!("cannot load {}", self.library.path.display()))?;
        Ok(Box::new(worker))
    }
}
