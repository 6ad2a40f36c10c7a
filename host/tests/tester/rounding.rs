//! `--rules rounded`, `--max-ulp`, and the count of misrounded cases.

use super::{Folder, toolchains::tool};
use serde_json::{Value, json};

/// Ten thousand floats, of which one is misrounded through `f64`.
const LOG: &str = "bruteforce log --range x=9.47..9.48";
const TWICE: &str = "--lib twice.so --symbol twice_log";
/// The subnormals 1 to 256, whose halves are ties if they are odd. Six are special values too.
const GELU: &str = "bruteforce gelu --range x=0x1p-149..0x1p-141";

fn with_library() -> Folder {
    let folder = Folder::new();
    tool(&folder, "cc -shared -fPIC -fno-builtin @/rounded_twice.c -lm -o twice.so");
    folder
}

fn result(folder: &Folder, command: &str, status: i32) -> Value {
    folder.json(command, status)["results"][0].clone()
}

#[test]
fn a_logarithm_that_is_rounded_twice_is_caught() {
    let folder = with_library();
    let strict = result(&folder, &format!("{LOG} {TWICE} --junit x --html h --save run"), 0);
    assert_eq!((&strict["misrounded"], &strict["max_ulp"]), (&json!(1), &json!(0.5)));
    for report in [folder.run("merge run").stdout, folder.read("x"), folder.read("h")] {
        assert!(report.contains("; 1 misrounded"), "{report}");
    }
    for rules in ["--rules rounded", "--max-ulp 0.5"] {
        let rounded = result(&folder, &format!("{LOG} {TWICE} {rules}"), 1);
        assert_eq!((&rounded["misrounded"], &rounded["failures"]), (&json!(1), &json!(1)));
        let (cause, example) = (&rounded["causes"][0]["cause"], &rounded["causes"][0]["simplest"]);
        assert!(cause == "misrounded" && example["inputs"].to_string().contains("0x1.2f1fd6p+3"));
        assert!(example["expected"].to_string().contains("0x1.1fcbcep+1"), "{example}");
        let again = example["reproduce"].as_str().unwrap().strip_prefix("host ").unwrap();
        assert_eq!(folder.run(again).status, 1);
    }
    folder.write("cases", "0x1.2f1fd6p+3\n2\n");
    let listed = folder.run(&format!("eval log --input cases {TWICE}"));
    assert_eq!((listed.status, &*listed.stderr), (0, "1 of 2 cases misrounded\n"));
}

/// The range leaves out tiny arguments, whose hard cases are easy to find.
#[test]
#[ignore = "needs glibc"]
fn an_exponential_that_stops_at_70_bits_is_caught() {
    let folder = Folder::new();
    tool(&folder, "cc -shared -fPIC -fno-builtin @/short_exp.c -lm -o short.so");
    let run = "bruteforce cr_exp --type f64 --wimpy --range x=0.01..700 --lib short.so --symbol";
    let misrounded = &result(&folder, &format!("{run} short_exp"), 1)["misrounded"];
    assert!(misrounded.as_u64().unwrap() > 20, "{misrounded}");
    assert_eq!(result(&folder, &format!("{run} long_exp"), 0)["misrounded"], 0);
}

#[test]
fn ties_of_a_first_term_are_all_decided() {
    let half = result(&with_library(), &format!("{GELU} --lib twice.so --symbol half"), 0);
    assert_eq!((&half["cases"], &half["misrounded"]), (&json!(256 + 6), &json!(64 + 2)));
}

/// The logarithm has a few cases to hand back, and gelu more than there is room for.
#[test]
fn a_gpu_counts_what_the_cpu_does() {
    let folder = Folder::new();
    for (run, status) in [(LOG, 1), (GELU, 1), ("bruteforce cr_exp --range x=1..1.01", 0)] {
        let [cpu, sim] = ["cpu", "sim"].map(|backend| {
            result(&folder, &format!("{run} --backend {backend} --rules rounded"), status)
        });
        assert_eq!(cpu["state"], sim["state"], "{run}");
        assert_eq!(cpu["misrounded"], cpu["failures"], "{run}");
    }
}

#[test]
fn shards_add_their_counts_and_must_have_one_bound() {
    let (folder, run) = (Folder::new(), "bruteforce exp --range x=1..1.01 --backend cpu");
    let whole = result(&folder, run, 0);
    assert!(whole["misrounded"].as_u64().unwrap() > 0);
    for index in 0..2 {
        folder.json(&format!("{run} --shard {index}/2 --save {index}"), 0);
    }
    assert_eq!(result(&folder, "merge 0 1", 0)["misrounded"], whole["misrounded"]);
    folder.json(&format!("{run} --shard 1/2 --save 2 --max-ulp 2"), 0);
    folder.refuses("merge 0 2", "`ulp_limit` is 2.0, not null");
}

#[test]
fn a_bound_of_the_users_replaces_the_functions() {
    let (folder, run) = (with_library(), "bruteforce exp --range x=1..1.01 --backend cpu");
    let worst = result(&folder, run, 0)["max_ulp"].as_f64().unwrap();
    for (change, status) in [(1e-3, 0), (-1e-3, 1)] {
        let bounded = result(&folder, &format!("{run} --max-ulp {}", worst + change), status);
        assert_eq!(bounded["bound_ulp"], worst + change);
    }
    let divide =
        "bruteforce divide --range x=1..1.01 --fix y=3 --lib twice.so --symbol by_reciprocal";
    let exact = result(&folder, divide, 1);
    let allowed = result(&folder, &format!("{divide} --max-ulp 1.5"), 0);
    assert_eq!((&allowed["misrounded"], &allowed["max_ulp"]), (&exact["failures"], &json!(1.0)));

    folder.refuses(&format!("{run} --max-ulp 0.4"), "from 0.5");
    folder.refuses(&format!("{run} --max-ulp nan"), "from 0.5");
    folder.refuses(&format!("{run} --max-ulp 2 --rules rounded"), "its own bound");
    folder.refuses("eval native_exp 1 --rules rounded", "no correctly rounded result");
}

#[test]
fn a_count_that_is_not_known_is_not_zero() {
    let folder = Folder::new();
    let native = result(&folder, "bruteforce native_exp --range x=1..1.001 --backend cpu", 0);
    assert_eq!(native.get("misrounded"), None);
    folder.write("old", include_str!("files/format-2-unfinished.json"));
    let old = folder.run("merge old").stdout;
    assert!(old.contains("the misrounded were not counted"), "{old}");
}
