//! `host eval`.

use crate::backends::choice::Selection;
use crate::backends::code::{Code, Opened};
use crate::backends::fault::Fault;
use crate::model::findings::Count;
use crate::model::number::{self, Notation};
use crate::model::rules::{Outcome, Standard};
use crate::model::{cases, output, text};
use crate::reports::report::{describe_actual, describe_expected};
use crate::running::judge::Judge;
use anyhow::{Context, Result, bail};
use devmath::catalog::Instance;
use devmath_ctest::verdict::Rounding;
use devmath_ctest::{Results, guard};
use indicatif::HumanCount;
use std::path::PathBuf;

const LIMIT_MIB: u64 = 1024;
/// Bounds the text that waits to be printed.
const LARGEST_BATCH: usize = 1 << 16;
const UNDECIDED: &str = "the simulator cannot give the verdict, as the result depends on a \
                         hardware approximation";
const TOO_CLOSE: &str = "no oracle can tell the rounding";

#[derive(clap::Args)]
pub struct Options {
    /// The function
    function: String,
    /// Its arguments: decimals, C hex floats, inf, nan or snan
    #[arg(value_name = "ARG", conflicts_with = "input")]
    arguments: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    code: Code,
    #[command(flatten)]
    standard: Standard,
    /// Read and print floats as 0x bit patterns
    #[arg(long)]
    bits: bool,
    /// Read one case a line from this file, or from standard input for -
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
}

pub fn command(options: Options) -> Result<Outcome> {
    let names = [options.function];
    let [instance] = options.selection.instances(&names)?[..] else {
        bail!("eval takes one type");
    };
    let notation = if options.bits { Notation::Bits } else { Notation::Value };
    let cases = match &options.input {
        Some(path) => {
            let name =
                if path.as_os_str() == "-" { "standard input".as_ref() } else { path.as_path() };
            let parsed = cases::parse(instance, notation, &text::read(path, LIMIT_MIB)?);
            parsed.with_context(|| name.display().to_string())?
        }
        None => vec![number::parse_case(instance, notation, &options.arguments)?],
    };

    let Opened { backend, subjects, .. } = options.code.open(&options.selection, &names)?;
    let mut worker = backend.worker(0, &subjects[0])?;
    let judge = Judge::new(instance, options.standard, options.code.is_ours())?
        .for_c(options.code.c_name(&subjects[0]));
    let (mut outcome, mut misrounded) = (Outcome::Passed, Count::default());
    for batch in cases.chunks(backend.batch_size().min(LARGEST_BATCH)) {
        let (rulings, end) = match judge.rulings(&mut *worker, batch) {
            Ok(rulings) => (rulings, Ok(())),
            Err(error) => (
                Fault::before(&error, |rows| judge.rulings(&mut *worker, &batch[..rows])),
                Err(error),
            ),
        };
        let mut lines = String::new();
        for (&case, ruling) in batch.iter().zip(rulings) {
            lines += &(show(instance, notation, ruling.actual) + "\n");
            let is_open = ruling.verdict.rounding == Rounding::TooClose;
            misrounded.add(if is_open { Count::UNKNOWN } else { ruling.misrounded });
            if ruling.verdict.failure.is_some() || is_open && judge.checker.rules.demands_rounding()
            {
                output::print(&std::mem::take(&mut lines))?;
                let (state, words) = match ruling.is_undecided {
                    true => (Outcome::Undecided, UNDECIDED),
                    false if ruling.verdict.failure.is_none() => (Outcome::Undecided, TOO_CLOSE),
                    false => (Outcome::Failed, "wrong"),
                };
                let names = instance.function.argument_names;
                let inputs = number::describe(names, instance.signature.arguments, &case);
                let expected = describe_expected(&judge.checker, case);
                eprintln!("{words}: for {inputs}, expected {expected}");
                outcome = outcome.max(state);
            }
        }
        output::print(&lines)?;
        end?;
    }
    if let (Some(count), Some(_)) = (misrounded.0, &options.input)
        && instance.function.bound.is_approximation()
    {
        eprintln!("{} of {} cases misrounded", HumanCount(count), HumanCount(cases.len() as u64));
    }
    Ok(outcome)
}

fn show(instance: Instance, notation: Notation, results: Results) -> String {
    if notation == Notation::Value || guard::has_strayed(instance.signature, results) {
        return describe_actual(instance, results);
    }
    number::all_exact(instance.signature.results, notation, &results)
}
