//! `host eval`.

use crate::Outcome;
use crate::bruteforce::report::describe_expected;
use crate::number::{self, Notation};
use crate::subject::{Selection, Subject};
use anyhow::{Context, Result, bail, ensure};
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Instance};
use devmath_ctest::checker::Checker;
use devmath_ctest::table::Table;
use devmath_ctest::{Case, Results};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// The function
    function: String,
    /// Its arguments: decimals, C hex floats, inf or nan
    #[arg(value_name = "ARG", conflicts_with = "input")]
    arguments: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    /// Whose code to run: devmath, a variant such as ocml, libdevice or libclc
    #[arg(long = "impl", value_name = "NAME", default_value = DEFAULT_IMPLEMENTATION)]
    implementation: String,
    /// Read and print floats as 0x bit patterns
    #[arg(long)]
    bits: bool,
    /// Read one case a line from this file, or from standard input for -
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
}

pub fn command(options: Options) -> Result<Outcome> {
    let [instance] = options.selection.instances(&[options.function])?[..] else {
        bail!("eval takes one type");
    };
    let notation = if options.bits { Notation::Bits } else { Notation::Value };
    let cases = match &options.input {
        Some(path) => read_cases(instance, notation, path)?,
        None => vec![parse_case(instance, notation, &options.arguments)?],
    };

    let backend = options.selection.backend.open()?;
    let mut worker =
        backend.worker(0, &Subject { instance, implementation: options.implementation })?;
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

fn read_cases(instance: Instance, notation: Notation, path: &Path) -> Result<Vec<Case>> {
    let text = match path.as_os_str() == "-" {
        true => io::read_to_string(io::stdin()),
        false => std::fs::read_to_string(path),
    };
    let text = text.with_context(|| format!("cannot read {}", path.display()))?;
    (text.lines().zip(1..))
        .filter(|(line, _)| !line.trim().is_empty())
        .map(|(line, number)| {
            let fields: Vec<&str> = line.split_whitespace().collect();
            parse_case(instance, notation, &fields)
                .with_context(|| format!("{}, line {number}", path.display()))
        })
        .collect()
}

fn parse_case(instance: Instance, notation: Notation, fields: &[impl AsRef<str>]) -> Result<Case> {
    let (name, names) = (instance.function.name, instance.function.argument_names);
    ensure!(
        fields.len() == names.len(),
        "{name} takes {}, but {} given",
        names.join(" and "),
        match fields.len() {
            1 => "1 value was".to_owned(),
            count => format!("{count} values were"),
        }
    );
    let mut case = Case::default();
    for ((argument, &ty), field) in case.iter_mut().zip(instance.signature.arguments).zip(fields) {
        *argument = number::parse(ty, notation, field.as_ref())?;
    }
    Ok(case)
}
