//! The list of what depends on the device, `--check` and `--reproducible`.

use crate::batch::{self, Call};
use crate::cpus::{CPUS, Cpu};
use crate::toolchains::Scratch;
use crate::{assert_has, link, link_with, run_link};
use devmath::Type::{self, *};
use devmath_ctest::format::Format;
use rayon::prelude::*;
use std::fs;
use tempfile::TempDir;

/// The status and the output of `--check`.
fn check(ir: &str, options: &[&str]) -> (i32, String) {
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("input.ll"), ir).unwrap();
    let run = run_link(&directory, &[&["input.ll", "--check"], options].concat());
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
    (run.status.code().unwrap(), String::from_utf8([run.stdout, run.stderr].concat()).unwrap())
}

const DECLARATIONS: &str = "declare float @novelf(float)
    declare float @expf(float)
    declare float @_Z10native_expf(float)
    declare float @xla.tanh.f32(float)
    declare float @xla.novel.f32(float)
    declare bfloat @xla.fptrunc.f32.to.bf16(float)
    declare i32 @__nv_novel(float)
    declare i32 @__nvvm_reflect(ptr)
    @question = constant [12 x i8] c\"__CUDA_ARCH\\00\"
    declare void @print(ptr, float)
    declare float @strtof(ptr, ptr)
    define internal float @__nv_sinf(float %x) {
      %r = call float @llvm.nvvm.sin.approx.f(float %x)
      ret float %r
    }\n";

/// A function that stores the result of `operation`, whose type is `ty`.
fn module(attributes: &str, ty: &str, operation: &str) -> String {
    format!(
        "{DECLARATIONS}
         define void @f(float %a, float %b, i32 %n, i16 %h, <4 x float> %v, fp128 %q, ptr %p) {attributes} {{
           %r = {operation}
           store {ty} %r, ptr %p
           ret void
         }}
         !0 = !{{float 2.5}}"
    )
}

/// A row is `target | type | operation | what the report calls it`.
fn rows(table: &str) -> impl ParallelIterator<Item = (&str, String, &str)> {
    table.trim().par_lines().map(|row| {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        (cells[0], module("", cells[1], cells[2]), cells.get(3).copied().unwrap_or_default())
    })
}

const REMOVABLE: &str = r#"
    nvptx64 | float | fadd contract float %a, %b | the fast-math flag contract
    x86_64  | float | fdiv fast float %a, %b | the fast-math flag fast
    aarch64 | i1    | fcmp nnan ninf olt float %a, %b | the fast-math flags nnan ninf
    amdgcn  | float | call nsz float @llvm.fma.f32(float %a, float %b, float %b) | the fast-math flag nsz
    amdgcn  | float | fdiv float %a, %b, !fpmath !0 | the loose precision of !fpmath
    x86_64  | float | call nofpclass(nan) float @strtof(ptr %p, ptr null) | the fast-math attribute nofpclass
    nvptx64 | float | call float @llvm.fmuladd.f32(float %a, float %b, float %b) | the contraction of llvm.fmuladd.f32
    amdgcn  | half  | fptrunc float %a to half | the contraction of a product with fptrunc to half
    spirv64 | float | fdiv float %a, %b | the driver's fdiv float
    nvptx64 | float | call float @llvm.nvvm.div.approx.f(float %a, float %b) | llvm.nvvm.div.approx.f
    nvptx64 | float | call float @llvm.nvvm.div.full(float %a, float %b) | llvm.nvvm.div.full
    x86_64  | float | call float @llvm.nvvm.ex2.approx.ftz.f32(float %a) | llvm.nvvm.ex2.approx.ftz.f32
    nvptx64 | i32   | call i32 @llvm.nvvm.f2i.rp.ftz(float %a) | llvm.nvvm.f2i.rp.ftz
    amdgcn  | float | call float @llvm.amdgcn.log.f32(float %a) | llvm.amdgcn.log.f32
    aarch64 | <4 x float> | call <4 x float> @llvm.aarch64.neon.frecpe.v4f32(<4 x float> %v) | llvm.aarch64.neon.frecpe.v4f32
    x86_64  | <4 x float> | call <4 x float> @llvm.x86.sse.rsqrt.ps(<4 x float> %v) | llvm.x86.sse.rsqrt.ps
    nvptx64 | i32   | call i32 asm "tanh.approx.f16x2 $0, $1;", "=r,r"(i32 %n) | the inline PTX tanh.approx.f16x2
    nvptx64 | i16   | call i16 asm "{add.f16 $0,$1,$1;\0A}", "=h,h"(i16 %h) | the inline PTX add.f16
    nvptx64 | float | call float @_Z10native_expf(float %a) | devmath_native_exp_f32
    x86_64  | float | call float @xla.tanh.f32(float %a) | the outside function xla.tanh.f32
    x86_64  | bfloat | call bfloat @xla.fptrunc.f32.to.bf16(float %a) | the outside function xla.fptrunc.f32.to.bf16
