//! Whose code a command runs, and where.

use crate::backends::backend::Backend;
use crate::backends::c_harness::{NATIVE, SPIRV};
use crate::backends::choice::{BackendChoice, Selection};
use crate::backends::foreign::{Foreign, Library};
use crate::backends::shared::Shared;
use crate::model::{
    subject::Subject,
    symbol::{C_NAME, Pattern},
    text::suggest,
};
use anyhow::{Context, Result, bail, ensure};
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Function, Instance};
use itertools::Itertools;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The libraries that are built in as PTX where they are installed.
const PEERS: [&str; 2] = ["libdevice", "libclc"];

/// Every value of `--impl`.
pub fn implementations() -> Vec<&'static str> {
    let ours = Function::all().flat_map(|function| function.implementations());
    BTreeSet::from_iter(ours.chain(PEERS).chain([SPIRV, NATIVE])).into_iter().collect()
}

#[derive(clap::Args)]
pub struct Code {
    /// Whose code to run: devmath, a variant such as ocml, libdevice, libclc, or on OpenCL
    /// spirv for the SPIR-V module and native for the device's own
    #[arg(long = "impl", value_name = "NAME", default_value = DEFAULT_IMPLEMENTATION)]
    implementation: String,
    /// Run a device function from this PTX file, on cuda or sim
    #[arg(
        long,
        value_name = "FILE",
        group = "file",
        conflicts_with = "implementation",
        requires = "symbol"
    )]
    ptx: Option<PathBuf>,
    /// Run a function from this shared library, on cpu: a path, or a name such as libm.so.6
    #[arg(long, value_name = "FILE", group = "file", conflicts_with = "implementation")]
    lib: Option<PathBuf>,
    /// That function's name. For a whole library, write a pattern: my_{function}_{type}. With
    /// --lib, {c} is C's name, such as expf, and brings C's prototype and conventions
    #[arg(long, value_name = "NAME", requires = "file", default_value = C_NAME)]
    symbol: Pattern,
}

/// A backend, and the `file` and `fingerprint` of [`Opened`].
type Source = (Box<dyn Backend>, Option<String>, Option<String>);

/// A backend, with the subjects that it can run.
pub struct Opened {
    pub backend: Box<dyn Backend>,
    /// At least one subject.
    pub subjects: Vec<Subject>,
    /// What was selected, not by name, and is missing from the code.
    pub absent: Vec<Instance>,
    /// The file that the code is in, if any.
    pub file: Option<String>,
    /// What identifies the code, if it comes from a file or an OpenCL driver compiles it.
    pub fingerprint: Option<String>,
}

impl Code {
    /// Starts the backend for the functions in `names`, or for all that the code has.
    pub fn open(&self, selection: &Selection, names: &[String]) -> Result<Opened> {
        let instances = selection.instances(names)?;
        let candidates = Vec::from_iter(instances.iter().flat_map(|&it| self.candidates(it)));
        ensure!(
            self.path().is_none() || candidates.iter().map(|it| &it.implementation).all_unique(),
            "name the one function and type that `{}` computes, or write a pattern with \
             {{function}} and {{type}}",
            self.symbol
        );
        let (backend, file, fingerprint) = match (&self.ptx, &self.lib) {
            (Some(path), _) => self.open_ptx(path, selection, &candidates)?,
            (_, Some(name)) => self.open_shared(name, selection, &candidates)?,
            _ => {
                let backend = self.built_in_backend(selection)?;
                let driver = (backend.name() == "opencl").then(|| backend.device());
                (backend, None, driver)
            }
        };

        let (mut subjects, mut absent, mut errors) = (Vec::new(), Vec::new(), Vec::new());
        for &instance in &instances {
            match self.find(&*backend, instance) {
                Ok(subject) => subjects.push(subject),
                Err(error) => {
                    absent.push(instance);
                    errors.push(error);
                }
            }
        }
        // A function that was asked for by name may lack some of its types, but not all.
        let is_needed = |Instance { function, .. }: &Instance| match names {
            [] => subjects.is_empty(),
            _ => subjects.iter().all(|it| it.instance.function.name != function.name),
        };
        match absent.iter().position(is_needed) {
            Some(at) => Err(errors.swap_remove(at)),
            None => Ok(Opened { backend, subjects, absent, file, fingerprint }),
        }
    }

