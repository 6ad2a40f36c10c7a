//! The accuracy ledger: the inputs at which runs found their largest errors.
//!
//! It only gains rows, and their errors are computed afresh. Where a function's bits depend on the
//! device, the row's report holds the error that was measured.

use crate::backends::cpu;
use crate::model::number::{self, Notation};
use crate::model::subject::{Subject, instance_named};
use anyhow::{Context, Result, bail, ensure};
use devmath::Type;
use devmath::catalog::{Instance, is_built};
use devmath_ctest::checker::Checker;
use devmath_ctest::format::Format;
use devmath_ctest::table::Table;
use devmath_ctest::verdict::Want;
use devmath_ctest::{Case, Results};
use std::collections::{BTreeSet, HashMap};

pub const HEADER: &str = "function\ttype\targuments\texpected\treport";

/// The largest error of each function and type, such as `exp f32`, and its input.
pub type Worst = HashMap<String, (f64, Case)>;

/// An input, with its correctly rounded results. Floats are written as bit patterns, and a
/// result may be `nan`.
pub struct Row<'a> {
    pub instance: Instance,
    pub case: Case,
    pub expected: Results,
    pub report: &'a str,
}

impl Row<'_> {
    /// The row on `line`, unless this build leaves its function out.
    pub fn parse(line: &str) -> Result<Option<Row<'_>>> {
        let [name, ty, case, expected, report] = Vec::from_iter(line.split('\t'))[..] else {
            bail!("a row has five columns");
        };
        if !is_built(name) {
            return Ok(None);
        }
        let instance = instance_named(name, ty)?;
        let nan = format!("{:#x}", Format::of(instance.signature.ty).quiet_nan());
        let expected = expected.replace("nan", &nan);
        let [case, expected] = [case, &expected].map(|text| Vec::from_iter(text.split(' ')));
        let (case, types) =
            (number::parse_case(instance, Notation::Bits, &case)?, instance.signature.results);
        ensure!(expected.len() == types.len(), "{instance} has {} results", types.len());
        let expected = number::parse_all(types, Notation::Bits, &expected)?;
        Ok(Some(Row { instance, case, expected, report }))
    }

    pub(crate) fn to_line(&self) -> String {
        let Instance { function, signature } = self.instance;
        let case = number::all_exact(signature.arguments, Notation::Bits, &self.case);
        let expected = number::all_exact(signature.results, Notation::Bits, &self.expected);
        [function.name, signature.ty.name(), &case, &expected, self.report].join("\t")
    }

    /// This build's error here, in ULP.
    fn error(&self) -> Result<f64> {
        let Row { instance, case, report, .. } = *self;
        if !instance.function.bound.is_reproducible() {
            return report.trim_end_matches(" ULP").parse().context("its report is not an error");
        }
        let mut table = Table::of_cases(instance.signature, &[case]);
        (cpu::native(&Subject::ours(instance))?.scalars)(&mut table);
        let (format, checker) = (Format::of(instance.signature.ty), Checker::new(instance));
        if checker.rules.demands_rounding() {
            let verdict = checker.judge(case, table.row(0).1);
            ensure!(verdict.failure.is_none(), "its result is misrounded");
            return Ok(verdict.ulp.into());
        }
        // A verdict's error is an `f32`, which may have been rounded down.
        let error = |(want, actual)| match want {
            Want::Near(near) => near.error(format, format.to_f64(actual)),
            _ => 0.0,
        };
        let pairs = checker.expect(case).into_iter().zip(table.row(0).1);
        Ok(pairs.map(error).fold(0.0, f64::max))
    }
}

/// Fails if an error of `ulp` is above the budget of `instance`, or without one, its bound.
pub fn check_budget(instance: Instance, ulp: f64) -> Result<()> {
    let budget = match (instance.function.budget, instance.signature.ty) {
        (Some([budget, _]), Type::F32) | (Some([_, budget]), Type::F64) => budget,
        (_, ty) => instance.bound().ulp(ty),
    };
    ensure!(ulp <= budget, "an error of {ulp} ULP is above the budget of {budget}");
    Ok(())
}

/// Evaluates every row of `ledger`, and fails if one is above its budget.
pub fn worst(ledger: &str) -> Result<Worst> {
    let mut worst = Worst::new();
    for line in ledger.lines().skip(1) {
        let place = || format!("in the ledger's row {}", line.replace('\t', " "));
        let Some(row) = Row::parse(line).with_context(place)? else { continue };
        let ulp = row.error().with_context(place)?;
        check_budget(row.instance, ulp).with_context(place)?;
        let known = worst.entry(row.instance.to_string()).or_insert((ulp, row.case));
        if ulp > known.0 {
            *known = (ulp, row.case);
        }
    }
    Ok(worst)
}

/// `ledger`, with those of `rows` that it lacks.
pub fn with_rows<'a>(ledger: &'a str, rows: impl Iterator<Item = &'a str>) -> String {
    let rows = BTreeSet::from_iter(ledger.lines().skip(1).chain(rows));
    [HEADER].into_iter().chain(rows).flat_map(|line| [line, "\n"]).collect()
}
