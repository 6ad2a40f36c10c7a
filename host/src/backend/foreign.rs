//! Runs a device function from anyone's PTX, by appending an `apply` kernel that calls it.
//!
//! The kernel is written as text because the module's version, target and way of declaring
//! parameters are known only at run time. Nothing goes before the user's text, so the line numbers
//! in messages are those of the file.

use super::launch::GpuWorker;
use super::{Backend, Worker};
use crate::subject::Subject;
use crate::text::{self, suggest};
use anyhow::{Context, Result, bail, ensure};
use devmath::Type;
use devmath::catalog::{Instance, Signature};
use devmath_ctest::column::{GROUP, RESULTS};
use devmath_ptxsim::{Declaration, Excerpt};
use std::path::{Path, PathBuf};

const LIMIT_MIB: u64 = 64;
const POINTER_BYTES: usize = 8;

/// A PTX file.
pub struct Library {
    path: PathBuf,
    text: String,
    functions: Vec<devmath_ptxsim::Signature>,
}

impl Library {
    /// Reads the file and finds its functions.
    pub fn read(path: &Path) -> Result<Library> {
        let text = text::read(path, LIMIT_MIB)?;
        let functions = devmath_ptxsim::signatures(&text)
            .with_context(|| format!("{} is not well-formed PTX", path.display()))?;
        Ok(Library { path: path.to_owned(), text, functions })
    }

    /// A hash of the text.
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
        ensure!(
            !function.is_entry,
            "`{symbol}` is a kernel (.entry), not a device function (.func)"
        );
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

fn prototype(Instance { function, signature }: Instance) -> String {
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
        let mut gpu = self.backend.gpu(index).context("this backend cannot run PTX")??;
        let apply = with_harness(&self.library.text, subject)
            .and_then(|(ptx, kernel)| gpu.load(&ptx, &kernel))
            .with_context(|| format!("cannot load {}", self.library.path.display()))?;
        Ok(Box::new(GpuWorker::with_kernel(gpu, subject.instance, apply)))
    }
}

/// What the subject needs of `ptx` with a kernel that calls it, and that kernel's name.
pub fn with_harness(ptx: &str, subject: &Subject) -> Result<(String, String)> {
    let excerpt = devmath_ptxsim::excerpt(ptx, &subject.implementation)?;
    ensure!(excerpt.results.len() == 1, "the function has more than one return value");
    // A text cannot be expected to hold its own hash, so no name that starts with this clashes.
    let kernel = format!("apply_{:016x}", xxhash_rust::xxh3::xxh3_64(ptx.as_bytes()));
    let harness = harness(subject.instance.signature, &excerpt)
        .replace('?', &kernel)
        .replace('#', &subject.implementation);
    Ok((excerpt.text + &harness, kernel))
}

/// A kernel with the parameters of the built-in `apply`. `?` is its name, and `#` the subject's.
fn harness(signature: &Signature, callee: &Excerpt) -> String {
    let sizes = signature.sizes();
    let address = |column: usize| {
        format!(
            "ld.param.u64 %?_at, [?_column{column}];
             cvta.to.global.u64 %?_at, %?_at;
             mad.wide.u32 %?_at, %?_row, {}, %?_at;\n",
            sizes[column]
        )
    };
    let register = |bytes: usize| format!("%?_b{}", 8 * bytes.max(2));
    let store = |column: usize, from: usize| {
        let bits = 8 * sizes[column];
        format!("{}st.global.b{bits} [%?_at], {};\n", address(column), register(from))
    };

    let (mut call, mut names) = (String::new(), Vec::new());
    for (position, parameter) in callee.parameters.iter().enumerate() {
        let (name, value) = (format!("?_argument{position}"), register(parameter.bytes));
        call += &match signature.arguments.get(position) {
            Some(ty) => {
                let sign = if ty.is_signed_integer() { 's' } else { 'u' };
                format!("{}ld.global.{sign}{} {value}, [%?_at];\n", address(position), ty.bits())
            }
            // The second result starts as a value that no function gives, so a missing store shows.
            None => "mov.b64 %?_b64, 0x5a5a5a5a5a5a5a5a;
                     st.local.b64 [?_second], %?_b64;
                     mov.u64 %?_b64, ?_second;
                     cvta.local.u64 %?_b64, %?_b64;\n"
                .to_owned(),
        };
        call += &format!("{};\n{}", parameter.named(&name), put(parameter, &name, &value));
        names.push(name);
    }
    let result = &callee.results[0];
    call +=
        &format!("{};\ncall (?_result), #, ({});\n", result.named("?_result"), names.join(", "));
    call += &get(result, "?_result", &register(result.bytes));
    if signature.results[0] == Type::Bool {
        // Cut to a byte, 256 would pass for 0.
        call += "min.u32 %?_b32, %?_b32, 255;\n";
    }
    call += &store(RESULTS, result.bytes);
    if let Some(second) = signature.results.get(1) {
        let bytes = second.bytes();
        call += &format!("ld.local.b{} {}, [?_second];\n", second.bits(), register(bytes));
        call += &store(RESULTS + 1, bytes);
    }

    format!(
        "
        .visible .entry ?(.param .u64 ?_column0, .param .u64 ?_column1, .param .u64 ?_column2,
                          .param .u64 ?_column3, .param .u64 ?_column4, .param .u32 ?_groups) {{
            .local .align 8 .b8 ?_second[8];
            .reg .pred %?_test;
            .reg .b16 %?_b16;
            .reg .b32 %?_b32, %?_row, %?_end;
            .reg .b64 %?_b64, %?_at;
            mov.u32 %?_row, %ctaid.x;
            mov.u32 %?_b32, %ntid.x;
            mov.u32 %?_end, %tid.x;
            mad.lo.u32 %?_row, %?_row, %?_b32, %?_end;
            ld.param.u32 %?_end, [?_groups];
            setp.ge.u32 %?_test, %?_row, %?_end;
            @%?_test bra ?_done;
            mul.lo.u32 %?_row, %?_row, {GROUP};
            add.u32 %?_end, %?_row, {GROUP};
        ?_next:
            {{ {call} }}
            add.u32 %?_row, %?_row, 1;
            setp.lt.u32 %?_test, %?_row, %?_end;
            @%?_test bra ?_next;
        ?_done:
            ret;
        }}\n"
    )
}

fn put(declaration: &Declaration, name: &str, value: &str) -> String {
    match (declaration.is_register, 8 * declaration.bytes) {
        (true, bits) => format!("mov.b{bits} {name}, {value};\n"),
        (false, bits) => format!("st.param.b{bits} [{name}], {value};\n"),
    }
}

fn get(declaration: &Declaration, name: &str, value: &str) -> String {
    match (declaration.is_register, 8 * declaration.bytes) {
        (true, bits) => format!("mov.b{bits} {value}, {name};\n"),
        (false, bits) => format!("ld.param.b{bits} {value}, [{name}];\n"),
    }
}
