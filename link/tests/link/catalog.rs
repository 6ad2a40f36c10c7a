//! Every function, under every name.

use crate::simulate::{self, PRELUDE, instance};
use crate::{assert_has, link, link_with};
use devmath::Type;
use devmath::catalog::Function;
use devmath_compiler::{Export, abi, opencl_symbol};
use devmath_ctest::padded;
use devmath_ptxsim::Module;

#[test]
fn every_function_is_inlined_with_the_bits_of_the_direct_build() {
    let exports: Vec<Export> = Export::all().collect();
    let (report, ptx) = link(&simulate::calls(&exports), "nvptx64", "output.ptx");
    assert!(!report.contains("could not") && !ptx.contains(".func"), "{report}");
    simulate::assert_same_bits(&ptx, &exports);
}

#[test]
fn the_comparison_notices_one_wrong_bit() {
    let remquo = instance("remquo", Type::F32);
    let cases = [padded([7.0_f32, 2.0].map(|value| value.to_bits().into())); 128];
    let mut results = [[(-1.0_f32).to_bits().into(), 4]; 128];
    assert_eq!(simulate::difference(remquo, &cases, &results), None);
    results[127][0] ^= 1;
    assert!(simulate::difference(remquo, &cases, &results).is_some());
}

#[test]
fn every_function_is_found_under_each_library_s_name() {
    let (mut ir, mut expected) = (String::new(), Vec::new());
    let is_named = |row: &Function| row.is_named_so_in_c || row.is_opencl_built_in();
    let functions = Function::all().filter(|row| row.operator.is_none() && is_named(row));
    for instance in functions.flat_map(Function::instances) {
        let (name, ty) = (instance.function.name, instance.signature.ty);
        let mut symbols = match ty {
            Type::F16 => vec![],
            Type::F32 | Type::F64 if name == "nan" => vec![],
            Type::F32 if name.ends_with("_r") => vec![name.replace("a_r", "af_r")],
            Type::F32 => vec![format!("{name}f"), format!("__nv_{name}f")],
            Type::F64 => vec![name.to_owned(), format!("__nv_{name}")],
            _ => continue,
        };
        symbols.push(format!("__ocml_{name}_{ty}"));
        symbols.extend(opencl_symbol(instance));
        for symbol in symbols {
            let call = abi::prototype(instance.signature, &symbol);
            let caller = abi::prototype(instance.signature, &format!("call.{symbol}"));
            // The callers are unused, which saves compiling them.
            ir += &format!(
                "declare {call}\ndefine internal {caller} {{\ncall {call}\nunreachable\n}}\n"
            );
            expected.push(format!("replaced {symbol} with devmath_{name}_{ty} (1 place)"));
        }
    }
    let (report, _) = link(&ir, "nvptx64", "output.ll");
    expected.sort();
    assert_eq!(report.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_program_s_own_activations_are_left_alone() {
    for symbol in ["sigmoidf", "geluf", "_Z7sigmoidf", "_Z4geluf", "_Z8softplusf"] {
        let ir = format!(
            "declare float @{symbol}(float)
             define float @f(float %a) {{\n%r = call float @{symbol}(float %a)\nret float %r\n}}"
        );
        assert_has(&link(&ir, "nvptx64", "output.ll").1, &format!("call float @{symbol}("));
    }
}

/// Checks a kernel body that must compute `name` in f32, and nothing else.
fn assert_computes(name: &str, declaration: &str, body: &str) {
    let instance = instance(name, Type::F32);
    let ir = format!("{PRELUDE}{declaration}\n{}", simulate::kernel("f", instance.signature, body));
    let (report, ptx) = link(&ir, "nvptx64", "output.ptx");
    assert_has(&report, &format!("with devmath_{name}_f32"));
    let (module, cases) = (Module::parse(&ptx).unwrap(), simulate::cases(instance));
    let results = simulate::run((&module, "f"), instance.signature, &cases, Vec::from);
    assert_eq!(simulate::difference(instance, &cases, &results), None, "{body}");
}

#[test]
fn intrinsics_give_devmath_s_bits() {
    assert_computes("exp", "", "%first = call afn float @llvm.exp.f32(float %a)");
    assert_computes("ldexp", "", "%first = call float @llvm.ldexp.f32.i32(float %a, i32 %b)");
    assert_computes(
        "frexp",
        "",
        "%pair = call { float, i32 } @llvm.frexp.f32.i32(float %a)
         %first = extractvalue { float, i32 } %pair, 0
         %second = extractvalue { float, i32 } %pair, 1
         store i32 %second, ptr %second.out",
    );
}

/// The first step is in `f64` only where that is fast.
#[test]
fn rounded_takes_the_cr_form_that_suits_the_processor() {
    let (rounded, call) =
        (instance("cr_exp", Type::F32), "%first = call float @llvm.exp.f32(float %a)");
    let (ir, cases) = (
        PRELUDE.to_owned() + &simulate::kernel("f", rounded.signature, call),
        simulate::cases(rounded),
    );
    let run = |options: &[&str]| {
        let (report, ptx) =
            link_with(&ir, &[&["--target", "nvptx64"], options].concat(), "output.ptx").unwrap();
        let results = simulate::run(
            (&Module::parse(&ptx).unwrap(), "f"),
            rounded.signature,
            &cases,
            Vec::from,
        );
        (report, simulate::difference(rounded, &cases, &results), ptx.matches("fma.rn.f32").count())
    };
    assert!(run(&[]).1.is_some());
    let [slow, fast] = ["sm_89", "sm_90"].map(|cpu| run(&["--rounded", "--cpu", cpu]));
    assert_has(&slow.0, "with devmath_cr_exp_f32");
    assert_eq!((slow.1, fast.1), (None, None));
    assert!(fast.2 + 15 < slow.2, "{} and {} in f32", fast.2, slow.2);
}

#[test]
fn rounded_takes_the_cr_form_in_f64() {
    let rounded = instance("cr_exp", Type::F64);
    let kernel =
        simulate::kernel("f", rounded.signature, "%first = call double @llvm.exp.f64(double %a)");
    let options = ["--target", "nvptx64", "--rounded"];
    let (report, ptx) = link_with(&(PRELUDE.to_owned() + &kernel), &options, "output.ptx").unwrap();
    let (module, cases) = (Module::parse(&ptx).unwrap(), simulate::cases(rounded));
    let results = simulate::run((&module, "f"), rounded.signature, &cases, Vec::from);
    assert_has(&report, "with devmath_cr_exp_f64");
    assert_eq!(simulate::difference(rounded, &cases, &results), None);
}

#[test]
fn bf16_narrows_in_one_instruction_from_sm_80() {
    let export = Export::all().find(|it| it.symbol() == "devmath_add_bf16").unwrap();
    for (cpu, has_instruction) in [("sm_75", false), ("sm_80", true), ("sm_120", true)] {
        let options = ["--target", "nvptx64", "--cpu", cpu];
        let (_, ptx) = link_with(simulate::calls(&[export]), &options, "output.ptx").unwrap();
        assert_eq!(ptx.contains("cvt.rn.bf16.f32"), has_instruction, "{ptx}");
        simulate::assert_same_bits(&ptx, &[export]);
    }
}

#[test]
fn opencl_s_vectors_work_lane_by_lane() {
    let vector =
        "%x = insertelement <3 x float> <float 1.0, float 2.0, float 3.0>, float %a, i32 2";
    assert_computes(
        "remquo",
        "declare <3 x float> @_Z6remquoDv3_fS_PU3AS4Dv3_i(<3 x float>, <3 x float>, ptr)",
        &format!(
            "{vector}
             %y = insertelement <3 x float> splat (float 5.0), float %b, i32 2
             %slot = alloca <3 x i32>
             %all = call <3 x float> @_Z6remquoDv3_fS_PU3AS4Dv3_i(<3 x float> %x, <3 x float> %y, ptr %slot)
             %quotients = load <3 x i32>, ptr %slot
             %second = extractelement <3 x i32> %quotients, i32 2
             store i32 %second, ptr %second.out
             %first = extractelement <3 x float> %all, i32 2"
        ),
    );
    assert_computes(
        "ldexp",
        "declare <3 x float> @_Z5ldexpDv3_fi(<3 x float>, i32)",
        &format!(
            "{vector}
             %all = call <3 x float> @_Z5ldexpDv3_fi(<3 x float> %x, i32 %b)
             %first = extractelement <3 x float> %all, i32 2"
        ),
    );
    assert_computes(
        "isnan",
        "declare <3 x i32> @_Z5isnanDv3_f(<3 x float>)",
        &format!(
            "{vector}
             %all = call <3 x i32> @_Z5isnanDv3_f(<3 x float> %x)
             %mask = extractelement <3 x i32> %all, i32 2
             %first = sub i32 0, %mask"
        ),
    );
}

#[test]
fn f32_remquo_has_under_250_instructions() {
    for ir in [device::NVPTX64_IR, device::AMDGCN_IR, device::SPIRV64_IR] {
        let body = ir.lines().skip_while(|line| !line.contains("@devmath_remquo_f32("));
        let count =
            body.take_while(|&line| line != "}").filter(|line| line.starts_with("  ")).count();
        println!("{count} instructions for {}", ir.lines().nth(2).unwrap());
        assert!((50..250).contains(&count), "{count}");
    }
}

#[test]
fn only_the_f64_functions_of_the_spirv_have_a_double() {
    let uses_f64 = |definition: &&str| definition.split("\n}").next().unwrap().contains(" double ");
    let heads = device::SPIRV64_IR.split("\ndefine ").skip(1).filter(uses_f64);
    let heads = Vec::from_iter(heads.map(|definition| definition.split('(').next().unwrap()));
    assert!(heads.len() > 100 && heads.iter().all(|head| head.ends_with("_f64")), "{heads:?}");
}

#[test]
fn the_ir_has_nothing_that_blocks_inlining_or_clashes() {
    for ir in [device::NVPTX64_IR, device::AMDGCN_IR, device::SPIRV64_IR] {
        let ir: String = ir.lines().filter(|line| !line.contains("@dvm_soft_")).collect();
        for word in ["target-cpu", "target-features", "noinline", "llvm.module.flags", " frem "] {
            assert!(!ir.contains(word), "{word}");
        }
    }
}
