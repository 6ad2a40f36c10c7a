//! `host bench`, in the simulator and on saved figures. Nothing here is timed.

use crate::Folder;
use serde_json::Value;
use std::collections::BTreeSet;

fn values(run: &Value, field: &str) -> Vec<String> {
    let rows = run["results"].as_array().unwrap().iter();
    BTreeSet::from_iter(rows.map(|row| row[field].as_str().unwrap().to_owned()))
        .into_iter()
        .collect()
}

#[test]
fn all_covers_every_type_and_input_set_unless_it_is_narrowed() {
    let folder = Folder::new();
    let run = folder.json("bench fabs --all --backend sim --interface ptx", 0);
    assert_eq!(values(&run, "type"), ["bf16", "f16", "f32", "f64"]);
    assert_eq!(
        (values(&run, "inputs").len(), values(&run, "method")),
        (5, vec!["modelled".into()])
    );
    assert_eq!(values(&folder.json("bench fabs --backend sim", 0), "type"), ["f32"]);

    folder.write("saved.json", run.to_string());
    assert_eq!(folder.json("bench --from saved.json", 0), run);
    assert_eq!(values(&folder.json("bench --from saved.json --type f16", 0), "type"), ["f16"]);
    let mut first_layout = run.clone();
    for row in first_layout["results"].as_array_mut().unwrap() {
        row.as_object_mut().unwrap().retain(|key, _| key != "backend" && key != "is_ours");
    }
    folder.write("first.json", first_layout.to_string());
    assert_eq!(folder.json("bench --from first.json", 0), run);
    folder.refuses("bench remquo --from saved.json", "has no such results");
    folder.refuses("bench fabs remquo --from saved.json", "has no results for remquo");
    folder.refuses("bench --from saved.json --interface ptx", "cannot be used with");
    folder.refuses("bench rem --all --type i32 --interface amdgcn", "nothing was measured");
    folder.refuses("bench --from saved.json --svg saved.json", "is named twice");
    folder.refuses("bench --all --backend sim --interface scalar", "has no such --interface");
}
