//! The result of a run, for people and as JSON.

use super::findings::{Example, Findings};
use super::shard::Shard;
use crate::backend::Backend;
use crate::number::{self, Notation};
use crate::subject::Subject;
use devmath::Type;
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Instance};
use devmath_ctest::Case;
use devmath_ctest::checker::Checker;
use devmath_ctest::format::Format;
use devmath_ctest::plan::Part;
use devmath_ctest::verdict::{Cause, Want};
use indicatif::HumanCount;
use serde::Serialize;
use std::fmt;

/// The result for one subject.
#[derive(Serialize)]
pub struct Report {
    function: &'static str,
    #[serde(rename = "type")]
    ty: &'static str,
    implementation: String,
    backend: &'static str,
    device: String,
    cases: u64,
    /// How many cases failed.
    pub failures: u64,
    /// The largest `f32` stands for an error that cannot be measured, as JSON has no infinity.
    max_ulp: f32,
    worst: Option<ExampleReport>,
    seconds: f64,
    covered: Vec<Covered>,
    causes: Vec<CauseReport>,
}

#[derive(Serialize)]
struct Covered {
    description: String,
    cases: u64,
    /// The cases in all shards together.
    planned: u64,
}

#[derive(Serialize)]
struct CauseReport {
    cause: &'static str,
    failures: u64,
    simplest: ExampleReport,
}

#[derive(Serialize)]
struct ExampleReport {
    inputs: String,
    expected: String,
    actual: String,
    reproduce: String,
}

impl Report {
    /// Describes the `findings` on a shard of `parts`.
    pub fn new(
        backend: &dyn Backend,
        subject: &Subject,
        (parts, shard): (&[Part], Shard),
        findings: &Findings,
        seconds: f64,
    ) -> Report {
        let instance = subject.instance;
        let describe = |example| ExampleReport::new(backend.name(), subject, example);
        let causes = findings.failures.iter().map(|(&cause, failures)| CauseReport {
            cause: cause_name(instance, cause),
            failures: failures.count,
            simplest: describe(failures.simplest),
        });
        Report {
            function: instance.function.name,
            ty: instance.signature.ty.name(),
            implementation: subject.implementation.clone(),
            backend: backend.name(),
            device: backend.device(),
            cases: findings.cases,
            failures: findings.failure_count(),
            max_ulp: findings.worst.map_or(0.0, |worst| worst.ulp.min(f32::MAX)),
            worst: findings.worst.map(describe),
            seconds,
            covered: covered(parts, shard),
            causes: causes.collect(),
        }
    }
}

fn covered(parts: &[Part], shard: Shard) -> Vec<Covered> {
    let alike = parts.chunk_by(|one, other| one.description == other.description);
    alike
        .map(|parts| Covered {
            description: parts[0].description.clone(),
            cases: parts.iter().map(|part| shard.size(part.count())).sum(),
            planned: parts.iter().map(Part::count).sum(),
        })
        .collect()
}

fn cause_name(instance: Instance, cause: Cause) -> &'static str {
    match cause {
        Cause::ZeroSign => "zero sign",
        Cause::SecondResult => instance.function.result_names[1],
        Cause::Subnormal => "subnormal",
        Cause::Nan => "NaN",
        Cause::OverBound => "over the bound",
        Cause::OutOfRange => "sign or range",
    }
}

fn describe(names: &[&str], types: &[Type], values: &[u64]) -> String {
    number::named(names, types.iter().zip(values).map(|(&ty, &raw)| number::readable(ty, raw)))
}

/// What the oracle demands of `case`, in words.
pub fn describe_expected(checker: &Checker, case: Case) -> String {
    let Instance { function, signature } = checker.instance;
    let wants = signature.results.iter().zip(checker.expect(case)).map(|(&ty, want)| match want {
        Want::Bits(raw) => number::readable(ty, raw),
        Want::QuietNan => "a quiet nan".to_owned(),
        Want::Near(near) => format!("about {:e}", near.value),
    });
    number::named(function.result_names, wants)
}

impl ExampleReport {
    fn new(
        backend: &str,
        subject: &Subject,
        Example { case, actual, .. }: Example,
    ) -> ExampleReport {
        let Instance { function, signature } = subject.instance;
        ExampleReport {
            inputs: describe(function.argument_names, signature.arguments, &case),
            expected: describe_expected(&Checker::new(subject.instance), case),
            actual: describe(function.result_names, signature.results, &actual),
            reproduce: eval_line(backend, subject, case),
        }
    }
}

fn eval_line(backend: &str, Subject { instance, implementation }: &Subject, case: Case) -> String {
    let typed = || instance.signature.arguments.iter().copied().zip(case);
    // Only its bits can say which NaN it was.
    let has_nan = typed().any(|(ty, raw)| ty.is_float() && Format::of(ty).is_nan(raw));
    let notation = if has_nan { Notation::Bits } else { Notation::Value };
    let mut words = vec![format!("host eval {}", instance.function.name)];
    words.extend(typed().map(|(ty, raw)| number::exact(ty, notation, raw)));
    words.extend(has_nan.then(|| "--bits".to_owned()));
    words.push(format!("--type {} --backend {backend}", instance.signature.ty));
    if implementation != DEFAULT_IMPLEMENTATION {
        words.push(format!("--impl {implementation}"));
    }
    words.join(" ")
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { function, ty, implementation, backend, device, seconds, .. } = self;
        writeln!(out, "{function} {ty} ({implementation}) on {backend}: {device}")?;
        for Covered { description, cases, planned } in &self.covered {
            let share = if cases < planned {
                format!("of {} ", HumanCount(*planned))
            } else {
                String::new()
            };
            writeln!(out, "{:>17}  {share}{description}", HumanCount(*cases).to_string())?;
        }
        for CauseReport { cause, failures, simplest } in &self.causes {
            writeln!(out, "  {cause}: {} wrong, such as", HumanCount(*failures))?;
            writeln!(out, "    inputs     {}", simplest.inputs)?;
            writeln!(out, "    expected   {}", simplest.expected)?;
            writeln!(out, "    actual     {}", simplest.actual)?;
            writeln!(out, "    reproduce  {}", simplest.reproduce)?;
        }
        let (cases, rate) = (HumanCount(self.cases), self.cases as f64 / seconds / 1e6);
        match (self.failures, &self.worst) {
            (0, None) => write!(out, "  passed: {cases} cases, all exact")?,
            (0, Some(worst)) => {
                write!(
                    out,
                    "  passed: {cases} cases, worst {:.4} ULP at {}",
                    self.max_ulp, worst.inputs
                )?;
            }
            (failures, _) => write!(out, "  FAILED: {} of {cases} cases", HumanCount(failures))?,
        }
        write!(out, ", in {seconds:.2} s ({rate:.1} M a second)")
    }
}
