//! The result file, in a form that survives tools which read every JSON number as a double.

use crate::model::{rules::Outcome, run::Run, text};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::Path;

/// The version of the layout. Raise it when a saved field changes its meaning or its form.
const FORMAT: u64 = 2;
pub const LIMIT_MIB: u64 = 256;

/// The fields whose integers are written as text if a double cannot hold them.
const WIDE_FIELDS: [&str; 4] = ["actual", "case", "ranks", "seed"];
/// The fields that are floats. Tools write `1.0` as `1`, and others `1` as `1.0`.
const FLOAT_FIELDS: [&str; 5] = ["bound_ulp", "max_ulp", "seconds", "ulp", "ulp_limit"];

impl Run {
    /// The result file, which is also what `--json` prints.
    pub fn to_json(&self) -> Result<String> {
        let reports = self.reports()?;
        let verdict = self.verdict(&reports);
        let has_judged = reports.iter().any(|report| report.judged() > 0);
        let mut object = json!({
            "format": FORMAT,
            "verdict": verdict,
            "passed": self.is_finished() && has_judged && verdict <= Outcome::Partial,
            "complete": self.is_complete(),
            "build": self.build,
            "plan": self.plan,
            "shard": self.shard,
            "not_run": self.not_run,
            "results": reports,
        });
        if let Some(file) = &self.file {
            object["file"] = json!(file);
        }
        if let Some(error) = &self.error {
            object["error"] = json!(error);
        }
        replace_leaves("", &mut object, wide_to_text);
        object["checksum"] = checksum(&object);
        Ok(format!("{object:#}\n"))
    }

    /// Reads a result file.
    pub fn read(path: &Path) -> Result<Run> {
        let text = text::read(path, LIMIT_MIB)?;
        let parse = || {
            let mut object: Value = serde_json::from_str(&text).context("it is not whole JSON")?;
            replace_leaves("", &mut object, as_written);
            let format = object["format"].as_u64().context("it has no format version")?;
            ensure!(format == FORMAT, "it has format {format}, and this program reads {FORMAT}");
            if let (Some(error), None) = (object["error"].as_str(), object.get("plan")) {
                bail!("its run never started: {}", text::printable(error));
            }
            let saved = object.as_object_mut().and_then(|fields| fields.shift_remove("checksum"));
            ensure!(saved == Some(checksum(&object)), "it is damaged: its checksum does not match");
            replace_leaves("", &mut object, text_to_wide);
            Ok(Run::deserialize(object)?)
        };
        parse().with_context(|| format!("{} is not a usable result file", path.display()))
    }
}

/// What `--json` prints for a run that `error` kept from starting.
pub fn of_error(error: &str) -> String {
    let object = json!({
        "format": FORMAT,
        "verdict": Outcome::Undecided,
        "passed": false,
        "complete": false,
        "error": error,
        "results": [],
    });
    format!("{object:#}\n")
}

fn wide_to_text(field: &str, leaf: &Value) -> Option<Value> {
    let wide = leaf.as_u64().filter(|&it| it >> f64::MANTISSA_DIGITS != 0)?;
    WIDE_FIELDS.contains(&field).then(|| format!("{wide:#018x}").into())
}

fn text_to_wide(field: &str, leaf: &Value) -> Option<Value> {
    let digits = leaf.as_str().filter(|_| WIDE_FIELDS.contains(&field))?.strip_prefix("0x")?;
    u64::from_str_radix(digits, 16).ok().map(Value::from)
}

/// A number with a point only if it had one when it was written.
fn as_written(field: &str, leaf: &Value) -> Option<Value> {
    let value = leaf.as_f64()?;
    match FLOAT_FIELDS.contains(&field) {
        true => Some(value.into()),
        false => (leaf.is_f64() && value == value as u64 as f64).then(|| (value as u64).into()),
    }
}

/// Offers `replace` each number and string under `field`, with the name of its own field.
fn replace_leaves(field: &str, value: &mut Value, replace: fn(&str, &Value) -> Option<Value>) {
    match value {
        Value::Object(fields) => {
            fields.iter_mut().for_each(|(name, value)| replace_leaves(name, value, replace));
        }
        Value::Array(items) => items.iter_mut().for_each(|it| replace_leaves(field, it, replace)),
        leaf => *leaf = replace(field, leaf).unwrap_or_else(|| leaf.take()),
    }
}

/// A hash of the values, whatever the spacing and the order of the keys.
fn checksum(object: &Value) -> Value {
    let mut sorted = object.clone();
    sorted.sort_all_objects();
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(sorted.to_string().as_bytes())).into()
}
