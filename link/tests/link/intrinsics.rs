//! Each floating-point intrinsic of LLVM 22 gives the right bits, or is refused by name.

use crate::batch::{self, Call, Nan};
use crate::cpus::CPUS;
use crate::simulate::{self, instance};
use crate::{assert_has, link, try_link};
use devmath::Type::{self, *};
use devmath_compiler::abi::llvm_type;
use devmath_ctest::Case;
use devmath_ctest::format::Format;
use rayon::prelude::*;

const FLOATS: [Type; 4] = [F16, Bf16, F32, F64];

/// The intrinsics that have their name in the catalog.
const ELEMENTARY: &str = "acos asin atan atan2 cos cosh exp exp10 exp2 log log10 log2 pow sin \
                          sincos sinh tan tanh";
const EXACT: &str = "ceil floor fma frexp ldexp modf rint round sqrt trunc";

fn operands(count: usize) -> String {
    ["$a %a", "$b %b", "$c %c"][..count].join(", ")
}

fn call(name: &str, arguments: &[Type], results: &[Type]) -> Call {
    let operands = operands(arguments.len());
    let body = match results.len() {
        1 => format!("%first = call $first @llvm.{name}({operands})"),
        _ => format!(
            "%pair = call {{ $first, $second }} @llvm.{name}({operands})
             %first = extractvalue {{ $first, $second }} %pair, 0
             %second = extractvalue {{ $first, $second }} %pair, 1"
        ),
    };
    Call::new(body, arguments, results)
}

/// The intrinsic `name`, which is the catalog's `function`.
fn like(name: &str, function: &str, ty: Type) -> Call {
    let signature = instance(function, ty).signature;
    call(name, signature.arguments, signature.results).giving_those_of(function)
}

/// IEEE's `minimum` or `maximum`, or with `skips_nan` their forms for numbers.
pub fn extreme(x: f64, y: f64, is_greatest: bool, skips_nan: bool) -> f64 {
    match (x.is_nan(), y.is_nan()) {
        (false, false) if x.total_cmp(&y).is_gt() == is_greatest => x,
        (false, true) if skips_nan => x,
        (false, true) | (true, _) if !skips_nan => f64::NAN,
        _ => y,
    }
}

/// Gives `call` the sine and the cosine of pi times its argument.
pub fn giving_sincospi(call: Call) -> Call {
    let of = |name| simulate::direct(instance(name, call.arguments[0]), &call.cases);
    let pairs = of("sinpi").into_iter().zip(of("cospi"));
    Call { expected: pairs.map(|(sine, cosine)| vec![[sine[0], cosine[0]]]).collect(), ..call }
}

/// Gives `call` its argument as `round` makes it an integer, within the range of the result.
pub fn giving_integer(call: Call, round: fn(f64) -> f64) -> Call {
    let (format, integer) = (Format::of(call.arguments[0]), call.results[0]);
    let greatest = (1_i128 << (integer.bits() - u32::from(integer.is_signed_integer()))) - 1;
    let least = if integer.is_signed_integer() { -greatest - 1 } else { 0 };
    call.giving(|[a, ..]| (round(format.to_f64(a)) as i128).clamp(least, greatest) as u64)
}

fn elementary(ty: Type) -> Vec<Call> {
    let mut calls: Vec<Call> =
        ELEMENTARY.split_whitespace().map(|name| like(name, name, ty)).collect();
    calls.push(giving_sincospi(call("sincospi", &[ty], &[ty, ty])));
    let powi = like("powi", "pown", ty);
    // A vector has one exponent for all its lanes.
    let mut shared = call("powi", &[ty, I32], &[ty]);
    shared.cases.chunks_mut(2).for_each(|pair| pair[1][1] = pair[0][1]);
    shared.body =
        "%n = extractelement $b %b, i32 0\n%first = call $a @llvm.powi($a %a, i32 %n)".into();
    in_each_shape(calls)
        .chain([powi, Call { lanes: 2, ..shared.giving_those_of("pown") }])
        .collect()
}

