//! What was replaced, what was not, and what depends on the device.

use crate::place::Place;
use crate::routines::Routine;
use anyhow::{Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// Each line, with the number of places that it is about.
#[derive(Default)]
pub struct Report {
    done: BTreeMap<String, usize>,
    left: BTreeMap<String, usize>,
    /// What is left that must not reach a back end.
    refused: BTreeSet<String>,
}

impl Report {
    pub fn did(&mut self, line: String) {
        *self.done.entry(line).or_default() += 1;
    }

    pub fn replaced(&mut self, what: &str, routine: &Routine) {
        self.did(format!("replaced {what} with {}", routine.description()));
    }

    pub fn left(&mut self, reason: &str) {
        *self.left.entry(format!("could not replace {reason}")).or_default() += 1;
    }

    pub fn refuse(&mut self, name: &str, reason: &str) {
        self.left(&format!("{name}: {reason}"));
        self.refused.insert(name.to_owned());
    }

    /// Fails if the module may not become machine code.
    pub fn check_refusals(&self) -> Result<()> {
        let names = Vec::from_iter(self.refused.iter().map(String::as_str)).join(", ");
        ensure!(names.is_empty(), "the back end cannot be trusted with what is left: {names}");
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.done.is_empty() {
            writeln!(formatter, "replaced nothing")?;
        }
        let mut lines = self.done.iter().chain(&self.left);
        lines.try_for_each(|(line, &count)| writeln!(formatter, "{line} {}", places(count)))
    }
}

fn places(count: usize) -> String {
    format!("({count} {})", if count == 1 { "place" } else { "places" })
}

/// Each thing that depends on the device, with the place of each of its uses.
#[derive(Default)]
pub struct Dependences(BTreeMap<String, Vec<Place>>);

impl Dependences {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes from `later` the things that are not listed yet.
    pub fn add_new(&mut self, later: Dependences) {
        for (what, uses) in later.0 {
            self.0.entry(what).or_insert(uses);
        }
    }
}

impl FromIterator<(String, Place)> for Dependences {
    fn from_iter<I: IntoIterator<Item = (String, Place)>>(uses: I) -> Self {
        let mut all = Dependences::default();
        uses.into_iter().for_each(|(what, place)| all.0.entry(what).or_default().push(place));
        all
    }
}

impl fmt::Display for Dependences {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (what, uses) in &self.0 {
            writeln!(formatter, "depends on the device: {what} {}", places(uses.len()))?;
            for place in BTreeSet::from_iter(uses) {
                writeln!(formatter, "  {place}")?;
            }
        }
        Ok(())
    }
}
