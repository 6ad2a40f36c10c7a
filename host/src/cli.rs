//! The command line.

use crate::{Outcome, bench, bruteforce, eval, list};
use anyhow::Result;
use clap::{Parser, Subcommand};
use std::ffi::OsString;

/// Checks and times math functions on GPUs, CPUs and a PTX simulator.
///
/// The exit status is 0 if all passed, 1 if a wrong result was found, and 2 if the run could not
/// be made.
#[derive(Parser)]
#[command(name = "host", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compare functions with their oracles over billions of cases
    Bruteforce(bruteforce::Options),
    /// Compute single cases
    Eval(eval::Options),
    /// Time functions beside their peers
    Bench(bench::Options),
    /// List the functions
    List(list::Options),
}

impl Cli {
    /// Parses the program's arguments, or ends the program with a usage message.
    pub fn from_env() -> Cli {
        Cli::parse_from(std::env::args_os().map(shield_negative_number))
    }

    /// Runs the command.
    pub fn run(self) -> Result<Outcome> {
        match self.command {
            Command::Bruteforce(options) => bruteforce::command(options),
            Command::Eval(options) => eval::command(options),
            Command::Bench(options) => bench::command(options),
            Command::List(options) => list::command(options),
        }
    }
}

/// clap would read `-inf` and `-0x1p3` as options. With a space in front they are values, and
/// the number parser trims it.
fn shield_negative_number(argument: OsString) -> OsString {
    let is_number = |rest: &str| {
        rest.starts_with(|first: char| first.is_ascii_digit() || first == '.')
            || ["inf", "nan"].iter().any(|word| rest.to_ascii_lowercase().starts_with(word))
    };
    match argument.to_str() {
        Some(text) if text.strip_prefix('-').is_some_and(is_number) => format!(" {text}").into(),
        _ => argument,
    }
}