fn exact(ty: Type) -> Vec<Call> {
    let format = Format::of(ty);
    let (value, sign) = (|raw| format.to_f64(raw), format.sign_mask());
    let mut calls: Vec<Call> = EXACT.split_whitespace().map(|name| like(name, name, ty)).collect();
    calls.extend(["nearbyint", "roundeven"].map(|name| like(name, "rint", ty)));
    calls.push(like("fmuladd", "fma", ty).giving(|[a, b, c, ..]| {
        format.from_f64(value(format.from_f64(value(a) * value(b))) + value(c))
    }));
    for name in ["minimum", "maximum", "minnum", "maxnum", "minimumnum", "maximumnum"] {
        let (is_greatest, skips_nan) = (name.starts_with("max"), name.ends_with("num"));
        let oracle =
            |[a, b, ..]: Case| format.from_f64(extreme(value(a), value(b), is_greatest, skips_nan));
        calls.push(Call { nan: Nan::Quiet, ..call(name, &[ty, ty], &[ty]).giving(oracle) });
    }
    calls.push(Call { nan: Nan::Quiet, ..call("canonicalize", &[ty], &[ty]).giving(|[a, ..]| a) });

    let unary = |body: &str| Call::new(body.to_owned(), &[ty], &[ty]);
    let signs = [
        call("fabs", &[ty], &[ty]).giving(|[a, ..]| a & !sign),
        call("copysign", &[ty, ty], &[ty]).giving(|[a, b, ..]| a & !sign | b & sign),
        unary("%first = fneg $a %a").giving(|[a, ..]| a ^ sign),
        unary("%size = call $a @llvm.fabs($a %a)\n%first = fneg $a %size")
            .giving(|[a, ..]| a | sign),
        unary("%first = call $a @llvm.copysign($a %a, $a zeroinitializer)")
            .giving(|[a, ..]| a & !sign),
    ];
    calls.extend(signs.map(|call| Call { nan: Nan::Same, ..call }));

    for integer in [I8, I16, I32, I64, U8, U16, U32, U64] {
        let name = if integer.is_signed_integer() { "fptosi.sat" } else { "fptoui.sat" };
        calls.push(giving_integer(call(name, &[ty], &[integer]), f64::trunc));
    }
    for (name, integer) in [("lrint", I32), ("llrint", I64), ("lround", I32), ("lround", I64)] {
        let round = if name.ends_with("rint") { f64::round_ties_even } else { f64::round };
        calls.push(giving_integer(call(name, &[ty], &[integer]), round));
    }
    calls.extend(
        (0..10)
            .map(|bit| 1 << bit)
            .chain([3, 96, 144, 264, 504, 516, 60])
            .map(|mask| class(ty, mask)),
    );
    // This one has no form for vectors.
    let llround = giving_integer(call("llround", &[ty], &[I64]), f64::round);
    let fours: Vec<Call> = calls.iter().map(|call| Call { lanes: 4, ..call.clone() }).collect();
    in_each_shape(calls).chain(fours).chain([llround]).chain(reductions(ty)).collect()
}

fn class(ty: Type, mask: u64) -> Call {
    let body = format!(
        "%is = call $mask @llvm.is.fpclass($a %a, i32 {mask})\n%first = zext $mask %is to $first"
    );
    let format = Format::of(ty);
    Call::new(body, &[ty], &[U8]).giving(|[a, ..]| {
        let limits = [1, format.min_normal(), format.infinity()];
        let rank = limits.into_iter().filter(|&limit| format.magnitude(a) >= limit).count();
        let class = match (format.is_nan(a), format.is_negative(a)) {
            (true, _) => format.is_quiet_nan(a).into(),
            (_, true) => 5 - rank,
            _ => 6 + rank,
        };
        mask >> class & 1
    })
}

/// Of `a`, `b` and `c`, in that order.
fn reductions(ty: Type) -> [Call; 6] {
    let format = Format::of(ty);
    ["fadd", "fmul", "fmin", "fmax", "fminimum", "fmaximum"].map(|name| {
        let has_start = ["fadd", "fmul"].contains(&name);
        let (start, last) = if has_start { ("$a %a, ", "%two") } else { ("", "%four") };
        let body = format!(
            "%one = insertelement <2 x $a> poison, $a %b, i32 0
             %two = insertelement <2 x $a> %one, $a %c, i32 1
             %three = shufflevector <2 x $a> %two, <2 x $a> poison, <4 x i32> <i32 0, i32 0, i32 1, i32 1>
             %four = insertelement <4 x $a> %three, $a %a, i32 0
             %first = call $a @llvm.vector.reduce.{name}({start}<{} x $a> {last})",
            if has_start { 2 } else { 4 }
        );
        let join = |x, y| {
            let (x, y) = (format.to_f64(x), format.to_f64(y));
            format.from_f64(match name {
                "fadd" => x + y,
                "fmul" => x * y,
                _ => extreme(x, y, name.starts_with("fmax"), !name.ends_with("imum")),
            })
        };
        Call::new(body, &[ty; 3], &[ty]).giving(|[a, b, c, ..]| join(join(a, b), c))
    })
}

