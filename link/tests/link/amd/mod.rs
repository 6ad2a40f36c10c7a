//! What compilers make of the library for AMD GPUs, run by an interpreter. It is not a GPU.

pub mod calls;
mod interpreter;
mod operations;

use crate::assert_has;
use crate::toolchains::Scratch;
use devmath::Type;
use devmath_compiler::{Export, Target};
use devmath_ctest::format::Format;
use devmath_ctest::{Case, padded};
use interpreter::{Program, TooLong};
use std::collections::HashSet;

const HIP: &str = "-x hip --cuda-device-only --offload-arch=gfx90a -nogpuinc";
const OPENCL: &str = "-x cl -cl-std=CL2.0 --target=amdgcn-amd-amdhsa -mcpu=gfx90a";
const BUILTINS: &str = "-Xclang -mlink-builtin-bitcode -Xclang";
const FLUSHING: &str = "\"denormal-fp-math-f32\"=\"preserve-sign,preserve-sign\"";

/// More instructions than a first step and the 1-ULP function take together.
const BEFORE_LAST_STEP: usize = 1500;

/// Stands for the device library, whose version must be the compiler's.
const OPENCL_BUILTINS: &str =
    "#define clz(a) (a ? __builtin_clzl(a) + 8 * sizeof a - 64 : 8 * sizeof a)\n";

fn named(names: &[&str]) -> Vec<Export> {
    Export::all().filter(|export| names.contains(&export.instance.function.name)).collect()
}

/// The functions that are little but a division or a root, and the first to use each operation
/// on floats in each type.
fn every_primitive() -> Vec<Export> {
    let (mut seen, plain) =
        (HashSet::new(), ["sqrt", "hypot", "divide", "reciprocal", "fmin", "fmax"]);
    let is_chosen = |export: &Export| {
        let start = device::AMDGCN_IR.find(&format!("@{}(", export.symbol())).unwrap();
        let body = device::AMDGCN_IR[start..].lines().take_while(|&line| line != "}");
        let operations = body
            .filter(|line| ["half", "float", "double"].iter().any(|ty| line.contains(ty)))
            .filter_map(|line| line.split_once(" = ")?.1.split(['%', '(', ',', '[']).next())
            .map(|text| {
                text.split(' ')
                    .filter(|word| word.starts_with(|c: char| c == '@' || c.is_alphabetic()))
                    .collect::<String>()
            });
        let new = operations.filter(|operation| seen.insert(operation.clone())).count();
        new > 0 || plain.contains(&export.instance.function.name)
    };
    Export::all().filter(is_chosen).collect()
}

/// `source` through a command that ends in the arguments of clang.
fn by_clang(command: &str, source: &str) -> Program {
    let scratch = Scratch::new();
    scratch.write("calls", source);
    scratch.run(&format!("{command} -nogpulib -O3 -S -I $ARTIFACTS calls -o calls.s"));
    Program::parse(&scratch.read("calls.s"))
}

/// `ir` linked with a file of the library, optimised and compiled by one version of LLVM.
fn by_llc(version: u32, ir: &str, extension: &str) -> Program {
    let scratch = Scratch::new();
    scratch.write("calls.ll", ir);
    scratch.run(&format!(
        "llvm-link-{version} --only-needed --internalize calls.ll $ARTIFACTS/devmath-amdgcn.{extension} -o linked.bc
         opt-{version} -mcpu=gfx90a -O3 linked.bc -o calls.bc
         llc-{version} -mcpu=gfx90a -fp-contract=fast calls.bc -o calls.s"
    ));
    Program::parse(&scratch.read("calls.s"))
}

/// The last step of correct rounding takes milliseconds here. So of the n cases of a function that
/// reach it, about sqrt n are run to the end.
fn differences(program: &Program, exports: &[Export]) -> String {
    let run = |name: &str, cases: &[Case]| {
        let mut long = 0_usize;
        let result = |&case: &Case| {
            if name.contains("_cr_") {
                match program.call_within(BEFORE_LAST_STEP, name, case, false) {
                    Ok(results) => return Some(results.expect("it traps")),
                    Err(TooLong) => long += 1,
                }
            }
            let is_chosen = long.isqrt().pow(2) == long;
            is_chosen.then(|| program.call(name, case, false).expect("it traps"))
        };
        cases.iter().map(result).collect()
    };
    calls::differences_in_bulk(exports, run).join("\n")
}

#[track_caller]
fn check(route: &str, program: &Program, exports: &[Export]) {
    let differences = differences(program, exports);
    assert!(differences.is_empty(), "{route}:\n{differences}");
    println!("{route}: {} functions and types", exports.len());
}

fn check_catalog(flags: &str) {
    let exports: Vec<Export> = Export::all().collect();
    let command = format!("clang-22 {HIP} {flags} {BUILTINS} $ARTIFACTS/devmath-amdgcn.bc");
    check(&command, &by_clang(&command, &calls::in_c(&exports, Some(Target::Amdgcn))), &exports);
}

