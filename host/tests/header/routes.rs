//! The ways in which a function reaches a processor, and their comparison with the Rust build.

use anyhow::{Result, ensure};
use devmath::catalog::Instance;
use devmath_ctest::checker::Checker;
use devmath_ctest::format::Format;
use devmath_ctest::plan::{Depth, plan, samples::InputSet};
use devmath_ctest::table::Table;
use devmath_ctest::{Case, Results};
use host::backend::BackendChoice;
use host::backend::gpu::{Gpu, KernelId};
use host::backend::launch::DeviceTable;
use host::backend::nvrtc;
use host::backend::opencl::OpenCl;
use host::backend::opencl::harness::{self, Kernel, SPIRV};
use host::subject::Subject;
use libloading::Library;
use std::process::Command;

/// About how many cases are taken from each part of a plan. All pairs of special floats fit.
const PART_CASES: usize = 1 << 14;
const SAMPLE_CASES: usize = 1 << 12;

#[derive(Clone, Copy)]
pub enum Route<'a> {
    /// `devmath.ptx` in the simulator.
    Ptx,
    /// The header on this CPU, by a compiler's command line.
    Cpu(&'a str),
    /// The header through nvcc with these flags, on a GPU or else in the simulator.
    Nvcc(&'a str),
    /// The same through NVRTC.
    Nvrtc(&'a str),
    OpenCl(&'a OpenCl),
    Spirv(&'a OpenCl),
}

/// Fills in a table for the subject with an index.
type Runner<'a> = Box<dyn FnMut(usize, &mut Table) -> Result<()> + 'a>;

impl Route<'_> {
    pub fn name(self) -> String {
        match self {
            Route::Ptx => "PTX in the simulator".to_owned(),
            Route::Cpu(command) => command.to_owned(),
            Route::Nvcc(flags) => format!("nvcc {flags}"),
            Route::Nvrtc(flags) => format!("NVRTC {flags}"),
            Route::OpenCl(_) => "the header on OpenCL".to_owned(),
            Route::Spirv(_) => "SPIR-V on OpenCL".to_owned(),
        }
    }

    fn build(self, subjects: &[Subject]) -> Result<Runner<'_>> {
        let source = || harness::source(Kernel::Apply, subjects);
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
            Route::Cpu(command) => {
                let language = if command.contains("++") { "c++" } else { "c" };
                compile(format!("{command} -shared -fPIC -Wl,--no-as-needed -lm -x {language}"))?;
                // SAFETY: the library is the harness, which has no initialisers.
                let library = unsafe { Library::new(&output) }?;
                Ok(Box::new(move |which, table| {
                    type Column = *mut u8;
                    type Apply =
                        unsafe extern "C" fn(Column, Column, Column, Column, Column, u32, u32);
                    let [a, b, c, r, s] = table.pointers();
                    // SAFETY: that is the harness's signature, and the table has the subject's.
                    unsafe {
                        library.get::<Apply>(b"apply")?(
                            a,
                            b,
                            c,
                            r,
                            s,
                            table.rows() as u32,
                            which as u32,
                        )
                    };
                    Ok(())
                }))
            }
            Route::Nvcc(flags) => {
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
        names.map(move |name| Subject { instance, implementation: name.to_owned() })
    };
    instances.flat_map(of).collect()
}

/// Special and built cases, random bits, and everyday values.
pub fn cases(instance: Instance) -> Vec<Case> {
    let mut cases = InputSet::Everyday.cases(instance, SAMPLE_CASES);
    for part in plan(&Checker::new(instance), Depth::Wimpy, 0) {
        cases.extend(part.sample(instance.signature.arguments, PART_CASES));
    }
    cases
}

/// Whether the results are the same, NaN payloads aside.
fn agree(instance: Instance, ours: Results, theirs: Results) -> bool {
    instance.signature.results.iter().zip(ours.into_iter().zip(theirs)).all(|(&ty, (a, b))| {
        a == b || ty.is_float() && Format::of(ty).is_nan(a) && Format::of(ty).is_nan(b)
    })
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

    /// A line for each subject that has other bits on `route`, or why it did not build.
    pub fn differences(&self, route: Route) -> Result<Vec<String>> {
        let (mut run, mut lines) = (route.build(&self.subjects)?, Vec::new());
        for (which, (subject, rows)) in self.subjects.iter().zip(&self.rows).enumerate() {
            let Subject { instance, implementation } = subject;
            let cases: Vec<Case> = rows.iter().map(|(case, _)| *case).collect();
            let mut table = Table::of_cases(instance.signature, &cases);
            run(which, &mut table)?;
            let paired = rows.iter().enumerate().map(|(index, row)| (row, table.row(index).1));
            let wrong: Vec<_> =
                paired.filter(|(row, found)| !agree(*instance, row.1, *found)).collect();
            if let Some(((case, expected), found)) = wrong.first()
                && instance.function.bound.is_reproducible()
            {
                lines.push(format!(
                    "{}: {instance} ({implementation}) differs in {} cases: {case:x?} gives {found:x?}, not {expected:x?}",
                    route.name(),
                    wrong.len()
                ));
            }
        }
        Ok(lines)
    }
}