/// The intrinsics that SPIR-V lacks.
fn moves(ty: Type) -> Vec<Call> {
    let (at, out) = ("ptr addrspace(1) %a.at", "ptr addrspace(1) %first.at");
    let (size, element) = (ty.bytes(), llvm_type(ty));
    let (mask, pointers) = ("$mask <i1 true, i1 true>", "<2 x ptr addrspace(1)> %places");
    let places =
        |base| format!("%places = getelementptr i8, {base}, <2 x i64> <i64 0, i64 {size}>");
    let (reload, wide) = (format!("%first = load $a, {out}"), format!("<4 x {element}>"));
    let bodies = [
        format!("%first = call $a @llvm.masked.load({at}, {mask}, $a poison)"),
        format!("%first = call $a @llvm.masked.expandload(ptr %generic, {mask}, $a poison)")
            .replace("%first =", &format!("%generic = addrspacecast {at} to ptr\n%first =")),
        format!(
            "{}\n%first = call $a @llvm.masked.gather({pointers}, {mask}, $a poison)",
            places(at)
        ),
        format!("call void @llvm.masked.store($a %a, {out}, {mask})\n{reload}"),
        format!(
            "%generic = addrspacecast {out} to ptr
             call void @llvm.masked.compressstore($a %a, ptr %generic, {mask})\n{reload}"
        ),
        format!(
            "{}\ncall void @llvm.masked.scatter($a %a, {pointers}, {mask})\n{reload}",
            places(out)
        ),
        "%back = call $a @llvm.vector.reverse($a %a)
         %first = shufflevector $a %back, $a poison, <2 x i32> <i32 1, i32 0>"
            .to_owned(),
        format!(
            "%wide = call {wide} @llvm.vector.insert({wide} zeroinitializer, $a %a, i64 2)
             %first = call $a @llvm.vector.extract({wide} %wide, i64 2)"
        ),
        format!(
            "%wide = call {wide} @llvm.vector.interleave2($a zeroinitializer, $a %a)
             %pair = call {{ $a, $a }} @llvm.vector.deinterleave2({wide} %wide)
             %first = extractvalue {{ $a, $a }} %pair, 1"
        ),
    ];
    let identity = |body| Call {
        lanes: 2,
        nan: Nan::Same,
        ..Call::new(body, &[ty], &[ty]).giving(|[a, ..]| a)
    };
    let mut calls = Vec::from(bodies.map(identity));
    if ty.bits() > 16 {
        let (half, format) = (Format::of(F16), Format::of(ty));
        let narrow =
            "%bits = call i16 @llvm.convert.to.fp16($a %a)\n%first = bitcast i16 %bits to half";
        calls.push(
            Call::new(narrow.into(), &[ty], &[F16])
                .giving(|[a, ..]| half.from_f64(format.to_f64(a))),
        );
        calls.push(
            call("convert.from.fp16", &[U16], &[ty])
                .giving(|[a, ..]| format.from_f64(half.to_f64(a))),
        );
    }
    calls
}

/// The intrinsics that only guide the optimiser.
fn hints(ty: Type) -> Vec<Call> {
    let body = "call void (...) @llvm.fake.use($a %a)
                %is_known = call i1 @llvm.is.constant($a %a)
                %fenced = call $a @llvm.arithmetic.fence($a %a)
                %first = select i1 %is_known, $a zeroinitializer, $a %fenced";
    in_each_shape(vec![Call::new(body.into(), &[ty], &[ty]).giving(|[a, ..]| a)]).collect()
}

fn in_each_shape(calls: Vec<Call>) -> impl Iterator<Item = Call> {
    calls.into_iter().flat_map(|call| [Call { lanes: 2, ..call.clone() }, call])
}

/// Checks each group of calls in each type, as a module of its own.
fn check(groups: &[fn(Type) -> Vec<Call>], check: impl Fn(&[Call]) + Sync) {
    groups.par_iter().for_each(|group| FLOATS.into_par_iter().for_each(|ty| check(&group(ty))));
}

#[test]
fn each_is_right_in_the_simulator() {
    check(&[elementary, exact, moves, hints], |calls| {
        batch::assert_right_in_simulator(calls, "sm_75")
    });
}

#[test]
fn each_is_right_with_the_instructions_of_later_processors() {
    for processor in ["sm_90", "sm_100"] {
        check(&[exact], |calls| batch::assert_right_in_simulator(calls, processor));
    }
}