#[test]
#[ignore = "needs clang"]
fn every_function() {
    check_catalog("");
}

#[test]
#[ignore = "needs clang"]
fn every_function_with_fast_math() {
    check_catalog("-ffast-math");
}

#[test]
#[ignore = "needs clang 15"]
fn every_primitive_through_clang_15() {
    let exports = every_primitive();
    for flags in ["", "-ffast-math"] {
        let command = format!(
            "llvm-as-15 $ARTIFACTS/devmath-amdgcn.ll -o own.bc; clang-15 {HIP} {flags} {BUILTINS} own.bc"
        );
        check(
            &command,
            &by_clang(&command, &calls::in_c(&exports, Some(Target::Amdgcn))),
            &exports,
        );
    }
}

#[test]
#[ignore = "needs LLVM 13, 14, 16 and 19"]
fn every_primitive_through_old_llvm() {
    let exports = every_primitive();
    let ir = calls::in_ir(&exports) + "attributes #0 = { nounwind }";
    for (version, extension) in [(13, "ll"), (14, "ll"), (16, "bc"), (19, "bc")] {
        check(&format!("LLVM {version}"), &by_llc(version, &ir, extension), &exports);
    }
}

#[test]
#[ignore = "needs clang 15 and 22"]
fn every_primitive_of_the_header() {
    let exports = every_primitive();
    let source = OPENCL_BUILTINS.to_owned() + &calls::in_c(&exports, None);
    let opencl = format!(
        "{OPENCL} -cl-fp32-correctly-rounded-divide-sqrt -DDEVMATH_CORRECTLY_ROUNDED_DIVIDE_SQRT"
    );
    for (version, language) in [(15, HIP), (15, OPENCL), (15, &opencl), (22, HIP), (22, OPENCL)] {
        let command = format!("clang-{version} {language}");
        check(&command, &by_clang(&command, &source), &exports);
    }
}

/// LLVM 13 cannot tell that a kernel flushes. 16 leaves it to a check on the device.
#[test]
#[ignore = "needs LLVM 13 and 16"]
fn flushing_spares_normal_numbers_or_traps() {
    let mut exports = named(&["sqrt", "divide", "reciprocal"]);
    exports.retain(|export| export.instance.signature.ty == Type::F32);
    let ir = calls::in_ir(&exports) + &format!("attributes #0 = {{ {FLUSHING} }}");
    let (old, format) = (by_llc(13, &ir, "ll"), Format::of(Type::F32));
    let differences = calls::differences(&exports, |name, case| {
        let [kept, flushed] = [false, true].map(|flushes| old.call(name, case, flushes).unwrap());
        let is_normal = |&raw: &u64| raw == 0 || format.magnitude(raw) > format.min_normal();
        (case.iter().all(is_normal) && is_normal(&kept[0])).then_some(flushed)
    });
    assert_eq!(differences, [""; 0]);
    // The remainders of small dividends are the nearest to being flushed.
    for index in 0..1_u32 << 18 {
        let x = f32::from_bits((1 << 23) + (index.wrapping_mul(0x9e37_79b9) >> 3));
        let y = f32::from_bits(0x3f00_0000 + (index.wrapping_mul(0x85eb_ca6b) >> 9));
        let [x, y, quotient] = [x, y, x / y].map(|value| value.to_bits().into());
        assert_eq!(old.call("call_devmath_divide_f32", padded([x, y]), true), Some([quotient, 0]));
    }
    assert_eq!(by_llc(16, &ir, "bc").call("call_devmath_sqrt_f32", [0; _], true), None);
}

#[test]
#[ignore = "needs LLVM 19"]
#[should_panic = "devmath needs subnormals"]
fn flushing_stops_llvm_19() {
    let ir = calls::in_ir(&named(&["sqrt"])) + &format!("attributes #0 = {{ {FLUSHING} }}");
    by_llc(19, &ir, "bc");
}

#[test]
#[ignore = "needs clang 15 and 22"]
fn a_bare_root_and_a_bare_comparison_show() {
    let of =
        |name, ty| named(&[name]).into_iter().find(|it| it.instance.signature.ty == ty).unwrap();
    let exports = [of("sqrt", Type::F64), of("isless", Type::F32)];
    let source = calls::in_c(&exports, Some(Target::Amdgcn))
        + "DEVICE double devmath_sqrt_f64(double x) { return __builtin_sqrt(x); }
           DEVICE int devmath_isless_f32(float x, float y) { return !(x >= y); }";
    let [old, new] = [15, 22].map(|version| {
        differences(&by_clang(&format!("clang-{version} {HIP}"), &source), &exports)
    });
    assert_has(&old, "sqrt_f64");
    assert!(new.contains("isless_f32") && !new.contains("sqrt_f64"), "{new}");
}

#[test]
#[should_panic = "v_cubeid_f32"]
fn an_unknown_instruction_is_refused() {
    Program::parse("f:\n\tv_cubeid_f32 v0, v1, v2, v3");
}
