//! The ways in which a function reaches a processor, and their comparison with the Rust build.

use crate::values::thread_mode::{FLUSHING, MODES, in_mode};
use anyhow::{Result, ensure};
use devmath::Type;
use devmath::catalog::Instance;
use devmath_ctest::checker::Checker;
use devmath_ctest::format::{Format, canonical};
use devmath_ctest::plan::{Depth, plan, samples::InputSet};
use devmath_ctest::table::Table;
use devmath_ctest::{Case, Results, verdict::Want};
use host::backends::backend::Backend;
use host::backends::c_harness::{self, Kernel, SPIRV};
use host::backends::choice::BackendChoice;
use host::backends::gpu::{Gpu, KernelId};
use host::backends::{launch::DeviceTable, nvrtc, opencl::OpenCl};
use host::model::subject::Subject;
use std::process::Command;

/// About how many cases are taken from each part of a plan. All pairs of special floats fit.
const PART_CASES: usize = 1 << 14;
const SAMPLE_CASES: usize = 1 << 12;

#[derive(Clone, Copy)]
pub enum Route<'a> {
    /// `devmath.ptx` in the simulator.
    Ptx,
    /// The header on this CPU, by a compiler's command line, in each floating-point mode.
    Cpu(&'a str),
    /// The same with other text before the header, and after it.
    Amid(&'a str, [&'a str; 2]),
    /// The header as a device that flushes unknown to it, played by this CPU.
    Flushing,
    /// The header through nvcc with these flags, on a GPU or else in the simulator.
    Nvcc(&'a str),
    /// The same with other text before the header, and after it.
    NvccAmid([&'a str; 2]),
    /// The header through NVRTC.
    Nvrtc(&'a str),
    OpenCl(&'a OpenCl),
    Spirv(&'a OpenCl),
}

unsafe extern "C" {
    fn __errno_location() -> *mut i32;
}

/// Fills in a table for the subject with an index.
type Runner<'a> = Box<dyn FnMut(usize, &mut Table) -> Result<()> + 'a>;

impl Route<'_> {
    pub fn name(self) -> String {
        match self {
            Route::Ptx => "PTX in the simulator".to_owned(),
            Route::Cpu(command) => command.to_owned(),
            Route::Amid(command, text) => format!("{command} amid {text:?}"),
            Route::Flushing => "a device that flushes".to_owned(),
            Route::Nvcc(flags) => format!("nvcc {flags}"),
            Route::NvccAmid(_) => "nvcc amid other text".to_owned(),
            Route::Nvrtc(flags) => format!("NVRTC {flags}"),
            Route::OpenCl(_) => "the header on OpenCL".to_owned(),
            Route::Spirv(_) => "SPIR-V on OpenCL".to_owned(),
        }
    }

    fn modes(self) -> &'static [u64] {
        match self {
            Route::Cpu(_) => &MODES,
            Route::Flushing => &[FLUSHING],
            _ => &[0],
        }
    }

    fn flushes(self) -> bool {
        match self {
            Route::OpenCl(device) | Route::Spirv(device) => device.device().contains("flushed"),
            _ => matches!(self, Route::Flushing),
        }
    }

    fn build<'s>(self, subjects: &'s [Subject]) -> Result<Runner<'s>> {
        let source = || {
            let [before, after] = match self {
                Route::Amid(_, text) | Route::NvccAmid(text) => text,
                _ => [""; 2],
            };
            let harness = c_harness::source(Kernel::Apply, subjects);
            format!(
                "{before}\n{}",
                harness.replace("#define KERNEL_", &format!("{after}\n#define KERNEL_"))
            )
        };
        let directory = tempfile::tempdir()?;
        let (input, output) = (directory.path().join("in"), directory.path().join("out"));
        let compile = |line: String| -> Result<()> {
            std::fs::write(&input, source())?;
            let words: Vec<&str> = line.split_whitespace().collect();
            let run = Command::new(words[0])
                .args(&words[1..])
                .arg(&input)
                .arg("-o")
                .arg(&output)
                .output()?;
            ensure!(run.status.success(), "{:.3000}", String::from_utf8_lossy(&run.stderr));
            Ok(())
        };
        match self {
            Route::Ptx => Ok(Box::new(|which, table| {
                BackendChoice::Sim.open()?.worker(0, &subjects[which])?.apply(table)
            })),
            // Without these macros, the header does not know how to set the mode.
            Route::Flushing => {
                Route::Cpu("gcc -O1 -march=native -U__SSE2__ -U__aarch64__").build(subjects)
            }
            Route::Cpu(command) | Route::Amid(command, _) => {
                let language = if command.contains("++") { "c++" } else { "c" };
                compile(format!("{command} -shared -fPIC -Wl,--no-as-needed -lm -x {language}"))?;
                // SAFETY: it is the harness, and each table has its subject's signature.
                let apply = unsafe { c_harness::load(&output) }?;
                Ok(Box::new(move |which, table| {
                    // SAFETY: `errno` is this thread's.
                    let clear_errno = || unsafe { __errno_location().replace(0) };
                    clear_errno();
                    apply(which, table);
                    ensure!(clear_errno() == 0, "{} sets errno", subjects[which].instance);
                    Ok(())
                }))
            }
            Route::Nvcc(_) | Route::NvccAmid(_) => {
                let flags = if let Route::Nvcc(flags) = self { flags } else { "" };
                compile(format!("nvcc {flags} -arch=sm_75 -ptx -x cu"))?;
                run_ptx(&std::fs::read_to_string(output)?)
            }
            Route::Nvrtc(flags) => run_ptx(&nvrtc::compile(&source(), flags)?),
            Route::OpenCl(device) | Route::Spirv(device) => {
                let mut subjects = subjects.to_vec();
                if matches!(self, Route::Spirv(_)) {
                    subjects.iter_mut().for_each(|it| it.implementation = SPIRV.to_owned());
                }
                let mut queue = device.queue()?;
                let kernel = device.load(&mut queue, Kernel::Apply, &subjects)?;
                Ok(run_kernel(Box::new(queue), kernel))
            }
        }
    }
}

fn run_kernel<'a>(mut gpu: Box<dyn Gpu>, kernel: KernelId) -> Runner<'a> {
    Box::new(move |which, table| {
        let columns = DeviceTable::allocate(&mut *gpu, table.signature(), table.rows())?;
        columns.apply(&mut *gpu, kernel, table, &[which as u64])
    })
}

fn run_ptx<'a>(ptx: &str) -> Result<Runner<'a>> {
    let backend = BackendChoice::Auto.for_ptx()?.open()?;
    let mut gpu = backend.gpu(0).expect("the backend runs PTX")?;
    let kernel = gpu.load(ptx, "apply")?;
    // The device's context must outlive its kernel.
    std::mem::forget(backend);
    Ok(run_kernel(gpu, kernel))
}

/// Some subjects, with the cases for each and the results of the Rust build.
pub struct Reference {
    subjects: Vec<Subject>,
    rows: Vec<Vec<(Case, Results)>>,
}

/// Each implementation of these instances.
pub fn subjects(instances: impl Iterator<Item = Instance>) -> Vec<Subject> {
    let of = |instance: Instance| {
        let names = instance.function.exported_implementations();
        names.map(move |name| Subject::new(instance, name))
    };
    instances.flat_map(of).collect()
}

/// Random cases whose floats lie in the binades just above the subnormals, apart from every
/// second case's last one, which is moderate.
fn near_underflow(instance: Instance) -> Vec<Case> {
    let (mut cases, types) =
        (InputSet::RandomBits.cases(instance, SAMPLE_CASES), instance.signature.arguments);
    for (index, case) in cases.iter_mut().enumerate() {
        for (position, (raw, ty)) in case.iter_mut().zip(types).enumerate() {
            let Some(precision) = ty.precision() else { continue };
            let (exponents, shift) = (Format::of(*ty).infinity(), precision - 1);
            let is_moderate = index % 2 == 1 && position + 1 == types.len();
            let start = if is_moderate { exponents >> precision } else { 1 };
            let field =
                start + (*raw >> shift) % u64::from(precision + 4).min(exponents >> precision);
            *raw = *raw & !exponents | field << shift;
        }
    }
    cases
}

/// Special and built cases, random bits, and everyday and tiny values.
pub fn cases(instance: Instance) -> Vec<Case> {
    let mut cases = InputSet::Everyday.cases(instance, SAMPLE_CASES);
    cases.extend(near_underflow(instance));
    for part in plan(&Checker::new(instance), Depth::Wimpy, 0) {
        cases.extend(part.sample(instance.signature.arguments, PART_CASES));
    }
    cases
}

/// Whether no float of a case is subnormal. Nor may a result be the least normal value, which can
/// be a subnormal one rounded up.
fn is_all_normal(instance: Instance, case: Case, results: Results) -> bool {
    let are_above = |types: &[Type], values: &[u64], margin: u64| {
        types.iter().zip(values).all(|(ty, raw)| {
            let magnitude = raw & u64::MAX >> (65 - ty.bits());
            ty.precision().is_none_or(|bits| !(1..(1 << (bits - 1)) + margin).contains(&magnitude))
        })
    };
    let signature = instance.signature;
    are_above(signature.arguments, &case, 0) && are_above(signature.results, &results, 1)
}

impl Reference {
    pub fn new(subjects: &[Subject]) -> Reference {
        let rows = |&Subject { instance, .. }: &Subject| {
            let mut table = Table::of_cases(instance.signature, &cases(instance));
            let ours = Subject::ours(instance);
            BackendChoice::Cpu.open().unwrap().worker(0, &ours).unwrap().apply(&mut table).unwrap();
            (0..table.rows()).map(|index| table.row(index)).collect()
        };
        Reference { subjects: subjects.to_vec(), rows: subjects.iter().map(rows).collect() }
    }

    pub fn cases(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    /// A line for each subject that has wrong results on `route`, or why it did not build.
    pub fn differences(&self, route: Route) -> Result<Vec<String>> {
        let (mut run, mut lines) = (route.build(&self.subjects)?, Vec::new());
        for (which, (subject, rows)) in self.subjects.iter().zip(&self.rows).enumerate() {
            let &Subject { instance, ref implementation } = subject;
            let cases: Vec<Case> = rows.iter().map(|(case, _)| *case).collect();
            let (checker, types, flushes) =
                (Checker::new(instance), instance.signature.results, route.flushes());
            let is_right = |&(case, expected): &(Case, Results), found| {
                let passes = || checker.judge(case, found).failure.is_none();
                // `mad` may be fused here and not in the Rust build.
                let exact = || match checker.expect(case) {
                    [Want::Bits(bits), _] => [bits, 0],
                    _ => expected,
                };
                let is_normal = |results| is_all_normal(instance, case, results);
                canonical(types, expected) == canonical(types, found)
                    || flushes && !(is_normal(expected) && is_normal(exact()))
                    || (flushes || !instance.function.bound.is_reproducible()) && passes()
            };
            for &mode in route.modes() {
                let mut table = Table::of_cases(instance.signature, &cases);
                in_mode(mode, &mut || run(which, &mut table))?;
                let paired = rows.iter().enumerate().map(|(index, row)| (row, table.row(index).1));
                let wrong: Vec<_> = paired.filter(|&(row, found)| !is_right(row, found)).collect();
                lines.extend(wrong.first().map(|((case, expected), found)| {
                    format!(
                        "{}, mode {mode:#x}: {instance} ({implementation}) differs in {} cases: {case:x?} gives {found:x?}, not {expected:x?}",
                        route.name(),
                        wrong.len()
                    )
                }));
            }
        }
        Ok(lines)
    }
}
