//! `devmath.h` as CUDA C++, beside CUDA's own function in the same kernel.

use crate::backends::c_harness::{self, Kernel, NATIVE};
use crate::backends::{gpu::Gpu, nvrtc};
use crate::model::{benchmark::Sheet, subject::Subject};
use crate::running::bench::gpu::{Field, Sizes};
use anyhow::Result;
use devmath::Type;
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Instance};
use devmath_ctest::plan::samples::InputSet;

const KERNELS: [Kernel; 2] = [Kernel::Repeat, Kernel::Stream];

/// The name of each implementation, ours first, and the PTX of its [`KERNELS`].
pub struct Programs(Vec<(&'static str, [String; 2])>);

impl Programs {
    pub fn compile(instance: Instance, is_modelled: bool) -> Result<Programs> {
        // The model charges for each f64 constant. Inlined, the header's would be moved out of
        // the loop and go free, while those of CUDA's functions would stay.
        let flags = if is_modelled { "-w -DROUND=CALLED" } else { "-w" };
        let compile = |name: &str| -> Result<[String; 2]> {
            let subjects = [Subject::new(instance, name)];
            let ptx = |kernel| nvrtc::compile(&c_harness::source(kernel, &subjects), flags);
            Ok([ptx(KERNELS[0])?, ptx(KERNELS[1])?])
        };
        let mut programs = vec![(DEFAULT_IMPLEMENTATION, compile(DEFAULT_IMPLEMENTATION)?)];
        // Ours compiled, so an error here means that CUDA has no such function.
        if matches!(instance.signature.ty, Type::F32 | Type::F64) {
            programs.extend(compile(NATIVE).ok().map(|ptx| ("CUDA built-in", ptx)));
        }
        Ok(Programs(programs))
    }

    pub fn compare(&self, gpu: &mut dyn Gpu, sheet: &mut Sheet, inputs: InputSet) -> Result<()> {
        let names: Vec<&str> = self.0.iter().map(|(name, _)| *name).collect();
        let mut load = |index: usize| -> Result<Vec<_>> {
            self.0.iter().map(|(_, ptx)| gpu.load(&ptx[index], KERNELS[index].name())).collect()
        };
        let (repeat, apply) = (load(0)?, load(1)?);
        let sizes = Sizes::of(gpu, inputs).without_streaming();
        let mut field = Field::new(gpu, sheet, inputs, sizes)?;
        // This `apply` takes the number of its subject.
        let accuracies = field.accuracies(&apply, &[0])?;
        field.compute_bound("CUDA header", &names, &repeat, &accuracies)
    }
}
