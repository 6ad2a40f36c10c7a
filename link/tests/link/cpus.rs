//! The targets `x86_64`, which runs here, and `aarch64`, which runs under qemu.

use crate::amd::calls;
use crate::batch::{self, Call};
use crate::toolchains::Scratch;
use crate::{assert_has, link, link_with, try_link};
use devmath::Type::*;
use devmath_compiler::{Export, Target};
use devmath_ctest::format::Format;

#[derive(Clone, Copy, Debug)]
pub struct Cpu {
    pub target: &'static str,
    pub options: &'static str,
    pub libraries: &'static str,
}

/// With no library, a call of C's math would not link.
pub const CPUS: [Cpu; 2] = [
    Cpu { target: "x86_64", options: "", libraries: "" },
    Cpu { target: "aarch64", options: "", libraries: "-static" },
];

impl Cpu {
    /// Makes `program` from the IR `input`, and what gcc is to add.
    pub fn build(self, scratch: &Scratch, input: &str, more: &str) {
        let Cpu { target, options, libraries } = self;
        let report = scratch.run(&format!(
            "$ARTIFACTS/../devmath-link {input} --target {target} {options} -o linked.o
             {target}-linux-gnu-gcc -Wl,--fatal-warnings linked.o {more} {libraries} -o program"
        ));
        assert!(!report.contains("could not"), "{report}");
    }

    pub fn run(self, scratch: &Scratch, argument: &str, input: &[u8]) -> Vec<u8> {
        let command = match self.target {
            "aarch64" => duct::cmd!("qemu-aarch64", scratch.path("program"), argument),
            _ => duct::cmd!(scratch.path("program"), argument),
        };
        command.stdin_bytes(input).stdout_capture().run().unwrap().stdout
    }

    /// What differs from the Rust crate when C calls `exports`, and `change` is made to the IR.
    fn differences(self, exports: &[Export], change: &str) -> Vec<String> {
        let (scratch, target) = (Scratch::new(), self.target);
        let row = |export: &Export| format!("{{\"call_{0}\", call_{0}}},\n", export.symbol());
        let table = format!(
            "const struct {{ const char *name; results (*call)(word, word, word, word); }} calls[] = {{{}}};",
            exports.iter().map(row).collect::<String>()
        );
        scratch.write("calls.c", &(calls::in_c(exports, Some(Target::Nvptx64)) + &table));
        scratch.write("main.c", &(include_str!("mode.h").to_owned() + include_str!("catalog.c")));
        scratch.run(&format!(
            "clang-22 --target={target}-linux-gnu -O1 -S -emit-llvm calls.c -o calls.ll\n{change}"
        ));
        self.build(&scratch, "calls.ll", "-O1 main.c");
        calls::differences_in_bulk(exports, |name, cases| {
            let input: Vec<u8> =
                cases.iter().flatten().flat_map(|word| word.to_le_bytes()).collect();
            let output = self.run(&scratch, name, &input);
            let pairs = output.as_chunks::<8>().0.as_chunks::<2>().0;
            pairs.iter().map(|pair| Some(pair.map(u64::from_le_bytes))).collect()
        })
    }
}

fn exports_of(names: &[&str]) -> Vec<Export> {
    Export::all().filter(|export| names.contains(&export.instance.function.name)).collect()
}

#[test]
#[ignore = "needs clang, gcc for both CPUs, and qemu"]
fn every_function_has_the_crate_s_bits_in_every_mode() {
    let exports: Vec<Export> = Export::all().collect();
    CPUS.into_iter().for_each(|cpu| assert_eq!(cpu.differences(&exports, ""), [""; 0], "{cpu:?}"));
}

#[test]
#[ignore = "needs clang and gcc"]
fn the_comparison_notices_a_mode_that_is_not_set() {
    let unguarded = "$ARTIFACTS/../devmath-link calls.ll --target x86_64 -o whole.ll
                     sed 's/ldmxcsr/#/' whole.ll >calls.ll";
    assert_has(&CPUS[0].differences(&exports_of(&["exp"]), unguarded).concat(), "devmath_exp_f32");
}

