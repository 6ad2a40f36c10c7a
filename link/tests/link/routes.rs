//! Each route with its real toolchain: first its example, then the whole catalog.

use crate::amd::calls;
use crate::simulate::{self, instance};
use crate::toolchains::{self, Scratch};
use crate::{assert_has, link};
use devmath::Type;
use devmath::catalog::DEFAULT_IMPLEMENTATION;
use devmath::catalog::LETTERS;
use devmath_compiler::{Export, Target, published};
use devmath_ctest::column::COLUMNS;
use devmath_ptxsim::Module;
use std::ffi::CStr;

fn assert_close(route: &str, count: usize, direct: usize) {
    println!("{route}: {count} instructions, and {direct} in the direct build");
    assert!(count * 10 <= direct * 11 && count * 2 > direct, "{route}: {count} against {direct}");
}

/// Runs an example's kernel, and holds its machine code to that of the direct build.
fn check_example(route: &str, ptx: &str) {
    let remquo = instance("remquo", Type::F32);
    let (module, cases) = (Module::parse(ptx).unwrap(), simulate::cases(remquo));
    let signatures = devmath_ptxsim::signatures(ptx).unwrap();
    let kernel = signatures.iter().find(|next| next.name == "remquo_example").unwrap();
    // Triton adds pointers to scratch memory, which this kernel does not use.
    let parameters = |[x, y, .., remainder, quotient]: [u64; COLUMNS]| {
        [x, y, remainder, quotient, cases.len() as u64, 0, 0][..kernel.parameter_bytes.len()]
            .to_vec()
    };
    let results = simulate::run((&module, &kernel.name), remquo.signature, &cases, parameters);
    assert_eq!(simulate::difference(remquo, &cases, &results), None, "{route}");

    let [count, direct] = [ptx, simulate::tester_module("remquo_example")].map(|ptx| {
        let scratch = Scratch::new();
        scratch.write("kernel.ptx", ptx);
        let architecture = if ptx.contains("sm_90a") { "sm_90a" } else { "sm_90" };
        scratch.run(&format!(
            "ptxas -arch={architecture} --entry remquo_example kernel.ptx -o kernel.cubin"
        ));
        scratch.machine_instructions("kernel.cubin")
    });
    assert_close(route, count, direct);
}

fn built(example: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&format!("$EXAMPLES/{example}/build $ARTIFACTS ."));
    scratch
}

const HIP: &str =
    "clang-22 -x hip --cuda-device-only --offload-arch=gfx90a -nogpuinc -nogpulib -O3 -S";
const CUDA: &str =
    "clang-22 -x cuda --cuda-device-only --cuda-gpu-arch=sm_75 -nogpuinc -nogpulib -O3 -S";
const BUILTINS: &str = "-Xclang -mlink-builtin-bitcode -Xclang";

/// Holds AMD assembly to what the same function gives without the fences and annotations that pin it.
fn check_amd_example(route: &str, assembly: &str) {
    let (scratch, mut direct) = (Scratch::new(), device::AMDGCN_IR.to_owned());
    for (name, ty, rest) in
        [("arithmetic.fence.f32", "float", ""), ("annotation.i32", "i32", ", i8*, i8*, i32")]
    {
        let declaration = format!("declare {ty} @llvm.{name}({ty}{rest})");
        assert!(direct.contains(&declaration));
        let identity =
            format!("define internal {ty} @llvm.{name}({ty} %x{rest}) {{\nentry:\nret {ty} %x\n}}");
        direct = direct.replace(&declaration, &identity).replace(&format!("llvm.{name}"), name);
    }
    scratch.write("direct.ll", &direct);
    scratch.run(&format!(
        "llvm-as-22 direct.ll; {HIP} {BUILTINS} direct.bc $EXAMPLES/clang/remquo.cu -o direct.s"
    ));
    let count = |assembly: &str| {
        let starts = ["\ts_", "\tv_", "\tglobal_", "\tflat_", "\tbuffer_"];
        assembly.lines().filter(|line| starts.iter().any(|start| line.starts_with(start))).count()
    };
    assert!(!assembly.contains("s_swappc") && !assembly.contains("s_trap"), "{assembly}");
    assert_close(route, count(assembly), count(&scratch.read("direct.s")));
}

