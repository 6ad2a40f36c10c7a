//! The `host` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    // A closed pipe ends the program quietly, as it does other command-line tools.
    sigpipe::reset();
    match host::cli::Cli::from_env().run() {
        Ok(host::Outcome::Passed) => ExitCode::SUCCESS,
        Ok(host::Outcome::Failed) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
