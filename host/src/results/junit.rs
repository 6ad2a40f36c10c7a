//! JUnit XML, with one test case for each function and type.

use super::Run;
use super::report::{Report, Verdict};
use maud::{PreEscaped, html};

pub fn xml(run: &Run, reports: &[Report]) -> String {
    let count = |verdict| reports.iter().filter(|report| report.verdict == verdict).count();
    let seconds: f64 = run.records.iter().map(|record| record.seconds).sum();
    let suite = format!("host bruteforce on {}", run.plan.backend);
    let markup = html! {
        (PreEscaped(r#"<?xml version="1.0" encoding="UTF-8"?>"#))
        testsuites {
            testsuite name=(suite) tests=(reports.len() + run.not_run.len())
                failures=(count(Verdict::Failed)) errors=(count(Verdict::Undecided))
                skipped=(count(Verdict::Partial) + run.not_run.len()) time=(format!("{seconds:.3}"))
            {
                @for report in reports {
                    @let (record, message) = (report.record, report.conclusion());
                    testcase name=(report.instance) classname=(record.implementation)
                        time=(format!("{:.3}", record.seconds))
                    {
                        @match report.verdict {
                            Verdict::Passed => {}
                            Verdict::Partial => {
                                skipped message={ "only shard " (run.shard) ": " (message) } {}
                            }
                            Verdict::Undecided => { error message=(message) { (report.examples()) } }
                            Verdict::Failed => { failure message=(message) { (report.examples()) } }
                        }
                        system-out {
                            (record.device) "\n" (report.coverage()) (message) "\n"
                            (report.other_verdict.as_deref().unwrap_or_default())
                        }
                    }
                }
                @for name in &run.not_run {
                    testcase name=(name) classname="absent" { skipped message="the code lacks it" {} }
                }
            }
        }
    };
    markup.into_string() + "\n"
}
