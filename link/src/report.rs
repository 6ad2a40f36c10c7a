//! What was replaced and what was not.

use std::collections::BTreeMap;
use std::fmt;

/// Each line, with the number of places that it is about.
#[derive(Default)]
pub struct Report {
    done: BTreeMap<String, usize>,
    left: BTreeMap<String, usize>,
    pub leaves_frem: bool,
}

impl Report {
    pub fn did(&mut self, line: String) {
        *self.done.entry(line).or_default() += 1;
    }

    pub fn left(&mut self, reason: &str) {
        *self.left.entry(format!("could not replace {reason}")).or_default() += 1;
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.done.is_empty() {
            writeln!(formatter, "replaced nothing")?;
        }
        self.done.iter().chain(&self.left).try_for_each(|(line, count)| {
            writeln!(formatter, "{line} ({count} {})", if *count == 1 { "place" } else { "places" })
        })
    }
}
