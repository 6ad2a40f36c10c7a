//! Calls of each function with one signature for all, and their comparison with the Rust crate.
//!
//! `call_<symbol>` takes the bits of the arguments as four 64-bit words, and returns two.

use devmath::Type;
use devmath::catalog::{LETTERS, Signature};
use devmath_compiler::{Export, Target, abi, published};
use devmath_ctest::checker::Checker;
use devmath_ctest::format::canonical;
use devmath_ctest::plan::{Depth, plan, samples::InputSet, specials};
use devmath_ctest::{Case, Results, table::Table};
use devmath_native::Native;
use rayon::prelude::*;

/// What the calls in C are written with.
const PRELUDE: &str = "typedef unsigned long word;
    typedef struct { word first, second; } results;
    #define CAST(From, To, value) ({ union { From from; To to; } both; both.from = value; both.to; })
    #ifdef __HIP__
    #define DEVICE extern \"C\" __attribute__((device))
    #else
    #define DEVICE
    #endif\n";

/// The header's names for the types that the IR has.
pub const TYPES_OF_IR: &str = "typedef _Float16 devmath_f16;
    #define BOTH(n) typedef __INT##n##_TYPE__ dvm_i##n; typedef __UINT##n##_TYPE__ dvm_u##n;
    BOTH(8) BOTH(16) BOTH(32) BOTH(64)\n";

/// The calls as C, HIP or OpenCL C: of the IR for `target`, or else of the header.
pub fn in_c(exports: &[Export], target: Option<Target>) -> String {
    let unsigned = |ty: Type| format!("__UINT{}_TYPE__", width(ty));
    let call = |export: &Export| {
        let (symbol, signature) = (export.symbol(), *export.instance.signature);
        let Signature { arguments, results, .. } =
            target.map_or(signature, |target| published::signature(&signature, target));
        let argument = |(&ty, name)| format!("CAST({}, {}, {name})", unsigned(ty), ty.c_name());
        let mut values: Vec<String> = arguments.iter().zip(LETTERS).map(argument).collect();
        let mut types: Vec<String> = arguments.iter().map(|ty| ty.c_name().into()).collect();
        values.extend(results.get(1).map(|_| "&second".to_owned()));
        types.extend(results.get(1).map(|&ty| format!("{} *", ty.c_name())));
        let [first, second] = [results[0], *results.get(1).unwrap_or(&Type::U64)];
        let prototype = format!("DEVICE {} {symbol}({});", first.c_name(), types.join(", "));
        let bits = |ty: Type, name| format!("CAST({}, {}, {name})", ty.c_name(), unsigned(ty));
        format!(
            "{}
             DEVICE __attribute__((used)) results call_{symbol}(word a, word b, word c, word d) {{
                 {} second = {{0}};
                 {} first = {symbol}({});
                 results words = {{{}, {}}};
                 return words;
             }}\n",
            if target.is_some() { &prototype } else { "" },
            second.c_name(),
            first.c_name(),
            values.join(", "),
            bits(first, "first"),
            bits(second, "second"),
        )
    };
    let header = if target.is_some() { TYPES_OF_IR } else { "#include \"devmath.h\"\n" };
    format!("{header}{PRELUDE}{}", exports.iter().map(call).collect::<String>())
}

