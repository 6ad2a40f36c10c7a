//! C++'s overloads, and the conversions from `double`.

use super::routes::{Reference, Route, subjects};
use crate::values::conversions::doubles;
use crate::values::thread_mode::{MODES, in_mode};
use crate::{Finished, Folder, finish};
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Instance};
use devmath::{Type, bf16, f16};
use devmath_ctest::format::canonical;
use host::backends::c_harness;
use itertools::Itertools;
use rayon::prelude::*;
use std::process::Command;

/// Turns the symbol of each instance into a call of the overload, with `Own` for a 16-bit type.
fn through_overloads(instances: &[Instance], narrow: Type, own: &str) -> String {
    let definition = |instance @ Instance { function, signature }: &Instance| {
        let cast = |ty, to: &str, value: &str| match ty == narrow {
            true => format!("dvm_same_bits<{to}>({value})"),
            false => value.to_owned(),
        };
        let pointer = if signature.results.get(1) == Some(&narrow) { "(Own *)s" } else { "s" };
        let arguments = c_harness::arguments(signature, |ty, name| cast(ty, "Own", name), pointer);
        format!(
            "#define {}({}) {}\n",
            instance.symbol(DEFAULT_IMPLEMENTATION),
            c_harness::arguments(signature, |_, name| name.to_owned(), "s"),
            cast(
                signature.results[0],
                narrow.c_name(),
                &format!("devmath::{}({arguments})", function.name)
            ),
        )
    };
    format!("{own}\n{}", instances.iter().map(definition).join(""))
}

/// All but `not`, which is a keyword, and the forms of `nan` that a 16-bit code cannot choose.
fn overloaded() -> impl Iterator<Item = Instance> {
    let is_narrow_nan = |it: &Instance| it.function.name == "nan" && it.signature.ty.bits() == 16;
    Instance::all().filter(move |it| it.function.name != "not" && !is_narrow_nan(it))
}

fn one_of_each_shape(ty: Type) -> Vec<Instance> {
    let of_type = overloaded().filter(|instance| instance.signature.ty == ty);
    of_type.unique_by(|instance| format!("{:?}", instance.signature)).collect()
}

#[test]
#[ignore = "needs g++"]
fn every_overload_is_its_function() {
    Vec::from_iter(overloaded()).par_chunks(128).for_each(|instances| {
        let text = through_overloads(instances, Type::F16, "typedef _Float16 Own;");
        let route = Route::Amid("g++ -std=c++11 -march=native -Wall -Werror", ["", &text]);
        let reference = Reference::new(&subjects(instances.iter().copied()));
        assert_eq!(reference.differences(route).unwrap(), [""; 0]);
    });
}

#[test]
#[ignore = "needs nvcc"]
fn cuda_s_own_16_bit_types_have_overloads() {
    for (ty, own) in [
        (Type::F16, "#include <cuda_fp16.h>\ntypedef __half Own;"),
        (Type::Bf16, "#include <cuda_bf16.h>\ntypedef __nv_bfloat16 Own;"),
    ] {
        let instances = one_of_each_shape(ty);
        let route = Route::NvccAmid(["", &through_overloads(&instances, ty, own)]);
        let reference = Reference::new(&subjects(instances.iter().copied()));
        assert_eq!(reference.differences(route).unwrap(), [""; 0]);
    }
}

/// Compiles `text` after the header to the library `out`.
fn compile(folder: &Folder, command: &str, text: &str) -> Finished {
    // Programs do define such macros.
    let names = ["N", "T", "X", "real"];
    let [before, after] =
        ["define", "undef"].map(|verb| names.map(|it| format!("#{verb} {it}\n")).concat());
    folder.write("in", format!("{before}{}\n{after}{text}", device::HEADER));
    let line = format!("{command} -shared -fPIC -Wall -Werror in -o out");
    finish(Command::new("sh").args(["-c", &line]).current_dir(folder.path("")))
}