"#;

const LASTING: &str = r#"
    x86_64  | float | call float @novelf(float %a) | the outside function novelf
    x86_64  | ptr   | freeze ptr @novelf | a pointer to the outside function novelf
    x86_64  | float | call float @xla.novel.f32(float %a) | the outside function xla.novel.f32
    nvptx64 | i32   | call i32 @__nv_novel(float %a) | the outside function __nv_novel
    nvptx64 | i32   | call i32 @__nvvm_reflect(ptr @question) | the outside function __nvvm_reflect
    nvptx64 | float | atomicrmw fadd ptr %p, float %a monotonic | the order of atomic sums of float
    nvptx64 | i32   | call i32 asm "atom.global.add.f32 $0, [$1], $0;", "=r,l"(ptr %p) | the inline PTX atom.global.add.f32
    nvptx64 | i32   | call i32 asm "mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {$0};", "=r"() | the inline PTX mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16
    nvptx64 | float | call float asm "ex2.approx.f32 $0, $1; neg.f32 $0, $0;", "=f,f"(float %a) | the inline PTX ex2.approx.f32
    amdgcn  | float | call float @llvm.amdgcn.sin.f32(float %a) | llvm.amdgcn.sin.f32
    amdgcn  | <4 x float> | call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float %a, float %b, <4 x float> %v, i32 0, i32 0, i32 0) | llvm.amdgcn.mfma.f32.4x4x1f32
    amdgcn  | i32   | call i32 asm "v_rcp_f32 $0, $1", "=v,v"(i32 %n) | the inline assembly `v_rcp_f32 $0, $1`
    x86_64  | float | call float asm "rcpss $1, $0", "=x,x"(float %a) | the inline assembly `rcpss $1, $0`
    aarch64 | fp128 | call fp128 @llvm.exp.f128(fp128 %q) | llvm.exp.f128
    aarch64 | fp128 | frem fp128 %q, %q | frem fp128
    nvptx64 | float | call float @llvm.ldexp.f32.i16(float %a, i16 %h) | llvm.ldexp.f32.i16
"#;

const HARMLESS: &str = r#"
    nvptx64 | float | fdiv float %a, %b
    nvptx64 | float | frem fast float %a, %b
    nvptx64 | float | call fast float @expf(float %a)
    nvptx64 | float | call float @__nv_sinf(float %a)
    amdgcn  | float | call afn float @llvm.sqrt.f32(float %a), !fpmath !0
    nvptx64 | float | call float @llvm.nvvm.add.rz.f(float %a, float %b)
    nvptx64 | float | call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %a, i32 1, i32 31)
    amdgcn  | float | call float @llvm.amdgcn.readfirstlane.f32(float %a)
    nvptx64 | float | call float asm "ld.global.f32 $0, [$1]; mul.rn.f32 $0, $0, $0;", "=f,l"(ptr %p)
    nvptx64 | i32   | call i32 asm "mov.u32 $0, %tid.x; add.s32 $0, $0, 1;", "=r"()
    x86_64  | float | call float asm "", "=x,0"(float %a)
    x86_64  | float | call float @strtof(ptr %p, ptr null)
    x86_64  | ptr   | freeze ptr @print
    nvptx64 | i32   | atomicrmw add ptr %p, i32 %n monotonic
"#;

const NOTHING: &str = "nothing depends on the device\n";

fn listed(what: &str) -> String {
    format!("depends on the device: {what} (1 place)\n")
}

fn assert_listed_and_removed(target: &str, ir: &str, what: &str) {
    assert_eq!(check(ir, &["--target", target]), (1, listed(what) + "  @f\n"));
    assert_has(&link(ir, target, "output.ll").0, &listed(what));
    let options = ["--target", target, "--reproducible"];
    assert_eq!(check(ir, &options), (0, NOTHING.to_owned()));
    let (report, output) = link_with(ir, &options, "output.ll").unwrap();
    let is_reported =
        ["removed", "replaced"].map(|verb| report.contains(&format!("{verb} {what} ")));
    assert!(is_reported.contains(&true) && !report.contains("depends"), "{report}");
    // devmath's division for SPIR-V starts from the driver's.
    let (_, left) = check(&output, &["--target", target]);
    assert!(!left.contains(what) || target == "spirv64", "{left}");
}

