//! Gives the verdict under the chosen rules, and notes where the other rules differ.
//!
//! Every backend first judges a batch strictly. Only a batch with a failure gets a second look
//! here, on the CPU.

use crate::backends::worker::Worker;
use crate::model::findings::{Count, Example, Findings};
use crate::model::rules::{RuleSet, Ruling, Standard};
use crate::running::leeway::Leeway;
use anyhow::Result;
use devmath::catalog::{Bound, Instance};
use devmath_ctest::checker::Checker;
use devmath_ctest::cts::Cts;
use devmath_ctest::plan::Part;
use devmath_ctest::table::Table;
use devmath_ctest::verdict::{Cause, Rounding, Verdict, Want};
use devmath_ctest::{Case, Results, guard};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub struct Judge {
    /// The oracle and the strict rules.
    pub checker: Checker,
    /// The rules in force. OpenCL's become the strict ones for a function that it lacks.
    pub standard: Standard,
    cts: Option<Cts>,
    leeway: Option<Leeway>,
    /// devmath promises results that do not depend on approximations. Other code does not.
    may_approximate: bool,
    is_known_to_fail_cts: AtomicBool,
}

impl Judge {
    /// A judge for our own code or for someone else's.
    pub fn new(instance: Instance, standard: Standard, is_ours: bool) -> Result<Judge> {
        standard.check(instance)?;
        let checker = standard.checker(instance);
        // With a bound of the user's, OpenCL's allowances count only if they were asked for.
        let is_compared = standard.rules == RuleSet::Cts || standard.bound().is_none();
        let mut cts = Cts::new(checker, standard.ftz).filter(|_| is_compared);
        cts.iter_mut().for_each(|cts| cts.limit = standard.max_ulp.unwrap_or(cts.limit));
        let strict = Standard { rules: RuleSet::Strict, ftz: false, ..standard };
        let is_reduced = matches!(instance.function.bound, Bound::Reduced(_));
        Ok(Judge {
            checker,
            standard: if cts.is_none() && is_compared { strict } else { standard },
            cts,
            leeway: None,
            may_approximate: !is_ours || is_reduced,
            is_known_to_fail_cts: AtomicBool::new(false),
        })
    }

    /// The same judge, which allows what C leaves open if the code is C's function of this `name`.
    pub fn for_c(self, name: Option<&str>) -> Judge {
        Judge { leeway: name.and_then(Leeway::of), ..self }
    }

    /// The largest error allowed, in ULP.
    pub fn bound(&self) -> f64 {
        match (self.standard.rules, self.cts) {
            (RuleSet::Cts, Some(cts)) => cts.limit,
            _ => self.tolerance().unwrap_or(self.checker.rules.bound),
        }
    }

    /// The error that the user allows an exact function, such as an approximate division.
    fn tolerance(&self) -> Option<f64> {
        self.standard.max_ulp.filter(|_| self.checker.rules.bound == 0.0)
    }

    /// The strict verdict, with that tolerance.
    fn strict(&self, case: Case, actual: Results) -> Verdict {
        let verdict = self.checker.judge(case, actual);
        let is_measured = matches!(verdict.failure, Some(Cause::OverBound | Cause::Subnormal));
        let is_near = |most| verdict.ulp > 0.0 && f64::from(verdict.ulp) < most;
        if !is_measured || !self.tolerance().is_some_and(is_near) {
            return verdict;
        }
        // The first result is excused, and a second is still judged.
        let Want::Bits(first) = self.checker.expect(case)[0] else { return verdict };
        Verdict { failure: self.checker.judge(case, [first, actual[1]]).failure, ..verdict }
    }

