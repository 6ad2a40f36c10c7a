//! One self-contained page, without scripts.

use super::report::{Report, Verdict};
use super::{Run, plot, terminal};
use crate::text;
use anyhow::{Context, Result};
use indicatif::HumanCount;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde::Deserialize;
use std::path::Path;

const LIMIT_MIB: u64 = 256;

/// What `host bench --json` prints.
#[derive(Deserialize)]
pub struct Benchmark {
    backend: String,
    device: String,
    results: Vec<Timing>,
    not_run: Vec<String>,
}

#[derive(Deserialize)]
struct Timing {
    function: String,
    #[serde(rename = "type")]
    ty: String,
    interface: String,
    inputs: String,
    implementation: String,
    method: String,
    /// JSON has no number for a ratio to a cost of zero.
    ratio: Option<f64>,
}

impl Benchmark {
    pub(super) fn read(path: &Path) -> Result<Benchmark> {
        serde_json::from_str(&text::read(path, LIMIT_MIB)?)
            .with_context(|| format!("{} is not from `host bench --json`", path.display()))
    }

    /// A page with this benchmark alone.
    pub fn into_page(self) -> String {
        page(None, &[self])
    }
}

pub(super) fn page(run: Option<(&Run, &[Report])>, benchmarks: &[Benchmark]) -> String {
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "devmath report" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "devmath report" }
                @if let Some((run, reports)) = run { (accuracy(run, reports)) }
                @for benchmark in benchmarks { (speed(benchmark)) }
            }
        }
    };
    markup.into_string()
}

fn class(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "passed",
        Verdict::Partial | Verdict::Undecided => "open",
        Verdict::Failed => "failed",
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
            it.verdict <= Verdict::Partial
                && it.record.profiles.is_empty()
                && it.other_verdict.is_none()
        });
    html! {
        p class={ "banner " (class(verdict)) } {
            b { (verdict.word()) } " " (terminal::totals(run, reports))
        }
        p.note {
            (run.plan.backend) ": " @for record in run.records.first().iter() { (record.device) }
            ". Seed " (run.plan.seed) ", build " (run.build) "."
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
                                @if report.verdict > Verdict::Partial { (report.verdict.word()) }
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

/// Each distinct value, in the order of its first use.
fn distinct<T: Copy + Eq + std::hash::Hash>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = std::collections::HashSet::new();
    values.filter(|&value| seen.insert(value)).collect()
}

fn speed(benchmark: &Benchmark) -> Markup {
    let is_peer =
        |timing: &&Timing| timing.implementation != devmath::catalog::DEFAULT_IMPLEMENTATION;
    let peers = || benchmark.results.iter().filter(is_peer);
    let sets = distinct(peers().map(|timing| &timing.inputs));
    let ratios: std::collections::HashMap<_, _> = peers()
        .map(|it| ((&it.interface, &it.function, &it.ty, &it.implementation, &it.inputs), it.ratio))
        .collect();
    html! {
        h2 { "Speed on " (benchmark.backend) }
        p.note {
            (benchmark.device) ". Each ratio is the peer's cost over devmath's, so a bar to the "
            "right means that devmath is faster. A modelled ratio counts instructions, and is not a timing."
        }
        @for (interface, method) in distinct(peers().map(|it| (&it.interface, &it.method))) {
            @let alike = peers().filter(|it| it.interface == *interface);
            h3 { (interface) " " small { (method) } }
            .scroll { table {
                tr {
                    th { "function" } th { "peer" } th { (plot::ratio_axis()) }
                    @for (row, set) in sets.iter().enumerate() {
                        th.number { i class={ "set" (row) } {} (set) }
                    }
                }
                @for (function, ty, peer) in distinct(alike.map(|it| (&it.function, &it.ty, &it.implementation))) {
                    @let of = |set| ratios.get(&(interface, function, ty, peer, set)).copied().flatten();
                    @let row = sets.iter().copied().map(of).collect::<Vec<_>>();
                    tr {
                        td { (function) " " (ty) } td { (peer) } td { (plot::ratios(&row)) }
                        @for ratio in &row {
                            td.number { @if let Some(ratio) = ratio { (format!("{ratio:.2}×")) } }
                        }
                    }
                }
            } }
        }
        @for reason in &benchmark.not_run { p.note { "Not run: " (reason) } }
    }
}
