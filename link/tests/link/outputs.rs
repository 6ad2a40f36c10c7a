//! What the output keeps and guarantees, whatever the input's flags.

use crate::batch::{self, Call};
use crate::toolchains::Scratch;
use crate::{assert_has, link, link_with};
use devmath::Type;

#[test]
fn the_version_of_ptx_serves_the_input_and_the_processor() {
    for (features, cpu, version) in [
        ("+ptx78", "sm_80", "7.8"),
        ("+ptx78,+sm_80", "sm_75", "7.8"),
        ("+ptx42", "sm_90", "7.8"),
        ("", "sm_80", "7.0"),
    ] {
        let ir = format!(
            "target triple = \"nvptx64\"
             define void @f() \"target-cpu\"=\"sm_80\" \"target-features\"=\"{features}\" {{\nret void\n}}"
        );
        let (_, ptx) = link_with(ir, &["--target", "nvptx64", "--cpu", cpu], "output.ptx").unwrap();
        assert_has(&ptx, &format!(".version {version}\n.target {cpu}\n"));
    }
}

#[test]
fn a_processor_without_half_is_raised_or_refused() {
    let ir = "target triple = \"nvptx64\"
              define void @f() \"target-cpu\"=\"sm_52\" {\nret void\n}";
    assert_has(&link(ir, "nvptx64", "output.ptx").1, ".target sm_75");
    let error = link_with(ir, &["--target", "nvptx64", "--cpu", "sm_52"], "output.ptx");
    assert_has(&error.unwrap_err(), "sm_52 lacks instructions");
}

#[test]
#[ignore = "needs clang and ptxas"]
fn ptx_from_clang_assembles() {
    let scratch = Scratch::new();
    scratch.write(
        "kernel.c",
        "float fmodf(float, float), sinf(float), expf(float), fabsf(float);
         static float wave(float x) { return fabsf(sinf(x)); }
         float (*const volatile exponential)(float) = expf;
         void kernel(float *p, int count) {
             for (int i = 0; i < count; i++) {
                 float rest = fmodf(p[i], wave(p[1]));
                 if (rest > 1) p[i] = exponential(rest);
             }
         }",
    );
    let plain = "--target=nvptx64 --cuda-path=/nonexistent";
    for source in [plain, "--target=nvptx64 -march=sm_80", "--target=x86_64-linux-gnu"] {
        for flags in ["-O0", "-O2", "-O0 -g", "-O2 -g", "-O2 -gline-tables-only"] {
            scratch.run(&format!(
                "clang-22 -w {source} {flags} -c -emit-llvm kernel.c -o kernel.bc
                 $ARTIFACTS/../devmath-link kernel.bc --target nvptx64 -o kernel.ptx
                 ptxas --compile-only -arch=sm_80 kernel.ptx"
            ));
        }
    }
}

#[test]
#[ignore = "needs llc and SPIRV-Tools"]
fn every_kernel_in_spirv_forbids_contraction() {
    let kernels = ["one", "other"].map(|name| {
        format!(
            "define spir_kernel void @{name}(ptr addrspace(1) %p, float %x) {{
               %y = call float @llvm.exp(float %x)
               store float %y, ptr addrspace(1) %p
               ret void
             }}\n"
        )
    });
    // With either list, `llc` leaves the mode to the module.
    for metadata in [
        "",
        "!opencl.enable.FP_CONTRACT = !{}",
        "!spirv.ExecutionMode = !{!0}\n!0 = !{ptr @one, i32 31}",
    ] {
        let scratch = Scratch::new();
        scratch.write("kernels.ll", &(kernels.concat() + metadata));
        let listing = scratch.run(
            "$ARTIFACTS/../devmath-link kernels.ll --target spirv64 -o kernels.spv
             spirv-val kernels.spv; spirv-dis kernels.spv",
        );
        assert_eq!(listing.matches(" ContractionOff").count(), 2, "{listing}");
    }
}

#[test]
fn fast_math_changes_no_instruction_of_devmath_s() {
    let calls = |flags: &str| {
        let unary =
            ["exp", "log", "sin", "sqrt", "tanh"].map(|name| format!("@llvm.{name}($a %a)"));
        let binary =
            ["pow", "atan2", "minnum", "maximum"].map(|name| format!("@llvm.{name}($a %a, $a %b)"));
        let calls =
            unary.iter().chain(&binary).map(|call| format!("%first = call {flags} $a {call}"));
        let bodies =
            calls.chain(["%b", "0.25"].map(|y| format!("%first = frem {flags} $a %a, {y}")));
        let typed = |body: String| {
            [Type::F32, Type::F64].map(|ty| Call::new(body.clone(), &[ty; 2], &[ty]))
        };
        bodies.flat_map(typed).collect::<Vec<_>>()
    };
    let attributes = ["unsafe", "no-nans", "no-infs", "no-signed-zeros", "approx-func"]
        .map(|name| format!("\"{name}-fp-math\"=\"true\" "));
    for target in ["amdgcn", "nvptx64"] {
        let fast = batch::module(&calls("fast"), target);
        let fast = fast.replace("noinline {", &format!("noinline {}{{", attributes.concat()));
        let plain = batch::module(&calls(""), target);
        assert!(link(&fast, target, "output") == link(&plain, target, "output"), "{target}");
    }
}

/// A chain of `count` remainders.
fn remainders(count: usize) -> Call {
    let step = |index: usize| {
        format!(
            "%sum{index} = fadd float %x{index}, %a\n%x{} = frem float %sum{index}, %b\n",
            index + 1
        )
    };
    let steps: String = (0..count).map(step).collect();
    let body = format!("%x0 = freeze float %a\n{steps}%first = freeze float %x{count}");
    Call::new(body, &[Type::F32; 2], &[Type::F32]).giving(|case| {
        let [a, b, ..] = case.map(|raw| f32::from_bits(raw as u32));
        (0..count).fold(a, |x, _| (x + a) % b).to_bits().into()
    })
}

#[test]
fn a_long_function_calls_one_copy_of_the_library() {
    let calls = [remainders(300)];
    let [some, more] = [&calls, &[remainders(600)]].map(|calls| batch::ptx(calls, "sm_75"));
    assert_eq!(some.matches("rcp.").count(), more.matches("rcp.").count());
    assert_eq!(batch::faults_in_simulator(&calls, &some), [""; 0]);
    assert_eq!(batch::ptx(&[remainders(30)], "sm_75").matches("call.uni").count(), 1);
}

#[test]
#[ignore = "needs ptxas, llvm-mc, llc, SPIRV-Tools and PoCL"]
fn those_calls_work_on_each_target() {
    let calls = [remainders(100)];
    assert_has(&batch::ptx(&calls, "sm_75"), "devmath_fmod_f32");
    batch::assert_ptx_assembles(&calls, "sm_75");
    batch::assert_right_in_opencl(&calls);
    batch::assert_amd_code_is_whole(&calls);
}

#[test]
fn a_copy_that_is_called_has_its_caller_s_size_of_wave() {
    let ir = "target triple = \"amdgcn-amd-amdhsa\"
              declare float @expf(float)
              define ptr @f() \"target-cpu\"=\"gfx1100\" \"target-features\"=\"+wavefrontsize64\" {
                ret ptr @expf
              }";
    let (_, assembly) =
        link_with(ir, &["--target", "amdgcn", "--cpu", "gfx1100"], "output.s").unwrap();
    assert!(assembly.contains(" vcc") && !assembly.contains("vcc_lo"), "{assembly}");
}
