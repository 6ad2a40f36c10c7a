//! The places where a function can run.

pub mod cpu;
#[cfg(feature = "cuda")]
mod cuda;
pub mod foreign;
pub mod gpu;
pub mod gpu_worker;
pub mod launch;
pub mod native;
pub mod nvrtc;
pub mod opencl;
mod sim;

use crate::bruteforce::findings::Findings;
use crate::subject::Subject;
use anyhow::Result;
use devmath_ctest::checker::Checker;
use devmath_ctest::plan::Part;
use devmath_ctest::table::Table;
use gpu::Gpu;
use std::ops::Range;

/// The value of `--backend`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum BackendChoice {
    /// cuda if this build has it and there is a GPU, otherwise cpu
    #[default]
    Auto,
    /// NVIDIA GPUs
    Cuda,
    /// All cores, with the widest SIMD that they have
    Cpu,
    /// The PTX that cuda loads, in a simulator
    Sim,
    /// The C header or the SPIR-V module, on any OpenCL device
    Opencl,
}

impl BackendChoice {
    /// The same choice, for code that exists only as PTX.
    pub fn for_ptx(self) -> Result<BackendChoice> {
        Ok(if self == BackendChoice::Auto && !has_usable_gpu()? {
            BackendChoice::Sim
        } else {
            self
        })
    }

    /// Starts the backend.
    pub fn open(self) -> Result<Box<dyn Backend>> {
        match self {
            BackendChoice::Auto if has_usable_gpu()? => BackendChoice::Cuda.open(),
            BackendChoice::Auto | BackendChoice::Cpu => Ok(Box::new(cpu::Cpu)),
            BackendChoice::Opencl => Ok(Box::new(opencl::OpenCl::open(&Default::default())?)),
            BackendChoice::Sim => Ok(Box::new(sim::Sim)),
            #[cfg(feature = "cuda")]
            BackendChoice::Cuda => Ok(Box::new(cuda::Cuda::open()?)),
            #[cfg(not(feature = "cuda"))]
            BackendChoice::Cuda => {
                anyhow::bail!("this build has no cuda backend; {HOW_TO_GET_CUDA}")
            }
        }
    }
}

#[cfg(feature = "cuda")]
use cuda::has_usable_gpu;

#[cfg(not(feature = "cuda"))]
const HOW_TO_GET_CUDA: &str = "build it with `cargo build --release -p host --features cuda`";

#[cfg(not(feature = "cuda"))]
fn has_usable_gpu() -> Result<bool> {
    if ["/proc/driver/nvidia", "/dev/nvidiactl"]
        .iter()
        .any(|path| std::path::Path::new(path).exists())
    {
        eprintln!("note: this build cannot use the NVIDIA driver here; {HOW_TO_GET_CUDA}");
    }
    Ok(false)
}

/// Some devices or cores that share a run.
pub trait Backend: Sync {
    /// The name, as in `--backend`.
    fn name(&self) -> &'static str;
    /// The hardware, in words.
    fn device(&self) -> String;
    /// How many workers can run at once.
    fn workers(&self) -> usize;
    /// How many cases to give a worker at a time.
    fn batch_size(&self) -> usize;

    /// Device `index`, if this backend runs PTX. It belongs to the calling thread.
    fn gpu(&self, _index: usize) -> Option<Result<Box<dyn Gpu>>> {
        None
    }

    /// The device, if this is the `opencl` backend.
    fn opencl(&self) -> Option<&opencl::OpenCl> {
        None
    }

    /// Says why this backend has no such code, if it has not.
    fn admit(&self, subject: &Subject) -> Result<()> {
        match self.gpu(0) {
            Some(_) => launch::harness("apply", subject).map(drop),
            None => self.worker(0, subject).map(drop),
        }
    }

    /// Worker `index`, ready to run `subject`. It belongs to the calling thread.
    fn worker(&self, index: usize, subject: &Subject) -> Result<Box<dyn Worker>>;
}

/// One core or device, running one subject.
pub trait Worker {
    /// Computes the results of the table's cases.
    fn apply(&mut self, table: &mut Table) -> Result<()>;

    /// In how many ways approximate instructions can err on the cases last computed.
    fn perturbations(&self) -> usize {
        1
    }

    /// Chooses one of those ways for [`Worker::apply`].
    fn perturb(&mut self, _way: usize) {}

    /// Makes, computes and judges cases `range` of `part`, with `table` as scratch space.
    fn check(
        &mut self,
        checker: &Checker,
        part: &Part,
        range: Range<u64>,
        table: &mut Table,
    ) -> Result<Findings> {
        table.fill(part, range);
        self.apply(table)?;
        Findings::confirm(checker, checker.tally(table), |index| Ok(table.row(index as usize)))
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
