//! Every function of the catalog has the same bits by every route.

use super::routes::{Reference, Route, subjects};
use devmath::Type;
use devmath::catalog::{Bound, Instance};
use host::backends::opencl::OpenCl;
use rayon::prelude::*;
use std::{process::Command, time::Instant};

/// The subjects in one program: enough to spread a compiler's start, and few enough to share out.
const SUBJECTS: usize = 64;

/// Whether the SPIR-V of `instance` calls the integer routines that stand in for `f64`.
fn is_softened(instance: &Instance) -> bool {
    let head = format!("@devmath_{}(", instance.to_string().replace(' ', "_"));
    let (_, rest) = device::SPIRV64_IR.split_once(&head).expect("each is defined");
    rest.split("\n}").next().is_some_and(|body| body.contains("@dvm_soft_"))
}

fn compare(routes: &[Route], is_chosen: impl Fn(&Instance) -> bool) {
    let subjects = subjects(Instance::all().filter(is_chosen));
    assert!(!subjects.is_empty());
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
    let routes = [
        Route::Ptx,
        Route::Cpu("gcc -O2 -ffp-contract=fast -Wall -Wextra -Werror"),
        Route::Cpu("clang-22 -O2 -march=native -ffp-contract=fast -Wall -Wextra -Werror"),
        Route::Flushing,
        Route::OpenCl(&device),
    ];
    compare(&routes, |_| true);
    let is_quick = |it: &Instance| it.function.name == "hypot";
    compare(&[Route::Spirv(&device)], |it| !is_softened(it) || is_quick(it));
}

/// PoCL's optimiser inlines every routine, and takes many minutes for these 16-bit functions.
#[test]
#[ignore = "needs an OpenCL device that reads SPIR-V, and POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable"]
fn as_spirv_without_f64() {
    compare(&[Route::Spirv(&OpenCl::open(&Default::default()).unwrap())], is_softened);
}

#[test]
#[ignore = "needs NVRTC"]
fn as_cuda_with_fast_math() {
    compare(&[Route::Nvrtc("--use_fast_math")], |_| true);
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
    let is_chosen = |it: &Instance| {
        names.contains(&it.function.name)
            && it.bound() == Bound::Rounded
            && it.signature.ty != Type::F64
    };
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
