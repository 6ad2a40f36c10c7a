//! `host eval`.

use crate::bruteforce::report::describe_expected;
use crate::code::{Code, Opened};
use crate::number::{self, Notation};
use crate::subject::Selection;
use crate::{Outcome, cases};
use anyhow::{Result, bail};
use devmath::catalog::Instance;
use devmath_ctest::Results;
use devmath_ctest::checker::Checker;
use devmath_ctest::table::Table;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// The function
    function: String,
    /// Its arguments: decimals, C hex floats, inf or nan
    #[arg(value_name = "ARG", conflicts_with = "input")]
    arguments: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    code: Code,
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
        Some(path) => cases::read(instance, notation, path)?,
        None => vec![cases::parse_case(instance, notation, &options.arguments)?],
    };

    let Opened { backend, subjects, .. } = options.code.open(&options.selection, &names)?;
    let mut worker = backend.worker(0, &subjects[0])?;
    let checker = Checker::new(instance);
    let mut output = BufWriter::new(io::stdout().lock());
    let mut passed = true;
    for batch in cases.chunks(backend.batch_size()) {
        let mut table = Table::of_cases(instance.signature, batch);
        worker.apply(&mut table)?;
        for (case, results) in (0..table.rows()).map(|index| table.row(index)) {
            writeln!(output, "{}", show(instance, notation, results))?;
            if checker.judge(case, results).failure.is_some() {
                passed = false;
                output.flush()?;
                eprintln!("wrong: expected {}", describe_expected(&checker, case));
            }
        }
    }
    output.flush()?;
    Ok(Outcome::of(passed))
}

fn show(instance: Instance, notation: Notation, results: Results) -> String {
    let typed = instance.signature.results.iter().zip(results);
    match notation {
        Notation::Bits => {
            typed.map(|(&ty, raw)| number::exact(ty, notation, raw)).collect::<Vec<_>>().join(" ")
        }
        Notation::Value => number::named(
            instance.function.result_names,
            typed.map(|(&ty, raw)| number::readable(ty, raw)),
        ),
    }
}
