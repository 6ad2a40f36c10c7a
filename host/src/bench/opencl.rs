//! The header on an OpenCL device, beside the SPIR-V module and the device's built-ins.

use super::{Comparison, gpu};
use crate::backend::opencl::OpenCl;
use crate::backend::opencl::harness::{Kernel, NATIVE, SPIRV};
use crate::subject::Subject;
use anyhow::Result;
use devmath::catalog::Instance;
use devmath_ctest::plan::samples::InputSet;
use std::collections::BTreeSet;

pub fn compare(
    device: &OpenCl,
    instance: Instance,
    inputs: InputSet,
    not_run: &mut BTreeSet<String>,
) -> Result<Vec<Comparison>> {
    let mut queue = device.queue()?;
    let (mut names, mut repeat, mut apply) = (Vec::new(), Vec::new(), Vec::new());
    for name in instance.function.exported_implementations().chain([SPIRV, NATIVE]) {
        let subjects = [Subject { instance, implementation: name.to_owned() }];
        match device.load(&mut queue, Kernel::Repeat, &subjects) {
            Ok(kernel) => {
                names.push(name);
                repeat.push(kernel);
                apply.push(device.load(&mut queue, Kernel::Apply, &subjects)?);
            }
            Err(error) => {
                not_run.insert(format!("{name}: {error}"));
                // Without ours there is nothing to compare with.
                if names.is_empty() {
                    return Err(error);
                }
            }
        }
    }
    let sizes = if device.is_cpu() { gpu::Sizes::CPU } else { gpu::Sizes::GPU };
    let (table, _) = gpu::filled(&mut queue, instance, inputs, sizes)?;
    gpu::both_regimes(&mut queue, (table, sizes), &names, [&repeat, &apply])
}
