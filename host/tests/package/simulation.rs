//! `examples/simulation` gives one hash in four languages, through the CMake package.

use super::{directory, run};
use crate::Folder;
use host::backends::choice::BackendChoice;

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/simulation");

/// Builds the example for a CPU that could contract.
fn build(options: &str) -> Folder {
    let folder = Folder::new();
    let (build, prefix) = (folder.path("").display().to_string(), directory("lib") + "/..");
    let flags = ["CXX", "Fortran"].map(|it| format!("-DCMAKE_{it}_FLAGS=-march=native")).join(" ");
    run(&format!(
        "cmake -S {EXAMPLE} -B {build} -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH={prefix} {flags} {options}"
    ));
    run(&format!("cmake --build {build} --parallel"));
    folder
}

fn hash(folder: &Folder, program: &str) -> String {
    run(&folder.path(program).display().to_string())
}

/// The hash of the CUDA program's kernel, on a GPU or else in the simulator.
fn hash_of_ptx(folder: &Folder) -> String {
    let backend = BackendChoice::Auto.for_ptx().unwrap().open().unwrap();
    let mut gpu = backend.gpu(0).unwrap().unwrap();
    let (kernel, mut angles) = (gpu.load(&folder.read("main.ptx"), "swing").unwrap(), [0_u64; 256]);
    let address = gpu.allocate(size_of_val(&angles)).unwrap();
    gpu.launch(kernel, 1, &[address]).unwrap();
    gpu.read(address, bytemuck::cast_slice_mut(&mut angles)).unwrap();
    format!("{:016X}\n", angles.iter().fold(0_u64, |hash, bits| hash.rotate_left(7) ^ bits))
}

#[test]
#[ignore = "needs the C package, CMake, gfortran, nvcc and OpenCL"]
fn every_language_has_one_hash_unless_it_contracts() {
    let tools = std::env::var("DEVMATH_TOOLS").expect("`.ci/tools` sets this");
    let gpus =
        format!("-DOpenCL_ROOT={tools} -DCMAKE_CUDA_ARCHITECTURES=75 -DCMAKE_CUDA_FLAGS=--keep");
    let gnu = build(&gpus);
    let expected = hash(&gnu, "cpp");
    assert_eq!([hash(&gnu, "fortran"), hash(&gnu, "opencl"), hash_of_ptx(&gnu)], [&*expected; 3]);

    let clang =
        build("-DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_Fortran_COMPILER= -DCMAKE_CUDA_COMPILER=");
    assert_eq!(hash(&clang, "cpp"), expected);
    for folder in [&gnu, &clang] {
        assert!(
            run(&format!("nm {}", folder.path("cpp").display())).contains("vv_devmath_pow_f64")
        );
    }

    let script = gnu.path("contract.cmake");
    gnu.write("contract.cmake", "cmake_language(DEFER CALL set_target_properties cpp fortran cuda PROPERTIES DEVMATH_CONTRACT ON)");
    let build = gnu.path("").display().to_string();
    run(&format!("cmake {build} -DCMAKE_PROJECT_INCLUDE={}", script.display()));
    run(&format!("cmake --build {build} --parallel"));
    assert!(![hash(&gnu, "cpp"), hash(&gnu, "fortran"), hash_of_ptx(&gnu)].contains(&expected));
}