    /// Makes, computes and judges cases `range` of `part`, with `table` as scratch space.
    pub fn check(
        &self,
        worker: &mut dyn Worker,
        part: &Part,
        range: Range<u64>,
        table: &mut Table,
    ) -> Result<Findings> {
        let mut strict = match self.leeway {
            Some(leeway) => {
                table.fill(part, range.clone());
                leeway.check(&self.checker, worker, table)?
            }
            None => worker.check(&self.checker, part, range.clone(), table)?,
        };
        if strict.failures.is_empty() {
            return Ok(strict);
        }
        strict.strict_failures = strict.failure_count();
        let is_strict = self.standard.rules != RuleSet::Cts;
        if worker.perturbations() == 1 && self.tolerance().is_none() {
            let worst = strict.worst.map_or(0.0, |example| example.ulp);
            if self.cts.is_some_and(|cts| cts.passes_all_within(worst)) {
                strict.failures.retain(|_, _| is_strict);
                return Ok(strict);
            }
            if is_strict && (self.cts.is_none() || self.is_known_to_fail_cts.load(Relaxed)) {
                return Ok(Findings { fails_cts: true, ..strict });
            }
        }

        table.fill(part, range);
        let outcomes = Outcomes::of(worker, table)?;
        let note = |mut findings: Findings, index: usize| {
            let (case, ruling) = self.rule(&outcomes, index);
            findings.cases += 1;
            findings.strict_failures += u64::from(ruling.fails_strict);
            findings.misrounded.add(ruling.misrounded);
            findings.too_close += u64::from(ruling.verdict.rounding == Rounding::TooClose);
            findings.fails_cts |= ruling.fails_cts;
            let Ruling { actual, verdict, is_undecided, .. } = ruling;
            if verdict.failure.is_some() || verdict.ulp > 0.0 {
                let example = Example::new(&self.checker, case, actual, verdict.ulp, index as u64);
                findings.note(example, verdict.failure, is_undecided);
            }
            findings
        };
        let findings = (0..outcomes.table.rows())
            .into_par_iter()
            .with_min_len(1 << 12)
            .fold(Findings::default, note)
            .reduce(Findings::default, |mut findings, more| {
                findings.append(more);
                findings
            });
        self.is_known_to_fail_cts.fetch_or(findings.fails_cts, Relaxed);
        Ok(Findings { unjudged: strict.unjudged, left_open: strict.left_open, ..findings })
    }

    /// Computes and judges each of `cases`.
    pub fn rulings(&self, worker: &mut dyn Worker, cases: &[Case]) -> Result<Vec<Ruling>> {
        let mut table = Table::of_cases(self.checker.instance.signature, cases);
        let outcomes = Outcomes::of(worker, &mut table)?;
        Ok((0..cases.len()).map(|index| self.rule(&outcomes, index).1).collect())
    }

    fn rule(&self, outcomes: &Outcomes, index: usize) -> (Case, Ruling) {
        let (case, last) = outcomes.table.row(index);
        let judge = |actual| {
            let settled = self.leeway.map_or(actual, |it| it.settle(&self.checker, case, actual));
            let strict = self.strict(case, settled);
            // No allowance covers a stray store.
            let has_strayed = guard::has_strayed(self.checker.instance.signature, actual);
            let cts = self.cts.filter(|_| !has_strayed);
            let cts = cts.map_or(strict, |cts| cts.revise(case, settled, strict));
            Ruling {
                actual,
                verdict: if self.standard.rules == RuleSet::Cts { cts } else { strict },
                is_undecided: false,
                misrounded: Count(
                    (self.checker.rules.decides_rounding)
                        .then_some((strict.rounding == Rounding::Wrong).into()),
                ),
                fails_strict: strict.failure.is_some(),
                fails_cts: cts.failure.is_some(),
            }
        };
        let severity = |ruling: &Ruling| (ruling.verdict.failure.is_some(), ruling.verdict.ulp);
        let (mut worst, mut varies) = (judge(last), false);
        for other in outcomes.earlier.iter().map(|way| way[index]).filter(|&other| other != last) {
            let other = judge(other);
            let (fails_strict, fails_cts) =
                (worst.fails_strict || other.fails_strict, worst.fails_cts || other.fails_cts);
            let misrounded = match self.may_approximate && worst.misrounded != other.misrounded {
                true => Count::UNKNOWN,
                false => Count(worst.misrounded.0.max(other.misrounded.0)),
            };
            let chosen = if severity(&other) > severity(&worst) { other } else { worst };
            (worst, varies) = (Ruling { misrounded, fails_strict, fails_cts, ..chosen }, true);
        }
        if varies && self.may_approximate {
            // The CTS's verdict on this case is unknown, so nothing is claimed for it.
            worst.is_undecided = worst.verdict.failure.is_some();
            worst.fails_strict = false;
        }
        (case, worst)
    }
}

/// The results of some cases, for each way that approximations can err.
struct Outcomes<'a> {
    /// The cases, and the results of the last way.
    table: &'a Table,
    earlier: Vec<Vec<Results>>,
}

impl<'a> Outcomes<'a> {
    fn of(worker: &mut dyn Worker, table: &'a mut Table) -> Result<Self> {
        let mut earlier = Vec::new();
        worker.perturb(0);
        worker.apply(table)?;
        for way in 1..worker.perturbations() {
            earlier.push((0..table.rows()).map(|index| table.row(index).1).collect());
            worker.perturb(way);
            worker.apply(table)?;
        }
        Ok(Outcomes { table, earlier })
    }
}