#[test]
fn each_dependence_is_listed_and_removed() {
    rows(REMOVABLE).for_each(|(target, ir, what)| assert_listed_and_removed(target, &ir, what));
    let sum = |attributes| module(attributes, "float", "fadd float %a, %b");
    for mode in [
        r#""denormal-fp-math-f32"="preserve-sign,preserve-sign""#,
        r#""denormal-fp-math"="dynamic""#,
    ] {
        assert_listed_and_removed("nvptx64", &sum(mode), &format!("the attribute {mode}"));
    }
    let widened = "fpext float %a to double\n%y = fpext float %b to double
                   %wide = fdiv double %r, %y\n%narrow = fptrunc double %wide to float";
    let narrowed = module("", "float", widened).replace("store float %r", "store float %narrow");
    assert_listed_and_removed("spirv64", &narrowed, "the driver's fdiv float");
    let finite = sum("").replace("@f(float %a", "@f(float nofpclass(nan inf) %a");
    assert_listed_and_removed("x86_64", &finite, "the fast-math attribute nofpclass");
}

#[test]
fn what_cannot_be_removed_is_an_error_that_names_it() {
    rows(LASTING).for_each(|(target, ir, what)| {
        let options = ["--target", target, "--reproducible"];
        let (status, output) = check(&ir, &options);
        assert!(status == 1 && output.starts_with(&listed(what)), "{what}: {output}");
        let error = link_with(&ir, &options, "output.ll").unwrap_err();
        assert_has(&error, &format!("cannot remove these from input.ll:\n{}", listed(what)));
    });
}

#[test]
fn what_is_the_same_everywhere_is_not_listed() {
    rows(HARMLESS).for_each(|(target, ir, _)| {
        assert_eq!(check(&ir, &["--target", target]), (0, NOTHING.to_owned()), "{ir}");
    });
}

#[test]
fn check_takes_no_output_and_tells_an_error_from_a_finding() {
    assert_eq!(check("define", &["--target", "nvptx64"]).0, 2);
    let (status, message) = check(DECLARATIONS, &["--target", "nvptx64", "-o", "output"]);
    assert!(status == 2 && message.contains("cannot be used with"), "{message}");
}

#[test]
fn places_are_source_lines_in_order() {
    let ir = r#"define float @f(float %a) !dbg !3 {
          %b = fmul contract float %a, %a, !dbg !DILocation(line: 10, scope: !3)
          %c = fadd contract float %b, %a, !dbg !DILocation(line: 9, scope: !3)
          %d = fadd contract float %c, %a, !dbg !DILocation(line: 9, scope: !3)
          %e = fadd contract float %d, %a
          %f = fadd contract float %e, %a, !dbg !5
          ret float %f
        }
        !llvm.dbg.cu = !{!0}
        !llvm.module.flags = !{!2}
        !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
        !1 = !DIFile(filename: "wave.cu", directory: "")
        !2 = !{i32 2, !"Debug Info Version", i32 3}
        !3 = distinct !DISubprogram(name: "f", file: !1, line: 8, unit: !0)
        !4 = distinct !DISubprogram(file: !DIFile(filename: "add.h", directory: ""), unit: !0)
        !5 = !DILocation(line: 2, scope: !4, inlinedAt: !DILocation(line: 11, scope: !3))"#;
    assert_eq!(
        check(ir, &["--target", "nvptx64"]).1,
        "depends on the device: the fast-math flag contract (5 places)\n  wave.cu:9\n  wave.cu:10\n  \
         wave.cu:11, in add.h:2\n  @f\n"
    );
}

/// Each has other bits on some device, unless it is made reproducible. Then any target runs it.
fn loose_calls() -> Vec<Call> {
    let of = |count: usize, ty: Type, body: &str| Call::new(body.into(), &vec![ty; count], &[ty]);
    let unfused = |call: Call| {
        let format = Format::of(call.arguments[0]);
        let value = move |raw| format.to_f64(raw);
        call.giving(|[a, b, c, ..]| {
            format.from_f64(value(format.from_f64(value(a) * value(b))) + value(c))
        })
    };
    let contracted = "%p = fmul contract $a %a, %b\n%first = fadd contract $a %p, %c";
    let mut calls: Vec<Call> = [contracted, "%first = call $a @llvm.fmuladd($a %a, $a %b, $a %c)"]
        .into_iter()
        .flat_map(|body| [F32, F64].map(|ty| unfused(of(3, ty, body))))
        .collect();
    for (count, body, function) in [
        (2, "fdiv fast float %a, %b", "divide"),
        (2, "call float @llvm.nvvm.div.approx.ftz.f(float %a, float %b)", "divide"),
        (1, "call float @llvm.nvvm.ex2.approx.f32(float %a)", "exp2"),
        (1, "call float @llvm.nvvm.lg2.approx.f(float %a)", "log2"),
        (1, "call float @llvm.nvvm.sin.approx.f(float %a)", "sin"),
        (1, "call float @llvm.nvvm.cos.approx.f(float %a)", "cos"),
        (1, "call float @llvm.amdgcn.rcp.f32(float %a)", "reciprocal"),
        (1, "call float @llvm.amdgcn.rsq.f32(float %a)", "rsqrt"),
        (1, "call float @llvm.amdgcn.log.f32(float %a)", "log2"),
        (1, "call float @xla.tanh.f32(float %a)", "tanh"),
        (1, "call float @_Z10native_expf(float %a)", "exp"),
    ] {
        calls.push(of(count, F32, &format!("%first = {body}")).giving_those_of(function));
    }
    calls[0].declaration = DECLARATIONS.to_owned();
    calls
}

