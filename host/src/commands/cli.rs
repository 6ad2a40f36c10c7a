//! The command line.

use crate::commands::{accuracy, bench, bruteforce, costs, eval, export, list, merge};
use crate::model::{output, rules::Outcome};
use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use std::ffi::OsString;

const EXAMPLES: &str = "\
Examples:
  host bruteforce remquo                                  test one function fully
  host bruteforce --type all --wimpy                      test everything briefly
  host bruteforce remquo --ptx my.ptx --symbol my_remquo  test your own code
  host bruteforce --type all --wimpy --lib libm.so.6      test a C library
  host eval remquo 7 2                                    compute one case
  host bench remquo                                       time it beside its peers";

const BRUTEFORCE_EXAMPLES: &str = "\
Examples:
  host bruteforce remquo --type f64 --wimpy
  host bruteforce remquo --impl libdevice --rules cts
  host bruteforce remquo --ptx my.ptx --symbol my_remquo --rules cts --ftz
  host bruteforce --type all --ptx my.ptx --symbol 'my_{function}_{type}' --junit junit.xml
  host bruteforce exp log --type all --lib libm.so.6
  host bruteforce log --lib libm.so.6 --rules rounded
  host bruteforce --wimpy --lib libmine.so --symbol 'my_{c}'
  host bruteforce remquo --range x=1..1e6 --fix y=0.1 --html report.html
  host bruteforce remquo --deep --shard 0/4 --save shard-0.json";

const EVAL_EXAMPLES: &str = "\
Examples:
  host eval remquo -1e30 0x1.8p1
  host eval remquo 0xc3020000 0x40400000 --bits
  host eval remquo --type f64 --input cases.csv
  host eval remquo 7 2 --ptx my.ptx --symbol my_remquo
  host eval remquo 7 2 --lib libm.so.6";

const BENCH_EXAMPLES: &str = "\
Examples:
  host bench remquo --type all
  host bench exp log --all --interface scalar,slices
  host bench --all --json
  host bench exp log sin --from bench.json --svg speed.svg
  host bench --backend sim --html speed.html";

const MERGE_EXAMPLES: &str = "\
Examples:
  host merge shard-*.json --junit junit.xml
  host merge run.json --html report.html --bench bench.json";

/// Checks and times math functions on GPUs, CPUs and a PTX simulator.
///
/// The exit status is 0 if all passed, 1 if a wrong result was found, and 2 if the run could not
/// be made or gave no verdict.
#[derive(Parser)]
#[command(name = "host", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compare functions with their oracles over billions of cases
    #[command(after_help = BRUTEFORCE_EXAMPLES)]
    Bruteforce(Box<bruteforce::Options>),
    /// Compute single cases
    #[command(after_help = EVAL_EXAMPLES)]
    Eval(eval::Options),
    /// Time functions beside their peers
    #[command(after_help = BENCH_EXAMPLES)]
    Bench(bench::Options),
    /// Print the modelled GPU cost of every function
    #[command(after_help = "Example:\n  host costs >docs/gpu-costs.tsv")]
    Costs,
    /// List the functions
    List(list::Options),
    /// Write the header, PTX, LLVM IR and SPIR-V, with their licences, for another project
    Export(export::Options),
    /// Join the results of a run's shards, or report on a saved run
    #[command(after_help = MERGE_EXAMPLES)]
    Merge(merge::Options),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(host completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Confirm the largest errors with MPFR, and update the accuracy tables
    #[command(after_help = "Example:\n  host accuracy results.json")]
    Accuracy(accuracy::Options),
}

impl Cli {
    /// Parses the program's arguments, or ends the program with a usage message.
    pub fn from_env() -> Cli {
        Cli::parse_from(std::env::args_os().map(shield_negative_number))
    }

    pub fn run(self) -> Result<Outcome> {
        match self.command {
            Command::Bruteforce(options) => bruteforce::command(*options),
            Command::Eval(options) => eval::command(options),
            Command::Bench(options) => bench::command(options),
            Command::Costs => costs::command(),
            Command::Export(options) => export::command(options),
            Command::List(options) => list::command(options),
            Command::Merge(options) => merge::command(options),
            Command::Completions { shell } => print_completions(shell),
            Command::Accuracy(options) => accuracy::command(options),
        }
    }
}

fn print_completions(shell: clap_complete::Shell) -> Result<Outcome> {
    // The commands check these names themselves, so only the script is told of them.
    let offer = |argument: clap::Arg| {
        let functions = devmath::catalog::Function::all().map(|function| function.name);
        let types = devmath::Type::ALL.iter().map(|ty| ty.name()).chain(["all"]);
        let names: Vec<&str> = match argument.get_id().as_str() {
            "function" | "functions" => functions.collect(),
            "types" => types.collect(),
            "implementation" => crate::backends::code::implementations(),
            _ => return argument,
        };
        argument.value_parser(names)
    };
    let mut command = Cli::command().mut_subcommands(|command| command.mut_args(offer));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "host", &mut script);
    output::print(&String::from_utf8(script)?)?;
    Ok(Outcome::Passed)
}

/// clap would read `-inf` and `-0x1p3` as options. With a space in front they are values, and
/// the number parser trims it.
fn shield_negative_number(argument: OsString) -> OsString {
    let is_number = |rest: &str| {
        let (rest, words) = (rest.to_ascii_lowercase(), [".", "inf", "nan", "qnan", "snan", "∞"]);
        rest.starts_with(|first: char| first.is_ascii_digit())
            || words.iter().any(|word| rest.starts_with(word))
    };
    match argument.to_str() {
        Some(text) if text.strip_prefix('-').is_some_and(is_number) => format!(" {text}").into(),
        _ => argument,
    }
}
