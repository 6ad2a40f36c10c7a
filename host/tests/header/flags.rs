//! A consumer's flags either leave the bits unchanged, or stop the build and are named.

use super::routes::{Reference, Route, subjects};
use devmath::Type;
use devmath::catalog::Instance;
use host::backends::backend::DeviceOptions as Options;
use host::backends::opencl::OpenCl;
use rayon::prelude::*;
use std::sync::LazyLock;

/// Between them these have every operation that a flag can change.
static SENSITIVE: LazyLock<Reference> = LazyLock::new(|| {
    let names = "remquo mod_floor expm1 log atan2 rsqrt add multiply divide sqrt fmax isless";
    let names: Vec<&str> = names.split(' ').collect();
    let is_chosen = |instance: &Instance| {
        instance.signature.ty == Type::F32 && names.contains(&instance.function.name)
            || instance.signature.ty != Type::Bf16 && instance.function.name == "expm1"
    };
    Reference::new(&subjects(Instance::all().filter(is_chosen)))
});

fn assert_same_bits(route: Route, flags: &str) {
    let lines = SENSITIVE.differences(route).unwrap_or_else(|error| panic!("{flags}: {error:#}"));
    assert!(lines.is_empty(), "with {flags}: {}", lines.join("\n"));
}

/// A function's name can stand for a flag, with `_` in place of `-`.
fn assert_refused(route: Route, flag: &str) {
    let Err(error) = SENSITIVE.differences(route) else { panic!("{flag} is accepted") };
    let (message, name) = (format!("{error:#}").replace('_', "-"), flag.split('=').next().unwrap());
    assert!(message.contains("devmath") && message.contains(name), "{flag}: {message}");
}

#[test]
#[ignore = "needs gcc and clang"]
fn of_c_and_cpp() {
    let harmless = [
        "gcc",
        "clang-22 -O2 -Wall -Wextra -Werror",
        "g++ -O2 -std=c++11 -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror",
        "gcc -O3 -march=native -std=c99 -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror",
        "gcc -O2 -march=native -fsingle-precision-constant -fno-math-errno -fno-trapping-math",
        "g++ -O2 -march=native -std=c++11 -pedantic -Wall -Wextra -Werror",
        "clang-22 -Wall -Wextra -Wconversion -Wdouble-promotion -Werror",
        "clang++-22 -O3 -march=native -ffp-contract=fast -std=c++20 -pedantic -Wall -Wextra -Werror",
    ];
    harmless.par_iter().for_each(|command| assert_same_bits(Route::Cpu(command), command));

    let both = "-ffast-math -Ofast -ffinite-math-only -funsafe-math-optimizations -freciprocal-math -fno-signed-zeros";
    let clang =
        "-fno-honor-nans -fno-honor-infinities -fapprox-func -fdenormal-fp-math=preserve-sign";
    for (compiler, own) in [("gcc", "-mfpmath=387"), ("clang-22", clang)] {
        for flag in both.split(' ').chain(own.split(' ')) {
            assert_refused(Route::Cpu(&format!("{compiler} -O2 {flag}")), flag);
        }
    }
}

#[test]
#[ignore = "needs gcc and clang"]
fn of_pragmas_and_attributes() {
    let (fast, attribute) =
        (r#"#pragma GCC optimize("Ofast")"#, r#"#define noinline noinline, optimize("fast-math")"#);
    ["g++", "g++ -O2", "g++ -O2 -march=native"].par_iter().for_each(|command| {
        for text in [["", fast], ["", attribute], [r#"#pragma GCC optimize("O3")"#, ""]] {
            assert_same_bits(Route::Amid(command, text), &text.concat());
        }
        assert_refused(Route::Amid(command, [fast, ""]), "pragma");
    });
    for part in ["unsafe-math-optimizations", "reciprocal-math", "no-signed-zeros"] {
        let pragma = format!("#pragma GCC optimize({part:?})");
        assert_same_bits(Route::Amid("g++", [&pragma, ""]), part);
        assert_refused(Route::Amid("g++ -O2", [&pragma, ""]), "pragma");
    }
    assert_same_bits(Route::Amid("gcc -O2 -march=native", ["", attribute]), attribute);

    let (imprecise, optimised) =
        ("#pragma float_control(precise, off)", "clang-22 -O2 -march=native");
    assert_same_bits(Route::Amid("clang-22", [imprecise, ""]), imprecise);
    assert_same_bits(Route::Amid(optimised, ["", imprecise]), imprecise);
    let reassociating = "#pragma clang fp reassociate(on)";
    assert_same_bits(Route::Amid(optimised, [reassociating, ""]), reassociating);
    assert_refused(Route::Amid(optimised, [imprecise, ""]), "pragma");
}

#[test]
#[ignore = "needs nvcc and NVRTC"]
fn of_cuda() {
    let flags = ["", "--use_fast_math", "--ftz=true --prec-div=false --prec-sqrt=false"];
    flags.par_iter().for_each(|flags| {
        assert_same_bits(Route::Nvcc(&format!("-Werror all-warnings {flags}")), flags);
        assert_same_bits(Route::Nvrtc(flags), flags);
    });
}

#[test]
#[ignore = "needs PoCL"]
fn of_opencl() {
    let with = |flags: &str| {
        OpenCl::open(&Options { build_options: Some(flags.to_owned()), device: None }).unwrap()
    };
    for flags in [
        "-cl-mad-enable -cl-std=CL3.0 -cl-single-precision-constant",
        "-cl-opt-disable -cl-std=CL1.2 -Werror",
        "-cl-opt-disable -cl-denorms-are-zero",
        "-cl-fp32-correctly-rounded-divide-sqrt -DDEVMATH_CORRECTLY_ROUNDED_DIVIDE_SQRT",
    ] {
        assert_same_bits(Route::OpenCl(&with(flags)), flags);
    }
    assert_same_bits(Route::Spirv(&with("-cl-denorms-are-zero")), "SPIR-V that flushes");
    for flag in [
        "-cl-fast-relaxed-math",
        "-cl-finite-math-only",
        "-cl-unsafe-math-optimizations",
        "-cl-no-signed-zeros",
        "-cl-denorms-are-zero",
    ] {
        assert_refused(Route::OpenCl(&with(flag)), flag);
    }
}