    fn open_ptx(&self, path: &Path, selection: &Selection, subjects: &[Subject]) -> Result<Source> {
        ensure!(!self.symbol.has_c_name(), "{C_NAME} in --symbol needs --lib");
        let library = Library::read(path)?;
        // A function of the wrong shape must not pass for one that the file lacks.
        for subject in subjects.iter().filter(|it| library.defines(&it.implementation)) {
            library.admit(subject)?;
        }
        let fingerprint = library.fingerprint();
        let foreign = Foreign::new(selection.open(selection.backend.for_ptx()?)?, library)?;
        Ok((Box::new(foreign), Some(path.display().to_string()), Some(fingerprint)))
    }

    fn open_shared(
        &self,
        name: &Path,
        selection: &Selection,
        subjects: &[Subject],
    ) -> Result<Source> {
        let is_cpu = matches!(selection.backend, BackendChoice::Auto | BackendChoice::Cpu);
        ensure!(is_cpu, "--lib runs only on the cpu backend");
        let cpu = selection.open(BackendChoice::Cpu)?;
        let shared = Shared::open(&*cpu, name, &self.symbol, subjects)?;
        let (file, fingerprint) = (shared.path().display().to_string(), shared.fingerprint());
        Ok((Box::new(shared), Some(file), Some(fingerprint)))
    }

    fn built_in_backend(&self, selection: &Selection) -> Result<Box<dyn Backend>> {
        let name = self.implementation.as_str();
        let known = implementations();
        if !known.contains(&name) {
            bail!("no implementation is named `{name}`{}", suggest(name, known));
        }
        selection.open(match selection.backend {
            choice if PEERS.contains(&name) => choice.for_ptx()?,
            BackendChoice::Auto if [SPIRV, NATIVE].contains(&name) => BackendChoice::Opencl,
            choice => choice,
        })
    }

    /// What `instance` may be called in the code, the preferred name first.
    fn candidates(&self, instance: Instance) -> Vec<Subject> {
        let names = match self.path() {
            Some(_) => self.symbol.symbols(instance),
            None => vec![self.implementation.clone()],
        };
        names.into_iter().map(|implementation| Subject { instance, implementation }).collect()
    }

    /// The first candidate that `backend` has, or why it lacks the preferred one.
    fn find(&self, backend: &dyn Backend, instance: Instance) -> Result<Subject> {
        let admit = |subject: Subject| {
            let is_always_there =
                self.is_ours() && subject.implementation == DEFAULT_IMPLEMENTATION;
            if is_always_there { Ok(subject) } else { backend.admit(&subject).map(|()| subject) }
        };
        let found = self.candidates(instance).into_iter().map(admit).find_or_first(Result::is_ok);
        found.with_context(|| format!("C has no name for {instance}; give one with --symbol"))?
    }

    /// The function of C's that `subject` is, if it has C's prototype and conventions.
    pub fn c_name(&self, subject: &Subject) -> Option<&'static str> {
        self.lib.as_ref().and_then(|_| self.symbol.c_name(subject))
    }

    /// The file that the code is in, if any.
    pub fn path(&self) -> Option<&Path> {
        self.ptx.as_deref().or(self.lib.as_deref())
    }

    /// Whether the code is devmath's, as this program has it built in.
    pub fn is_ours(&self) -> bool {
        let name = self.implementation.as_str();
        self.path().is_none() && !PEERS.contains(&name) && name != NATIVE
    }

    /// The options that choose the same code for `subject`, as a shell reads them.
    pub fn options(&self, subject: &Subject) -> Result<String> {
        let implementation = &subject.implementation;
        Ok(match self.path() {
            Some(path) => {
                let option = if self.lib.is_some() { "--lib" } else { "--ptx" };
                let symbol = self.symbol.for_one(subject);
                shlex::try_join([option, &path.to_string_lossy(), "--symbol", symbol])?
            }
            None if implementation == DEFAULT_IMPLEMENTATION => String::new(),
            None => format!("--impl {implementation}"),
        })
    }
}
