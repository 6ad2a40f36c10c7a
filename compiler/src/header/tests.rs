//! The translation of each operation, compiled by `cc`, against LLVM's own constant folding.

use super::{Node, Tables, assemble, function};
use crate::{Target, llvm::Unit};
use anyhow::Result;
use devmath::Type;
use devmath::catalog::Signature;
use inkwell::context::Context;

const SIGNATURE: Signature =
    Signature { ty: Type::U64, arguments: &[Type::U64; 3], results: &[Type::U64] };

/// In a body, `T` is the type, and `%a`, `%b` and `%c` make `%r`, which has type `R`.
struct Snippet {
    ty: String,
    result: String,
    body: String,
}

fn width(ty: &str) -> u32 {
    match ty {
        "half" | "bfloat" => 16,
        "float" => 32,
        "double" => 64,
        _ => ty[1..].parse().unwrap(),
    }
}

impl Snippet {
    /// A function of three `i64`s, in whose result all NaNs are equal.
    fn define(&self, name: &str) -> String {
        let Snippet { ty, result, body } = self;
        let resize = |bits, cast| if bits == 64 { "bitcast" } else { cast };
        let mut text =
            format!("define i64 @{name}(i64 %a.0, i64 %b.0, i64 %c.0) alwaysinline {{\nentry:\n");
        let bits = width(ty);
        for x in ["a", "b", "c"] {
            text += &format!(
                "%{x}.1 = {} i64 %{x}.0 to i{bits}\n%{x} = bitcast i{bits} %{x}.1 to {ty}\n",
                resize(bits, "trunc")
            );
        }
        text += &body.replace('T', ty).replace('R', result);
        let bits = width(result);
        let is_nan = match result.starts_with('i') {
            true => "or i1 false, false".to_owned(),
            false => format!("fcmp uno {result} %r, %r"),
        };
        text + &format!(
            "\n%r.nan = {is_nan}
             %r.0 = bitcast {result} %r to i{bits}
             %r.1 = {} i{bits} %r.0 to i64
             %r.2 = select i1 %r.nan, i64 -1, i64 %r.1
             ret i64 %r.2\n}}\n",
            resize(bits, "zext")
        )
    }

    fn cases(&self) -> Vec<[u64; 3]> {
        let bits = width(&self.ty);
        let (sign, all) = (1 << (bits - 1), u64::MAX >> (64 - bits));
        let values: Vec<u64> = match &*self.ty {
            "half" => vec![0, sign, 1, 0x3800, 0xc100, 0x5bf9, 0x7bff, 0xfc00, 0x7e00],
            "bfloat" => vec![0, sign, 1, 0x3f00, 0xc020, 0x437f, 0x7f7f, 0xff80, 0x7fc0],
            "float" => [0.0, -0.0, 1e-45, 0.49999997, -2.5, 300.7, 3e9, -f32::INFINITY, f32::NAN]
                .map(|value| value.to_bits().into())
                .to_vec(),
            "double" => [0.0, -0.0, 5e-324, 0.5, -2.5, -300.7, 1e19, f64::INFINITY, f64::NAN]
                .map(f64::to_bits)
                .to_vec(),
            _ => vec![0, 1, 5, 64, 100, sign - 1, sign, all, 0x9e37_79b9_7f4a_7c15 & all],
        };
        let pairs = (0..values.len()).flat_map(|a| (0..values.len()).map(move |b| (a, b)));
        pairs.map(|(a, b)| [values[a], values[b], values[(a + 2 * b) % values.len()]]).collect()
    }
}

const TABLES: &str = "
    @words = constant { i16, [3 x i32], float } { i16 7, [3 x i32] [i32 1, i32 -2, i32 3], float 1.5 }
    @bytes = constant [16 x i8] c\"0123456789abcdef\", align 4\n";

const MEMORY: &str = "
    %index = and i32 %a, 1
    %slot = getelementptr [4 x i32], ptr @bytes, i32 0, i32 %index
    %next = getelementptr i32, ptr %slot, i64 2
    %kept = load i32, ptr %next
    %entry.at = getelementptr i32, ptr getelementptr (i8, ptr @words, i64 4), i32 %index
    %word = load i32, ptr %entry.at
    %r = add i32 %word, %kept";

