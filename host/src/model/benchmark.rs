//! A benchmark's figures, as they are gathered and as JSON holds them.

use crate::model::text;
use anyhow::{Context, Result};
use devmath::catalog::Instance;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

const LIMIT_MIB: u64 = 256;
/// Other people's libraries. An implementation belongs to the first that starts its name.
const PEERS: &[&str] = &[
    "libdevice",
    "libclc",
    "CUDA built-in",
    "OCML",
    "SLEEF",
    "glibc libmvec",
    "glibc",
    "libm crate",
    "core-math",
    "native",
];
/// Timings of the same code differ by this share from run to run.
pub const TIMING_NOISE: f64 = 0.05;
/// Where a loop happens to lie in memory can cost each call about two cycles.
pub const CALL_NOISE_NS: f64 = 0.5;

/// What `host bench --json` prints, but for its summary.
#[derive(Default, Serialize, Deserialize)]
pub struct Benchmark {
    /// The name of each backend.
    pub backend: String,
    /// The hardware and tools of each.
    pub device: String,
    pub results: Vec<Row>,
    pub not_run: BTreeSet<String>,
}

impl Benchmark {
    pub fn read(path: &Path) -> Result<Benchmark> {
        serde_json::from_str(&text::read(path, LIMIT_MIB)?)
            .with_context(|| format!("{} is not from `host bench --json`", path.display()))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Row {
    pub function: String,
    #[serde(rename = "type")]
    pub ty: String,
    pub backend: String,
    pub interface: String,
    pub inputs: String,
    pub implementation: String,
    pub cost: f64,
    pub unit: String,
    pub method: String,
    /// This cost over ours: how many times faster devmath is. None if ours is zero.
    pub ratio: Option<f64>,
    /// Whether this is the cost that the others are compared with.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_ours: bool,
    /// Whether the two timings are too close to say which is faster.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_tie: bool,
    /// Whether a static count covers a loop, and so says little of the time.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_loop: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<Accuracy>,
}

impl Row {
    /// The library, if this is someone else's code.
    pub fn peer(&self) -> Option<&'static str> {
        PEERS.iter().copied().find(|peer| self.implementation.starts_with(peer))
    }

    /// Whether the ratio says which is faster. A static count of a loop does not.
    pub fn is_comparable(&self) -> bool {
        !self.is_ours && !self.has_loop
    }

    pub fn instance(&self) -> String {
        format!("{} {}", self.function, self.ty)
    }

    /// The interface, with where and how it was measured.
    pub fn setting(&self) -> (&str, &str, &str) {
        (&self.backend, &self.interface, &self.method)
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Accuracy {
    /// The largest finite error of a float result.
    pub max_ulp: f32,
    /// The cases whose error cannot be measured: a wrong NaN, infinity or returned integer.
    pub wrong: u64,
    pub cases: u64,
    /// Whether the simulator stood in for the hardware's estimates, anywhere in their bounds.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_simulated: bool,
}

impl fmt::Display for Accuracy {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.max_ulp {
            ulp @ ..1e5 => write!(out, "{ulp:.2} ULP")?,
            ulp => write!(out, "{ulp:.1e} ULP")?,
        }
        if self.wrong > 0 {
            write!(out, ", {} of {} wrong", self.wrong, self.cases)?;
        }
        out.write_str(if self.is_simulated { " (simulated)" } else { "" })
    }
}

#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Unit {
    Nanoseconds { cases_a_call: usize },
    Picoseconds,
    ModelledInstructions,
    StaticInstructions,
}

impl Unit {
    fn is_tie(self, ours: f64, theirs: f64) -> bool {
        let gap = (ours - theirs).abs();
        match self {
            Unit::Nanoseconds { cases_a_call } => {
                gap < TIMING_NOISE * ours || gap * (cases_a_call as f64) < CALL_NOISE_NS
            }
            Unit::Picoseconds => gap < TIMING_NOISE * ours,
            Unit::ModelledInstructions | Unit::StaticInstructions => false,
        }
    }
}

/// One implementation's figures.
#[derive(Default)]
pub struct Entry {
    pub name: String,
    pub cost: f64,
    pub accuracy: Option<Accuracy>,
    pub has_loop: bool,
}

/// The figures of one function and type on one backend.
pub struct Sheet {
    pub instance: Instance,
    backend: &'static str,
    pub rows: Vec<Row>,
    pub not_run: BTreeSet<String>,
    /// Whether something went wrong, beyond the lack of a tool.
    pub has_failed: bool,
}

impl Sheet {
    pub fn new(instance: Instance, backend: &'static str) -> Sheet {
        Sheet { instance, backend, rows: Vec::new(), not_run: BTreeSet::new(), has_failed: false }
    }

    /// Adds implementations that were called in one way on one input set, ours first.
    pub fn add(&mut self, interface: &str, inputs: &str, unit: Unit, entries: Vec<Entry>) {
        let (unit_name, method) = match unit {
            Unit::Nanoseconds { .. } => ("ns a case", "timed"),
            Unit::Picoseconds => ("ps a case", "timed"),
            Unit::ModelledInstructions => ("instructions a warp", "modelled"),
            Unit::StaticInstructions => ("instructions in the code", "static count"),
        };
        let ours = entries[0].cost;
        self.rows.extend(entries.into_iter().enumerate().map(|(index, entry)| Row {
            function: self.instance.function.name.to_owned(),
            ty: self.instance.signature.ty.to_string(),
            backend: self.backend.to_owned(),
            interface: interface.to_owned(),
            inputs: inputs.to_owned(),
            implementation: entry.name,
            cost: entry.cost,
            unit: unit_name.to_owned(),
            method: method.to_owned(),
            ratio: Some(entry.cost / ours).filter(|ratio| ratio.is_finite()),
            is_ours: index == 0,
            is_tie: index > 0 && unit.is_tie(ours, entry.cost),
            has_loop: entry.has_loop,
            accuracy: entry.accuracy,
        }));
    }

    /// Adds implementations, ours first, that are yet to be measured.
    pub fn foresee(&mut self, interface: &str, names: impl IntoIterator<Item = impl Into<String>>) {
        let entry = |name| Entry { name: Into::into(name), cost: 1.0, ..Entry::default() };
        self.add(interface, "", Unit::StaticInstructions, names.into_iter().map(entry).collect());
    }

    pub fn fail(&mut self, error: &anyhow::Error) {
        self.not_run.insert(format!("{} on {}: {error:#}", self.instance, self.backend));
        self.has_failed = true;
    }

    /// What was found, if anything. If `name` could not be looked for, the sheet says why.
    pub fn admit<T>(&mut self, name: &str, found: Result<Option<T>>) -> Option<T> {
        found.map_err(|error| self.not_run.insert(format!("{name}: {error:#}"))).ok()?
    }
}
