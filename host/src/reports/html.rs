//! One self-contained page, without scripts.

use crate::model::benchmark::{Benchmark, Row};
use crate::model::{rules::Outcome, run::Run, text::printable};
use crate::reports::{plot, report::Report, summary::groups, terminal};
use indicatif::HumanCount;
use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

pub fn speed_page(benchmark: &Benchmark) -> String {
    page(None, std::slice::from_ref(benchmark))
}

pub(super) fn page(run: Option<(&Run, &[Report])>, benchmarks: &[Benchmark]) -> String {
    document(html! {
        @if let Some((run, reports)) = run { (accuracy(run, reports)) }
        @for benchmark in benchmarks { (speed(benchmark)) }
    })
}

/// The page of a run that has only an `error` to show.
pub(super) fn of_error(error: &str) -> String {
    document(error_banner(error))
}

fn error_banner(error: &str) -> Markup {
    html! { p.banner.failed { b { "error" } " " (printable(error)) } }
}

fn document(body: Markup) -> String {
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "devmath report" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { h1 { "devmath report" } (body) }
        }
    };
    markup.into_string()
}

fn class(verdict: Outcome) -> &'static str {
    match verdict {
        Outcome::Passed => "passed",
        Outcome::Partial | Outcome::Undecided => "open",
        Outcome::Failed => "failed",
    }
}

fn anchor(report: &Report) -> String {
    format!("{}-{}", report.record.function, report.record.ty)
}

fn accuracy(run: &Run, reports: &[Report]) -> Markup {
    let verdict = run.verdict(reports);
    let mut worst_first: Vec<&Report> = reports.iter().collect();
    worst_first.sort_by_key(|it| (std::cmp::Reverse(it.verdict), it.record.profiles.is_empty()));
    let (plain, notable): (Vec<&Report>, Vec<&Report>) =
        (worst_first.into_iter()).partition(|it| {
            it.verdict <= Outcome::Partial
                && it.record.profiles.is_empty()
                && it.other_verdict.is_none()
        });
    html! {
        p class={ "banner " (class(verdict)) } {
            b { (verdict.word()) } " " (terminal::totals(run, reports))
        }
        @if let Some(error) = &run.error { (error_banner(error)) }
        p.note {
            (run.plan.backend) ": " @for record in run.records.first().iter() { (record.device) }
            ". Seed " (run.plan.seed) ", build " (run.build) "."
            @if let Some(file) = run.tested_file() { " Tested " (file) "." }
        }
        h2 { "Largest error in ULP" }
        .overview {
            @for function in reports.chunk_by(|a, b| a.record.function == b.record.function) {
                div {
                    b { (function[0].record.function) }
                    span {
                        @for report in function {
                            a class=(class(report.verdict)) href={ "#" (anchor(report)) } {
                                small { (report.record.ty) } " "
                                @if report.verdict > Outcome::Partial { (report.verdict.word()) }
                                @else { (report.error()) }
                            }
                        }
                    }
                }
            }
        }
        @if !run.not_run.is_empty() {
            p.note { "Not run, as the code lacks them: " (run.not_run.join(", ")) "." }
        }
        h2 { "Error against input" }
        p.note {
            "Each bar is the largest error in a sample of the run, cut off at the top. A wide axis "
            "gives most room to magnitudes near 1. Red marks a failure, the dashed line is the "
            "bound, and the ring is the worst case of the whole run."
        }
        .cards { @for report in notable { (card(report)) } }
        @if !plain.is_empty() {
            details.plain {
                summary { (plain.len()) " with no error to plot" }
                .cards { @for report in plain { (card(report)) } }
            }
        }
    }
}

fn card(report: &Report) -> Markup {
    let record = report.record;
    html! {
        section id=(anchor(report)) {
            h3 {
                (report.instance) " " small { (record.implementation) }
                span class=(class(report.verdict)) { (report.verdict.word()) }
            }
            @for profile in &record.profiles { (plot::errors(report, profile)) }
            p { (report.conclusion()) }
            @if let Some(note) = &report.other_verdict { p.note { (note) } }
            @for group in report.causes.iter().chain(&report.undecided) {
                details {
                    summary { (group.cause) ": " (HumanCount(group.failures)) }
                    dl {
                        dt { "inputs" } dd { (group.simplest.inputs) }
                        dt { "expected" } dd { (group.simplest.expected) }
                        dt { "actual" } dd { (group.simplest.actual) }
                        dt { "reproduce" } dd { (group.simplest.reproduce) }
                    }
                }
            }
            details {
                summary { "coverage" }
                pre { (report.coverage()) }
                @if let Some(profile) = record.profiles.first() {
                    p.note { "The plot samples " (HumanCount(profile.samples as u64)) " cases." }
                }
            }
        }
    }
}

fn speed(benchmark: &Benchmark) -> Markup {
    let compared = benchmark.results.iter().filter(|row| !row.is_ours);
    html! {
        h2 { "Speed on " (benchmark.backend) }
        p.note {
            (benchmark.device) ". Each ratio is the peer's cost over devmath's, so a bar to the "
            "right means that devmath is faster. A modelled ratio or a static count is of "
            "instructions, and is not a timing."
        }
        @for ((backend, interface, method), rows) in groups(compared, Row::setting) {
            @let sets = rows.iter().map(|row| &row.inputs).unique().collect_vec();
            h3 { (interface) " " small { (backend) " " (method) } }
            .scroll { table {
                tr {
                    th { "function" } th { "peer" } th { (plot::ratio_axis()) }
                    @for (row, set) in sets.iter().enumerate() {
                        th.number { i class={ "set" (row) } {} (set) }
                    }
                }
                @for ((instance, peer), rows) in groups(rows, |it| (it.instance(), &it.implementation)) {
                    @let of = |set: &&String| rows.iter().find(|row| row.inputs == **set)?.ratio;
                    @let ratios = sets.iter().map(of).collect_vec();
                    tr {
                        td { (instance) } td { (peer) } td { (plot::ratios(&ratios)) }
                        @for ratio in &ratios {
                            td.number { @if let Some(ratio) = ratio { (format!("{ratio:.2}×")) } }
                        }
                    }
                }
            } }
        }
        @for reason in &benchmark.not_run { p.note { "Not run: " (reason) } }
    }
}
