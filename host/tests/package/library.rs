//! The compiled library's scalar, vector and array functions.

use super::program::{Program, arrays, loops, reproducible};
use super::{clang_vectors, directory, linking, run, with_vector_form};
use crate::Folder;
use crate::header::routes::{Reference, Route, cases, subjects};
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Instance};
use devmath::machine::Simd;
use devmath_ctest::column::{COLUMNS, Columns, RESULTS};
use devmath_ctest::format::canonical;
use devmath_ctest::table::Table;
use itertools::Itertools;
use rayon::prelude::*;
use std::ptr::null_mut;

#[test]
#[ignore = "needs the C package"]
fn every_function_has_its_bits_in_every_mode_and_under_fast_math() {
    let reference = Reference::new(&subjects(Instance::all()));
    // Linking with -ffast-math would make this whole process flush.
    let flags = "-O1 -ffinite-math-only -DDEVMATH_LIBRARY -Wall -Wextra -Werror -Wl,--no-as-needed";
    let command = format!("g++ {flags} {}", linking("devmath"));
    assert_eq!(reference.differences(Route::Cpu(&command)).unwrap(), [""; 0]);
}

#[test]
#[ignore = "needs the C package"]
fn vectorised_loops_have_the_bits_in_every_mode() {
    let reference = Reference::new(&subjects(with_vector_form()));
    let flags = "-O3 -fopenmp-simd -DDEVMATH_OPENMP_SIMD -DDEVMATH_LIBRARY -DCALLED=DVM_INLINE";
    let command = format!("gcc {flags} -Wl,--no-as-needed {}", linking("devmath"));
    assert_eq!(reference.differences(Route::Cpu(&command)).unwrap(), [""; 0]);
}

#[test]
#[ignore = "needs the C package"]
fn the_static_library_s_arrays_have_the_digests() {
    let instances = reproducible(Instance::all());
    let command = format!("gcc -Wall -Werror {{}} {}/libdevmath.a", directory("lib"));
    Program::of_c(&instances, arrays(&instances), &command).assert_digests("");
}

#[test]
#[ignore = "needs the C package"]
fn the_libraries_define_no_other_names() {
    for file in ["--dynamic {}/libdevmath.so", "{}/libdevmath.a"] {
        let file = file.replace("{}", &directory("lib"));
        let names = run(&format!("nm --defined-only --extern-only --format=just-symbols {file}"));
        assert!(names.lines().contains(&"devmath_exp_f32_array"));
        assert_eq!(names.lines().find(|name| !name.contains("devmath_")), None);
    }
}

#[test]
#[ignore = "needs the C package"]
fn plain_loops_call_vector_variants_that_have_the_digests() {
    let (instances, folder) = (reproducible(with_vector_form()), Folder::new());
    let (clang, wide) = (clang_vectors("", &folder), "gcc -fopenmp-simd -DDEVMATH_OPENMP_SIMD");
    // The same text after the header stands for a function with its own `target` attribute.
    let (avx512, doubled) = ("-mavx512f -mprefer-vector-width=512", true);
    let builds = [
        ("gcc", "", 'b', !doubled),
        ("gcc -mavx", "", 'c', !doubled),
        ("gcc -mavx2", "", 'd', !doubled),
        (&format!("gcc {avx512}"), "", 'e', !doubled),
        (wide, "", 'b', doubled),
        (wide, "#pragma GCC target(\"avx\")\n", 'c', doubled),
        (wide, "#pragma GCC target(\"avx2\")\n", 'd', doubled),
        (&format!("clang-22 {clang}"), "", 'b', !doubled),
        (&format!("clang-22 -mavx2 {clang}"), "", 'd', !doubled),
    ];
    builds.par_iter().for_each(|&(compiler, pragma, isa, is_doubled)| {
        let source =
            loops(&instances).replace("#define KERNEL_", &format!("{pragma}#define KERNEL_"));
        let command =
            format!("{compiler} -O3 -DDEVMATH_LIBRARY -Wall -Werror {{}} {}", linking("devmath"));
        let program = Program::of_c(&instances, source, &command);
        let callees = program.callees("objdump");
        for instance in &instances {
            let vectors = "v".repeat(instance.signature.arguments.len() + usize::from(is_doubled));
            let end = format!("{vectors}_{}", instance.symbol(DEFAULT_IMPLEMENTATION));
            let is_called =
                |it: &String| it.starts_with(&format!("_ZGV{isa}N")) && it.ends_with(&end);
            assert!(
                callees.iter().any(is_called),
                "{compiler} {pragma} does not vectorise {instance}"
            );
        }
        match isa == 'e' && Simd::detect() < Simd::Avx512 {
            true => println!("not run: the AVX-512 variants, which this CPU lacks"),
            false => program.assert_digests(""),
        }
    });
}

