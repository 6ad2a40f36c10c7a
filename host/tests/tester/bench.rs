//! `host bench`, in the simulator and on saved figures. Nothing here is timed.

use super::Folder;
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
    let narrowed =
        folder.json("bench fabs --all --backend sim --interface ptx --inputs everyday", 0);
    assert_eq!(values(&narrowed, "inputs"), ["everyday"]);

    folder.write("saved.json", run.to_string());
    assert_eq!(folder.json("bench --from saved.json", 0), run);
    assert_eq!(values(&folder.json("bench --from saved.json --type f16", 0), "type"), ["f16"]);
    folder.refuses("bench remquo --from saved.json", "has no such results");
    folder.refuses("bench fabs remquo --from saved.json", "has no results for remquo");
    folder.refuses("bench --from saved.json --interface ptx", "cannot be used with");
    folder.refuses("bench rem --all --type i32 --interface amdgcn", "nothing was measured");
    folder.refuses("bench --from saved.json --svg saved.json", "is named twice");
    folder.refuses("bench --all --backend sim --interface scalar", "has no such --interface");
}

#[test]
fn a_plot_of_nothing_is_refused_before_anything_is_measured() {
    let folder = Folder::new();
    for options in [
        "fabs --type f16 --backend cpu",
        "half_exp --backend cpu",
        "div_mod_floor --backend sim",
        "fabs --all --backend sim --interface cuda-header",
    ] {
        let finished = folder.run(&format!("bench {options} --svg plot"));
        assert_eq!((finished.status, &*finished.stdout), (2, ""), "{options}");
        assert!(finished.stderr.contains("nothing to plot"), "{}", finished.stderr);
    }
}

#[test]
fn a_correctly_rounded_function_has_its_worst_case_and_a_model_of_slow_doubles() {
    let run = Folder::new().json("bench cr_exp --type all --backend sim", 0);
    let cost = |ty: &str, interface: &str, inputs: &str| {
        let implementation = if ty == "f32" { "double" } else { "devmath" };
        let is_meant = |row: &&Value| {
            let fields = ["type", "interface", "inputs", "implementation"].map(|field| &row[field]);
            fields == [ty, interface, inputs, implementation]
        };
        run["results"].as_array().unwrap().iter().find(is_meant).unwrap()["cost"].as_f64().unwrap()
    };
    let (fast, slow) = ("compute-bound", "compute-bound, f64 at 1/64");
    for ty in ["f32", "f64"] {
        assert!(cost(ty, slow, "everyday") > 10.0 * cost(ty, fast, "everyday"), "{ty}");
        assert!(cost(ty, fast, "all hard to round") > 50.0 * cost(ty, fast, "everyday"), "{ty}");
    }
}