/// CUDA or HIP with the kernels that [`simulate::assert_same_bits`] runs.
fn c_calls(exports: &[Export]) -> String {
    let kernel = |export: &Export| {
        let signature = published::signature(export.instance.signature, Target::Nvptx64);
        let (symbol, first) = (export.symbol(), signature.results[0].c_name());
        let (mut types, mut values) = (Vec::new(), Vec::new());
        for (&ty, column) in signature.arguments.iter().zip(LETTERS) {
            values.push(format!("(({} *){column})[index]", ty.c_name()));
            types.push(ty.c_name().to_owned());
        }
        if let Some(&ty) = signature.results.get(1) {
            values.push(format!("({} *)second + index", ty.c_name()));
            types.push(format!("{} *", ty.c_name()));
        }
        let stored = if signature.results[0] == Type::Bool { "char" } else { first };
        format!(
            "extern \"C\" __attribute__((device)) {first} {symbol}({});
             extern \"C\" __attribute__((global))
             void call_{symbol}(void *a, void *b, void *c, void *d, void *first, void *second) {{
                 unsigned index = THREAD;
                 (({stored} *)first)[index] = {symbol}({});
             }}\n",
            types.join(", "),
            values.join(", ")
        )
    };
    let example = include_str!("../../../examples/clang/remquo.cu");
    example.to_owned() + calls::TYPES_OF_IR + &exports.iter().map(kernel).collect::<String>()
}

mod examples {
    use super::*;

    #[test]
    #[ignore = "needs clang and ptxas"]
    fn clang() {
        let scratch = built("clang");
        check_example("clang", &scratch.read("remquo.ptx"));
        check_amd_example("clang, gfx90a", &scratch.read("remquo.s"));
    }

    #[test]
    #[ignore = "needs Triton and ptxas"]
    fn triton() {
        let scratch = Scratch::new();
        scratch.run("$DEVMATH_PYTHON $EXAMPLES/triton/remquo.py $ARTIFACTS .");
        check_example("Triton", &scratch.read("remquo.ptx"));
        check_amd_example("Triton, gfx90a", &scratch.read("remquo.s"));
    }

    #[test]
    #[ignore = "needs ptxas and nvlink"]
    fn ptx() {
        let scratch = built("ptx");
        check_example("pasted PTX", &scratch.read("remquo.ptx"));
        let [linked, pasted] =
            ["linked.cubin", "pasted.cubin"].map(|name| scratch.machine_instructions(name));
        assert_close("linked PTX, against pasted", linked, pasted);
    }

    #[test]
    #[ignore = "needs ptxas"]
    fn devmath_link() {
        check_example("devmath-link", &built("link").read("remquo.ptx"));
    }

    #[test]
    #[ignore = "needs clang, llc, SPIRV-Tools and PoCL"]
    fn spirv() {
        let scratch = built("spirv");
        let run = "$DEVMATH_PYTHON $EXAMPLES/spirv/run.py";
        assert_has(&scratch.run(&format!("{run} remquo.spv")), "exact results");
        let report =
            scratch.run(&format!("{run} $EXAMPLES/spirv/remquo.cl $ARTIFACTS/devmath.spv"));
        assert_has(&report, "exact results");
    }

    /// The oldest of Debian's versions that read the text, and the bitcode.
    #[test]
    #[ignore = "needs LLVM 13 and 16, and ptxas"]
    fn old_llvm() {
        for (version, extension) in [(13, "ll"), (16, "bc")] {
            let (scratch, remquo) = (Scratch::new(), Export::all().next().unwrap());
            scratch.write("kernel.ll", &simulate::calls(&[remquo]));
            scratch.run(&format!(
                "for target in nvptx64 amdgcn spirv64; do
                     llvm-link-{version} $ARTIFACTS/devmath-$target.{extension} -o $target.bc
                 done
                 llvm-link-{version} --only-needed kernel.ll nvptx64.bc | opt-{version} -O3 |
                     llc-{version} -mcpu=sm_75 -fp-contract=fast -o kernel.ptx"
            ));
            simulate::assert_same_bits(&scratch.read("kernel.ptx"), &[remquo]);
        }
    }

