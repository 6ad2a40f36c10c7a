//! The command line, its outputs and its errors.

use crate::toolchains::Scratch;
use crate::{assert_has, link, random, run_link, try_link};
use rayon::prelude::*;
use std::fs;
use tempfile::TempDir;

/// IR for no target in particular, with a variable on the stack.
const REMQUO: &str = "declare float @remquof(float, float, ptr)
define i32 @f(float %a, float %b) {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  call float @remquof(float %a, float %b, ptr %slot)
  %quotient = load i32, ptr %slot
  ret i32 %quotient
}\n";

fn error(ir: impl AsRef<[u8]>, target: &str, output: &str) -> String {
    try_link(ir, target, output).expect_err("it succeeded")
}

fn function(ty: &str, declaration: &str, expression: &str) -> String {
    format!("{declaration}\ndefine {ty} @f({ty} %a) {{\n%r = {expression}\nret {ty} %r\n}}")
}

#[test]
fn writes_each_kind_of_output() {
    for (target, output, evidence) in [
        ("nvptx64", "output.ptx", "fma.rn.f32"),
        ("nvptx64", "output.ll", "nvptx64-nvidia-cuda"),
        ("amdgcn", "output.s", "v_rcp_f32"),
        ("amdgcn", "output.ll", "llvm.amdgcn.rcp"),
        ("spirv64", "output.ll", "spirv64-unknown-unknown"),
    ] {
        let (report, text) = link(REMQUO, target, output);
        assert_eq!(report, "replaced remquof with devmath_remquo_f32 (1 place)\n");
        assert_has(&text, evidence);
        assert!(!text.contains("@devmath") && !text.contains("devmath_remquo_f32:"), "{text}");
    }
}

#[test]
fn reads_bitcode_and_files_as_editors_save_them() {
    let saved = format!("\u{feff}{}", REMQUO.replace('\n', "\r\n"));
    assert_eq!(link(&saved, "nvptx64", "output.ptx"), link(REMQUO, "nvptx64", "output.ptx"));

    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("input.ll"), REMQUO).unwrap();
    run_link(&directory, &["input.ll", "--target", "nvptx64", "-o", "output.bc"]);
    let bitcode = fs::read(directory.path().join("output.bc")).unwrap();
    assert_has(&try_link(&bitcode, "nvptx64", "output.ptx").unwrap().1, "fma.rn.f32");
    assert_has(&error(&bitcode[..bitcode.len() / 8 * 4], "nvptx64", "output.ptx"), "not valid IR");
}

#[test]
fn a_dash_is_a_standard_stream() {
    let (directory, program) = (TempDir::new().unwrap(), env!("CARGO_BIN_EXE_devmath-link"));
    let command = duct::cmd!(program, "-", "--target", "nvptx64", "-o", "-").dir(directory.path());
    let run = command.stdin_bytes(REMQUO).stdout_capture().stderr_capture().run().unwrap();
    let [report, ptx] = [run.stderr, run.stdout].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!((report, ptx), link(REMQUO, "nvptx64", "output.ptx"));
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 0);
}

#[test]
fn the_processor_is_the_option_s_or_else_the_input_s() {
    let directory = TempDir::new().unwrap();
    let ir = format!(
        "target triple = \"nvptx64\"\n{}",
        REMQUO.replace(") {", ") \"target-cpu\"=\"sm_86\" {")
    );
    assert_has(&link(&ir, "nvptx64", "output.ptx").1, ".target sm_86");
    fs::write(directory.path().join("input.ll"), REMQUO).unwrap();
    for (target, cpu, is_known) in [
        ("nvptx64", "sm_90", true),
        ("amdgcn", "gfx1100", true),
        ("nvptx64", "sm_999", false),
        ("nvptx64", "gfx90a", false),
        ("amdgcn", "gfx7777", false),
    ] {
        let run = run_link(&directory, &["input.ll", "--target", target, "--cpu", cpu, "-o", cpu]);
        match is_known {
            true => assert_has(&fs::read_to_string(directory.path().join(cpu)).unwrap(), cpu),
            false => assert_has(
                &String::from_utf8_lossy(&run.stderr),
                &format!("processor named `{cpu}`"),
            ),
        }
    }
}