/// The phis swap, and the last ones are read after the loop's branch.
const CONTROL: &str = "
    switch i32 %c, label %loop [i32 5, label %end  i32 -1, label %end]
  loop:
    %x = phi i32 [%a, %entry], [%y, %loop]
    %y = phi i32 [%b, %entry], [%x, %loop]
    %trip = phi i32 [0, %entry], [%next, %loop]
    %next = add i32 %trip, 1
    %more = icmp ult i32 %next, 4
    br i1 %more, label %loop, label %last
  last:
    %sum = sub i32 %x, %trip
    br label %end
  end:
    %r = phi i32 [7, %entry], [7, %entry], [%sum, %last]";

fn snippets() -> Vec<Snippet> {
    let mut all = Vec::new();
    let mut add = |ty: &str, result: &str, names: &str, body: &str| {
        all.extend(names.split(' ').map(|name| Snippet {
            ty: ty.to_owned(),
            result: result.replace('T', ty),
            body: body.replace('$', name),
        }));
    };
    let (binary, cast) = ("%r = $ T %a, %b", "%r = $ T %a to R");
    let [call1, call2, call3] =
        ["", ", T %b", ", T %b, T %c"].map(|more| format!("%r = call R @llvm.$(T %a{more})"));
    for ty in ["i8", "i24", "i32", "i64"] {
        add(ty, "T", "add sub mul and or xor shl lshr ashr", binary);
        let division = "%even = and T %b, -4\n%d = or T %even, 2\n%r = $ T %a, %d";
        add(ty, "T", "udiv urem sdiv srem", division);
        add(ty, "i1", "eq ne ult ule ugt uge slt sle sgt sge", "%r = icmp $ T %a, %b");
        add(ty, "T", "smin smax umin umax uadd.sat usub.sat", &call2);
        add(ty, "i8", "scmp ucmp", &call2);
        add(ty, "T", "abs ctlz", "%r = call T @llvm.$(T %a, i1 false)");
        if ty != "i24" {
            add(ty, "T", "fshl fshr", &call3);
        }
        if ty != "i64" {
            add(ty, "i64", "sext zext", cast);
        }
        for float in ["half", "float", "double"] {
            add(ty, float, "sitofp uitofp", cast);
        }
    }
    for ty in ["half", "bfloat", "float", "double"] {
        add(ty, "T", "fadd fsub fmul fdiv", binary);
        add(ty, "T", "fneg", "%r = $ T %a");
        let predicates = "oeq one olt ole ogt oge ord ueq une ult ule ugt uge uno";
        add(ty, "i1", predicates, "%r = fcmp $ T %a, %b");
        add(ty, "T", "fabs floor ceil trunc rint", &call1);
        add(ty, "T", "copysign", &call2);
        add(ty, "i1", "3 144 264 516 96 28", "%r = call i1 @llvm.is.fpclass(T %a, i32 $)");
        for integer in ["i8", "i32", "i64"] {
            add(ty, integer, "fptosi fptoui", cast);
        }
    }
    add("float", "T", "fma", &call3);
    add("float", "half", "fptrunc", cast);
    add("double", "float", "fptrunc", cast);
    add("half", "double", "fpext", cast);
    add("i32", "T", "", MEMORY);
    add("i32", "T", "", CONTROL);
    all
}

fn translate(unit: &Unit, name: &str, tables: &mut Tables) -> Result<String> {
    let body = Node::of_function(&unit.module, unit.function(name)?);
    function::translate(body, &SIGNATURE, &["a", "b", "c"], tables)
}

/// What LLVM makes of each case, unless that is poison.
fn folded(snippet: &Snippet) -> Vec<Option<u64>> {
    let cases = snippet.cases();
    let calls: String = (cases.iter().enumerate())
        .map(|(index, [a, b, c])| {
            format!("define i64 @case{index}() {{ %r = call i64 @f(i64 {a}, i64 {b}, i64 {c}) ret i64 %r }}\n")
        })
        .collect();
    let context = Context::create();
    let ir = format!("{TABLES}{}{calls}", snippet.define("f"));
    let unit = Unit::parse(&context, Target::Neutral, &ir).unwrap();
    let thorough = snippet.body.len() > 250;
    unit.run(if thorough { "default<O3>" } else { "always-inline,instsimplify" }).unwrap();
    let result = |index| {
        let case = Node::of_function(&unit.module, unit.function(&format!("case{index}")).unwrap());
        let returned = case.blocks().pop()?.instructions().pop()?.operands()[0];
        returned.constant().unwrap().filter(|_| !returned.text().ends_with("poison"))
    };
    (0..cases.len()).map(result).collect()
}