    #[test]
    #[ignore = "needs clang"]
    fn flushing_on_amd_stops_the_build() {
        let source = "$ARTIFACTS/devmath-amdgcn.bc $EXAMPLES/clang/remquo.cu";
        let compile = HIP.replace(" -S", " -c");
        let result = Scratch::new()
            .try_run(&format!("{compile} -fgpu-flush-denormals-to-zero {BUILTINS} {source}"));
        assert_has(&result.unwrap_err(), "devmath needs subnormals");
    }
}

mod nvidia {
    use super::*;

    fn check_clang(flags: &str) {
        let (scratch, exports) = (Scratch::new(), Export::all().collect::<Vec<_>>());
        scratch.write("calls.cu", &c_calls(&exports));
        scratch.run(&format!(
            "{CUDA} {flags} {BUILTINS} $ARTIFACTS/devmath-nvptx64.bc calls.cu -o calls.ptx"
        ));
        simulate::assert_same_bits(&scratch.read("calls.ptx"), &exports);
    }

    #[test]
    #[ignore = "needs clang"]
    fn clang_with_contraction() {
        check_clang("-ffp-contract=fast");
    }

    #[test]
    #[ignore = "needs clang"]
    fn clang_with_flush_to_zero() {
        check_clang("-fgpu-flush-denormals-to-zero");
    }

    #[test]
    #[ignore = "needs clang"]
    fn clang_with_fast_math() {
        check_clang("-ffast-math");
    }

    fn check_libnvvm(architecture: &CStr) {
        let exports: Vec<Export> = Export::all().collect();
        let calls = toolchains::for_nvvm(&simulate::calls(&exports));
        let options = [architecture, c"-ftz=1", c"-prec-div=0", c"-prec-sqrt=0"];
        let ptx = toolchains::libnvvm(&[calls.as_str(), device::NVPTX64_IR], &options);
        assert!(!ptx.contains(".extern"), "libNVVM does not know an intrinsic");
        simulate::assert_same_bits(&ptx, &exports);
    }

    #[test]
    #[ignore = "needs libNVVM"]
    fn libnvvm_7_with_fast_math() {
        check_libnvvm(c"-arch=compute_75");
    }

    /// From this architecture up, it is built on a recent LLVM.
    #[test]
    #[ignore = "needs libNVVM"]
    fn libnvvm_modern_with_fast_math() {
        check_libnvvm(c"-arch=compute_100");
    }
}

mod others {
    use super::*;

    #[test]
    #[ignore = "needs llc"]
    fn a_caller_s_product_is_not_fused_into_the_library() {
        let ir = "declare float @devmath_add_f32(float, float)
            define float @f(float %a, float %b, float %c) {
              %product = fmul float %a, %b
              %sum = call float @devmath_add_f32(float %product, float %c)
              ret float %sum
            }";
        for (target, processor, fused) in
            [("nvptx64", "sm_75", "fma."), ("amdgcn", "gfx90a", "v_fma")]
        {
            let scratch = Scratch::new();
            let compile = |ir: &str| {
                scratch.write("f.ll", &link(ir, target, "output.ll").1);
                scratch.run(&format!("llc-22 -mcpu={processor} -fp-contract=fast f.ll -o -"))
            };
            assert!(!compile(ir).contains(fused));
            let plain = ir.replace(
                "call float @devmath_add_f32(float %product, float %c)",
                "fadd float %product, %c",
            );
            assert_has(&compile(&plain), fused);
        }
    }

    /// A clang that takes `ir`, which is for SPIR-V, as this CPU's, and fuses all that it can.
    fn contracting_compiler(scratch: &Scratch, ir: &str) -> String {
        let portable = ir.lines().filter(|line| !line.starts_with("target "));
        let portable = portable.collect::<Vec<_>>().join("\n");
        scratch
            .write("library.ll", &portable.replace("spir_func ", "").replace(" addrspace(2)", ""));
        scratch.run("llvm-as-22 library.ll");
        format!("clang-22 -w -O2 -march=native -ffp-contract=fast {BUILTINS} library.bc")
    }

