//! The rows of `ctest/data`: inputs that other libraries got wrong, and our worst ones.
//!
//! A row gives the correctly rounded results, with floats as bit patterns or `nan`.

use crate::forms;
use anyhow::{Context, Result, bail, ensure};
use devmath::Type;
use devmath::catalog::Function;
use devmath_ctest::checker::Checker;
use host::number::{self, Notation};

fn parse<const N: usize>(types: &[Type], text: &str) -> Result<[u64; N]> {
    ensure!(text.split(' ').count() == types.len(), "`{text}` should be {} values", types.len());
    let mut values = [0; N];
    for ((value, &ty), field) in values.iter_mut().zip(types).zip(text.split(' ')) {
        let notation = if field == "nan" { Notation::Value } else { Notation::Bits };
        *value = number::parse(ty, notation, field)?;
    }
    Ok(values)
}

fn check(row: &str) -> Result<()> {
    let [name, ty, arguments, expected, _report] = row.split('\t').collect::<Vec<_>>()[..] else {
        bail!("a row has five columns");
    };
    if !devmath::catalog::is_built(name) {
        return Ok(());
    }
    let function = Function::named(name).context("no such function")?;
    let instance = function.instances().find(|instance| instance.signature.ty.name() == ty);
    let instance = instance.context("the function lacks this type")?;
    let case = parse(instance.signature.arguments, arguments)?;
    let expected = parse(instance.signature.results, expected)?;

    let checker = Checker::new(instance);
    let verdict = checker.judge(case, expected);
    ensure!(verdict.failure.is_none() && verdict.ulp <= 0.501, "the oracle says {verdict:?}");
    for (form, results) in forms::results(instance, &[case; forms::COPIES]) {
        for actual in results {
            ensure!(checker.judge(case, actual).failure.is_none(), "{form} gives {actual:#x?}");
        }
    }
    Ok(())
}

#[test]
fn every_row_holds_in_the_oracle_and_in_every_form() {
    let files = [
        include_str!("../../../ctest/data/cases.tsv"),
        include_str!("../../../ctest/data/worst.tsv"),
    ];
    let rows = files.iter().flat_map(|file| file.lines().skip(1));
    let failures: Vec<String> =
        rows.filter_map(|row| Some(format!("{row}: {:#}", check(row).err()?))).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_wrong_row_fails() {
    for instance in devmath::catalog::Instance::all().filter(|it| it.function.name == "remquo") {
        let ty = instance.signature.ty;
        assert!(check(&format!("remquo\t{ty}\t0x3 0x5\t0x3 0\trounded down")).is_err());
        assert!(check(&format!("remquo\t{ty}\t0x2 0x5\t0x2 0\tright")).is_ok());
    }
}
