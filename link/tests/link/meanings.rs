//! Each library's names keep that library's meaning.

use crate::batch::{self, COUNT, Call};
use crate::cpus::CPUS;
use crate::intrinsics::{extreme, giving_integer, giving_sincospi};
use crate::simulate::instance;
use crate::{assert_has, link, random, try_link};
use devmath::Type::{self, *};
use devmath_ctest::format::Format;
use devmath_ctest::oracle::{self, approximate::Real};
use devmath_ctest::padded;
use devmath_ctest::verdict::Near;

/// A call of `symbol`, which stores the results after the first `returned` through pointers.
fn call(symbol: &str, arguments: &[Type], results: &[Type], returned: usize) -> Call {
    let values =
        ["$a %a", "$b %b", "$c %c"][..arguments.len()].iter().map(|&value| value.to_owned());
    let stored = &["first", "second"][returned..results.len()];
    let pointers = stored.iter().map(|name| format!("ptr addrspace(1) %{name}.at"));
    let list = values.chain(pointers).collect::<Vec<_>>().join(", ");
    let (name, ty) = if returned == 1 { ("%first = ", "$first") } else { ("", "void") };
    let loads =
        stored.iter().map(|name| format!("\n%{name} = load ${name}, ptr addrspace(1) %{name}.at"));
    let body = format!("{name}call {ty} @{symbol}({list}){}", loads.collect::<String>());
    Call {
        declaration: format!("declare {ty} @{symbol}({list})"),
        ..Call::new(body, arguments, results)
    }
}

fn like(symbol: &str, function: &str, ty: Type) -> Call {
    let signature = instance(function, ty).signature;
    call(symbol, signature.arguments, signature.results, 1).giving_those_of(function)
}

/// Changes the results that `call` expects.
fn amended(mut call: Call, amend: impl Fn(f64, &mut [u64; 2])) -> Call {
    let format = Format::of(call.arguments[0]);
    for (case, expected) in call.cases.iter().zip(&mut call.expected) {
        amend(format.to_f64(case[0]), &mut expected[0]);
    }
    call
}

/// A function of a float and a `long long`, within one float of what `oracle` gives.
fn of_long(symbol: &str, ty: Type, oracle: fn(f64, i64) -> f64) -> Call {
    let from_logarithm = if symbol.starts_with("compoundn") { f64::exp_m1 } else { f64::exp };
    let (mut call, format) = (call(symbol, &[ty, I64], &[ty], 1), Format::of(ty));
    // Exponents of every size, with bases whose powers span the range of `double`.
    for (index, case) in call.cases.iter_mut().enumerate().skip(COUNT / 4 * 3) {
        let [n, logarithm] = [0, 1].map(|stream| random(2 * index as u64 + stream) as i64);
        let (n, sign) = (n >> (index % 36), if index % 5 == 0 { -1.0 } else { 1.0 });
        let base = from_logarithm((logarithm % 760_000) as f64 / 1000.0 / n as f64);
        *case = padded([format.from_f64(sign * base), n as u64]);
    }
    Call {
        slack: 1,
        ..call.giving(|[a, n, ..]| format.from_f64(oracle(format.to_f64(a), n as i64)))
    }
}

fn with_parity(size: f64, x: f64, n: i64) -> f64 {
    if n % 2 == 0 { size } else { size.copysign(x) }
}

fn pown(x: f64, n: i64) -> f64 {
    if let Ok(n) = i32::try_from(n) {
        return devmath::pown(x, n);
    }
    let (size, lost) = (x.abs().powf(n as f64), (i128::from(n) - n as f64 as i128) as f64);
    let is_mended = lost != 0.0 && size.is_finite() && size != 0.0;
    with_parity(if is_mended { size.mul_add(lost * (x.abs() - 1.0), size) } else { size }, x, n)
}

