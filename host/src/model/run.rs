//! A run: its plan, and a record of each subject.

use crate::model::findings::{Findings, saved_case};
use crate::model::{profile::Profile, range::Limits, rules::Standard};
use crate::model::{shard::Shard, subject::instance_named, text};
use anyhow::{Context, Result};
use devmath::catalog::Instance;
use devmath_ctest::plan::{Cases, EXHAUSTIVE, Part};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::json;
use xxhash_rust::xxh3::Xxh3;

/// How one plan can come to have two sets of cases.
pub const SEARCH_DIFFERS: &str = "the search for the worst ones went another way, as it does if the \
                                  code's results differ between devices";

/// All that decides which cases are run and how they are judged.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Each function, with its type and implementation.
    pub subjects: Vec<String>,
    /// What identifies the code, where it is not part of the program.
    pub code: Option<String>,
    pub backend: String,
    /// `wimpy`, `full` or `deep`.
    pub depth: String,
    pub seed: u64,
    #[serde(flatten)]
    pub limits: Limits,
    #[serde(flatten)]
    pub standard: Standard,
}

/// A run or one shard of it, finished or not.
#[derive(Deserialize)]
pub struct Run {
    /// A hash of the program that made it.
    pub build: String,
    pub plan: Plan,
    /// The file that was tested. The plan has only its hash, so a copy elsewhere is the same code.
    pub file: Option<String>,
    pub shard: Shard,
    /// The functions and types that were selected, but that the code lacks.
    pub not_run: Vec<String>,
    /// One for each subject that has been started.
    #[serde(rename = "results")]
    pub records: Vec<Record>,
    /// What stopped it, if anything did.
    pub error: Option<String>,
}

/// What is known of one subject.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub function: String,
    #[serde(rename = "type")]
    pub ty: String,
    pub implementation: String,
    pub backend: String,
    pub device: String,
    #[serde(flatten)]
    pub standard: Standard,
    /// The largest error allowed, if there is a limit.
    pub bound_ulp: Option<f64>,
    /// The options with which `host eval` runs and judges the same code.
    pub options: String,
    /// The time taken, over all attempts and shards.
    pub seconds: f64,
    pub covered: Vec<Covered>,
    /// A hash of the parts. A search makes some of them depend on the subject's results.
    pub parts: String,
    #[serde(rename = "state")]
    pub findings: Findings,
    /// The data of its plots.
    pub profiles: Vec<Profile>,
}

#[derive(Serialize, Deserialize)]
pub struct Covered {
    pub description: String,
    /// This shard's share.
    pub cases: u64,
    /// The cases in all shards together.
    pub planned: u64,
}

impl Record {
    pub fn instance(&self) -> Result<Instance> {
        instance_named(&self.function, &self.ty)
    }

    /// The number of cases that this shard is to judge.
    pub fn share(&self) -> u64 {
        self.covered.iter().map(|covered| covered.cases).sum()
    }

    /// Whether it has judged them.
    pub fn is_finished(&self) -> bool {
        self.findings.cases == self.share()
    }

    /// Whether its plan has every possible case.
    pub fn is_exhaustive(&self) -> bool {
        self.covered.iter().any(|covered| covered.description.starts_with(EXHAUSTIVE))
    }

    /// Notes that `devices` did some of the work.
    pub fn add_device(&mut self, devices: &str) {
        const SEPARATOR: &str = "; ";
        for device in devices.split(SEPARATOR) {
            if !self.device.split(SEPARATOR).any(|known| known == device) {
                self.device += &format!("{SEPARATOR}{device}");
            }
        }
    }
}

impl Run {
    /// A run of this program with nothing done yet.
    pub fn new(
        plan: Plan,
        file: Option<String>,
        shard: Shard,
        not_run: Vec<String>,
    ) -> Result<Run> {
        let mut hasher = Xxh3::new();
        std::env::current_exe()
            .and_then(std::fs::File::open)
            .and_then(|mut program| std::io::copy(&mut program, &mut hasher))
            .context("cannot read this program to identify its build")?;
        let build = format!("{}-{:016x}", env!("CARGO_PKG_VERSION"), hasher.digest());
        Ok(Run { build, plan, file, shard, not_run, records: Vec::new(), error: None })
    }

    /// Notes the error of a step, if it failed.
    pub fn note(&mut self, step: Result<()>) {
        let Err(error) = step else { return };
        let earlier = self.error.take().map_or(String::new(), |earlier| earlier + "; then ");
        self.error = Some(format!("{earlier}{error:#}"));
    }

    /// The function and type of each subject that was never started.
    pub fn unstarted(&self) -> impl Iterator<Item = String> {
        let subjects = self.plan.subjects.iter().skip(self.records.len());
        subjects.map(|subject| subject.split(' ').take(2).join(" "))
    }

    /// Whether this shard's whole share has been judged.
    pub fn is_finished(&self) -> bool {
        self.error.is_none()
            && self.records.len() == self.plan.subjects.len()
            && self.records.iter().all(Record::is_finished)
    }

    /// Whether it is finished, and is not just a shard.
    pub fn is_complete(&self) -> bool {
        self.is_finished() && self.shard == Shard::WHOLE
    }

    /// The file that was tested and its hash, in words.
    pub fn tested_file(&self) -> Option<String> {
        Some(text::printable(&format!(
            "{}, hash {}",
            self.file.as_ref()?,
            self.plan.code.as_ref()?
        )))
    }

    /// The first thing, shards aside, in which `other` is not the same run.
    pub fn difference(&self, other: &Run) -> Option<String> {
        let fields = |run: &Run| {
            let mut fields = json!({ "build": run.build }).as_object()?.clone();
            fields.append(json!(run.plan).as_object_mut()?);
            // A plan without one leaves it out.
            fields.entry("ulp_limit").or_insert(json!(null));
            Some(fields)
        };
        let mut pairs = fields(self)?.into_iter().zip(fields(other)?);
        let ((name, ours), (_, theirs)) = pairs.find(|(ours, theirs)| ours != theirs)?;
        let [ours, theirs] = [ours, theirs].map(|value| text::quotable(&value.to_string()));
        let file = self.file.as_deref().filter(|_| name == "code").map(text::printable);
        let cause =
            file.map_or(String::new(), |file| format!("it tested other contents of {file}: "));
        Some(format!("{cause}`{name}` is {ours}, not {theirs}"))
    }
}

/// What [`Record::parts`] holds.
pub fn fingerprint(parts: &[Part]) -> String {
    let mut hasher = Xxh3::new();
    for part in parts {
        match &part.cases {
            Cases::Listed(cases) => {
                cases
                    .iter()
                    .for_each(|case| hasher.update(bytemuck::cast_slice(saved_case::words(case))));
            }
            generated => hasher.update(format!("{generated:?}").as_bytes()),
        }
    }
    format!("{:016x}", hasher.digest())
}
