//! Saving, resuming, shards and ranges.

use super::{Folder, SMALL, THREE_BITS, finish};
use devmath_ctest::padded;
use serde_json::{Value, json};
use std::path::Path;

/// The results without what depends on the clock.
fn essence(mut run: Value) -> Value {
    for result in run["results"].as_array_mut().unwrap() {
        result["seconds"].take();
    }
    run["checksum"].take();
    run
}

fn faulty(folder: &Folder) -> String {
    folder.plant("f.ptx", THREE_BITS.0, THREE_BITS.1);
    format!("{SMALL} --backend sim --ptx f.ptx --symbol devmath_remquo_f32")
}

#[test]
fn merged_shards_equal_the_whole_run() {
    let folder = Folder::new();
    let run = faulty(&folder);
    for index in 0..3 {
        assert_eq!(folder.run(&format!("{run} --shard {index}/3 --save {index}")).status, 1);
    }
    assert_eq!(essence(folder.json("merge 2 0 1", 1)), essence(folder.json(&run, 1)));
}

#[test]
fn shards_of_a_search_merge_too() {
    let (folder, run) = (Folder::new(), "bruteforce expm1 --wimpy --backend cpu");
    for index in 0..2 {
        folder.run(&format!("{run} --shard {index}/2 --save {index}"));
    }
    let whole = essence(folder.json(run, 0));
    assert!(
        whole["results"][0]["profiles"][0]["errors"].as_array().unwrap().iter().any(|it| it != 0)
    );
    assert_eq!(essence(folder.json("merge 1 0", 0)), whole);
}