#[test]
fn lists_what_it_could_not_replace() {
    let own = "define float @expf(float %x) noinline {\n%y = fadd float %x, %x\nret float %y\n}";
    for (ty, declaration, expression, line) in [
        (
            "float",
            "declare float @scalbf(float)",
            "call float @scalbf(float %a)",
            "scalbf: devmath has no such function",
        ),
        (
            "double",
            "declare double @add(double, double)",
            "call double @add(double %a, double %a)",
            "add: devmath has no such",
        ),
        ("float", own, "call float @expf(float %a)", "expf: the module defines it"),
        (
            "fp128",
            "",
            "call fp128 @llvm.exp.f128(fp128 %a)",
            "llvm.exp.f128: devmath does not have it for these types",
        ),
        (
            "float",
            "",
            "call float @llvm.experimental.constrained.exp.f32(float %a, \
             metadata !\"round.tonearest\", metadata !\"fpexcept.strict\")",
            "llvm.experimental.constrained.exp.f32: only the plain form",
        ),
        ("fp128", "", "frem fp128 %a, %a", "frem fp128: devmath does not have it"),
    ] {
        let (report, _) = link(&function(ty, declaration, expression), "nvptx64", "output.ll");
        assert_has(&report, &format!("could not replace {line}"));
    }
}

#[test]
fn a_vendor_s_function_is_replaced_even_where_it_is_defined() {
    let theirs = "define internal float @__nv_expf(float %x) {\nret float %x\n}";
    let (report, _) =
        link(&function("float", theirs, "call float @__nv_expf(float %a)"), "nvptx64", "output.ll");
    assert_eq!(report, "replaced __nv_expf with devmath_exp_f32 (1 place)\n");
}

#[test]
fn a_pointer_to_a_function_points_to_devmath_s() {
    let ir = "declare float @expf(float)\ndefine ptr @f() {\nret ptr @expf\n}";
    let (report, ptx) = link(ir, "nvptx64", "output.ptx");
    assert_eq!(report, "replaced the address of expf with devmath_exp_f32 (1 place)\n");
    assert!(ptx.contains("fma.rn.f32") && !ptx.contains(".extern"), "{ptx}");
}

#[test]
fn intrinsics_that_a_back_end_gets_wrong_are_replaced() {
    let root = function("float", "", "call afn float @llvm.sqrt.f32(float %a)");
    assert_has(&link(&root, "nvptx64", "output.ptx").1, "sqrt.rn.f32");
    assert_has(&link(&root, "spirv64", "output.ll").0, "with devmath_sqrt_f32");
    let fma = function("bfloat", "", "call bfloat @llvm.fma.bf16(bfloat %a, bfloat %a, bfloat %a)");
    assert_has(&link(&fma, "amdgcn", "output.s").0, "with devmath_fma_bf16");
}

#[test]
fn errors_name_their_cause_and_write_nothing() {
    let clash = function("double", "declare double @expf(double)", "call double @expf(double %a)");
    let flushing = REMQUO.replace(") {", ") \"denormal-fp-math-f32\"=\"preserve-sign\" {");
    for (ir, target, output, cause) in [
        ("define float @f(", "nvptx64", "output.ptx", "input.ll is not valid IR"),
        (
            "define i32 @f() {\n%a = add i32 %a, 1\nret i32 %a\n}",
            "nvptx64",
            "output.ptx",
            "Only PHI nodes",
        ),
        ("", "nvptx64", "output.ptx", "defines no function"),
        (
            &clash,
            "nvptx64",
            "output.ptx",
            "expf has the signature `double (double)`, which clashes with `float (float)`",
        ),
        (
            &format!("target triple = \"nvptx64\"\n{REMQUO}"),
            "amdgcn",
            "output.s",
            "compiled for nvptx64",
        ),
        (
            &clash.replace("declare double @expf(double)", "declare float @expf(float)"),
            "nvptx64",
            "output.ptx",
            "expf has the signature `double (double)`",
        ),
        (REMQUO, "amdgcn", "output.ptx", "cannot make a .ptx file"),
        (REMQUO, "nvptx64", "missing/output.ptx", "cannot write missing/output.ptx"),
        (&flushing, "amdgcn", "output.s", "f flushes subnormals"),
        (
            &function("fp128", "", "frem fp128 %a, %a"),
            "nvptx64",
            "output.ptx",
            "is left: frem fp128",
        ),
        (
            &function("fp128", "", "fdiv fp128 %a, 0xL00000000000000004000800000000000"),
            "nvptx64",
            "output.ptx",
            "LLVM cannot compile",
        ),
    ] {
        assert_has(&error(ir, target, output), cause);
    }
}

