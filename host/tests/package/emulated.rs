//! Other CPUs, under `qemu-user`: 64-bit Arm, and x86-64 without fma.

use super::program::{Program, arrays, loops, loops_of, reproducible};
use super::{libm, linking, run, with_vector_form};
use devmath::Type;
use devmath::catalog::Instance;
use rayon::prelude::*;

/// Between them these have every primitive, and every way to reach one.
fn few() -> Vec<Instance> {
    let is_chosen = |it: &Instance| ["exp", "floor", "fmod"].contains(&it.function.name);
    Instance::all()
        .filter(|it| is_chosen(it) && matches!(it.signature.ty, Type::F32 | Type::F64))
        .collect()
}

#[test]
#[ignore = "needs the C package and qemu-user"]
fn without_fma_the_header_and_the_library_have_the_digests() {
    let (instances, library) = (few(), format!("-DDEVMATH_LIBRARY {{}} {}", linking("devmath")));
    let builds = [
        ("Nehalem", "gcc -O2 {} -lm".to_owned()),
        ("Nehalem", format!("gcc -O3 -fopenmp-simd -DDEVMATH_OPENMP_SIMD {library}")),
        ("SandyBridge", format!("gcc -O3 -mavx {library}")),
    ];
    builds.par_iter().for_each(|(cpu, command)| {
        let program = Program::of_c(&instances, loops(&instances), command);
        program.assert_digests(&format!("qemu-x86_64 -cpu {cpu},check=off"));
    });
}

const ARM_GCC: &str = "aarch64-linux-gnu-gcc -Wall -Werror";
const QEMU: &str = "qemu-aarch64 -L /usr/aarch64-linux-gnu";

/// The command that builds a program for Arm, with a `library` that `.ci/checks/arm` has made.
fn on_arm_with(library: &str, flags: &str) -> String {
    let folder = std::env::var("DEVMATH_ARM").expect("`.ci/checks/arm` sets this");
    format!("{ARM_GCC} {flags} {{}} -L{folder} -Wl,-rpath,{folder},--gc-sections -l{library} -lm")
}

/// `build` makes a program for some instances. It runs for all, and for a few in another mode.
fn assert_digests_on_arm(instances: &[Instance], build: impl Fn(&[Instance]) -> Program + Sync) {
    instances.par_chunks(64).for_each(|some| build(some).assert_digests(QEMU));
    build(&few()).assert_digests(&format!("ROUND_UP_AND_FLUSH=1 {QEMU}"));
}

#[test]
#[ignore = "needs qemu-user and a compiler for Arm"]
fn on_arm_the_header_has_the_digests() {
    let command = format!("{ARM_GCC} -O2 {{}} -lm");
    assert_digests_on_arm(&reproducible(Instance::all()), |some| {
        Program::of_c(some, loops(some), &command)
    });
}

#[test]
#[ignore = "needs qemu-user and the library for Arm"]
fn on_arm_the_slices_have_the_digests() {
    let command = on_arm_with("devmath_c", "");
    assert_digests_on_arm(&reproducible(Instance::all()), |some| {
        Program::of_c(some, arrays(some), &command)
    });
}

#[test]
#[ignore = "needs qemu-user and the library for Arm"]
fn on_arm_the_scalar_and_vector_functions_have_the_digests() {
    let build = |level, some: &[Instance]| {
        let command = on_arm_with("devmath_c", &format!("{level} -DDEVMATH_LIBRARY"));
        Program::of_c(some, loops(some), &command)
    };
    assert_digests_on_arm(&reproducible(Instance::all()), |some| build("-O1", some));
    assert_digests_on_arm(&reproducible(with_vector_form()), |some| {
        let program = build("-O3", some);
        let callees = program.callees("aarch64-linux-gnu-objdump");
        for symbol in some.iter().map(|instance| format!("v_{}", instance.symbol("devmath"))) {
            let is_called = |name: &String| name.starts_with("_ZGVn") && name.ends_with(&symbol);
            assert!(callees.iter().any(is_called), "{symbol}");
        }
        program
    });
}

#[test]
#[ignore = "needs the library for Arm"]
fn on_arm_each_approximation_s_slices_have_vector_arithmetic() {
    let approximations = Instance::all().filter(|it| it.function.bound.is_approximation());
    // NEON has no gather, and LLVM does not vectorise a loop that reads as much of a table as these do.
    // `jn` and `yn` have no SIMD form anywhere.
    let bessel = ["cyl_bessel_i0", "cyl_bessel_i1", "j0", "j1", "y0", "y1", "jn", "yn"];
    let in_pieces = |it: &Instance| {
        ["cr_erf", "cr_erfc"].contains(&it.function.name) && it.signature.ty.bits() == 64
    };
    let approximations =
        approximations.filter(|it| !bessel.contains(&it.function.name) && !in_pieces(it));
    let instances = Vec::from_iter(approximations.filter(|it| it.signature.ty.bits() > 16));
    let command = on_arm_with("devmath_c", "");
    let program = Program::of_c(&instances, arrays(&instances), &command);
    let listing =
        run(&format!("aarch64-linux-gnu-objdump -d {}", program.folder.path("program").display()));
    let loops = Vec::from_iter(
        listing
            .split("\n\n")
            .filter(|it| it.lines().next().is_some_and(|name| name.contains("with_neon4long"))),
    );
    assert_eq!(loops.len(), instances.len());
    assert_eq!(loops.iter().find(|code| !code.contains("\tfmla\tv")), None);
}

#[test]
#[ignore = "needs qemu-user and the library for Arm"]
fn on_arm_the_drop_in_libm_has_the_digests() {
    let (instances, command) = (few(), on_arm_with("devmath-libm", "-O1"));
    let program = Program::of_c(&instances, loops_of(libm::MATH, &instances, libm::call), &command);
    program.assert_digests(QEMU);
}
