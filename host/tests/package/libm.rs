//! The drop-in libm gives unchanged programs our bits, and keeps glibc's contract.

use super::program::{Program, loops_of};
use super::{directory, linking, run};
use crate::{Folder, header::routes};
use devmath::Type;
use devmath::catalog::{Function, Instance, Library};
use devmath_ctest::Case;
use devmath_ctest::format::Format;
use devmath_ctest::plan::{orders, samples::InputSet};
use devmath_ctest::table::Table;
use host::running::bench::{glibc, header::c_call};

pub const MATH: &str =
    "#define _GNU_SOURCE\n#include <errno.h>\n#include <fenv.h>\n#include <math.h>\n";

fn preloading() -> String {
    format!("LD_PRELOAD={}/libdevmath-libm.so", directory("lib"))
}

fn replaced() -> impl Iterator<Item = Instance> {
    let wide = Instance::all().filter(|it| matches!(it.signature.ty, Type::F32 | Type::F64));
    wide.filter(|instance| instance.function.libm.is_some())
}

fn in_glibc(instance: &Instance) -> bool {
    glibc::symbol(*instance).unwrap().is_some()
}

fn name(Instance { function, signature }: Instance) -> String {
    Library::C
        .symbols(function.plain.unwrap_or(function.name), signature.ty)
        .next()
        .unwrap()
        .to_string()
}

pub fn call(instance: Instance, arguments: &str) -> String {
    c_call(&name(instance), arguments)
}

/// C gives it another sign at a pole, which `contract.c` checks.
fn has_digest(instance: &Instance) -> bool {
    !instance.function.name.ends_with("lgamma_r")
}

/// `<math.h>`, and the prototypes of the functions that this glibc lacks.
fn declarations() -> String {
    let declare = |instance: Instance| {
        let spell = |ty: &Type| if ty.is_float() { ty.c_name() } else { "long long" };
        let parameters = Vec::from_iter(instance.signature.arguments.iter().map(spell)).join(", ");
        format!("{} {}({parameters});\n", instance.signature.ty.c_name(), name(instance))
    };
    MATH.to_owned() + &String::from_iter(replaced().filter(|it| !in_glibc(it)).map(declare))
}

#[test]
#[ignore = "needs the C package"]
fn linked_before_libm_it_has_the_digests() {
    let instances = Vec::from_iter(replaced().filter(has_digest));
    let command = format!("gcc -O1 {{}} {} -lm", linking("devmath-libm"));
    Program::of_c(&instances, loops_of(&declarations(), &instances, call), &command)
        .assert_digests("");
}

#[test]
#[ignore = "needs the C package"]
fn the_rounded_one_has_the_digests_of_the_cr_functions() {
    let instances = Vec::from_iter(replaced().filter(has_digest).map(Instance::rounded));
    let program = |library| {
        let command = format!("gcc -O1 {{}} {} -lm", linking(library));
        Program::of_c(&instances, loops_of(&declarations(), &instances, call), &command)
    };
    program("devmath-libm-cr").assert_digests("");
    let plain = program("devmath-libm").differences("");
    assert!(["cr_exp f32", "cr_exp f64"].iter().all(|name| plain.iter().any(|it| it == name)));
}

#[test]
#[ignore = "needs the C package"]
fn preloaded_it_has_the_digests_in_glibc_s_vector_symbols_too() {
    let instances = Vec::from_iter(replaced().filter(has_digest).filter(in_glibc));
    // The macro makes glibc declare its vector functions, and the rest of fast math stays off.
    let prelude = format!("#define __FAST_MATH__\n{MATH}#undef __FAST_MATH__\n");
    for flags in ["", "-mavx2"] {
        let command = format!("gcc -O3 -fno-math-errno {flags} {{}} -lm");
        let program = Program::of_c(&instances, loops_of(&prelude, &instances, call), &command);
        assert!(program.callees("objdump").iter().any(|name| name.ends_with("vv_pow")));
        program.assert_digests(&preloading());
        if flags.is_empty() {
            let exp = [Function::named("exp").unwrap().instance(Type::F64).unwrap()];
            let glibc = Program::of_c(&exp, loops_of(&prelude, &exp, call), &command);
            assert_eq!(glibc.differences(""), ["exp f64"]);
        }
    }

    let symbols = |file: &str| {
        run(&format!("nm --dynamic --defined-only --without-symbol-versions -j {file}"))
    };
    let ours = symbols(&(directory("lib") + "/libdevmath-libm.so"));
    let theirs = symbols(run("gcc -print-file-name=libmvec.so.1").trim());
    let is_missing = |name: &&str| name.starts_with("_ZGV") && !ours.lines().any(|it| it == *name);
    assert_eq!(theirs.lines().find(is_missing), None);
}

