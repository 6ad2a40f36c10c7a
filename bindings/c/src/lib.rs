//! The symbols of `libdevmath` and of the drop-in libm, which `generate/` writes from the catalog.
#![cfg_attr(some_functions, allow(unused))]

mod array;
mod libm;
mod passing;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[macro_use]
mod variant;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod vector;

/// Each function is sound for the arguments that `devmath.h`, C's `<math.h>` or the vector function
/// ABI declares for its name: valid pointers, and a CPU with the instructions of a variant.
#[allow(unsafe_op_in_unsafe_fn, improper_ctypes_definitions, non_snake_case)]
#[allow(
    unused_imports,
    clippy::unused_unit,
    clippy::too_many_arguments,
    clippy::redundant_closure_call
)]
mod exports {
    use crate::libm::Reporting;
    use crate::passing::{C, Passed, store_second};
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    use crate::vector::{self, *};
    use crate::{array, libm};
    use devmath::{bf16, catalog::kernels, f16, machine::scalar};
    use std::ptr::null_mut;

    include!(concat!(env!("OUT_DIR"), "/exports.rs"));
}
