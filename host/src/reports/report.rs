//! One subject's results in words, from which every kind of report is made.

use crate::model::findings::{Example, Failures};
use crate::model::number::{self, Notation, describe};
use crate::model::rules::{Outcome, RuleSet};
use crate::model::run::{Covered, Record, Run};
use crate::model::text::printable;
use anyhow::Result;
use devmath::catalog::{Bound, Instance};
use devmath_ctest::checker::Checker;
use devmath_ctest::format::Format;
use devmath_ctest::verdict::{Cause, Near, Want};
use devmath_ctest::{Case, Results, guard};
use indicatif::HumanCount;
use serde::Serialize;

impl Run {
    pub(super) fn reports(&self) -> Result<Vec<Report<'_>>> {
        self.records.iter().map(Report::new).collect()
    }

    pub(super) fn verdict(&self, reports: &[Report]) -> Outcome {
        let least = match self.error {
            Some(_) => Outcome::Undecided,
            None if self.is_complete() => Outcome::Passed,
            None => Outcome::Partial,
        };
        reports.iter().map(|report| report.verdict).fold(least, Outcome::max)
    }
}

/// A record, with all that follows from it.
#[derive(Serialize)]
pub(super) struct Report<'a> {
    pub verdict: Outcome,
    pub cases: u64,
    pub failures: u64,
    /// The cases with a float result that is not correctly rounded, if their number is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub misrounded: Option<u64>,
    /// The largest `f32` stands for an error that cannot be measured, as JSON has no infinity.
    pub max_ulp: f32,
    /// Where the function cancels, one ULP counts as at least 2 to this power.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub absolute_exponent: Option<i32>,
    pub worst: Option<ExampleReport>,
    pub causes: Vec<Group>,
    pub undecided: Option<Group>,
    /// What the other rules would say, if that differs.
    pub other_verdict: Option<String>,
    #[serde(flatten)]
    pub record: &'a Record,
    #[serde(skip)]
    pub instance: Instance,
    /// Whether it is an approximation that had to be correctly rounded.
    #[serde(skip)]
    demands_rounding: bool,
}

/// The cases that have one cause.
#[derive(Serialize)]
pub(super) struct Group {
    pub cause: &'static str,
    pub failures: u64,
    pub simplest: ExampleReport,
}

#[derive(Serialize)]
pub(super) struct ExampleReport {
    pub inputs: String,
    pub expected: String,
    pub actual: String,
    pub reproduce: String,
}

impl<'a> Report<'a> {
    pub fn new(record: &'a Record) -> Result<Self> {
        let instance = record.instance()?;
        // The function's own bound may have changed since the record was made.
        let checker = Checker::new(instance).with_bound(record.bound_ulp.unwrap_or(f64::INFINITY));
        let (findings, demands_rounding) = (&record.findings, checker.rules.demands_rounding());
        let describe = |example| ExampleReport::new(&checker, &record.options, example);
        let group = |cause, &Failures { count, simplest }| Group {
            cause,
            failures: count,
            simplest: describe(simplest),
        };
        let planned: u64 = record.covered.iter().map(|covered| covered.planned).sum();
        let verdict = match () {
            () if !findings.failures.is_empty() => Outcome::Failed,
            () if findings.undecided.is_some() => Outcome::Undecided,
            () if demands_rounding && findings.too_close > 0 => Outcome::Undecided,
            () if findings.cases < planned => Outcome::Partial,
            () if findings.unjudged == findings.cases => Outcome::Undecided,
            () => Outcome::Passed,
        };
        let other_verdict = match record.standard.rules {
            RuleSet::Strict if verdict == Outcome::Failed && !findings.fails_cts => {
                Some("by OpenCL's rules (--rules cts), none of these cases fails".to_owned())
            }
            RuleSet::Cts if verdict != Outcome::Failed && findings.strict_failures > 0 => {
                let count = HumanCount(findings.strict_failures);
                Some(format!("by the strict rules, {count} of these cases fail"))
            }
            _ => None,
        };
        let causes = findings.failures.iter();
        let name = |cause| match cause {
            Cause::OverBound if demands_rounding => "misrounded",
            cause => cause_name(instance, cause),
        };
        Ok(Report {
            verdict,
            cases: findings.cases,
            failures: findings.failure_count(),
            misrounded: findings.misrounded.0.filter(|_| findings.too_close == 0),
            max_ulp: findings.worst.map_or(0.0, |worst| worst.ulp),
            absolute_exponent: instance.absolute_exponent(),
            worst: findings.worst.map(describe),
            causes: causes.map(|(&cause, all)| group(name(cause), all)).collect(),
            undecided: findings.undecided.as_ref().map(|all| group("hardware approximation", all)),
            other_verdict,
            record,
            instance,
            demands_rounding,
        })
    }

