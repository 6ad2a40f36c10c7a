//! Results for a terminal: everything about a few subjects, or a line for each of many functions.

use crate::model::rules::Outcome;
use crate::model::run::{Record, Run};
use crate::model::shard::Shard;
use crate::reports::report::Report;
use anyhow::Result;
use console::{StyledObject, style};
use indicatif::HumanCount;

/// The most subjects that are shown in full.
const FEW: usize = 4;

fn is_brief(run: &Run, verbose: bool) -> bool {
    !verbose && run.plan.subjects.len() > FEW
}

fn coloured<T>(verdict: Outcome, text: T) -> StyledObject<T> {
    match verdict {
        Outcome::Passed => style(text).green(),
        Outcome::Partial | Outcome::Undecided => style(text).yellow(),
        Outcome::Failed => style(text).red().bold(),
    }
}

/// What to print when record `index` is finished.
pub fn record(run: &Run, index: usize, verbose: bool) -> Result<String> {
    let record = &run.records[index];
    let file = run.tested_file().filter(|_| index == 0);
    let mut text = file.map_or(String::new(), |file| format!("Testing {file}\n"));
    if !is_brief(run, verbose) {
        return Ok(text + &in_full(&Report::new(record)?));
    }
    if index == 0 {
        text += &format!("The largest errors in ULP, on {}: {}\n", record.backend, record.device);
    }
    let next = run.plan.subjects.get(index + 1).and_then(|subject| subject.split(' ').next());
    if next != Some(&record.function) {
        let mut line = format!("  {:14}", record.function);
        for sibling in run.records[..=index].iter().filter(|it| it.function == record.function) {
            let report = Report::new(sibling)?;
            let cell = match report.verdict {
                Outcome::Passed | Outcome::Partial => report.error(),
                verdict => verdict.word().to_owned(),
            };
            let padding = " ".repeat(7_usize.saturating_sub(cell.len()));
            line += &format!(" {:>4} {}{padding}", sibling.ty, coloured(report.verdict, cell));
        }
        text += &format!("{}\n", line.trim_end());
    }
    Ok(text)
}

fn in_full(report: &Report) -> String {
    let Record { implementation, backend, device, seconds, .. } = report.record;
    let rate = report.cases as f64 / seconds.max(1e-9) / 1e6;
    let note = report.other_verdict.as_ref().map_or(String::new(), |note| format!("  {note}\n"));
    format!(
        "{} ({implementation}) on {backend}: {device}\n{}{}  {}: {}, in {seconds:.2} s \
         ({rate:.2} M a second)\n{note}",
        report.instance,
        report.coverage(),
        report.examples(),
        coloured(report.verdict, report.verdict.word()),
        report.conclusion(),
    )
}

/// What to print at the end. Its last line is the verdict.
pub fn summary(run: &Run, reports: &[Report], verbose: bool) -> String {
    let mut text = String::new();
    if is_brief(run, verbose) {
        let troubled = reports.iter().filter(|report| report.verdict > Outcome::Partial);
        for (number, report) in troubled.enumerate() {
            let word = coloured(report.verdict, report.verdict.word());
            text += &format!("{word} {}: {}\n", report.instance, report.conclusion());
            if number < FEW {
                text += &report.examples();
            }
        }
        let names = |is_meant: fn(&&Report) -> bool| {
            Vec::from_iter(
                reports.iter().filter(is_meant).map(|report| report.instance.to_string()),
            )
        };
        let differing = names(|report| report.other_verdict.is_some());
        text += &listed("The strict rules fail, and OpenCL's (--rules cts) do not", &differing);
        let open = names(|report| report.record.findings.left_open > 0);
        text += &listed("Some results differ from devmath where C allows it", &open);
        text += &misrounded(reports);
        text += "--verbose shows each function's coverage and failures.\n";
    }
    text += &listed("Not run, as the code lacks them", &run.not_run);
    let verdict = run.verdict(reports);
    let is_plain = run.error.is_none() && run.shard == Shard::WHOLE && run.not_run.is_empty();
    if reports.len() > 1 || !is_plain {
        text += &format!("{}: {}\n", coloured(verdict, verdict.word()), totals(run, reports));
    }
    text
}

/// The counts that are not zero, with a line for each function.
fn misrounded(reports: &[Report]) -> String {
    let mut text = String::new();
    for siblings in reports.chunk_by(|a, b| a.record.function == b.record.function) {
        let cell = |report: &Report| {
            let count = HumanCount(report.misrounded.filter(|&count| count > 0)?);
            Some(format!("{count} in {}", report.record.ty))
        };
        let cells = Vec::from_iter(siblings.iter().filter_map(cell));
        if !cells.is_empty() {
            text +=
                &format!("Misrounded by {}: {}\n", siblings[0].record.function, cells.join(", "));
        }
    }
    text
}

fn listed(heading: &str, names: &[String]) -> String {
    const SHOWN: usize = 8;
    match names.len() {
        0 => String::new(),
        1..=SHOWN => format!("{heading}: {}\n", names.join(", ")),
        count => format!("{heading}: {} and {} more\n", names[..SHOWN].join(", "), count - SHOWN),
    }
}

/// The whole run in a sentence.
pub fn totals(run: &Run, reports: &[Report]) -> String {
    let count = |verdict| reports.iter().filter(|report| report.verdict == verdict).count();
    let states = [
        (Outcome::Failed, "failed"),
        (Outcome::Undecided, "without a verdict"),
        (Outcome::Partial, "with no failure so far"),
        (Outcome::Passed, "passed"),
    ];
    let mut counts: Vec<String> = (states.into_iter().filter(|&(verdict, _)| count(verdict) > 0))
        .map(|(verdict, state)| format!("{} {state}", count(verdict)))
        .collect();
    let unstarted = run.unstarted().count();
    counts.extend((unstarted > 0).then(|| format!("{unstarted} not started")));
    let mut scope = vec![format!("{} run", run.plan.depth)];
    scope.extend(run.plan.limits.options().chain([run.plan.standard.options()]));
    let share = match run.shard {
        _ if run.error.is_some() => "; an error stopped it".to_owned(),
        Shard::WHOLE => String::new(),
        shard => format!("; this is only shard {shard}, and `host merge` joins them all"),
    };
    format!(
        "{}; {} cases in {:.1} s; {}{share}",
        counts.join(", "),
        HumanCount(reports.iter().map(|report| report.cases).sum()),
        run.records.iter().map(|record| record.seconds).sum::<f64>(),
        scope.join(" ").trim_end(),
    )
}
