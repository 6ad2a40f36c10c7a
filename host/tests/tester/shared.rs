//! `--lib`: glibc, devmath's header, and a library with planted faults.

use super::foreign::{one_of_each_signature, write_cases};
use super::{Folder, SMALL, toolchains::tool};
use devmath::catalog::Instance;
use serde_json::json;

const GLIBC: &str = "--lib libm.so.6";
/// More than one batch of `fmod`, with the planted faults in the second.
const SWEEP: &str = "bruteforce fmod --range x=0.9999..1.01 --fix y=3 --lib planted.so";
const PLANTED_INPUT: &str = "it stops at x = 0x1.02p+0";
const BUILD: &str = "cc -shared -fPIC -fno-builtin @/planted.c -lm";

fn planted() -> Folder {
    let folder = Folder::new();
    tool(&folder, &format!("{BUILD} -o planted.so"));
    folder
}

#[track_caller]
fn assert_status(folder: &Folder, case: &str, code: &str, status: i32) -> String {
    let finished = folder.run(&format!("eval {case} {code}"));
    assert_eq!(finished.status, status, "{case} {code}: {}{}", finished.stdout, finished.stderr);
    finished.stdout
}

#[test]
fn every_report_names_the_file_that_the_loader_found() {
    let folder = Folder::new();
    let run = folder.json(
        &format!("bruteforce remquo --type all --fix x=1000 --fix y=7 {GLIBC} --junit x --html h"),
        0,
    );
    assert_eq!(run["not_run"], json!(["remquo f16", "remquo bf16"]));
    assert_eq!(run["plan"]["subjects"], json!(["remquo f32 remquof", "remquo f64 remquo"]));
    let file = run["file"].as_str().unwrap();
    assert!(file.starts_with('/') && file.ends_with("/libm.so.6"), "{file}");
    folder.write("run", run.to_string());
    assert_eq!(folder.json("merge run", 0), run);
    for report in [folder.run("merge run").stdout, folder.read("x"), folder.read("h")] {
        for words in [file, run["plan"]["code"].as_str().unwrap(), "where C allows it"] {
            assert!(report.contains(words), "{words}: {report}");
        }
    }
}

#[test]
fn shards_of_a_copy_merge_and_other_contents_do_not() {
    let folder = Folder::new();
    let first = folder.json(&format!("{SMALL} {GLIBC} --shard 0/2 --save 0"), 0);
    let mut copy = std::fs::read(first["file"].as_str().unwrap()).unwrap();
    folder.write("copy.so", &copy);
    let second = format!("{SMALL} --lib copy.so --shard 1/2 --save 1");
    folder.json(&second, 0);
    let whole = folder.json(&format!("{SMALL} {GLIBC}"), 0);
    assert_eq!(folder.json("merge 0 1", 0)["results"][0]["state"], whole["results"][0]["state"]);

    copy.push(0);
    folder.write("copy.so", &copy);
    folder.refuses(&second, "other contents of ./copy.so");
    folder.json(&format!("{second} --fresh"), 0);
    folder.refuses("merge 0 1", "other contents of ./copy.so");
    folder.refuses(&format!("{SMALL} --lib copy.so --save copy.so --fresh"), "named twice");
}

#[test]
fn c_s_prototypes_and_conventions_go_with_c_s_names() {
    let folder = Folder::new();
    for case in [
        "sincos 1",
        "sincos 1 --type f64",
        "fma 2 3 4",
        "ldexp 1 -3 --symbol scalblnf",
        "remquo 1000 7",
        "remquo -1000 7 --rules cts",
        "remquo inf 7",
        "frexp nan",
        "ilogb nan",
        "lgamma_r -3",
        "lgamma_r -0",
        "fmin 0 -0",
        "fmin -0 0",
        "fmin snan 1",
    ] {
        assert_status(&folder, case, GLIBC, 0);
    }
    assert_status(&folder, "isinf -inf", "--lib libc.so.6", 0);
    // What is shown is the library's own result: 143 is 7 modulo 8, and 15 modulo 128.
    assert!(assert_status(&folder, "remquo 1000 7", GLIBC, 0).ends_with("quotient = 7\n"));
}