/// The calls as IR for amdgcn that LLVM 13 reads. They have the attributes `#0`.
pub fn in_ir(exports: &[Export]) -> String {
    let call = |export: &Export| {
        let signature = published::signature(export.instance.signature, Target::Amdgcn);
        let [first, second] =
            [signature.results[0], *signature.results.get(1).unwrap_or(&Type::U64)];
        let (symbol, stored) = (export.symbol(), abi::llvm_type(second));
        let prototype = abi::prototype(&signature, &symbol).replace("ptr ", &format!("{stored}* "));
        let resize = |verb, ty| if width(ty) == 64 { "bitcast" } else { verb };
        let argument = |(&ty, name)| {
            let (verb, width, ty) = (resize("trunc", ty), width(ty), abi::llvm_type(ty));
            format!(
                "%{name}.bits = {verb} i64 %{name}.word to i{width}\n%{name} = bitcast i{width} %{name}.bits to {ty}\n"
            )
        };
        let result = |ty, name: &str| {
            let (verb, width, ty) = (resize("zext", ty), width(ty), abi::llvm_type(ty));
            format!(
                "%{name}.bits = bitcast {ty} %{name} to i{width}\n%{name}.word = {verb} i{width} %{name}.bits to i64\n"
            )
        };
        format!(
            "declare {prototype}
             define [2 x i64] @call_{symbol}(i64 %a.word, i64 %b.word, i64 %c.word, i64 %d.word) #0 {{
               %slot = alloca {stored}, addrspace(5)
               %second.out = addrspacecast {stored} addrspace(5)* %slot to {stored}*
               store {stored} zeroinitializer, {stored}* %second.out
               {}%first = call {prototype}
               %second = load {stored}, {stored}* %second.out
               {}{}%one = insertvalue [2 x i64] undef, i64 %first.word, 0
               %both = insertvalue [2 x i64] %one, i64 %second.word, 1
               ret [2 x i64] %both
             }}\n",
            signature.arguments.iter().zip(LETTERS).map(argument).collect::<String>(),
            result(first, "first"),
            result(second, "second"),
        )
    };
    let target = device::AMDGCN_IR.lines().filter(|line| line.starts_with("target "));
    target.map(|line| format!("{line}\n")).chain(exports.iter().map(call)).collect()
}

fn width(ty: Type) -> u32 {
    if ty == Type::Bool { 32 } else { ty.bits() }
}

/// Some thousands of the special values' combinations, and samples of all that the tester tries.
fn cases(checker: &Checker) -> Vec<Case> {
    let (instance, specials) = (checker.instance, specials::cross_product(checker.instance));
    let mut cases = InputSet::Everyday.cases(instance, 512);
    cases.extend(
        (0..specials.len().min(1 << 13)).map(|index| specials[index * 7919 % specials.len()]),
    );
    for part in plan(checker, Depth::Wimpy, 0) {
        cases.extend(part.sample(instance.signature.arguments, 512));
    }
    cases
}

/// A line for each export whose call is wrong. `run` gets its name, and may skip a case. A result
/// needs the Rust crate's bits, a NaN's aside, or to be within its bound if its bits are not fixed.
pub fn differences(
    exports: &[Export],
    run: impl Fn(&str, Case) -> Option<Results> + Sync,
) -> Vec<String> {
    differences_in_bulk(exports, |name, cases| cases.iter().map(|&case| run(name, case)).collect())
}

/// The same, where `run` gets all of an export's cases at once.
pub fn differences_in_bulk(
    exports: &[Export],
    run: impl Fn(&str, &[Case]) -> Vec<Option<Results>> + Sync,
) -> Vec<String> {
    assert!(!exports.is_empty());
    let difference = |&export: &Export| {
        let (instance, name) = (export.instance, format!("call_{}", export.symbol()));
        let (checker, types) = (Checker::new(instance), instance.signature.results);
        let cases = cases(&checker);
        let (mut table, found) = (Table::of_cases(instance.signature, &cases), run(&name, &cases));
        (Native::find(instance, export.implementation).unwrap().scalars)(&mut table);
        let mut wrong = (0..cases.len()).filter_map(|at| {
            let ((case, expected), found) = (table.row(at), found[at]?);
            let is_right = match instance.function.bound.is_reproducible() {
                true => canonical(types, found) == canonical(types, expected),
                false => checker.judge(case, found).failure.is_none(),
            };
            (!is_right).then(|| format!("{case:x?} gives {found:x?}, not {expected:x?}"))
        });
        let first = wrong.next()?;
        Some(format!("{name}: {} wrong, as {first}", 1 + wrong.count()))
    };
    exports.par_iter().filter_map(difference).collect()
}
