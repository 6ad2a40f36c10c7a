//! The unchanged programs of `examples/libdevice`, through their real compilers.

use crate::simulate::{self, instance};
use crate::toolchains::{Scratch, artifacts};
use devmath::Type;
use devmath_ctest::column::COLUMNS;
use devmath_ctest::{Case, Results};
use devmath_ptxsim::Module;
use std::path::Path;

/// How many of the kernel's results are not devmath's, when `tool` compiles it with `libdevice`.
fn differences(tool: &str, libdevice: &Path, options: &str) -> usize {
    let scratch = Scratch::new();
    let build = "PYTHON=$DEVMATH_PYTHON $EXAMPLES/libdevice/build";
    scratch.run(&format!("{build} {tool} {libdevice:?} {options} >wave.ptx"));
    let ptx = scratch.read("wave.ptx");
    assert!(!ptx.contains(".func"), "{tool} {options} leaves a call");
    let [kernel] = &devmath_ptxsim::signatures(&ptx).unwrap()[..] else { panic!("{ptx}") };

    let fmod = instance("fmod", Type::F32);
    let cases = simulate::cases(fmod);
    // Triton adds pointers to scratch memory, which this kernel does not use.
    let parameters = |[x, y, .., out, _]: [u64; COLUMNS]| {
        [x, y, out, 0, 0][..kernel.parameter_bytes.len()].to_vec()
    };
    let module = Module::parse(&ptx).unwrap();
    let results = simulate::run((&module, &kernel.name), fmod.signature, &cases, parameters);
    let is_wrong = |(case, [result, _]): &(Case, Results)| {
        let [x, y, result] = [case[0], case[1], *result].map(|it: u64| f32::from_bits(it as u32));
        let expected = devmath::exp(devmath::sin(devmath::fmod(x, y)));
        result.to_bits() != expected.to_bits() && !(result.is_nan() && expected.is_nan())
    };
    cases.into_iter().zip(results).filter(is_wrong).count()
}

fn check(tool: &str, each_options: &[&str]) {
    for options in each_options {
        let ours = artifacts().join("libdevice.10.bc");
        assert_eq!(differences(tool, &ours, options), 0, "{tool} {options}");
    }
    assert_ne!(differences(tool, &super::nvidia_s(), ""), 0, "{tool} ignores the file");
}

#[test]
#[ignore = "needs nvcc"]
fn nvcc() {
    check("nvcc", &["", "--use_fast_math", "-arch=sm_100", "-arch=sm_100 --use_fast_math"]);
}

#[test]
#[ignore = "needs clang and the CUDA toolkit"]
fn clang() {
    check("clang", &["", "-ffast-math"]);
}

#[test]
#[ignore = "needs Triton and the CUDA toolkit"]
fn triton() {
    check("triton", &[""]);
}

#[test]
#[ignore = "needs Numba and the CUDA toolkit"]
fn numba() {
    check("numba", &[""]);
}

#[test]
#[ignore = "needs JAX and the CUDA toolkit"]
fn xla() {
    check("xla", &[""]);
}

#[test]
#[ignore = "needs MLIR and the CUDA toolkit"]
fn mlir() {
    check("mlir", &[""]);
}
