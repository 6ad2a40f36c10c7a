//! The unchanged programs of `examples/libdevice`, through their real compilers.

use crate::simulate::{self, instance};
use crate::toolchains::{Scratch, artifacts};
use devmath::Type;
use devmath_ctest::column::COLUMNS;
use devmath_ctest::{Case, Results};
use devmath_ptxsim::Module;
use std::path::Path;

/// How many of the kernel's results are not devmath's, when `tool` compiles it with `libdevice`.
fn differences(tool: &str, libdevice: &Path, options: &str, wave: fn(f32) -> f32) -> usize {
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
        let expected = wave(devmath::fmod(x, y));
        result.to_bits() != expected.to_bits() && !(result.is_nan() && expected.is_nan())
    };
    cases.into_iter().zip(results).filter(is_wrong).count()
}

fn check(tool: &str, each_options: &[&str]) {
    let plain = |x| devmath::exp(devmath::sin(x));
    let rounded = |x| devmath::cr_exp(devmath::cr_sin(x));
    for options in each_options {
        for (file, wave) in
            [("libdevice.10.bc", plain as fn(_) -> _), ("libdevice-cr.10.bc", rounded)]
        {
            assert_eq!(
                differences(tool, &artifacts().join(file), options, wave),
                0,
                "{tool} {file} {options}"
            );
        }
    }
    assert_ne!(differences(tool, &super::nvidia_s(), "", plain), 0, "{tool} ignores the file");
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
