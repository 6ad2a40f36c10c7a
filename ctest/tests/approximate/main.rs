//! The tester's side of the approximate functions, without any kernel.

mod absolute;
mod bessel;
mod definitions;
mod oracles;
mod rounding;
mod search;
mod verdicts;

use devmath::Type;
use devmath::catalog::{Bound, Signature};
use devmath_ctest::Case;
use devmath_ctest::format::Format;
use devmath_ctest::oracle::approximate::Row;
use devmath_ctest::oracle::reals;
use devmath_ctest::verdict::{Rules, Verdict, Want};

fn row(name: &str) -> Row {
    reals().find(|row| row.name == name).unwrap()
}

fn case(row: Row, ty: Type, arguments: &[f64]) -> Case {
    let mut case = Case::default();
    for ((raw, ty), &value) in case.iter_mut().zip(row.types(ty)).zip(arguments) {
        *raw = match ty {
            Type::I32 => (value as i32 as u32).into(),
            _ => Format::of(ty).from_f64(value),
        };
    }
    case
}

fn judge(row: Row, ty: Type, case: Case, actual: u64) -> Verdict {
    let results = std::slice::from_ref(Type::ALL.iter().find(|&&other| other == ty).unwrap());
    let signature = Signature { ty, arguments: &[], results };
    let rules = Rules::new(signature, Bound::OneUlp);
    rules.judge(case, [(row.want)(ty, case), Want::Bits(0)], [actual, 0])
}

/// The correctly rounded result.
fn rounded(row: Row, ty: Type, case: Case) -> u64 {
    match (row.want)(ty, case) {
        Want::Near(near) => near.rounded(Format::of(ty)),
        Want::Bits(bits) => bits,
        _ => Format::of(ty).quiet_nan(),
    }
}
