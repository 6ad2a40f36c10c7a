//! Every function of the catalog has the same bits by every route.

use super::routes::{Reference, Route, subjects};
use devmath::catalog::{Bound, Instance};
use host::backends::opencl::OpenCl;
use rayon::prelude::*;
use std::{process::Command, time::Instant};

/// The subjects in one program: enough to spread a compiler's start, and few enough to share out.
const SUBJECTS: usize = 64;

fn compare(routes: &[Route]) {
    let subjects = subjects(Instance::all());
    let references: Vec<Reference> = subjects.par_chunks(SUBJECTS).map(Reference::new).collect();
    let by_route = |&route: &Route| {
        let start = Instant::now();
        let of = |reference: &Reference| {
            reference
                .differences(route)
                .unwrap_or_else(|error| vec![format!("{}: {error:#}", route.name())])
        };
        let lines: Vec<String> = references.par_iter().flat_map(of).collect();
        println!("{}: {:.0?}", route.name(), start.elapsed());
        lines
    };
    let differences: Vec<String> = routes.par_iter().flat_map(by_route).collect();
    let cases: usize = references.iter().map(Reference::cases).sum();
    println!("{} functions and types, {cases} cases on each route", subjects.len());
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
#[ignore = "needs gcc, clang and an OpenCL device that reads SPIR-V"]
fn on_every_route() {
    let device = OpenCl::open(&Default::default()).unwrap();
    compare(&[
        Route::Ptx,
        Route::Cpu("gcc -O2 -ffp-contract=fast -Wall -Wextra -Werror"),
        Route::Cpu("clang-22 -O2 -march=native -ffp-contract=fast -Wall -Wextra -Werror"),
        Route::Flushing,
        Route::OpenCl(&device),
        Route::Spirv(&device),
    ]);
}

#[test]
#[ignore = "needs NVRTC"]
fn as_cuda_with_fast_math() {
    compare(&[Route::Nvrtc("--use_fast_math")]);
}

#[test]
#[ignore = "needs gcc"]
fn an_unfused_fma_shows() {
    let remquo = subjects(Instance::all().filter(|instance| instance.function.name == "remquo"));
    let route = Route::Cpu("gcc -ffp-contract=off -D__builtin_fmaf(a,b,c)=(a*b+c)");
    let lines = Reference::new(&remquo).differences(route).unwrap().join("\n");
    assert!(lines.contains("remquo f32") && !lines.contains("remquo f64"), "{lines}");
}

/// The macro makes C stand in for OpenCL C without `cl_khr_fp64`, which is then only compiled.
#[test]
#[ignore = "needs gcc and clang"]
fn correct_rounding_needs_no_double() {
    let names = ["cr_exp", "cr_pow", "cr_atan2", "cr_tgamma", "hypot", "rnorm3d", "logaddexp"];
    let is_chosen =
        |it: &Instance| names.contains(&it.function.name) && it.bound() == Bound::Rounded;
    let route = Route::Amid("gcc -O1 -Wall -Werror", ["#define DVM_WITHOUT_F64", ""]);
    let reference = Reference::new(&subjects(Instance::all().filter(is_chosen)));
    assert_eq!(reference.differences(route).unwrap(), [""; 0]);

    let check =
        "-x cl -cl-std=CL1.2 -target spir64 -Xclang -cl-ext=-cl_khr_fp64 -Werror -fsyntax-only";
    let folder = crate::Folder::new();
    folder.write("devmath.h", device::HEADER);
    let mut clang = Command::new("clang-22");
    assert!(clang.args(check.split(' ')).arg(folder.path("devmath.h")).status().unwrap().success());
}