#[test]
fn each_is_right_in_a_function_that_flushes() {
    // A partial product may be subnormal where no argument or result is.
    let flushing = |ty| {
        let calls = exact(ty).into_iter().filter(|call| !call.body.contains("reduce.fmul"));
        calls.map(|call| Call { flushes: true, ..call }).collect()
    };
    check(&[flushing], |calls| batch::assert_right_in_simulator(calls, "sm_75"));
}

#[test]
#[ignore = "needs ptxas"]
fn each_assembles_as_ptx() {
    check(&[elementary, exact, moves, hints], |calls| batch::assert_ptx_assembles(calls, "sm_75"));
}

#[test]
#[ignore = "needs llc, SPIRV-Tools and PoCL"]
fn each_is_right_as_spirv() {
    check(&[elementary, exact], batch::assert_right_in_opencl);
    batch::assert_right_in_opencl(&[hints(F32), hints(F64)].concat());
}

#[test]
#[ignore = "needs llvm-mc"]
fn each_assembles_for_amd() {
    check(&[elementary, exact, moves, hints], batch::assert_amd_code_is_whole);
}

#[test]
#[ignore = "needs gcc for both CPUs, and qemu"]
fn each_is_right_on_cpus() {
    for cpu in CPUS {
        let scalars_and_pairs = |ty| {
            let calls = [exact(ty), moves(ty), hints(ty)].concat();
            calls.into_iter().filter(|call| call.lanes <= 2).collect()
        };
        check(&[scalars_and_pairs], |calls| batch::assert_right_on_cpu(calls, cpu, 0));
    }
}

#[test]
fn the_judge_notices_the_sign_of_a_nan() {
    let fabs = call("fabs", &[F32], &[F32]).giving(|[a, ..]| a & 0x7fff_ffff);
    let calls = [Call { nan: Nan::Same, ..fabs }];
    let ptx = batch::ptx(&calls, "sm_75");
    assert!(batch::faults_in_simulator(&calls, &ptx).is_empty());
    let wrong = ptx.replace("0x80000000", "0x80000001");
    assert_eq!(batch::faults_in_simulator(&calls, &wrong).len(), 1);
}

#[test]
fn a_sign_that_only_arithmetic_sees_costs_nothing() {
    let ir = "define float @f(float %x, float %y) {
                %size = call float @llvm.fabs(float %x)
                %sum = fadd float %size, %y
                ret float %sum
              }";
    assert_has(&link(ir, "nvptx64", "output.ptx").1, "abs.f32");
}

#[test]
fn a_function_that_flushes_keeps_the_back_end_s_minimum() {
    let ir = "define float @f(float %x, float %y) \"denormal-fp-math-f32\"=\"preserve-sign\" {
                %least = call float @llvm.minnum(float %x, float %y)
                ret float %least
              }";
    assert_has(&link(ir, "nvptx64", "output.ptx").1, "min.ftz.f32");
    assert_has(&link(ir, "amdgcn", "output.s").1, "v_min_f32");
}