#[test]
#[ignore = "needs a C compiler with the undefined-behaviour sanitiser"]
fn each_operation_gives_what_llvm_folds_it_to() {
    let (snippets, mut tables, mut functions) = (snippets(), Tables::new(), String::new());
    let mut rows = String::new();
    for (index, snippet) in snippets.iter().enumerate() {
        let (context, name) = (Context::create(), format!("f{index}"));
        let ir = format!("{TABLES}{}", snippet.define(&name));
        let unit = Unit::parse(&context, Target::Neutral, &ir).unwrap();
        functions += &translate(&unit, &name, &mut tables).unwrap();
        let expected = folded(snippet);
        assert!(expected.iter().any(Option::is_some), "LLVM does not fold {ir}");
        for ([a, b, c], expected) in snippet.cases().into_iter().zip(expected) {
            let (known, value) = (u8::from(expected.is_some()), expected.unwrap_or(0));
            rows += &format!("{{{name}, {index}, {known}, {a}u, {b}u, {c}u, {value}u}},\n");
        }
    }
    let program = assemble(&[("snippets", tables, functions)], "").whole
        + &format!(
            "static const struct {{
               dvm_u64 (*f)(dvm_u64, dvm_u64, dvm_u64); int snippet, known; dvm_u64 a, b, c, r;
             }} rows[] = {{{rows}}};
             int main(void) {{
               for (unsigned i = 0; i < sizeof rows / sizeof *rows; i++)
                 if (rows[i].f(rows[i].a, rows[i].b, rows[i].c) != rows[i].r && rows[i].known)
                   __builtin_printf(\"%d %lx %lx %lx\\n\", rows[i].snippet, rows[i].a, rows[i].b, rows[i].c);
             }}"
        );

    let directory = tempfile::tempdir().unwrap();
    let flags = "-fsanitize=undefined,float-cast-overflow -fno-sanitize-recover=all -Wall -Werror";
    let script = format!("cc {flags} -xc - -lm && ./a.out");
    let output = duct::cmd!("sh", "-c", script).dir(directory.path()).stdin_bytes(program).read();
    let describe = |line: &str| {
        let (index, case) = line.split_once(' ').unwrap();
        let Snippet { ty, result, body } = &snippets[index.parse::<usize>().unwrap()];
        format!("T = {ty}, R = {result}: `{body}` is wrong for {case}\n")
    };
    let wrong: String = output.unwrap().lines().map(describe).collect();
    assert!(wrong.is_empty(), "{wrong}");
}

/// On an H100, `abs.f64` leaves a negative NaN negative, which made `ilogb` of it 3072.
#[test]
fn a_sign_that_shows_is_set_on_the_bits() {
    let is_instruction = |rest: &str| {
        let body = format!("%m = call T @llvm.fabs(T %a)\n{rest}");
        let snippet = Snippet { ty: "double".to_owned(), result: "i64".to_owned(), body };
        let context = Context::create();
        let unit = Unit::parse(&context, Target::Neutral, &snippet.define("f")).unwrap();
        translate(&unit, "f", &mut Tables::new()).unwrap().contains("dvm_fabs_f64")
    };
    assert!(is_instruction("%s = fmul T %m, %b\n%r = bitcast T %s to R"));
    assert!(!is_instruction(
        "%less = fcmp olt T %a, %b\n%s = select i1 %less, T %m, T %b\n%r = bitcast T %s to R"
    ));
}

#[test]
fn what_cannot_be_lowered_is_named() {
    let array = "%array = alloca [4 x T]\n%r = load T, ptr %array";
    let either = "%less = fcmp olt T %a, %b\n%at = select i1 %less, ptr @words, ptr @bytes\n%r = load T, ptr %at";
    for (body, cause) in [
        ("%r = call T @llvm.fmuladd(T %a, T %b, T %c)", "is not known"),
        ("%r = call T @llvm.sin(T %a)", "is not known"),
        ("%r = frem T %a, %b", "is not known"),
        ("%r = call T @llvm.minnum(T %a, T %b)", "C has no spelling"),
        (array, "must hold 32-bit integers"),
        (either, "chooses between arrays"),
    ] {
        let [ty, result, body] = ["float", "float", body].map(str::to_owned);
        let (context, snippet) = (Context::create(), Snippet { ty, result, body });
        let unit =
            Unit::parse(&context, Target::Neutral, &(TABLES.to_owned() + &snippet.define("f")));
        let error =
            format!("{:#}", translate(&unit.unwrap(), "f", &mut Tables::new()).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}
