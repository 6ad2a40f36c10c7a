//! The exact functions against their oracles, and the power of their built cases.

use super::forms;
use devmath::catalog::{Function, Instance};
use devmath::{Float, Scalar, Type, bf16, f16};
use devmath_ctest::Case;
use devmath_ctest::checker::Checker;
use devmath_ctest::plan::{Depth, plan};

#[test]
fn every_form_of_every_exact_or_reduced_function_agrees_with_its_oracle() {
    for instance in Instance::all().filter(|instance| !instance.function.bound.is_approximation()) {
        let checker = Checker::new(instance);
        let parts = plan(&checker, Depth::Wimpy, 2);
        let cases: Vec<Case> =
            parts.iter().flat_map(|part| part.sample(instance.signature.arguments, 4096)).collect();
        for (form, results) in forms::results(instance, &cases) {
            for (&case, actual) in cases.iter().zip(results) {
                let failure = checker.judge(case, actual).failure;
                assert_eq!(failure, None, "{instance}, {form}: {case:x?} gives {actual:x?}");
            }
        }
    }
}

/// Asserts that the part whose description has `words` in it catches a faulty function.
fn assert_caught<T: Scalar>(name: &str, words: &str, faulty: impl Fn(Case) -> T) {
    let Some(function) = Function::named(name) else { return };
    let instance = function.instance(T::TYPE).unwrap();
    let checker = Checker::new(instance);
    let parts = plan(&checker, Depth::Wimpy, 3);
    let part = parts.iter().find(|part| part.description.contains(words)).unwrap();
    let is_wrong = |case| checker.judge(case, [faulty(case).to_raw(), 0]).failure.is_some();
    let caught =
        part.sample(instance.signature.arguments, 1 << 15).filter(|&case| is_wrong(case)).count();
    assert!(caught >= 8, "{instance}: only {caught} of the {words} caught it");
}

#[test]
fn built_cases_catch_an_fma_that_rounds_twice() {
    fn through_f32<T: Float<Wide = f32>>(case: Case) -> T {
        let [a, b, c, ..] = case.map(|raw| T::from_raw(raw).widen());
        T::narrow(a.mul_add(b, c))
    }
    let through_f64 = |case: Case| {
        let [a, b, c, ..] = case.map(|raw| f64::from(f32::from_raw(raw)));
        (a * b + c) as f32
    };
    let unfused = |[a, b, c, ..]: Case| f64::from_raw(a) * f64::from_raw(b) + f64::from_raw(c);
    assert_caught("fma", "tiny addend", through_f32::<f16>);
    assert_caught("fma", "tiny addend", through_f32::<bf16>);
    assert_caught("fma", "tiny addend", through_f64);
    assert_caught("fma", "half a unit", through_f32::<f16>);
    assert_caught("fma", "half a unit", through_f64);
    for words in ["cancels", "tiny addend", "half a unit", "overlap"] {
        assert_caught("fma", words, unfused);
    }
}

#[test]
fn built_cases_catch_the_usual_shortcuts() {
    let in_two_halves = |[x, n, ..]: Case| {
        let n = (n as i32).clamp(-252, 252);
        f32::from_raw(x) * 2_f32.powi(n / 2) * 2_f32.powi(n - n / 2)
    };
    assert_caught("ldexp", "both ends", in_two_halves);
    assert_caught("ldexp", "not far out of range", in_two_halves);
    assert_caught("rint", "halves", |[x, ..]| f64::from_raw(x).round());
    assert_caught("round", "halves", |[x, ..]| {
        let x = f64::from_raw(x);
        (x + 0.5_f64.copysign(x)).trunc()
    });
    assert_caught("maxmag", "equal magnitudes", |[x, y, ..]| {
        let (x, y) = (f64::from_raw(x), f64::from_raw(y));
        if x.abs() > y.abs() { x } else { y }
    });
    assert_caught("divide", "near a tie", |[x, y, ..]| f64::from_raw(x) * f64::from_raw(y).recip());
}

/// The simulator keeps a NaN's payload in `abs` and `neg`, but a GPU need not.
#[test]
fn sign_functions_use_no_float_instruction() {
    for function in ["fabs", "negation", "copysign"].into_iter().filter_map(Function::named) {
        for instance in function.instances() {
            let start = format!("{}(", instance.symbol("devmath"));
            let body = device::PTX.rsplit_once(&start).unwrap().1.split_once("ret;").unwrap().0;
            let is_float = |ty: &Type| ty.is_float() && body.contains(&format!(".{ty} "));
            assert!(!Type::ALL.iter().any(is_float), "{instance}: {body}");
        }
    }
}
