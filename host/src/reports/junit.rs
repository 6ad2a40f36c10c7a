//! JUnit XML, with one test case for each function and type.

use crate::model::{rules::Outcome, run::Run, text::printable};
use crate::reports::report::Report;
use maud::{Markup, PreEscaped, html};

/// The report of a run that has only an `error` to show.
pub fn of_error(error: &str) -> String {
    document(html! {
        testsuite name="host bruteforce" tests="1" failures="0" errors="1" skipped="0" {
            (error_case(error))
        }
    })
}

fn error_case(error: &str) -> Markup {
    html! { testcase name="the run" classname="host" { error message=(printable(error)) {} } }
}

fn document(suite: Markup) -> String {
    let markup = html! {
        (PreEscaped(r#"<?xml version="1.0" encoding="UTF-8"?>"#))
        testsuites { (suite) }
    };
    markup.into_string() + "\n"
}

pub fn xml(run: &Run, reports: &[Report]) -> String {
    let count = |verdict| reports.iter().filter(|report| report.verdict == verdict).count();
    let seconds: f64 = run.records.iter().map(|record| record.seconds).sum();
    let suite = format!("host bruteforce on {}", run.plan.backend);
    let absent = run.not_run.iter().map(|name| (name.clone(), "absent", "the code lacks it"));
    let unstarted = run.unstarted().map(|name| (name, "unstarted", "the run stopped before it"));
    let (not_run, errors) = (Vec::from_iter(unstarted.chain(absent)), run.error.iter().len());
    document(html! {
        testsuite name=(suite) tests=(reports.len() + not_run.len() + errors)
            failures=(count(Outcome::Failed)) errors=(count(Outcome::Undecided) + errors)
            skipped=(count(Outcome::Partial) + not_run.len()) time=(format!("{seconds:.3}"))
        {
            @if let (Some(file), Some(hash)) = (&run.file, &run.plan.code) {
                properties {
                    property name="file" value=(printable(file)) {}
                    property name="hash" value=(printable(hash)) {}
                }
            }
            @if let Some(error) = &run.error { (error_case(error)) }
            @for report in reports {
                @let (record, message) = (report.record, report.conclusion());
                testcase name=(report.instance) classname=(record.implementation)
                    time=(format!("{:.3}", record.seconds))
                {
                    @if let Some(count) = report.misrounded {
                        properties { property name="misrounded" value=(count) {} }
                    }
                    @match report.verdict {
                        Outcome::Passed => {}
                        Outcome::Partial if run.error.is_some() => { skipped message=(message) {} }
                        Outcome::Partial => {
                            skipped message={ "only shard " (run.shard) ": " (message) } {}
                        }
                        Outcome::Undecided => { error message=(message) { (report.examples()) } }
                        Outcome::Failed => { failure message=(message) { (report.examples()) } }
                    }
                    system-out {
                        (record.device) "\n" (report.coverage()) (message) "\n"
                        (report.other_verdict.as_deref().unwrap_or_default())
                    }
                }
            }
            @for (name, class, reason) in &not_run {
                testcase name=(name) classname=(class) { skipped message=(reason) {} }
            }
        }
    })
}