#[test]
#[ignore = "needs clang and gcc"]
fn a_processor_without_an_fma_gets_the_same_bits_from_c_s() {
    let first = Cpu { options: "--cpu x86-64", libraries: "-lm", ..CPUS[0] };
    assert_eq!(first.differences(&exports_of(&["remquo", "exp", "sin", "fma"]), ""), [""; 0]);
}

#[test]
#[ignore = "needs gcc for both CPUs, and qemu"]
fn a_short_path_has_the_same_bits_in_another_mode() {
    let calls = [F16, Bf16, F32, F64].map(|ty| {
        let mut call = Call::new("%first = frem $a %a, splat ($e 0.25)".into(), &[ty; 2], &[ty]);
        call.body = call.body.replace("$e", &devmath_compiler::abi::llvm_type(ty));
        call.cases.iter_mut().for_each(|case| case[1] = Format::of(ty).from_f64(0.25));
        Call { lanes: 4, ..call.giving_those_of("fmod") }
    });
    CPUS.into_iter().for_each(|cpu| batch::assert_right_on_cpu(&calls, cpu, 6));
}

#[test]
#[ignore = "needs gcc for both CPUs, and qemu"]
fn the_module_s_own_16_bit_arithmetic_links_and_rounds_once() {
    let mut calls = Vec::new();
    for (ty, format) in [F16, Bf16].map(|ty| (ty, Format::of(ty))) {
        let product = Call::new("%first = fmul $a %a, %b".into(), &[ty; 2], &[ty]);
        calls.push(
            product.giving(|[a, b, ..]| format.from_f64(format.to_f64(a) * format.to_f64(b))),
        );
        for wide in [F32, F64] {
            let mut narrow = Call::new("%first = fptrunc $a %a to $first".into(), &[wide], &[ty]);
            // Ties, and their neighbours in the wide type.
            for (index, case) in narrow.cases.iter_mut().enumerate().skip(1536) {
                let below = index as u64 / 3 * 37 % (format.infinity() - 1);
                let tie = (format.to_f64(below) + format.to_f64(below + 1)) / 2.0;
                case[0] = Format::of(wide).from_f64(tie) + index as u64 % 3 - 1;
            }
            calls.push(narrow.giving(|[a, ..]| format.from_f64(Format::of(wide).to_f64(a))));
        }
    }
    CPUS.into_iter().for_each(|cpu| batch::assert_right_on_cpu(&calls, cpu, 0));
}

#[test]
fn no_instruction_that_flushes_rounds_to_bfloat() {
    let ir = "define bfloat @f(float %x) {\n%r = fptrunc float %x to bfloat\nret bfloat %r\n}";
    let (_, assembly) = link_with(ir, &["--target", "x86_64", "--cpu", "znver4"], "f.s").unwrap();
    assert!(!assembly.contains("vcvtneps2bf16"), "{assembly}");
}