#[test]
fn merging_refuses_what_is_not_one_whole_run() {
    let folder = Folder::new();
    let save = |name: &str, options: &str| {
        let run = folder.json(&format!("{SMALL} --backend cpu {options}"), 0);
        assert_eq!((&run["verdict"], &run["complete"]), (&"partial".into(), &false.into()));
        folder.write(name, run.to_string());
    };
    save("a", "--shard 0/2");
    save("b", "--shard 1/2");
    assert_eq!(folder.json("merge a b", 0)["verdict"], "passed");
    folder.refuses("merge a", "missing are 1");
    folder.refuses("merge a b a", "overlap");
    folder.refuses("merge a b --html a", "would replace it");
    for (options, cause) in [
        ("--shard 1/3", "is shard 1/3"),
        ("--shard 1/2 --seed 1", "`seed` is 1, not 0"),
        ("--shard 1/2 --rules cts", "`rules`"),
        ("--shard 1/2 --impl ocml", "`subjects`"),
    ] {
        save("c", options);
        folder.refuses("merge a c", cause);
    }

    let good = folder.read("b");
    for (damaged, cause) in [
        (good[..good.len() / 2].to_owned(), "not whole JSON"),
        (good.replace(r#""strict_failures":0"#, r#""strict_failures":1"#), "damaged"),
        (good.replace(r#""format":2"#, r#""format":3"#), "it has format 3"),
        (good.replace(r#""format":2"#, r#""format":[]"#), "no format version"),
    ] {
        folder.write("c", &damaged);
        folder.refuses("merge a c", cause);
        folder.refuses(&format!("{SMALL} --backend cpu --shard 1/2 --save c"), cause);
        assert_eq!(folder.read("c"), damaged);
    }
}

#[test]
fn another_build_plan_or_shard_is_never_resumed() {
    let folder = Folder::new();
    let run = faulty(&folder) + " --save state";
    folder.run(&run);
    assert!(folder.run(&run).stderr.contains("resuming"));
    folder.refuses(&format!("{run} --seed 1"), "`seed`");
    folder.refuses(&format!("{run} --shard 0/2"), "from shard 0/1");

    // Bytes after its end make another build of a program that still runs. The shell makes the
    // copy, because a file that this process has open for writing cannot be run.
    let script = format!(r#"cp "$0" other && echo >>other && ./other {run}"#);
    let mut shell = std::process::Command::new("sh");
    let other =
        finish(shell.args(["-c", &script, env!("CARGO_BIN_EXE_host")]).current_dir(&folder.work));
    assert!(other.status == 2 && other.stderr.contains("`build`"), "{}", other.stderr);

    folder.write("f.ptx", device::PTX);
    folder.refuses(&run, "other contents of f.ptx: `code`");
    assert_eq!(folder.run(&format!("{run} --fresh")).status, 0);
}

fn entries(folder: &Path) -> usize {
    let is_saved = |name: std::ffi::OsString| !name.to_string_lossy().starts_with('.');
    folder
        .read_dir()
        .map_or(0, |all| all.filter(|it| is_saved(it.as_ref().unwrap().file_name())).count())
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_run_resumes_to_the_same_result_and_leaves_nothing() {
    let folder = Folder::new();
    folder.plant("f.ptx", THREE_BITS.0, THREE_BITS.1);
    let run = "bruteforce remquo -w --backend sim --ptx f.ptx --symbol devmath_remquo_f32";
    let runs = folder.cache.path().join("devmath/runs");
    let mut child = folder.command(run).stdout(std::process::Stdio::null()).spawn().unwrap();
    // The run is held still nearly all the time, so that on any machine a save falls due early.
    let signal = |name: &str| {
        let script = format!("kill -{name} {}", child.id());
        assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
    };
    for _ in (0..3000).take_while(|_| entries(&runs) == 0) {
        signal("STOP");
        std::thread::sleep(std::time::Duration::from_millis(40));
        signal("CONT");
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let saved = runs.read_dir().unwrap().flatten().map(|entry| entry.path());
    let saved = saved.filter(|path| path.extension().is_some()).last().unwrap();
    folder.refuses(&format!("merge {}", saved.display()), "unfinished");
    let resumed = folder.run(&format!("{run} --json"));
    assert!(resumed.stderr.contains("resuming"), "{}", resumed.stderr);
    assert_eq!((entries(&runs), entries(folder.work.path())), (0, 1));
    assert_eq!(
        essence(serde_json::from_str(&resumed.stdout).unwrap()),
        essence(folder.json(run, 1))
    );
}

#[test]
fn a_slurm_task_takes_its_share() {
    let folder = Folder::new();
    let task = |values: [u32; 5]| {
        let names =
            ["ID", "COUNT", "MIN", "MAX", "STEP"].map(|it| format!("SLURM_ARRAY_TASK_{it}"));
        let variables = names.into_iter().zip(values.map(|value| value.to_string()));
        let finished =
            finish(folder.command(&format!("{SMALL} --backend cpu --json")).envs(variables));
        serde_json::from_str::<Value>(&finished.stdout).unwrap().get("shard").cloned()
    };
    assert_eq!(task([2, 4, 0, 3, 1]), Some(json!({ "index": 2, "count": 4 })));
    assert_eq!(task([7, 3, 1, 7, 3]), Some(json!({ "index": 2, "count": 3 })));
    assert_eq!(task([1, 3, 1, 7, 1]), None);
}

#[test]
fn a_range_covers_each_case_in_it_once() {
    use clap::{Args, FromArgMatches};
    use host::model::range::Limits;
    let instance =
        devmath::catalog::Function::named("remquo").unwrap().instance(devmath::Type::F32).unwrap();
    let cases = |options: &str, budget| {
        let matches = Limits::augment_args(clap::Command::new("host").arg(clap::arg!(--deep)))
            .get_matches_from(options.split(' '));
        let region = Limits::from_arg_matches(&matches).unwrap().region(instance).unwrap().unwrap();
        let mut cases = Vec::new();
        for part in region.restrict(Vec::new(), budget, 0) {
            cases.extend(
                (0..part.count()).map(|index| part.case(instance.signature.arguments, index)),
            );
        }
        cases.sort();
        cases
    };
    let every = |x| [0x3f80_0000, 0x3f80_0001, 0x3f80_0002].map(|y| padded([x, y]));
    let expected = [0, 1, 2, 0x8000_0000, 0x8000_0001].map(every).concat();
    assert_eq!(cases("host --range x=-0x1p-149..0x1p-148 --range y=1..0x1.000004p0", 15), expected);

    let mut drawn = cases("host --range x=1..2 --range y=-3..-2", 1000);
    drawn.dedup();
    let mean =
        |at: usize| drawn.iter().map(|case| f32::from_bits(case[at] as u32)).sum::<f32>() / 1e3;
    assert!(drawn.len() == 1000 && (mean(0) - 1.5).abs() < 0.05 && (mean(1) + 2.5).abs() < 0.05);

    let folder = Folder::new();
    // The simulator makes the cases on the device, and checks those that it reports.
    folder.plant("f.ptx", THREE_BITS.0, THREE_BITS.1);
    let code = "--backend sim --ptx f.ptx --symbol devmath_remquo_f32";
    folder.json(
        &format!("bruteforce remquo -w --shard 0/64 --range 9..99 --range y=-1..-0.5 {code}"),
        1,
    );
    for (options, cause) in [
        ("--range 2..1", "lower limit must come first"),
        ("--range z=1..2", "takes x and y"),
        ("--range 1", "LOW..HIGH"),
        ("--range nan..1", "NaN"),
        ("--range 1..2 --fix x=1", "limited twice"),
    ] {
        folder.refuses(&format!("bruteforce remquo --backend cpu {options}"), cause);
    }
}