/// The constants and the triple are as Triton 3.9 writes them.
#[test]
fn ir_from_a_newer_llvm_is_called_so() {
    let product = |constant| function("float", "", &format!("fmul float %a, {constant}"));
    let mut newer = ["f0x3F22F983", "1.000000e-01", "+inf", "+qnan"].map(product).to_vec();
    newer.push(format!("target triple = \"amdgpu9.0a-amd-amdhsa\"\n{REMQUO}"));
    newer.push(product("novel") + "!0 = !{!\"clang version 24.1.0\"}");
    for ir in newer {
        let message = error(ir, "amdgcn", "output.s");
        assert_has(&message, "input.ll is from a newer LLVM than 22");
        assert_has(&message, "libdevice.10.bc");
    }
    for mistake in ["0.1", "inf"] {
        assert_has(&error(product(mistake), "amdgcn", "output.s"), "is not valid IR");
    }
}

#[test]
fn the_input_is_never_overwritten() {
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("input.ll"), REMQUO).unwrap();
    let run = run_link(&directory, &["input.ll", "--target", "nvptx64", "-o", "./input.ll"]);
    assert_eq!(run.status.code(), Some(2));
    assert_eq!(fs::read_to_string(directory.path().join("input.ll")).unwrap(), REMQUO);
}

#[test]
fn the_back_end_s_errors_and_warnings_are_shown() {
    let marked = |kind: &str| {
        let declaration = format!("declare float @g(float) \"dontcall-{kind}\"=\"as marked\"");
        function("float", &declaration, "call float @g(float %a)")
    };
    assert_has(&error(marked("error"), "nvptx64", "output.ptx"), "as marked");
    let scratch = Scratch::new();
    scratch.write("input.ll", &marked("warn"));
    let messages = scratch.run("$ARTIFACTS/../devmath-link input.ll --target nvptx64 -o output");
    assert_has(&messages, "warning: call to g");
}

#[test]
fn an_output_is_replaced_whole_or_not_at_all() {
    let scratch = Scratch::new();
    scratch.write("input.ll", REMQUO);
    scratch.run("echo old >kept; chmod 640 kept; ln -s kept output");
    let link = "$ARTIFACTS/../devmath-link input.ll --target nvptx64 -o";
    let message = scratch.try_run(&format!("ulimit -f 1; {link} output")).unwrap_err();
    assert_has(&message, "cannot write output");
    assert_eq!(scratch.run("cat kept; ls -A"), "old\ninput.ll\nkept\noutput\n");

    let state = scratch.run(&format!("{link} output >/dev/null; readlink output; stat -c %a kept"));
    assert_eq!(state, "kept\n640\n");
    scratch.run(&format!("echo start >log; {link} /dev/stdout >>log; {link} /dev/null"));
    assert_eq!(scratch.read("log"), format!("start\n{}", scratch.read("kept")));
    assert_has(&scratch.read("kept"), "fma.rn.f32");
}

#[test]
fn damaged_bitcode_is_an_error() {
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("input.ll"), REMQUO).unwrap();
    run_link(&directory, &["input.ll", "--target", "spirv64", "-o", "output.bc"]);
    let bitcode = fs::read(directory.path().join("output.bc")).unwrap();
    let count = std::env::var("LINK_MUTATIONS").map_or(200, |count| count.parse().unwrap());
    // `try_link` asserts that a failure has the status 2 and writes nothing.
    let errors = (0..count).into_par_iter().filter_map(|seed| {
        let (mut damaged, random) = (bitcode.clone(), random(seed));
        damaged[(random >> 8) as usize % bitcode.len()] ^= random as u8;
        try_link(damaged, "spirv64", "output.ll").err()
    });
    let errors: Vec<String> = errors.collect();
    assert!(!errors.is_empty() && errors.iter().all(|message| message.contains("error: ")));
}

#[test]
fn a_crash_in_llvm_is_an_error() {
    // The parser's stack overflows.
    let ir = format!("@deep = external global {}", "[1 x ".repeat(1_000_000));
    assert_has(&error(ir, "nvptx64", "output.ptx"), "LLVM crashed on input.ll");
}

#[test]
fn spirv_without_llc_says_how_to_get_it() {
    let program = env!("CARGO_BIN_EXE_devmath-link");
    let command = duct::cmd!(program, "input.ll", "--target", "spirv64", "-o", "output.spv");
    let message = command.env("DEVMATH_LLC", "").stderr_to_stdout().unchecked().read().unwrap();
    assert_has(&message, "SPIR-V needs the `llc` of LLVM 22");
}