#[test]
#[ignore = "needs clang, gcc for both CPUs, and qemu"]
fn a_whole_c_program_links_as_gcc_s_own_objects_do() {
    let scratch = Scratch::new();
    scratch.write(
        "main.c",
        "double sin(double), fmod(double, double);
         long double expl(long double), fabsl(long double);
         int printf(const char *, ...);
         static volatile double large;
         __attribute__((constructor)) static void start(void) { large = 1e22; }
         int main(void) {
             printf(\"%a %g %.3Lf\", sin(large), fmod(large, 7), expl(-fabsl(large / 1e22)));
         }",
    );
    let expected = "-0x1.b453ab76bf397p-1 4 0.368";
    for Cpu { target, .. } in CPUS {
        let gcc = format!("{target}-linux-gnu-gcc -Wl,--fatal-warnings");
        let run = if target == "aarch64" { "qemu-aarch64 -L /usr/aarch64-linux-gnu" } else { "" };
        for (flags, output) in [("-O0 -g", "main.s"), ("-O2 -ffast-math", "main.o")] {
            let printed = scratch.run(&format!(
                "clang-22 --target={target}-linux-gnu -fPIC {flags} -c -emit-llvm main.c
                 $ARTIFACTS/../devmath-link main.bc --target {target} -o {output} >report
                 {gcc} -shared {output} -lm -o shared.so
                 {gcc} {output} -lm; {run} ./a.out"
            ));
            assert_eq!(printed, expected, "{target} {flags}");
            let report = scratch.read("report");
            assert!(
                report.contains("with devmath_sin_f64") && !report.contains("printf"),
                "{report}"
            );
        }
    }
}

const EXP: &str = "declare float @expf(float)
    define float @f(float %x) {\n%r = call float @expf(float %x)\nret float %r\n}";

#[test]
fn the_processor_has_an_fma_unless_another_is_asked_for() {
    let for_processor = |name: &str| {
        let own = format!("target triple = \"x86_64-pc-linux-gnu\"\n{EXP}");
        own.replace(") {", &format!(") \"target-cpu\"=\"{name}\" {{"))
    };
    let has_fma = |ir: &str, options: &[&str]| {
        let options = [&["--target", "x86_64"], options].concat();
        link_with(ir, &options, "output.s").unwrap().1.contains("vfmadd")
    };
    assert!(has_fma(EXP, &[]) && has_fma(&for_processor("x86-64"), &[]));
    assert!(!has_fma(&for_processor("nehalem"), &[]));
    assert!(!has_fma(&for_processor("znver3"), &["--cpu", "x86-64"]));
    for target in ["x86_64", "aarch64"] {
        let error = link_with(EXP, &["--target", target, "--cpu", "sm_90"], "output.o");
        assert_has(&error.unwrap_err(), "processor named `sm_90`");
    }
}

#[test]
fn the_module_s_own_loops_are_vectorised() {
    let ir = "define void @f(ptr %p, i64 %count) {
        entry:
          br label %loop
        loop:
          %index = phi i64 [ 0, %entry ], [ %next, %loop ]
          %at = getelementptr float, ptr %p, i64 %index
          %x = load float, ptr %at
          %square = fmul float %x, %x
          store float %square, ptr %at
          %next = add i64 %index, 1
          %is_done = icmp eq i64 %next, %count
          br i1 %is_done, label %done, label %loop
        done:
          ret void
        }";
    assert_has(&link(ir, "x86_64", "output.s").1, "vmulps");
}

#[test]
fn errors_name_their_cause() {
    let with_triple = |triple| format!("target triple = \"{triple}\"\n{EXP}");
    for (ir, output, cause) in [
        (with_triple("x86_64-pc-windows-msvc"), "output.o", "is for 64-bit Linux"),
        (with_triple("x86_64-pc-linux-gnux32"), "output.o", "is for 64-bit Linux"),
        (with_triple("i686-pc-linux-gnu"), "output.o", "is for 64-bit Linux"),
        (with_triple("nvptx64-nvidia-cuda"), "output.o", "compiled for nvptx64"),
        (EXP.to_owned(), "output.so", "cannot make a .so file"),
    ] {
        assert_has(&try_link(ir, "x86_64", output).unwrap_err(), cause);
    }
}

#[test]
fn a_module_that_asks_errno_about_math_is_refused() {
    let asking = |attributes: &str, between: &str| {
        let ir = format!(
            "declare ptr @__errno_location()\ndeclare double @log(double)\ndeclare void @open()
             define i32 @f(double %x, ptr %out) {{
               %y = call double @log(double %x) {attributes}
               store double %y, ptr %out
               br label %later
             later:
               %errno = call ptr @__errno_location()
               {between}
               %error = load i32, ptr %errno
               ret i32 %error
             }}"
        );
        try_link(ir, "x86_64", "output.o")
    };
    assert_has(&asking("", "").unwrap_err(), "reads `errno` after log");
    for (attributes, between) in
        [("memory(none)", ""), ("", "call void @open()"), ("", "store i32 0, ptr %errno")]
    {
        assert_has(&asking(attributes, between).unwrap().0, "replaced log");
    }
}