    /// How many cases could have failed.
    pub fn judged(&self) -> u64 {
        self.cases.saturating_sub(self.record.findings.unjudged)
    }

    /// Whether a lack of measured errors means that there were none. An allowance may hide some.
    fn measures_all(&self) -> bool {
        let is_reduced = matches!(self.instance.function.bound, Bound::Reduced(_));
        let findings = &self.record.findings;
        !is_reduced && findings.strict_failures == 0 && findings.left_open == 0
    }

    /// The largest error in a word or a number. It is never rounded down.
    pub fn error(&self) -> String {
        match f64::from(self.max_ulp) {
            _ if self.judged() == 0 => "untried".to_owned(),
            0.0 if self.measures_all() => "exact".to_owned(),
            0.0 => "allowed".to_owned(),
            _ if self.max_ulp == f32::MAX => "inf".to_owned(),
            ulp @ 1e5.. => format!("{ulp:.1e}"),
            ulp => format!("{:.4}", (ulp * 1e4).ceil() / 1e4),
        }
    }

    /// What follows the verdict's word.
    pub fn conclusion(&self) -> String {
        let (unjudged, share) = (self.record.findings.unjudged, self.record.share());
        let mut text = self.findings();
        text += &self.rounding();
        if let Some(exponent) = self.absolute_exponent.filter(|_| !self.demands_rounding) {
            text += &format!("; where it cancels, an error of up to 2^{exponent} counts as 1 ULP");
        }
        if unjudged > 0 {
            let count = HumanCount(unjudged);
            text += &format!("; {count} outside the domain were not judged");
        }
        if let count @ 1.. = self.record.findings.left_open {
            text += &format!("; {} differ from devmath where C allows it", HumanCount(count));
        }
        if !self.record.is_finished() {
            let count = HumanCount(share.saturating_sub(self.cases));
            text += &format!("; {count} were not reached");
        }
        text
    }

    /// The count of misrounded cases, where the rest of the conclusion does not imply it.
    fn rounding(&self) -> String {
        let (findings, bound) = (&self.record.findings, self.instance.function.bound);
        match (findings.misrounded.0, findings.too_close) {
            (None, _) if bound.is_approximation() => "; the misrounded were not counted".to_owned(),
            (None, _) => String::new(),
            (Some(0), 0) if !bound.is_approximation() || self.judged() == 0 => String::new(),
            (Some(0), 0) => "; none misrounded".to_owned(),
            (Some(count), 0) => format!("; {} misrounded", HumanCount(count)),
            (Some(count), open) => format!(
                "; {} misrounded, and {} beyond the oracles' reach",
                HumanCount(count),
                HumanCount(open)
            ),
        }
    }

    fn findings(&self) -> String {
        let cases = HumanCount(self.judged());
        let accuracy = match &self.worst {
            Some(worst) => format!("worst {} ULP at {}", self.error(), worst.inputs),
            None if self.measures_all() => "all exact".to_owned(),
            None => "none wrong".to_owned(),
        };
        match (self.verdict, &self.undecided) {
            (Outcome::Failed, _) => {
                let causes: Vec<&str> = self.causes.iter().map(|group| group.cause).collect();
                let (failures, causes) = (HumanCount(self.failures), causes.join(", "));
                format!("{failures} of {cases} cases wrong ({causes})")
            }
            (_, Some(group)) => format!(
                "the simulator cannot give the verdict on {} of {cases} cases, which depend on \
                 a hardware approximation; run them on cuda",
                HumanCount(group.failures)
            ),
            _ if self.judged() == 0 => "no case was judged".to_owned(),
            _ if self.record.bound_ulp.is_none() => {
                format!("{cases} cases with no limit on their error, {accuracy}")
            }
            _ => format!("{cases} cases, {accuracy}"),
        }
    }