#[test]
fn what_cannot_be_called_is_refused_with_its_cause() {
    let folder = Folder::new();
    folder.write(
        "text.so",
        "This is long enough to have an ELF header, but it is no library at all.",
    );
    for (options, cause) in [
        ("exp 1 --lib absent.so", "No such file"),
        ("exp 1 --lib text.so", "invalid ELF header"),
        ("exp 1 --lib .", "not a regular file"),
        ("exp 1 --lib libm.so.6 --symbol my_exp", "has no function `my_exp`"),
        ("exp 1 --lib libm.so.6 --symbol exp", "is for f64, not f32"),
        ("exp 1 --lib libm.so.6 --symbol signgam", "is data"),
        ("exp 1 --lib libm.so.6 --symbol {name}", "only {function}, {type} and {c}"),
        ("exp 1 --lib libm.so.6 --backend sim", "only on the cpu backend"),
        ("exp 1 --lib libm.so.6 --ptx f --symbol f", "cannot be used with"),
        ("exp 1 --ptx f --symbol {c}", "needs --lib"),
        ("exp 1 --ptx f", "--symbol"),
        ("exp 1 --symbol expf", "--lib"),
        ("nan 1 --lib libm.so.6", "C has no name for nan f32"),
        ("nan 1 --lib libm.so.6 --symbol nanf", "takes other arguments"),
    ] {
        folder.refuses(&format!("eval {options}"), cause);
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn every_signature_of_the_header_is_called_rightly() {
    let (folder, instances) = (Folder::new(), Vec::from_iter(one_of_each_signature()));
    let names = Vec::from_iter(instances.iter().map(|instance| instance.function.name));
    assert_eq!(folder.run(&format!("export . {}", names.join(" "))).status, 0);
    let export = |instance: &Instance| {
        let name = instance.symbol("devmath");
        format!("extern __typeof({name}) {name}_out __attribute__((alias(\"{name}\")));\n")
    };
    let exports: String = instances.iter().map(export).collect();
    folder.write("ours.c", format!("#include \"devmath.h\"\n{exports}"));
    tool(&folder, "cc -shared -fPIC ours.c -lm -o ours.so");
    for instance in instances {
        let eval = write_cases(&folder, instance);
        let code = "--lib ours.so --symbol devmath_{function}_{type}_out";
        assert_eq!(assert_status(&folder, &eval, code, 0).lines().count(), 38);
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn a_crash_names_its_input_and_keeps_the_results_before_it() {
    let folder = planted();
    for (fault, cause) in [
        ("segfault", "SIGSEGV"),
        ("raise", "SIGSEGV"),
        ("abort", "SIGABRT"),
        ("overflow", "SIGSEGV"),
        ("exit", "exit status: 0"),
        ("unresolved", "exit status: 127"),
        ("upward", "another floating-point mode"),
        ("downward", "another floating-point mode"),
    ] {
        let run = folder.json(&format!("{SWEEP} --symbol {fault}_fmod --junit x --fresh"), 2);
        let (error, result) = (run["error"].as_str().unwrap(), &run["results"][0]);
        assert!(error.contains(PLANTED_INPUT) && error.contains(cause), "{fault}: {error}");
        assert!(folder.read("x").contains(PLANTED_INPUT) && run["passed"] == false);
        let before = 0x1_0000 + u64::from(1_f32.to_bits() - 0.9999_f32.to_bits());
        assert_eq!(result["cases"], result["covered"][0]["cases"].as_u64().unwrap() + before);
    }
    folder.write("cases", "1 3\n0x1.02p0 3\n1 3");
    let code = "--lib planted.so --symbol exit_fmod";
    assert_eq!(assert_status(&folder, "fmod --input cases", code, 2).lines().count(), 1);
}

#[test]
#[ignore = "needs a C compiler"]
fn a_call_that_never_returns_names_its_input() {
    let finished = planted().run("eval fmod 0x1.02p0 3 --lib planted.so --symbol hang_fmod");
    assert!(finished.stderr.contains(PLANTED_INPUT) && finished.stderr.contains("within 10 s"));
    assert_eq!(finished.status, 2);
}

#[test]
#[ignore = "needs a C compiler"]
fn what_a_library_does_as_it_loads_fools_no_one() {
    let folder = Folder::new();
    let build = |action: &str| {
        let start = format!("__attribute__((constructor)) void start(void) {{ {action}; }}");
        let fma = "float fmaf(float a, float b, float c) { return (double)a * b + c; }";
        folder.write("start.c", format!("#include <fenv.h>\n#include <stdlib.h>\n{start}{fma}"));
        tool(&folder, "cc -shared -fPIC start.c -lm -o start.so");
    };
    let run = "bruteforce fma --fix a=1e-40 --fix b=0.1 --range c=0..1e-44 --lib start.so";
    build("");
    folder.json(run, 0);
    let flush = cfg!(target_arch = "x86_64").then_some("__builtin_ia32_ldmxcsr(0x9fc0)");
    for action in ["fesetround(FE_UPWARD)"].into_iter().chain(flush) {
        build(action);
        let result = &folder.json(run, 1)["results"][0];
        assert!(result["device"].as_str().unwrap().contains("mode that the library sets"));
    }
    build("exit(0)");
    folder.refuses(run, "cannot load ./start.so: it ended its process (exit status: 0)");
}

#[test]
#[ignore = "needs a C compiler"]
fn only_the_file_s_own_code_is_tested() {
    let folder = planted();
    folder.refuses("eval exp 1 --lib planted.so", "no function `expf` of its own");
    let run = folder.json("bruteforce exp --type all --fix x=1 --lib planted.so", 1);
    assert_eq!(run["not_run"], json!(["exp f16", "exp bf16", "exp f32"]));
    assert_status(&folder, "exp 1", "--lib planted.so --symbol calls_exp", 1);

    tool(&folder, &format!("{BUILD} -O1 -o other.so"));
    folder.refuses(&format!("{SWEEP} --symbol replace_fmod"), "planted.so changed during the run");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_library_s_output_stays_out_of_the_report() {
    let finished = planted().run(&format!("{SWEEP} --symbol chatty_fmod --json"));
    assert_eq!(finished.stdout.parse::<serde_json::Value>().unwrap()["passed"], true);
    assert_eq!(finished.stderr, "read -1\n");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_store_beside_a_result_fails_by_any_rules() {
    let folder = planted();
    assert_status(&folder, "frexp inf", "--lib planted.so --symbol none_{c}", 0);
    for (case, stray) in [
        ("frexp inf", "before"),
        ("frexp inf", "beside"),
        ("frexp 3", "after"),
        ("sincos 1", "wide"),
    ] {
        let code = format!("--lib planted.so --symbol {stray}_{{c}} --rules cts");
        assert!(assert_status(&folder, case, &code, 1).starts_with("a store outside"));
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn c23_s_prototypes_are_called_and_c_allows_no_more_than_it_says() {
    let folder = planted();
    for (case, status) in [
        ("pown 4 -1", 0),
        ("ldexp 3 -2 --type f16", 0),
        ("frexp 12 --type f16", 0),
        ("fma 2 3 4 --type f16", 0),
        ("isinf inf --symbol wide_{c}", 0),
        ("isinf inf --symbol wide_isinff", 1),
        ("remquo 1000 7 --symbol bad_{c}", 1),
        ("remquo -4 1 --symbol bad_{c}", 1),
        ("frexp 0 --symbol bad_{c}", 1),
        ("ilogb 0 --symbol bad_{c}", 1),
        ("lgamma_r -3 --symbol bad_{c}", 0),
        ("lgamma_r -0 --symbol bad_{c}", 1),
        ("lgamma_r 3e38 --symbol bad_{c}", 1),
        ("fmin 0 0 --symbol bad_{c}", 1),
        ("fmin nan 1 --symbol bad_{c}", 1),
        ("fmin snan 1 --symbol bad_{c}", 0),
        ("fmin snan 1 --symbol fminimum_numf", 1),
    ] {
        assert_status(&folder, case, "--lib planted.so", status);
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn a_failure_shows_the_library_s_own_results_and_its_line_reproduces_them() {
    let folder = planted();
    // The simplest case is in a late batch, and C allows its quotient.
    let sweep = "bruteforce remquo --fix x=1000 --range y=6.9..7.01 --lib planted.so";
    let run = folder.json(&format!("{sweep} --symbol negated_{{c}}"), 1);
    let simplest = &run["results"][0]["causes"][0]["simplest"];
    let [line, actual] = ["reproduce", "actual"].map(|field| simplest[field].as_str().unwrap());
    assert_eq!(actual, "remainder = 0x1p+0 (1.0), quotient = 7");
    assert!(line.ends_with("--symbol 'negated_{c}'"), "{line}");
    let shown = assert_status(&folder, line.strip_prefix("host eval ").unwrap(), "", 1);
    assert_eq!(shown.trim(), actual);
}
