//! `frem`, and the simplifications of remainders.

use crate::simulate::{self, PRELUDE, instance};
use crate::{assert_has, link};
use devmath::Type;
use devmath_compiler::abi::llvm_type;
use devmath_ctest::format::Format;
use devmath_ptxsim::Module;

const FLOATS: [Type; 4] = [Type::F16, Type::Bf16, Type::F32, Type::F64];

/// Holds a kernel body to the function `name`, with the `divisor` that it uses in place of `%b`.
/// Returns the report and the PTX.
fn check(name: &str, ty: Type, divisor: Option<f64>, body: &str) -> (String, String) {
    let instance = instance(name, ty);
    let body = body.replace("TYPE", &llvm_type(ty));
    let kernel = simulate::kernel("f", instance.signature, &body);
    let ir = format!("{PRELUDE}declare float @remainderf(float, float)\n{kernel}");
    let (report, ptx) = link(&ir, "nvptx64", "output.ptx");
    let mut cases = simulate::cases(instance);
    if let Some(divisor) = divisor {
        cases.iter_mut().for_each(|case| case[1] = Format::of(ty).from_f64(divisor));
    }
    let module = Module::parse(&ptx).unwrap();
    let results = simulate::run((&module, "f"), instance.signature, &cases, Vec::from);
    assert_eq!(simulate::difference(instance, &cases, &results), None, "{body}");
    (report, ptx)
}

#[test]
fn frem_is_exact_on_scalars_and_vectors() {
    for ty in FLOATS {
        check("fmod", ty, None, "%first = frem fast TYPE %a, %b");
        let vectors = "%x = insertelement <2 x TYPE> zeroinitializer, TYPE %a, i32 1
                       %y = insertelement <2 x TYPE> zeroinitializer, TYPE %b, i32 1
                       %both = frem <2 x TYPE> %x, %y
                       %first = extractelement <2 x TYPE> %both, i32 1";
        check("fmod", ty, None, vectors);
    }
}

#[test]
fn a_repeated_remainder_is_computed_once() {
    let (_, once) = check("fmod", Type::F32, None, "%first = frem float %a, %b");
    let thrice =
        "%one = frem float %a, %b\n%two = frem float %one, %b\n%first = frem float %two, %b";
    let (report, ptx) = check("fmod", Type::F32, None, thrice);
    assert_has(&report, "simplified (a rem b) rem b to a rem b (2 places)");
    assert_eq!(ptx, once);
}

#[test]
fn different_remainders_are_both_computed() {
    for outer in [
        "frem float %one, %a",
        "frem float %b, %one",
        "call float @remainderf(float %one, float %b)",
    ] {
        let ir = format!(
            "declare float @remainderf(float, float)
             define float @f(float %a, float %b) {{\n%one = frem float %a, %b\n%two = {outer}\nret float %two\n}}"
        );
        assert!(!link(&ir, "nvptx64", "output.ll").0.contains("simplified"), "{outer}");
    }
}

#[test]
fn a_power_of_two_takes_the_short_path() {
    for divisor in [1.0, -8.0, 0.25, 0.0001220703125, 32768.0] {
        let frem = format!("%first = frem TYPE %a, {divisor:?}");
        let call = format!("%first = call float @remainderf(float %a, float {divisor:?})");
        let forms = FLOATS.map(|ty| ("fmod", ty, &frem));
        for (name, ty, body) in forms.into_iter().chain([("remainder", Type::F32, &call)]) {
            let (report, ptx) = check(name, ty, Some(divisor), body);
            assert_has(&report, "by a power of two");
            assert!(!ptx.contains("rcp.") && ptx.matches("fma.").count() <= 1, "{ptx}");
        }
    }
}

#[test]
fn other_constants_take_the_whole_path() {
    for divisor in [3.0, 0.0, f64::INFINITY, 2_f64.powi(127), 2_f64.powi(-127)] {
        let body = format!("%first = frem float %a, 0x{:016X}", divisor.to_bits());
        assert!(!check("fmod", Type::F32, Some(divisor), &body).0.contains("simplified"));
    }
}

#[test]
fn llvm_itself_simplifies_constant_and_integer_remainders() {
    let compile = |ty: &str, body: &str| {
        let ir = format!("define {ty} @f({ty} %a, {ty} %b) {{\n{body}\nret {ty} %r\n}}");
        let (report, ptx) = link(&ir, "nvptx64", "output.ptx");
        assert_eq!(report, "replaced nothing\n");
        ptx
    };
    // 1e10 is 1 more than a multiple of 3.
    assert_has(&compile("float", "%r = frem float 1.0e10, 3.0"), &1_f32.to_bits().to_string());
    for operation in ["srem", "urem"] {
        let twice = format!("%once = {operation} i32 %a, %b\n%r = {operation} i32 %once, %b");
        assert_eq!(compile("i32", &twice).matches("rem.").count(), 1);
        let ptx = compile("i32", &format!("%r = {operation} i32 %a, 16"));
        assert!(ptx.contains("and.b32") && !ptx.contains("rem.") && !ptx.contains("div."), "{ptx}");
    }
}

#[test]
fn a_caller_that_flushes_subnormals_changes_nothing() {
    let fmod = instance("fmod", Type::F32);
    let flushing = ") \"denormal-fp-math-f32\"=\"preserve-sign,preserve-sign\" {";
    for (divisor, bits) in [("%b", None), ("2.0", Some(2_f32.to_bits().into()))] {
        let kernel =
            simulate::kernel("f", fmod.signature, &format!("%first = frem float %a, {divisor}"));
        let (_, ptx) = link(
            &(PRELUDE.to_owned() + &kernel.replacen(") {", flushing, 1)),
            "nvptx64",
            "output.ptx",
        );
        let mut cases = simulate::cases(fmod);
        cases.iter_mut().for_each(|case| case[1] = bits.unwrap_or(case[1]));
        let results =
            simulate::run((&Module::parse(&ptx).unwrap(), "f"), fmod.signature, &cases, Vec::from);
        assert_eq!(simulate::difference(fmod, &cases, &results), None);
    }
}