#[test]
fn a_reproducible_module_has_the_right_bits_in_the_simulator() {
    let mut calls = loose_calls();
    for (ty, body, function) in [
        (F32, r#"$a asm "div.full.f32 $0, $1, $2;", "=f,f,f"($a %a, $a %b)"#, "divide"),
        (F32, r#"$a asm "add.ftz.f32 $0, $1, $2;", "=f,f,f"($a %a, $a %b)"#, "add"),
        (F32, r#"$a asm "ex2.approx.ftz.f32 $0, $1;", "=f,f"($a %a)"#, "exp2"),
        (F32, "$a @llvm.nvvm.mul.rn.ftz.f($a %a, $a %b)", "multiply"),
    ] {
        let arguments = vec![ty; 1 + usize::from(body.contains("%b"))];
        calls.push(
            Call::new(format!("%first = call {body}"), &arguments, &[ty]).giving_those_of(function),
        );
    }
    let on_bits = r#"%in = bitcast half %a to i16
        %out = call i16 asm "tanh.approx.f16 $0, $1;", "=h,h"(i16 %in)
        %first = bitcast i16 %out to half"#;
    calls.push(Call::new(on_bits.into(), &[F16], &[F16]).giving_those_of("tanh"));
    let ptx = |calls: &[Call], options: &[&str]| {
        let flushing = "\"denormal-fp-math-f32\"=\"preserve-sign\" noinline {";
        let ir = batch::module(calls, "nvptx64").replace("noinline {", flushing);
        link_with(ir, &[&["--target", "nvptx64"], options].concat(), "output.ptx").unwrap().1
    };
    assert_eq!(batch::faults_in_simulator(&calls, &ptx(&calls, &["--reproducible"])), [""; 0]);
    let own = &calls[..7];
    assert_eq!(batch::faults_in_simulator(own, &ptx(own, &[])).len(), own.len());
}

#[test]
#[ignore = "needs gcc for both CPUs, and qemu"]
fn the_same_module_has_those_bits_on_cpus() {
    let calls = loose_calls();
    for cpu in CPUS {
        batch::assert_right_on_cpu(&calls, Cpu { options: "--reproducible", ..cpu }, 0);
    }
}

#[test]
fn amd_s_rounding_to_half_is_kept_from_the_product() {
    let ir = "define half @f(float %a, float %b) {
                %sum = call float @llvm.fma.f32(float %a, float %b, float %b)
                %r = fptrunc float %sum to half
                ret half %r
              }";
    let assembly = |more: &[&str]| {
        link_with(ir, &[&["--target", "amdgcn"], more].concat(), "output.s").unwrap().1
    };
    let is_fused = assembly(&[]).contains("v_fma_mix");
    assert!(is_fused && !assembly(&["--reproducible"]).contains("v_fma_mix"));
}

#[test]
#[ignore = "needs clang"]
fn clang_s_fast_math_becomes_the_code_of_its_strict_mode() {
    let scratch = Scratch::new();
    scratch.write(
        "wave.c",
        "float expf(float);\nfloat wave(float x, float y) {\n    return expf(x * y + x) / y;\n}",
    );
    let link = "$ARTIFACTS/../devmath-link wave.bc --target aarch64";
    let compile = "clang-22 --target=aarch64-linux-gnu -c -emit-llvm -O2 -fno-math-errno wave.c";
    let listed = scratch.try_run(&format!("{compile} -g; {link} --check")).unwrap_err();
    assert_has(&listed, "llvm.fmuladd.f32 (1 place)\n  wave.c:3\n");
    let [strict, plain, fast] = ["-ffp-contract=off", "", "-ffast-math"].map(|flags| {
        let raw = "-Xclang -disable-llvm-passes";
        scratch.run(&format!("{compile} {raw} {flags}; {link} --reproducible -o wave.s"));
        scratch.read("wave.s")
    });
    assert!(strict == plain && strict == fast, "{strict}\n{fast}");
}
