//! Result files that other tools have rewritten, and those of earlier formats.

use crate::{Folder, SMALL};
use serde_json::Value;

/// `value` with its fields in reverse order, and each number and string replaced.
fn rewritten(value: &Value, leaf: fn(&Value) -> Option<Value>) -> Value {
    match value {
        Value::Object(fields) => {
            fields.iter().rev().map(|(name, value)| (name, rewritten(value, leaf))).collect()
        }
        Value::Array(items) => items.iter().map(|item| rewritten(item, leaf)).collect(),
        other => leaf(other).unwrap_or(other.clone()),
    }
}

#[test]
fn a_file_survives_a_tool_that_reads_numbers_as_doubles() {
    let folder = Folder::new();
    let wide = "bruteforce expm1 --type f64 --wimpy --seed 18446744073709551557";
    for run in [SMALL, wide].map(|run| folder.json(&format!("{run} --backend cpu"), 0)) {
        // jq and JavaScript write a whole double without a point, and Java with one.
        let without_point = |it: &Value| it.as_f64()?.to_string().parse().ok();
        for style in [without_point, |it: &Value| it.as_f64().map(Value::from)] {
            let other = rewritten(&run, style);
            assert_ne!(other, run);
            folder.write("run", format!("\u{feff}{other:#}").replace('\n', "\r\n"));
            assert_eq!(folder.json("merge run", 0), run);
        }
    }
}

#[test]
fn a_wrong_digit_in_a_wide_integer_is_damage() {
    let folder = Folder::new();
    let run = folder.json(&format!("{SMALL} --backend cpu --seed {}", u64::MAX), 0).to_string();
    folder.write("run", run.replace("0xffffffffffffffff", "0xfffffffffffffffe"));
    folder.refuses("merge run", "damaged");
}

#[test]
fn format_1_is_read_whole() {
    let (folder, text) = (Folder::new(), include_str!("files/format-1.json"));
    folder.write("run", text);
    let (old, new): (Value, _) = (text.parse().unwrap(), folder.json("merge run", 1));
    assert_eq!((&old["format"], &new["format"]), (&1.into(), &2.into()));
    let as_number = |it: &Value| {
        u64::from_str_radix(it.as_str()?.strip_prefix("0x")?, 16).ok().map(Value::from)
    };
    for field in ["verdict", "build", "plan", "shard", "not_run", "results"] {
        assert_eq!(rewritten(&new[field], as_number), old[field], "{field}");
    }

    folder.write("saved", include_str!("files/format-1-unfinished.json"));
    folder.refuses("merge saved", "saved is unfinished");
}
