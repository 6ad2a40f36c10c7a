//! OpenCL-style math for GPUs and CPUs, with the same bits on every device.
//!
//! Every function is generic over its number type, and has a form in [`slice`](mod@slice)
//! that uses the widest SIMD that the CPU offers.
//!
//! ```
//! assert_eq!(devmath::remquo(1e10_f32, 3.0), (1.0, 85));
//!
//! let (mut remainder, mut quotient) = ([0.0_f32; 2], [0; 2]);
//! devmath::slice::remquo(&[7.0, -9.0], &[2.0, 4.0], &mut remainder, &mut quotient);
//! assert_eq!((remainder, quotient), ([-1.0, -1.0], [4, -2]));
//! ```
//!
//! | For | Use |
//! |---|---|
//! | Results that replace the arguments | [`slice::in_place`] |
//! | One number for every element | [`slice::broadcast`] |
//! | A whole expression, or strided data | [`Batch`] |
//! | Many remainders by one divisor | [`Divisor`] |
//! | The length of a vector of any size | [`norm`] and [`rnorm`] |
//! | Generic code | [`Float`] for operators, and [`Math`] for methods |
#![no_std]
// Writing a kernel for this target takes unstable features in any case.
#![cfg_attr(target_arch = "nvptx64", feature(asm_experimental_arch))]

#[macro_use]
pub mod catalog;

mod activation;
#[doc(hidden)]
pub mod approx;
mod bessel;
mod error_function;
mod exact;
mod exponential;
mod forms;
mod gamma;
mod inverse;
#[doc(hidden)]
pub mod kernel;
mod logarithm;
#[doc(hidden)]
pub mod machine;
#[doc(hidden)]
pub mod narrow;
mod reduced;
mod remainder;
mod root;
#[doc(hidden)]
pub mod rounded;
#[doc(hidden)]
pub mod soft;
mod trigonometric;
mod types;

pub use catalog::functions::*;
pub use forms::{BATCH, Batch, Math, Operand};
pub use remainder::{Divisor, Integer, Number};
pub use root::{norm, rnorm};
pub use types::{Float, Native, Scalar, Single, Type, bf16, f16};

/// Where cargo found this package, for the build of `device`, which reads its source.
#[doc(hidden)]
pub const PACKAGE_DIRECTORY: Option<&str> = option_env!("CARGO_MANIFEST_DIR");
