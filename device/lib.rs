//! devmath's kernels as constants, ready for a GPU driver or for LLVM.
//!
//! Building this crate also leaves them as files in `target/<profile>/devmath/`. Each function
//! is `devmath_<function>_<type>`, with OpenCL's C signature.
#![no_std]

/// The library as one header for CUDA C++, HIP, OpenCL C, C and C++.
pub const HEADER: &str = include_str!(concat!(env!("OUT_DIR"), "/devmath.h"));

/// The library as PTX, for sm_75 and up.
pub const PTX: &str = include_str!(concat!(env!("OUT_DIR"), "/devmath.ptx"));

/// The parts of [`HEADER`] that the `functions` with these names need. Joined, they are a header.
pub fn header_parts(functions: &[&str]) -> impl Iterator<Item = &'static str> {
    needed(HEADER, include!(concat!(env!("OUT_DIR"), "/devmath.h.rs")), functions)
}

/// The same for [`PTX`].
pub fn ptx_parts(functions: &[&str]) -> impl Iterator<Item = &'static str> {
    needed(PTX, include!(concat!(env!("OUT_DIR"), "/devmath.ptx.rs")), functions)
}

/// Each part is a range of `text`, with the functions that need it. All need one that names none.
fn needed(
    text: &'static str,
    parts: &'static [(core::ops::Range<usize>, &[&str])],
    functions: &[&str],
) -> impl Iterator<Item = &'static str> {
    let is_needed = |by: &[&str]| by.is_empty() || by.iter().any(|name| functions.contains(name));
    parts.iter().filter(move |(_, by)| is_needed(by)).map(|(bytes, _)| &text[bytes.clone()])
}

/// The library as LLVM IR for nvptx64.
pub const NVPTX64_IR: &str = include_str!(concat!(env!("OUT_DIR"), "/devmath-nvptx64.ll"));

/// The library as LLVM bitcode for nvptx64.
pub const NVPTX64_BITCODE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/devmath-nvptx64.bc"));

/// `libdevice.10.bc`, which stands in for NVIDIA's file of that name.
pub const LIBDEVICE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libdevice.10.bc"));

/// `libdevice-cr.10.bc`: the same, with the correctly rounded form of each function that has one.
pub const ROUNDED_LIBDEVICE: &[u8] =
    include_bytes!(concat!(env!("OUT_DIR"), "/libdevice-cr.10.bc"));

/// The library as LLVM IR for amdgcn.
pub const AMDGCN_IR: &str = include_str!(concat!(env!("OUT_DIR"), "/devmath-amdgcn.ll"));

/// The library as LLVM bitcode for amdgcn.
pub const AMDGCN_BITCODE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/devmath-amdgcn.bc"));

/// The library as LLVM IR for spirv64.
pub const SPIRV64_IR: &str = include_str!(concat!(env!("OUT_DIR"), "/devmath-spirv64.ll"));

/// The library as LLVM bitcode for spirv64.
pub const SPIRV64_BITCODE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/devmath-spirv64.bc"));

/// The library as `devmath-link` needs it for CPUs. It is no artifact, since nothing in it resists a
/// compiler's flags or a thread's floating-point mode.
#[doc(hidden)]
pub const CPU_BITCODE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/cpu.bc"));

/// The file name and contents of every artifact. `devmath.spv` is among them if LLVM 22's `llc`
/// was installed at build time.
pub static ARTIFACTS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/artifacts.rs"));

/// The name and PTX of each of the tester's modules:
///
/// | Name | Its one kernel |
/// |---|---|
/// | `generate` | `generate` makes arguments |
/// | `apply_<function>_<type>_<implementation>` | `apply` computes results |
/// | `repeat_<function>_<type>_<implementation>` | `repeat` is the compute-bound benchmark |
/// | `hold_<function>_<type>_prepared` | `hold` is the same with the divisor prepared once |
/// | `judge_<function>_<type>` | the kernel of that name judges results |
/// | `remquo_example` | the kernel of that name is the examples' kernel, built directly |
pub static TESTER_MODULES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/tester.rs"));
