//! Spells out what old readers lack. A newer reader's optimiser puts it together again.

use super::statement::{Statement, bits};
use crate::class::ClassTest;
use crate::ir::Ty;
use std::ops::Range;

/// Lines that do what `line` does. `second` is the type of the second result.
pub fn to_old_dialect(line: &str, second: &str) -> String {
    let expanded = Statement::parse(line).and_then(|statement| match statement.operation {
        "store" => store(line, &statement, second),
        // Assumptions and other notes to the optimiser.
        _ if statement.ty == "void" && statement.operation.starts_with("llvm.") => {
            Some(String::new())
        }
        _ => intrinsic(&statement),
    });
    expanded.unwrap_or_else(|| line.to_owned())
}

/// LLVM may store a float as its bits, but a typed pointer needs the declared type.
fn store(line: &str, statement: &Statement, second: &str) -> Option<String> {
    let (ty, value) = statement.operands[0];
    let alignment = line.split_once(", ptr %second.out")?.1;
    let store = |value| format!("store {second} {value}, {second}* %second.out{alignment}");
    Some(match ty == second {
        true => store(value),
        false if value.starts_with('%') => {
            let cast = format!("{value}.stored");
            format!("{cast} = bitcast {ty} {value} to {second}\n{}", store(&cast))
        }
        false => store(&format!("bitcast ({ty} {value} to {second})")),
    })
}

fn intrinsic(statement: &Statement) -> Option<String> {
    let (name, r, ty) = (statement.intrinsic()?, statement.result, statement.ty);
    let &(from, a) = statement.operands.first()?;
    let b = statement.operands.get(1).map_or("", |&(_, value)| value);
    let choose = |test: &str, yes: &str, no: &str| {
        format!("{r}.test = {test}\n{r} = select i1 {r}.test, {ty} {yes}, {ty} {no}")
    };
    let (sign, value) = (&name[..1], format!("{r}.value"));
    Some(match name {
        "smin" | "umin" => choose(&format!("icmp {sign}lt {ty} {a}, {b}"), a, b),
        "smax" | "umax" => choose(&format!("icmp {sign}gt {ty} {a}, {b}"), a, b),
        "abs" => {
            let choice = choose(&format!("icmp slt {ty} {a}, 0"), &value, a);
            format!("{value} = sub {ty} 0, {a}\n{choice}")
        }
        "usub.sat" => {
            let choice = choose(&format!("icmp ugt {ty} {a}, {b}"), &value, "0");
            format!("{value} = sub {ty} {a}, {b}\n{choice}")
        }
        "uadd.sat" => {
            let choice = choose(&format!("icmp ult {ty} {value}, {a}"), "-1", &value);
            format!("{value} = add {ty} {a}, {b}\n{choice}")
        }
        "scmp" | "ucmp" | "scmp.i32" | "ucmp.i32" | "scmp.i8" | "ucmp.i8" => {
            let choice = choose(&format!("icmp {sign}lt {from} {a}, {b}"), "-1", &value);
            format!(
                "{r}.above = icmp {sign}gt {from} {a}, {b}
                 {value} = zext i1 {r}.above to {ty}\n{choice}"
            )
        }
        // SPIR-V would get an exported helper function for these.
        "fshl" | "fshr" => {
            let (count, top) = (statement.operands[2].1, bits(ty)? - 1);
            let [near, far] = if name == "fshl" { ["shl", "lshr"] } else { ["lshr", "shl"] };
            let [kept, entering] = if name == "fshl" { [a, b] } else { [b, a] };
            format!(
                "{r}.count = and {ty} {count}, {top}
                 {r}.rest = xor {ty} {r}.count, {top}
                 {r}.kept = {near} {ty} {kept}, {r}.count
                 {r}.once = {far} {ty} {entering}, 1
                 {r}.entering = {far} {ty} {r}.once, {r}.rest
                 {r} = or {ty} {r}.kept, {r}.entering"
            )
        }
        "is.fpclass" => class_test(r, from, a, b.parse().ok()?)?,
        _ => return None,
    })
}

fn class_test(result: &str, ty: &str, value: &str, classes: u128) -> Option<String> {
    let (width, ClassTest { kept, ranges }) = (bits(ty)?, ClassTest::new(Ty::named(ty)?, classes));
    let mut text = format!(
        "{result}.bits = bitcast {ty} {value} to i{width}
         {result}.kept = and i{width} {result}.bits, {kept}\n"
    );
    let mut found = "false".to_owned();
    for (index, Range { start, end }) in ranges.into_iter().enumerate() {
        text += &format!(
            "{result}.offset{index} = sub i{width} {result}.kept, {start}
             {result}.inside{index} = icmp ule i{width} {result}.offset{index}, {}
             {result}.found{index} = or i1 {result}.inside{index}, {found}\n",
            end - start - 1
        );
        found = format!("{result}.found{index}");
    }
    Some(format!("{text}{result} = or i1 {found}, false"))
}

#[cfg(test)]
mod tests {
    use crate::{Target, llvm::Unit};
    use inkwell::context::Context;

    /// What LLVM's constant folder makes of `lines`, which define `%r`.
    fn folded(ty: &str, lines: &str) -> String {
        let ir = format!("define {ty} @f() {{\n{lines}\nret {ty} %r\n}}");
        let context = Context::create();
        let unit = Unit::parse(&context, Target::Nvptx64, &ir).unwrap();
        unit.run("instsimplify").unwrap();
        let ir = unit.ir();
        let result = ir.lines().find(|line| line.contains("ret ")).unwrap();
        assert!(!result.contains('%'), "{ir}");
        result.to_owned()
    }

    fn check(ty: &str, call: &str) {
        let line = format!("%r = call {ty} @llvm.{call}");
        let expanded = super::to_old_dialect(&line, "");
        assert!(!expanded.contains("call"), "{expanded}");
        assert_eq!(folded(ty, &expanded), folded(ty, &line), "{line}");
    }

    #[test]
    fn integer_expansions_agree_with_llvm() {
        let values = [0, 1, 31, -1, -77, i32::MAX, i32::MIN];
        for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
            for name in
                ["smin", "smax", "umin", "umax", "usub.sat", "uadd.sat", "scmp.i32", "ucmp.i32"]
            {
                check("i32", &format!("{name}.i32(i32 {a}, i32 {b})"));
            }
            check("i32", &format!("abs.i32(i32 {a}, i1 false)"));
            check("i32", &format!("fshl.i32(i32 {a}, i32 305419896, i32 {b})"));
            check("i32", &format!("fshr.i32(i32 {a}, i32 305419896, i32 {b})"));
        }
    }

    #[test]
    fn class_tests_agree_with_llvm() {
        let edges = [0, 1, 0x3ff, 0x400, 0x7bff, 0x7c00, 0x7c01, 0x7dff, 0x7e00, 0x7fff];
        for bits in edges.into_iter().flat_map(|bits| [bits, bits | 0x8000]) {
            for mask in (0..10).map(|bit| 1 << bit).chain([0, 144, 264, 504, 519, 615, 896, 1023]) {
                check("i1", &format!("is.fpclass.f16(half 0xH{bits:04X}, i32 {mask})"));
            }
        }
    }
}