#[test]
#[ignore = "needs g++ and clang"]
fn mixed_arguments_are_promoted_as_in_cmath() {
    let text = "
        #include <cmath>
        #include <type_traits>
        #define GIVES(T, call) static_assert(std::is_same<T, decltype(devmath::call)>::value, #call);
        struct Proxy { operator float() const; };
        GIVES(float, exp(1.f)) GIVES(double, exp(1)) GIVES(float, exp(Proxy())) GIVES(bool, isnan(1))
        GIVES(double, pow(1.f, 2.0)) GIVES(double, pow(1.f, 2)) GIVES(float, pown(1.f, 2))
        GIVES(float, fma(1.f, 1.f, 1.f)) GIVES(double, fma(1.f, 1.f, 1u)) GIVES(double, sincos(1, (double *)0))
        GIVES(int, mod_floor(-1, 7)) GIVES(long, mod_floor(-1, 7LL)) GIVES(unsigned, rem(1u, 7))
        GIVES(double, mod_floor(-1, 7.5)) GIVES(_Float16, exp(_Float16()))
        extern \"C\" double mixed() { return devmath::pow(0.5f, 2) + devmath::mod_floor(-1, 7LL); }";
    for compiler in ["g++ -std=c++11 -x c++", "clang++-22 -std=c++23 -x c++"] {
        let folder = Folder::new();
        assert_eq!(compile(&folder, compiler, text).stderr, "");
        // SAFETY: it is the library above.
        let mixed = unsafe {
            libloading::Library::new(folder.path("out"))
                .unwrap()
                .get::<extern "C" fn() -> f64>("mixed")
                .unwrap()()
        };
        assert_eq!(mixed, 6.25);
        for (call, cause) in
            [("mod_floor(-1, sizeof 1)", "signed dividend"), ("exp(1.L)", "ambiguous")]
        {
            let refusal =
                compile(&folder, compiler, &format!("double f() {{ return devmath::{call}; }}"));
            assert!(refusal.stderr.contains(cause), "{}", refusal.stderr);
        }
    }
}

#[test]
#[ignore = "needs gcc"]
fn overriding_the_built_ins_is_refused_outside_opencl() {
    let refusal = compile(&Folder::new(), "gcc -DDEVMATH_OVERRIDE_BUILTINS -x c", "");
    assert!(refusal.stderr.contains("DEVMATH_OVERRIDE_BUILTINS is only for OpenCL"));
}

#[test]
#[ignore = "needs gcc"]
fn a_double_narrows_as_in_rust_in_every_mode() {
    let (folder, values) = (Folder::new(), Vec::from_iter(doubles()));
    let text = "unsigned both(double x) {
        return (unsigned)devmath_f16_to_bits(devmath_f16_from_f64(x)) << 16 | devmath_bf16_to_bits(devmath_bf16_from_f64(x));
    }";
    assert_eq!(
        compile(
            &folder,
            "gcc -O2 -fsanitize=undefined -fsanitize-undefined-trap-on-error -x c",
            text
        )
        .stderr,
        ""
    );
    // SAFETY: it is the library above.
    let library = unsafe { libloading::Library::new(folder.path("out")) }.unwrap();
    // SAFETY: that is its prototype.
    let both = *unsafe { library.get::<extern "C" fn(f64) -> u32>("both") }.unwrap();
    let same = |halves: [u16; 2]| canonical(&[Type::F16, Type::Bf16], halves.map(u64::from));
    for mode in MODES {
        let found = in_mode(mode, &mut || Vec::from_iter(values.iter().map(|&x| both(x))));
        let in_rust = in_mode(mode, &mut || {
            Vec::from_iter(
                values.iter().map(|&x| [f16::from_f64(x).to_bits(), bf16::from_f64(x).to_bits()]),
            )
        });
        for ((&x, found), in_rust) in values.iter().zip(found).zip(in_rust) {
            let expected = same([f16::from_f64(x).to_bits(), bf16::from_f64(x).to_bits()]);
            assert_eq!(
                [same([(found >> 16) as u16, found as u16]), same(in_rust)],
                [expected; 2],
                "{x:e}, mode {mode:#x}"
            );
        }
    }
}
