//! The `host` command.

use host::backends::shared;
use host::model::rules::Outcome;
use std::io::Write;
use std::process::ExitCode;

fn main() -> ExitCode {
    // A closed pipe ends the program quietly, as it does other command-line tools.
    sigpipe::reset();
    let outcome = match &Vec::from_iter(std::env::args_os())[..] {
        [_, first, library] if first == shared::SERVE => {
            shared::serve(library.clone()).map(|()| Outcome::Passed)
        }
        _ => host::commands::cli::Cli::from_env().run(),
    };
    match outcome {
        Ok(Outcome::Passed | Outcome::Partial) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::from(1),
        Ok(Outcome::Undecided) => ExitCode::from(2),
        Err(error) => {
            // If even this cannot be written, the status still tells.
            writeln!(std::io::stderr(), "error: {error:#}").ok();
            ExitCode::from(2)
        }
    }
}