    /// The driver's division is made 3 ULP too small, exact, and 3 ULP too large.
    #[test]
    #[ignore = "needs clang"]
    fn the_spirv_rounds_correctly_whatever_the_driver_s_division() {
        let division = "%inverse = fdiv float -1.0, %minus_d";
        assert!(device::SPIRV64_IR.contains(division));
        for error in [-3, 0, 3] {
            let perturbed = format!(
                "%exact = fdiv float -1.0, %minus_d
                 %exact_bits = bitcast float %exact to i32
                 %inverse_bits = add i32 %exact_bits, {error}
                 %inverse = bitcast i32 %inverse_bits to float"
            );
            let scratch = Scratch::new();
            let clang =
                contracting_compiler(&scratch, &device::SPIRV64_IR.replace(division, &perturbed));
            scratch.write("main.c", include_str!("rounding.c"));
            assert_eq!(scratch.run(&format!("{clang} main.c -lm; ./a.out")), "0 wrong\n");
        }
    }

    /// What differs from the Rust crate when `ir` is contracted.
    fn contracted_differences(ir: &str, exports: &[Export]) -> Vec<String> {
        #[repr(C)]
        struct Results(u64, u64);
        let scratch = Scratch::new();
        scratch.write("calls.c", &calls::in_c(exports, Some(Target::Spirv64)));
        let clang = contracting_compiler(&scratch, ir);
        let path = scratch.run(&format!("{clang} -shared -fPIC calls.c -lm; realpath a.out"));
        // SAFETY: the library has no initialisers.
        let library = unsafe { libloading::Library::new(path.trim()) }.unwrap();
        calls::differences(exports, |name, [a, b, c, d]| {
            type Call = extern "C" fn(u64, u64, u64, u64) -> Results;
            // SAFETY: every call has that signature.
            let Results(first, second) = unsafe { library.get::<Call>(name) }.unwrap()(a, b, c, d);
            Some([first, second])
        })
    }

    /// The IR with its hidden zero in plain view, so that an optimiser undoes the pins.
    fn unpinned_spirv() -> String {
        let mut lines: Vec<String> = device::SPIRV64_IR.lines().map(str::to_owned).collect();
        for index in 3..lines.len() {
            let is_hidden =
                lines[index - 3].ends_with(", 3") && lines[index - 1].contains("@llvm.trunc");
            if let Some((result, _)) = lines[index].split_once(" = fneg").filter(|_| is_hidden) {
                lines[index] = format!("{result} = fneg float 0.0");
            }
        }
        lines.join("\n")
    }

    #[test]
    #[ignore = "needs clang"]
    fn contraction_changes_nothing_in_the_spirv() {
        let mut exports: Vec<Export> = Export::all().collect();
        assert_eq!(contracted_differences(device::SPIRV64_IR, &exports), [""; 0]);
        exports.retain(|export| export.instance.function.name.starts_with("log"));
        assert_ne!(contracted_differences(&unpinned_spirv(), &exports), [""; 0]);
    }

    #[test]
    #[ignore = "needs clang"]
    fn no_product_is_fused_into_or_out_of_the_spirv() {
        let fused = |ir: &str| {
            let scratch = Scratch::new();
            scratch.write("main.c", include_str!("boundary.c"));
            scratch.run(&format!("{} main.c -lm; ./a.out", contracting_compiler(&scratch, ir)))
        };
        assert_eq!(fused(device::SPIRV64_IR), "0 0 0 0 0\n");
        assert_eq!(fused(&unpinned_spirv()), "1 1 1 1 1\n");
    }