/// Calls on `%x`, a `$v` of four `$t`, or on its lane `%s`.
fn refused_calls() -> Vec<String> {
    let mut calls = Vec::new();
    let mut add = |prefix: &str, names: &str, result: &str, operands: &str| {
        let call = |name| format!("call {result} @llvm.{prefix}{name}({operands})");
        calls.extend(names.split_whitespace().map(call));
    };
    let [one, two, three] = [1, 2, 3].map(|count| vec!["$v %x"; count].join(", "));
    let (strict, prefix) = ("metadata !\"fpexcept.strict\"", "experimental.constrained.");
    let rounded = format!("metadata !\"round.upward\", {strict}");
    let unary =
        "acos asin atan cos cosh exp exp2 log log10 log2 nearbyint rint sin sinh sqrt tan tanh";
    add(prefix, unary, "$v", &format!("{one}, {rounded}"));
    add(prefix, "atan2 fadd fdiv fmul frem fsub pow", "$v", &format!("{two}, {rounded}"));
    add(prefix, "fma fmuladd", "$v", &format!("{three}, {rounded}"));
    add(prefix, "ceil floor round roundeven trunc", "$v", &format!("{one}, {strict}"));
    add(prefix, "maximum maxnum minimum minnum", "$v", &format!("{two}, {strict}"));
    add(prefix, "ldexp powi", "$t", &format!("$t %s, i32 %n, {rounded}"));
    add(prefix, "lrint llrint", "i64", &format!("$t %s, {rounded}"));
    add(prefix, "lround llround fptosi fptoui", "i64", &format!("$t %s, {strict}"));
    add(prefix, "sitofp uitofp", "$t", &format!("i32 %n, {rounded}"));
    add(prefix, "fcmp fcmps", "<4 x i1>", &format!("{two}, metadata !\"olt\", {strict}"));
    add(prefix, "fpext", "double", &format!("float %f, {strict}"));
    add(prefix, "fptrunc", "half", &format!("float %f, {rounded}"));

    let active = "<4 x i1> %mask, i32 %n";
    let unary = "ceil fabs floor fneg nearbyint rint round roundeven roundtozero sqrt";
    add("vp.", unary, "$v", &format!("{one}, {active}"));
    let binary = "copysign fadd fdiv fmul frem fsub maximum maxnum minimum minnum";
    add("vp.", binary, "$v", &format!("{two}, {active}"));
    add("vp.", "fma fmuladd", "$v", &format!("{three}, {active}"));
    add("vp.", "fptosi fptoui lrint llrint", "<4 x i64>", &format!("{one}, {active}"));
    add("vp.", "sitofp uitofp", "$v", &format!("<4 x i1> %mask, {active}"));
    add("vp.", "fcmp", "<4 x i1>", &format!("{two}, metadata !\"olt\", {active}"));
    add("vp.", "is.fpclass", "<4 x i1>", &format!("{one}, i32 3, {active}"));
    add(
        "vp.reduce.",
        "fadd fmax fmaximum fmin fminimum fmul",
        "$t",
        &format!("$t %s, {one}, {active}"),
    );

    add("", "fptrunc.round", "half", "float %f, metadata !\"round.upward\"");
    add("", "matrix.multiply", "$v", &format!("{two}, i32 2, i32 2, i32 2"));
    add("", "matrix.transpose", "$v", &format!("{one}, i32 2, i32 2"));
    add("", "vector.partial.reduce.fadd", "$v", &two);
    add("", "ldexp powi", "$t", "$t %s, i16 %short");
    add("", "x86.sse.rcp.ps", "<4 x float>", "<4 x float> %floats");
    add("", "set.rounding", "void", "i32 %n");
    calls
}

/// Asserts that the error names each intrinsic in `calls`, on every target.
fn assert_refused(calls: &[String], element: &str) {
    let parameters =
        "$v %x, $t %s, float %f, <4 x float> %floats, i32 %n, i16 %short, <4 x i1> %mask";
    let function = |(number, call): (usize, &String)| {
        let result = call.split_once(" @").unwrap().0.strip_prefix("call ").unwrap();
        let (name, value) = if result == "void" { ("", "") } else { ("%r = ", "%r") };
        format!(
            "define {result} @f{number}({parameters}) {{\n{name}{call}\nret {result} {value}\n}}\n"
        )
    };
    let ir: String = calls.iter().enumerate().map(function).collect();
    let ir = ir.replace("$v", "<4 x $t>").replace("$t", element);
    for target in ["nvptx64", "amdgcn", "spirv64"] {
        // SPIR-V needs `llc` even to be refused, but its IR comes with the same list.
        let listed = match target {
            "spirv64" => link(&ir, target, "output.ll").0,
            _ => try_link(&ir, target, "output")
                .unwrap_err()
                .split_once("error: ")
                .unwrap()
                .1
                .to_owned(),
        };
        let names = calls.iter().map(|call| call.split(['@', '(']).nth(1).unwrap());
        for name in names {
            let is_named =
                [".", ",", ":", "\n"].iter().any(|end| listed.contains(&format!("{name}{end}")));
            assert!(
                is_named && !listed.contains(&format!("replaced {name}.")),
                "{name}:\n{listed}"
            );
        }
    }
}

#[test]
fn the_others_are_refused_by_name() {
    FLOATS.into_par_iter().for_each(|ty| assert_refused(&refused_calls(), &llvm_type(ty)));
}

#[test]
fn other_floats_are_refused_by_name() {
    let calls = ["sin", "fabs", "floor", "sqrt", "canonicalize"]
        .map(|name| format!("call $t @llvm.{name}($t %s)"));
    for element in ["fp128", "x86_fp80", "ppc_fp128"] {
        assert_refused(&calls, element);
        let ir = format!(
            "define {element} @f({element} %x) {{\n%r = fneg {element} %x\nret {element} %r\n}}"
        );
        assert_has(
            &try_link(ir, "nvptx64", "output").unwrap_err(),
            &format!("is left: fneg {element}"),
        );
    }
}
