//! The symbols that are one instruction or a few: directed roundings, conversions and integers.

use super::PREFIX;
use crate::ir::Ty::{self, F32, F64, Int};

const I32: Ty = Int(32);
const I64: Ty = Int(64);

/// libdevice's name for each rounding, and PTX's.
const ROUNDINGS: [(&str, &str); 4] = [("rn", "rn"), ("rz", "rz"), ("rd", "rm"), ("ru", "rp")];

pub fn definitions() -> String {
    [arithmetic(), conversions(), bits(), integers()].concat().concat()
}

/// A function of `%a`, `%b` and `%c`. Its `lines` define `%r`.
fn define(name: &str, result: Ty, arguments: &[Ty], lines: &str) -> String {
    let parameters = typed(arguments);
    format!("define {result} @{PREFIX}{name}({parameters}) #2 {{\n{lines}\nret {result} %r\n}}\n")
}

fn typed(arguments: &[Ty]) -> String {
    let typed = arguments.iter().zip(["a", "b", "c"]).map(|(ty, name)| format!("{ty} %{name}"));
    Vec::from_iter(typed).join(", ")
}

/// A function that is the PTX instruction `opcode`, which no flag can make flush or fuse.
fn ptx(name: &str, result: Ty, arguments: &[Ty], opcode: &str) -> String {
    let operands: String = (1..=arguments.len()).map(|index| format!(", ${index}")).collect();
    let classes: String = arguments.iter().map(|ty| format!(",{}", ty.ptx_register())).collect();
    let (class, values) = (result.ptx_register(), typed(arguments));
    let assembly = format!(r#"asm "{opcode} $0{operands};", "={class}{classes}""#);
    define(name, result, arguments, &format!("%r = call {result} {assembly}({values}) #1"))
}

fn arithmetic() -> Vec<String> {
    let mut all = vec![
        ptx("saturatef", F32, &[F32], "cvt.sat.f32.f32"),
        ptx("fast_fdividef", F32, &[F32; 2], "div.rn.f32"),
        ptx("rcp64h", F64, &[F64], "rcp.approx.ftz.f64"),
    ];
    for (ending, rounding) in ROUNDINGS {
        let mut add = |name: &str, ty: Ty, arity: usize, operation: &str| {
            let opcode = format!("{operation}.{rounding}.f{}", ty.bits());
            all.push(ptx(&format!("{name}_{ending}"), ty, &vec![ty; arity], &opcode));
        };
        for (operation, arity) in
            [("add", 2), ("sub", 2), ("mul", 2), ("div", 2), ("rcp", 1), ("sqrt", 1)]
        {
            add(&format!("f{operation}"), F32, arity, operation);
            add(&format!("d{operation}"), F64, arity, operation);
        }
        for (name, ty) in [("fmaf", F32), ("fmaf_ieee", F32), ("fma", F64)] {
            add(name, ty, 3, "fma");
        }
    }
    all
}

fn conversions() -> Vec<String> {
    let mut all = vec![
        ptx("float2half_rn", Int(16), &[F32], "cvt.rn.f16.f32"),
        ptx("half2float", F32, &[Int(16)], "cvt.f32.f16"),
    ];
    let integers = [("int", I32, 's'), ("uint", I32, 'u'), ("ll", I64, 's'), ("ull", I64, 'u')];
    for (ending, rounding) in ROUNDINGS {
        let mut add = |name: String, to: Ty, from: Ty, opcode: String| {
            all.push(ptx(&format!("{name}_{ending}"), to, &[from], &opcode));
        };
        add("double2float".into(), F32, F64, format!("cvt.{rounding}.f32.f64"));
        for (float, (name, integer, sign)) in
            [F32, F64].into_iter().flat_map(|float| integers.map(|integer| (float, integer)))
        {
            let (f, i) = (format!("f{}", float.bits()), format!("{sign}{}", integer.bits()));
            add(format!("{float}2{name}"), integer, float, format!("cvt.{rounding}i.{i}.{f}"));
            // An exact conversion has only one form.
            if integer.bits() >= float.bits() || ending == "rn" {
                add(format!("{name}2{float}"), float, integer, format!("cvt.{rounding}.{f}.{i}"));
            }
        }
    }
    all
}

fn bits() -> Vec<String> {
    let words = "%bits = bitcast double %a to i64\n%high = lshr i64 %bits, 32";
    let joined = "%high = zext i32 %a to i64\n%low = zext i32 %b to i64
        %shifted = shl i64 %high, 32\n%bits = or i64 %shifted, %low
        %r = bitcast i64 %bits to double";
    // PTX gives the fourth bit of each selector a meaning, which libdevice does not.
    let permuted = r#"%s = and i32 %c, u0x7777
        %r = call i32 asm "prmt.b32 $0, $1, $2, $3;", "=r,r,r,r"(i32 %a, i32 %b, i32 %s) #1"#;
    let mut all = vec![
        define("double2loint", I32, &[F64], &format!("{words}\n%r = trunc i64 %bits to i32")),
        define("double2hiint", I32, &[F64], &format!("{words}\n%r = trunc i64 %high to i32")),
        define("hiloint2double", F64, &[I32; 2], joined),
        define("byte_perm", I32, &[I32; 3], permuted),
    ];
    for (name, integer, float) in [("int", I32, F32), ("uint", I32, F32), ("longlong", I64, F64)] {
        let cast = |name: String, from: Ty, to: Ty| {
            define(&name, to, &[from], &format!("%r = bitcast {from} %a to {to}"))
        };
        all.push(cast(format!("{name}_as_{float}"), integer, float));
        all.push(cast(format!("{float}_as_{name}"), float, integer));
    }
    all
}

/// Those that programs use for indices are plain IR, which an optimiser can reason about.
fn integers() -> Vec<String> {
    let mut all = Vec::new();
    for (ty, ll, width) in [(I32, "", ""), (I64, "ll", "64")] {
        let bits = ty.bits();
        all.push(ptx(&format!("clz{ll}"), I32, &[ty], &format!("clz.b{bits}")));
        all.push(ptx(&format!("popc{ll}"), I32, &[ty], &format!("popc.b{bits}")));
        all.push(ptx(&format!("brev{ll}"), ty, &[ty], &format!("brev.b{bits}")));
        let negated = format!("%minus = sub {ty} 0, %a");
        let first_set = format!(
            "{negated}\n%lowest = and {ty} %a, %minus
             %zeros = call i32 @{PREFIX}clz{ll}({ty} %lowest)\n%r = sub i32 {bits}, %zeros"
        );
        all.push(define(&format!("ffs{ll}"), I32, &[ty], &first_set));
        let magnitude = format!(
            "{negated}\n%is = icmp slt {ty} %a, 0\n%r = select i1 %is, {ty} %minus, {ty} %a"
        );
        all.push(define(&format!("{ll}abs"), ty, &[ty], &magnitude));
        for (u, sign) in [("", 's'), ("u", 'u')] {
            let high = format!("mul.hi.{sign}{bits}");
            all.push(ptx(&format!("{u}mul{width}hi"), ty, &[ty; 2], &high));
            for (name, order) in [("min", "lt"), ("max", "gt")] {
                let extreme = format!(
                    "%is = icmp {sign}{order} {ty} %a, %b\n%r = select i1 %is, {ty} %a, {ty} %b"
                );
                all.push(define(&format!("{u}{ll}{name}"), ty, &[ty; 2], &extreme));
            }
        }
    }
    for (u, sign, shift) in [("", 's', "ashr"), ("u", 'u', "lshr")] {
        all.push(ptx(&format!("{u}mul24"), I32, &[I32; 2], &format!("mul24.lo.{sign}32")));
        all.push(ptx(&format!("{u}sad"), I32, &[I32; 3], &format!("sad.{sign}32")));
        // a + b = 2 (a & b) + (a ^ b) = 2 (a | b) - (a ^ b), and neither half overflows.
        for (name, logic, join) in [("hadd", "and", "add"), ("rhadd", "or", "sub")] {
            let mean = format!(
                "%odd = xor i32 %a, %b\n%half = {shift} i32 %odd, 1
                 %even = {logic} i32 %a, %b\n%r = {join} i32 %even, %half"
            );
            all.push(define(&format!("{u}{name}"), I32, &[I32; 2], &mean));
        }
    }
    all
}