    #[test]
    #[ignore = "needs SPIRV-Tools"]
    fn the_spirv_is_valid_and_leaves_nothing_inexact_to_the_driver() {
        let scratch = Scratch::new();
        let listing =
            scratch.run("spirv-val $ARTIFACTS/devmath.spv; spirv-dis $ARTIFACTS/devmath.spv");
        assert!(
            ["OpFRem", "OpFMod", "Float16", " Import"].iter().all(|word| !listing.contains(word))
        );
        let exact =
            ["ceil", "clz", "copysign", "ctz", "fabs", "floor", "fma", "popcount", "rint", "trunc"];
        let exported = |symbol: &str| listing.contains(&format!("\"{symbol}\" Export"));
        assert!(Export::all().all(|export| exported(&export.symbol())));
        for function in listing.split("OpFunctionEnd") {
            let header =
                function.lines().find(|line| line.contains("OpFunction ")).unwrap_or_default();
            // These are defined by the hardware's approximations.
            if header.contains("devmath_native_") || header.contains("devmath_half_") {
                continue;
            }
            for line in function.lines().filter(|line| line.contains("OpExtInst ")) {
                let name = line.split_whitespace().nth(5).unwrap();
                // OpenCL requires a correctly rounded square root in f64.
                assert!(
                    exact.contains(&name) || name == "sqrt" && line.contains("%double"),
                    "{header}{line}"
                );
            }
        }

        // A driver's machine code is out of reach, so this counts operations.
        let body =
            listing.lines().skip_while(|line| !line.contains("%devmath_remquo_f32 = OpFunction"));
        let body = body.take_while(|line| !line.contains("OpFunctionEnd"));
        let count =
            body.filter(|line| !line.contains("OpFunction") && !line.contains("OpLabel")).count();
        let direct =
            device::NVPTX64_IR.lines().skip_while(|line| !line.contains("@devmath_remquo_f32("));
        let direct = direct.take_while(|&line| line != "}").filter(|line| line.starts_with("  "));
        assert_close("SPIR-V operations", count, direct.count());
    }
}

mod rust {
    use super::*;

    #[test]
    #[ignore = "needs rust-src, ptxas and libNVVM"]
    fn nvptx64_and_libnvvm_with_contraction() {
        let scratch = Scratch::new();
        let target = toolchains::artifacts().join("../../examples");
        scratch.run(&format!(
            "$EXAMPLES/rust-nvptx/build . --features catalog --target-dir {target:?}"
        ));
        let ptx = scratch.read("remquo.ptx");
        assert!(ptx.contains("fma.rn.f32") && !ptx.contains(".func"), "a routine is called");
        check_example("Rust's nvptx64 target", &ptx);
        let mut exports: Vec<Export> = Export::all()
            .filter(|export| export.implementation == DEFAULT_IMPLEMENTATION)
            .collect();
        simulate::assert_same_bits(&ptx, &exports);

        let ir = for_libnvvm(&scratch.read("remquo.ll"));
        let ptx = toolchains::libnvvm(&[&ir], &[c"-arch=compute_100", c"-fma=1"]);
        // ptxas may fuse an instruction that names no rounding, which the simulator would not show.
        let may_fuse = |symbol: &str| {
            let start = format!("call_{symbol}(");
            let kernel = ptx.split(".entry ").find(|kernel| kernel.starts_with(&start)).unwrap();
            // A 16-bit argument is widened, so a sum cannot meet the caller's product.
            let names = if symbol.ends_with("f16") { &["mul"][..] } else { &["add", "sub", "mul"] };
            names.iter().any(|name| {
                [32, 64].iter().any(|width| kernel.contains(&format!("\t{name}.f{width}")))
            })
        };
        assert!(may_fuse("devmath_native_exp_f32"), "libNVVM does not contract");
        exports.retain(|export| export.instance.function.bound.is_reproducible());
        assert_eq!(exports.iter().map(|export| export.symbol()).find(|name| may_fuse(name)), None);
        simulate::assert_same_bits(&ptx, &exports);
    }

    /// rustc's IR without the attributes and hints that libNVVM does not know, and with its layout.
    fn for_libnvvm(ir: &str) -> String {
        let layout =
            |ir: &'_ str| ir.lines().find(|line| line.contains("datalayout")).unwrap().to_owned();
        let lines = ir.split_inclusive('\n').filter(|line| !line.contains("@llvm.lifetime."));
        let mut ir = String::from_iter(lines)
            .replace(&layout(ir), &layout(device::NVPTX64_IR))
            .replace(" nocreateundeforpoison", "");
        while let Some(start) = ir.find(" captures(") {
            let attribute = ir[start..=start + ir[start..].find(')').unwrap()].to_owned();
            ir = ir.replace(&attribute, "");
        }
        ir + "!nvvmir.version = !{!999999}\n!999999 = !{i32 2, i32 0}\n"
    }
}
