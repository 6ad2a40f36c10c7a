//! One function's result in one type, checked and ready to publish.

use crate::backends::mpfr::Mpfr;
use crate::model::{findings::Example, run::Record};
use crate::running::ledger::{self, Row};
use anyhow::{Result, ensure};
use devmath::catalog::{Bound, DEFAULT_IMPLEMENTATION, Instance};
use devmath_ctest::checker::Checker;
use devmath_ctest::format::Format;
use devmath_ctest::verdict::Want;

/// How far MPFR's error may be from the oracle's, in ULP.
const TOLERANCE: f64 = 1.0 / 65536.0;

pub struct Figure {
    pub instance: Instance,
    /// The backend and its hardware.
    pub place: String,
    pub cases: u64,
    pub is_exhaustive: bool,
    /// The worst case, as a line of the ledger.
    pub row: Option<String>,
}

impl Figure {
    /// Accepts a result of devmath that passed, and whose largest error MPFR confirms.
    pub fn confirm(record: Record, mpfr: &Mpfr) -> Result<Figure> {
        let instance = record.instance()?;
        let implementation = &record.implementation;
        ensure!(implementation == DEFAULT_IMPLEMENTATION, "it is of {implementation}");
        let findings = &record.findings;
        let failures = findings.failure_count() + findings.undecided.map_or(0, |group| group.count);
        ensure!(failures == 0, "it has {failures} cases that did not pass");
        let is_proved = instance.bound() != Bound::Rounded || findings.misrounded.0 == Some(0);
        ensure!(is_proved, "it does not show that every case is correctly rounded");
        Ok(Figure {
            instance,
            place: format!("`{}` on {}", record.backend, record.device),
            cases: findings.cases,
            is_exhaustive: record.is_exhaustive(),
            row: findings.worst.map(|worst| row(instance, worst, mpfr)).transpose()?,
        })
    }
}

/// Whether MPFR has the function, and so confirms its errors.
pub fn is_in_mpfr(instance: Instance) -> bool {
    let reals = Checker::new(instance).reals;
    !reals.is_empty() && reals.iter().all(|real| real.mpfr.is_some())
}

fn row(
    instance: Instance,
    Example { case, actual, ulp, .. }: Example,
    mpfr: &Mpfr,
) -> Result<String> {
    let (checker, ty, claimed) = (Checker::new(instance), instance.signature.ty, f64::from(ulp));
    let (format, wants) = (Format::of(ty), checker.expect_rounded(case));
    // A result that is no real function is exact, and the run found it right.
    let expected = [0, 1].map(|index| match wants[index] {
        Want::Near(near) => near.nearest.unwrap_or_else(|| near.rounded(format)),
        _ => actual[index],
    });
    let mut ulp = if is_in_mpfr(instance) { 0.0 } else { claimed };
    for (index, real) in checker.reals.iter().enumerate() {
        let Some(truth) = mpfr.evaluate(*real, (real.arguments)(ty, case))? else {
            ulp = claimed;
            continue;
        };
        let below = if let Want::Near(near) = wants[index] { near.absolute_below } else { 0.0 };
        ulp = ulp.max(truth.error(format, format.to_f64(actual[index]), below)?);
    }
    ensure!((ulp - claimed).abs() < TOLERANCE, "MPFR finds {ulp} ULP, not {claimed}");
    ledger::check_budget(instance, ulp)?;
    let measured = format!("{ulp} ULP");
    let report =
        if instance.function.bound.is_reproducible() { "largest error" } else { &measured };
    Ok(Row { instance, case, expected, report }.to_line())
}