fn compoundn(x: f64, n: i64) -> f64 {
    if x.is_nan() || x.abs() >= 1.0 || i32::try_from(n).is_ok() {
        return devmath::compoundn(x, n.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
    }
    // A float holds each part of n, and both have its sign.
    let [high, low] =
        [n - n % 2048, n % 2048].map(|n| oracle::compoundn::precise([x, n as f64, 0.0, 0.0]));
    high.times(low).replace_magnitude(Near::to(1.0)).value
}

fn rootn(x: f64, n: i64) -> f64 {
    match i32::try_from(n) {
        Ok(n) => devmath::rootn(x, n),
        Err(_) if x < 0.0 && n % 2 == 0 => f64::NAN,
        Err(_) => with_parity((x.abs().ln() / n as f64).exp(), x, n),
    }
}

fn calls(ty: Type) -> Vec<Call> {
    let (suffix, letter, format) = match ty {
        F16 => ("f16", "Dh", Format::of(ty)),
        F32 => ("f", "f", Format::of(ty)),
        _ => ("", "d", Format::of(ty)),
    };
    let c = |name: &str| format!("{name}{suffix}");
    let mut calls = vec![
        of_long(&c("pown"), ty, pown),
        of_long(&c("compoundn"), ty, compoundn),
        of_long(&c("rootn"), ty, rootn),
        Call {
            slack: 0,
            ..of_long(&c("scalbln"), ty, |x, n| devmath::ldexp(x, n.clamp(-9999, 9999) as i32))
        },
        like(&format!("_Z3pow{letter}i"), "pown", ty),
        like(&format!("__ocml_lgamma_r_{ty}"), "lgamma_r", ty),
        amended(like(&format!("lgamma{suffix}_r"), "lgamma_r", ty), |x, [_, sign]| {
            if *sign == 0 {
                *sign = if x == 0.0 && x.is_sign_negative() { u64::MAX } else { 1 };
            }
        }),
        like(&format!("_Z5ilogb{letter}"), "ilogb", ty),
        amended(like(&c("ilogb"), "ilogb", ty), |x, [exponent, _]| {
            if x.is_nan() {
                *exponent = i32::MIN as u64;
            }
        }),
        giving_integer(call(&c("lround"), &[ty], &[I32], 1), f64::round),
        giving_integer(call(&c("llround"), &[ty], &[I64], 1), f64::round),
        giving_integer(call(&c("lrint"), &[ty], &[I64], 1), f64::round_ties_even),
        giving_integer(call(&c("llrint"), &[ty], &[I64], 1), f64::round_ties_even),
        giving_sincospi(call(&c("sincospi"), &[ty], &[ty, ty], 0)),
        giving_sincospi(call(&format!("__ocml_sincospi_{ty}"), &[ty], &[ty, ty], 1)),
        like(&c("fmaximum_num"), "fmax", ty),
        like(&c("fminimum_mag_num"), "minmag", ty),
        call(&c("fminimum"), &[ty, ty], &[ty], 1).giving(|[a, b, ..]| {
            format.from_f64(extreme(format.to_f64(a), format.to_f64(b), false, false))
        }),
        like(&format!("__ocml_div_rte_{ty}"), "divide", ty),
    ];
    if ty != F16 {
        calls.push(like(&format!("__nv_fma{suffix}_rn"), "fma", ty));
        calls.push(giving_integer(call(&c("__nv_llround"), &[ty], &[I64], 1), f64::round));
        let operators =
            [("add", "add"), ("sub", "subtract"), ("mul", "multiply"), ("div", "divide")];
        for (stem, function) in
            operators.into_iter().chain([("rcp", "reciprocal"), ("sqrt", "sqrt")])
        {
            calls.push(like(&format!("__nv_{letter}{stem}_rn"), function, ty));
        }
    }
    calls
}

fn each_type() -> impl Iterator<Item = Vec<Call>> {
    [F16, F32, F64].into_iter().map(calls)
}

#[test]
fn each_is_right_in_the_simulator() {
    each_type().for_each(|calls| batch::assert_right_in_simulator(&calls, "sm_75"));
}

#[test]
#[ignore = "needs llc, SPIRV-Tools and PoCL"]
fn each_is_right_as_spirv() {
    each_type().for_each(|calls| batch::assert_right_in_opencl(&calls));
}

#[test]
#[ignore = "needs llvm-mc"]
fn each_assembles_for_amd() {
    each_type().for_each(|calls| batch::assert_amd_code_is_whole(&calls));
}

#[test]
#[ignore = "needs gcc for both CPUs, and qemu"]
fn each_is_right_on_cpus_in_another_mode() {
    let calls = calls(F64);
    CPUS.into_iter().for_each(|cpu| batch::assert_right_on_cpu(&calls, cpu, 5));
}

#[test]
fn a_name_that_only_looks_like_one_of_ours_stays() {
    for (symbol, ty, parameters) in [
        // A `float2` as x86-64 passes it, a structure, and an unsigned exponent.
        ("_Z3sinDv2_f", "double", "double %a"),
        ("_Z3exp7Complex", "<2 x float>", "<2 x float> %a"),
        ("_Z3powfj", "float", "float %a, i32 %b"),
        // This is correctly rounded, and devmath's is not.
        ("__nv_frsqrt_rn", "float", "float %a"),
        ("__nv_fadd_rz", "float", "float %a, float %b"),
    ] {
        let ir = format!(
            "declare {ty} @{symbol}({parameters})
             define {ty} @f({parameters}) {{\n%r = call {ty} @{symbol}({parameters})\nret {ty} %r\n}}"
        );
        assert_has(&link(&ir, "nvptx64", "output.ll").0, &format!("could not replace {symbol}"));
    }
}

#[test]
fn a_module_that_reads_signgam_is_refused() {
    let ir = "@signgam = external global i32
              declare float @lgammaf(float)
              define i32 @f(float %x) {
                call float @lgammaf(float %x)
                %sign = load i32, ptr @signgam
                ret i32 %sign
              }";
    assert_has(&try_link(ir, "nvptx64", "output.ll").unwrap_err(), "uses `signgam`");
}
