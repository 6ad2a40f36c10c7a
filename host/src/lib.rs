//! The commands and backends of `host`, the tester.

pub mod backend;
mod bench;
pub mod bruteforce;
pub mod cases;
pub mod cli;
pub mod code;
mod eval;
mod list;
pub mod number;
pub mod subject;
mod text;

/// How a command that ran to its end turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// No wrong result was found.
    Passed,
    /// A wrong result was found.
    Failed,
}

impl Outcome {
    fn of(passed: bool) -> Outcome {
        if passed { Outcome::Passed } else { Outcome::Failed }
    }
}