/// LLVM decides this by its own heuristics, and no other test would show a loss.
#[test]
#[ignore = "needs the C package"]
fn the_approximations_are_computed_in_vectors() {
    let listing = run(&format!("objdump -d --no-show-raw-insn {}/libdevmath.so", directory("lib")));
    let functions = Vec::from_iter(listing.split("\n\n").filter_map(|it| it.split_once(">:\n")));
    let has_fma = |code: &str, ends: [&str; 2]| {
        code.lines().any(|line| line.contains("\tvf") && ends.iter().any(|it| line.contains(it)))
    };
    let approximations = with_vector_form().filter(|it| it.function.bound.is_approximation());
    for (instance, (isa, bytes)) in
        approximations.cartesian_product([('b', 16), ('d', 32), ('e', 64)])
    {
        let (lanes, symbol) =
            (bytes / instance.signature.ty.bytes(), instance.symbol(DEFAULT_IMPLEMENTATION));
        let vectors = "v".repeat(instance.signature.arguments.len());
        // The common path is a function inside the variant.
        let inner = format!("ZGV{isa}N{lanes}{vectors}_{symbol}5ready");
        let (_, code) = functions.iter().find(|(name, _)| name.contains(&inner)).expect(&inner);
        assert!(has_fma(code, ["ps ", "pd "]) && !has_fma(code, ["ss ", "sd "]), "{inner}");
        assert_eq!(code.contains("%zmm"), isa == 'e', "{inner}");
    }
}

#[test]
#[ignore = "needs the C package"]
fn a_result_may_replace_any_argument() {
    // SAFETY: the library has no initialisers.
    let library = unsafe { libloading::Library::new(directory("lib") + "/libdevmath.so") }.unwrap();
    for instance @ Instance { signature, .. } in Instance::all() {
        let name = format!("{}_array", instance.symbol(DEFAULT_IMPLEMENTATION));
        // SAFETY: up to five pointers and a count are all passed in integer registers, and the
        // columns below are those of the signature.
        let call = |columns: Columns, count: usize| unsafe {
            let function =
                library.get::<extern "C" fn(usize, usize, usize, usize, usize, usize)>(&name);
            let present =
                columns.iter().zip(signature.column_sizes()).filter(|&(_, size)| size > 0);
            let mut words =
                present.map(|(column, _)| column.expose_provenance()).chain([count; COLUMNS]);
            let [a, b, c, d, e, f] = [(); COLUMNS].map(|()| words.next().unwrap());
            function.unwrap()(a, b, c, d, e, f)
        };
        call([null_mut(); COLUMNS], 0);

        let cases = &cases(instance)[..1001];
        let results = |table: &Table| {
            Vec::from_iter(
                (0..cases.len()).map(|row| canonical(signature.results, table.row(row).1)),
            )
        };
        let pairs = signature
            .arguments
            .iter()
            .enumerate()
            .cartesian_product(signature.results.iter().zip(RESULTS..));
        for ((argument, _), (_, result)) in pairs.filter(|((_, one), (other, _))| one == other) {
            let [mut apart, mut in_place] = [(); 2].map(|()| Table::of_cases(signature, cases));
            call(apart.pointers(), cases.len());
            in_place.bytes(result).copy_from_slice(apart.bytes(argument));
            let mut columns = in_place.pointers();
            columns[argument] = columns[result];
            call(columns, cases.len());
            assert!(results(&in_place) == results(&apart), "{instance}: {result} over {argument}");
        }
    }
}