// A call's report is 100 times `errno` plus the flags that programs trap. For a result at an end of
// the range, which another libm may round beyond it, the report is one of these two minus the flags.
const SUBNORMAL: i32 = -100;
const LARGEST: i32 = -200;
const INVALID: i32 = 1;
const DOMAIN: i32 = 100 * libc::EDOM + INVALID;
const UNDERFLOW: i32 = 100 * libc::ERANGE;
const POLE: i32 = UNDERFLOW + 4;
const OVERFLOW: i32 = UNDERFLOW + 8;

/// A program that gives the report of each call as its result.
fn reporter(instances: &[Instance], libraries: &str) -> Program {
    let source = loops_of(&declarations(), instances, |instance, arguments| {
        format!(
            "({{ errno = 0; feclearexcept(FE_ALL_EXCEPT); volatile {} r = {};
                int flags = fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
                int is_largest = fabs(r) == (sizeof r == 4 ? __FLT_MAX__ : __DBL_MAX__);
                fpclassify(r) == FP_SUBNORMAL ? {SUBNORMAL} - flags : is_largest ? {LARGEST} - flags : 100 * errno + flags; }})",
            instance.signature.ty.c_name(),
            call(instance, arguments)
        )
    });
    Program::of_c(instances, source, &format!("gcc -O1 -fno-builtin {{}} {libraries} -lm"))
}

/// Each case without a signalling NaN or an order that glibc is too slow for, and its report.
fn reports(program: &Program, which: usize, instance: Instance) -> Vec<(Case, i32)> {
    let format = Format::of(instance.signature.ty);
    let mut cases = routes::cases(instance);
    cases.extend(InputSet::USUAL.into_iter().flat_map(|set| set.cases(instance, 1 << 15)));
    cases.retain(|case| case.iter().all(|&raw| !format.is_nan(raw) || format.is_quiet_nan(raw)));
    cases.retain(|&case| orders::is_low(instance, case));
    let mut table = Table::of_cases(instance.signature, &cases);
    program.fill("", which, &mut table);
    let rows = (0..cases.len()).map(|row| table.row(row));
    rows.map(|(case, [report, _])| (case, format.to_f64(report) as i32)).collect()
}

#[test]
#[ignore = "needs the C package"]
fn errors_are_reported_as_glibc_reports_them_and_nothing_else_is_raised() {
    let (mut instances, newer): (Vec<_>, Vec<_>) = replaced().partition(in_glibc);
    let (theirs, shared) = (reporter(&instances, ""), instances.len());
    instances.extend(newer);
    let ours =
        ["devmath-libm", "devmath-libm-cr"].map(|it| (it, reporter(&instances, &linking(it))));
    // The last is for glibc 2.36's `remquo`, which sets no `errno`.
    let excused = [
        [SUBNORMAL, UNDERFLOW],
        [UNDERFLOW, SUBNORMAL],
        [LARGEST, OVERFLOW],
        [OVERFLOW, LARGEST],
        [0, SUBNORMAL],
        [SUBNORMAL, 0],
        [0, LARGEST],
        [LARGEST, 0],
        [INVALID, DOMAIN],
    ];
    let mut wrong = Vec::new();
    let each = instances.iter().enumerate().flat_map(|it| ours.iter().map(move |ours| (it, ours)));
    for ((which, &instance), (library, ours)) in each {
        let found = reports(ours, which, instance);
        let expected = if which < shared { &reports(&theirs, which, instance) } else { &found };
        let is_wrong = |&(&(_, expected), &(_, found)): &(&(Case, i32), &(Case, i32))| {
            ![0, SUBNORMAL, LARGEST, DOMAIN, UNDERFLOW, POLE, OVERFLOW].contains(&found)
                || found != expected && !excused.contains(&[expected, found])
        };
        wrong.extend(
            expected
                .iter()
                .zip(&found)
                .find(is_wrong)
                .map(|it| format!("{library}, {instance}: {it:x?}")),
        );
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs the C package"]
fn what_only_c_has_is_right() {
    let (folder, sources) =
        (Folder::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/package/sources"));
    let program = folder.path("contract").display().to_string();
    let linker = std::path::Path::new(env!("CARGO_BIN_EXE_host")).with_file_name("devmath-link");
    run(&format!("{} {sources}/linked.ll --target x86_64 -o {program}.o", linker.display()));
    let libraries = format!("{program}.o {} -lm", linking("devmath-libm"));
    run(&format!("gcc -O1 -fno-builtin -mavx2 {sources}/contract.c {libraries} -o {program}"));
    run(&program);
}

#[test]
#[ignore = "needs the C package, and Debian's Python with its tests"]
fn cpython_passes_its_own_tests() {
    let python = format!("env {} /usr/bin/python3", preloading());
    let script = "import math; print(*(math.exp(x / 100) for x in range(999)))";
    let printed = run(&format!("{python} -c '{script}'"));
    let values = printed.split_whitespace().map(|word| word.parse::<f64>().unwrap());
    assert!(values.eq((0..999).map(|x| devmath::exp(f64::from(x) / 100.0))));
    assert_ne!(printed, run(&format!("/usr/bin/python3 -c '{script}'")));
    run(&format!("{python} -m test test_math test_cmath test_float test_pow"));
}