    /// Each cause with its simplest case, as indented lines.
    pub fn examples(&self) -> String {
        let wrong = self.causes.iter().map(|group| (group, "wrong"));
        let lines = |(Group { cause, failures, simplest }, state): (&Group, &str)| {
            let ExampleReport { inputs, expected, actual, reproduce } = simplest;
            format!(
                "  {cause}: {} {state}, such as\n    inputs     {inputs}\n    \
                 expected   {expected}\n    actual     {actual}\n    reproduce  {reproduce}\n",
                HumanCount(*failures)
            )
        };
        wrong.chain(self.undecided.iter().map(|group| (group, "in doubt"))).map(lines).collect()
    }

    /// What was covered, as indented lines.
    pub fn coverage(&self) -> String {
        let line = |covered: &Covered| {
            let share = match covered.cases < covered.planned {
                true => format!("of {} ", HumanCount(covered.planned)),
                false => String::new(),
            };
            let cases = HumanCount(covered.cases).to_string();
            format!("{cases:>17}  {share}{}\n", covered.description)
        };
        self.record.covered.iter().map(line).collect()
    }
}

fn cause_name(instance: Instance, cause: Cause) -> &'static str {
    match cause {
        Cause::ZeroSign => "zero sign",
        Cause::SecondResult => instance.function.result_names.get(1).unwrap_or(&"second result"),
        Cause::Subnormal => "subnormal",
        Cause::Nan => "NaN",
        Cause::OverBound => "over the bound",
        Cause::OutOfRange => "sign or range",
    }
}

/// What the oracle demands of `case`, in words.
pub fn describe_expected(checker: &Checker, case: Case) -> String {
    let Instance { function, signature } = checker.instance;
    let expected = match checker.rules.demands_rounding() {
        true => checker.expect_rounded(case),
        false => checker.expect(case),
    };
    let wants = signature.results.iter().zip(expected).map(|(&ty, want)| match want {
        Want::Bits(raw) | Want::Near(Near { nearest: Some(raw), .. }) => number::readable(ty, raw),
        Want::QuietNan => "a quiet nan".to_owned(),
        Want::Near(near) => format!("about {:e}", near.value),
    });
    number::named(function.result_names, wants)
}

/// What the subject gave, in words.
pub fn describe_actual(Instance { function, signature }: Instance, actual: Results) -> String {
    match guard::has_strayed(signature, actual) {
        true => format!("a store outside the {}", function.result_names[1]),
        false => describe(function.result_names, signature.results, &actual),
    }
}

impl ExampleReport {
    fn new(checker: &Checker, options: &str, Example { case, actual, .. }: Example) -> Self {
        let Instance { function, signature } = checker.instance;
        ExampleReport {
            inputs: describe(function.argument_names, signature.arguments, &case),
            expected: describe_expected(checker, case),
            actual: describe_actual(checker.instance, actual),
            reproduce: eval_line(checker.instance, options, case),
        }
    }
}

fn eval_line(instance: Instance, options: &str, case: Case) -> String {
    let types = instance.signature.arguments;
    // Only its bits can say which NaN it was.
    let has_nan =
        types.iter().zip(case).any(|(&ty, raw)| ty.is_float() && Format::of(ty).is_nan(raw));
    let notation = if has_nan { Notation::Bits } else { Notation::Value };
    let mut words = vec![format!("host eval {}", instance.function.name)];
    words.push(number::all_exact(types, notation, &case));
    words.extend(has_nan.then(|| "--bits".to_owned()));
    words.push(printable(options));
    words.join(" ")
}
