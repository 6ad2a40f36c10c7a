//! `--ptx` and `--symbol`.

use super::{Folder, SMALL, THREE_BITS};
use devmath::catalog::Instance;
use devmath_ctest::plan::samples::InputSet;
use host::model::number::{Notation, all_exact};

/// A module whose function `f` has `remquo`'s signature, with `x` and `y` in `%f1` and `%f2`, the
/// pointer in `%rd`, and the result in `%f0`. The `body` is on line 7.
pub fn module(body: &str) -> String {
    format!(
        ".version 9.9\n.target sm_121a\n.address_size 64
         .func (.param .f32 r) f(.param .f32 x, .param .f32 y, .param .u64 q) {{
           .reg .f32 %f<4>; .reg .b64 %rd;
           ld.param.f32 %f1, [x]; ld.param.f32 %f2, [y]; ld.param.u64 %rd, [q];
           {body}
           st.param.f32 [r], %f0; ret;
         }}"
    )
}

/// Right while |x| is under |y| / 2.
pub const SMALL_X: &str = "mov.f32 %f0, %f1; st.u32 [%rd], 0;";
const EVAL: &str = "eval remquo 1 3 --backend sim --ptx f.ptx --symbol f";

pub fn one_of_each_signature() -> impl Iterator<Item = Instance> {
    let mut seen = std::collections::HashSet::new();
    Instance::all().filter(move |instance| seen.insert(format!("{:?}", instance.signature)))
}

/// Saves 38 cases of `instance`, and gives the arguments with which `eval` computes them.
pub fn write_cases(folder: &Folder, instance: Instance) -> String {
    let line = |case: devmath_ctest::Case| {
        all_exact(instance.signature.arguments, Notation::Bits, &case) + "\n"
    };
    let cases = InputSet::USUAL.into_iter().flat_map(|set| set.cases(instance, 19));
    folder.write("cases", cases.map(line).collect::<String>());
    format!("{} --type {} --bits --input cases", instance.function.name, instance.signature.ty)
}

#[test]
fn every_signature_of_our_library_is_called_rightly() {
    let folder = Folder::new();
    folder.write("devmath.ptx", device::PTX);
    for instance in one_of_each_signature() {
        let eval = format!("eval {} --backend sim", write_cases(&folder, instance));
        let ours = folder.run(&eval);
        let file = folder.run(&(eval + " --ptx devmath.ptx --symbol devmath_{function}_{type}"));
        assert_eq!(file.stdout.lines().count(), 38, "{instance}: {}", file.stderr);
        assert_eq!((file.status, file.stdout), (ours.status, ours.stdout), "{instance}");
    }
}

#[test]
fn a_planted_fault_is_found_and_its_line_reproduces_it() {
    let folder = Folder::new();
    folder.plant("my code.ptx", THREE_BITS.0, THREE_BITS.1);
    let options = "--backend sim --ptx 'my code.ptx' --symbol devmath_remquo_f32";
    let cause = &folder.json(&format!("{SMALL} {options}"), 1)["results"][0]["causes"][0];
    assert_eq!(cause["cause"], "quotient");
    let line = cause["simplest"]["reproduce"].as_str().unwrap();
    let again = folder.run(line.strip_prefix("host ").unwrap());
    assert_eq!(
        (again.status, again.stdout.trim()),
        (1, cause["simplest"]["actual"].as_str().unwrap())
    );
}

#[test]
fn the_rest_of_a_module_does_not_matter() {
    let unrelated = "
        .extern .func missing(); .global .u32 generate; .shared .b8 tile[64];
        .visible .entry apply() { call missing; bar.sync 0; wgmma.fence.sync.aligned; }";
    let in_registers = ".version 7.0\n.target sm_75\n.address_size 64
        .func (.reg .f32 r) f(.reg .f32 x, .reg .f32 y, .reg .u64 q) { mov.f32 r, x; st.u32 [q], 0; ret; }";
    let folder = Folder::new();
    for text in [
        module(SMALL_X) + unrelated,
        format!("\u{feff}{}\0", module(SMALL_X).replace('\n', "\r\n")),
        module(SMALL_X) + " // no line end",
        in_registers.to_owned(),
    ] {
        folder.write("f.ptx", &text);
        let finished = folder.run(EVAL);
        let expected = "remainder = 0x1p+0 (1.0), quotient = 0\n";
        assert_eq!((finished.status, &*finished.stdout), (0, expected), "{}", finished.stderr);
    }
    folder.write("f.ptx", module("mov.f32 %f0, %f1;"));
    assert_eq!(folder.run(EVAL).status, 1, "the quotient is never stored");
}

#[test]
fn a_store_beside_the_second_result_fails_by_any_rules() {
    let folder = Folder::new();
    for stray in
        ["st.u32 [%rd+4], 0;", "st.u64 [%rd], 0;", "st.u8 [%rd+-1], 0;", "st.u8 [%rd+35], 0;"]
    {
        folder.write("f.ptx", module(&format!("{SMALL_X} {stray}")));
        let finished = folder.run(EVAL);
        assert_eq!((finished.status, &*finished.stdout), (1, "a store outside the quotient\n"));
        for rules in ["strict", "cts"] {
            let sweep = EVAL.replace("eval remquo 1 3", "bruteforce remquo --fix x=1 --fix y=3");
            let run = folder.json(&format!("{sweep} --rules {rules}"), 1);
            assert_eq!(run["results"][0]["causes"][0]["cause"], "quotient", "{stray}");
        }
    }
}

#[test]
fn bad_ptx_is_refused_with_its_cause() {
    let (folder, good) = (Folder::new(), module(SMALL_X));
    folder.refuses(EVAL, "cannot read f.ptx");
    for (text, cause) in [
        (String::new(), "expected `.version`"),
        (good[..good.len() - 30].to_owned(), "the text ends"),
        (good.replace(" f(", " _Z1fffPi("), "did you mean `_Z1fffPi`?"),
        (good.replace(".func (.param .f32 r)", ".entry"), "is a kernel"),
        (good.replace(", .param .u64 q", ""), "`f32 remquo(f32, f32, i32 *)`"),
        (good.replace(".f32 r", ".f64 r"), "wrong signature"),
        (module("frobnicate.f32 %f0, %f1;"), "line 7"),
        (module("st.u32 [%rd+4096], 0;"), "line 7"),
        (module("again: bra again;"), "line 7"),
    ] {
        folder.write("f.ptx", text);
        folder.refuses(EVAL, cause);
    }
    folder.refuses(&EVAL.replace("sim", "cpu"), "cannot run PTX");
    folder.refuses("bruteforce --type all --ptx f.ptx --symbol f", "name the one function");
}

#[test]
fn a_pattern_passes_over_only_what_the_file_lacks() {
    let folder = Folder::new();
    let options = "--type all --fix x=1 --fix y=3 --backend sim --ptx f.ptx --symbol";
    let run = |functions, symbol| format!("bruteforce {functions} {options} {symbol}");
    let good = module(SMALL_X).replace(" f(", " remquo_f32(");
    folder.write("f.ptx", &good);
    let passed = folder.json(&run("remquo", "{function}_{type}"), 0);
    assert_eq!(passed["not_run"], serde_json::json!(["remquo f16", "remquo bf16", "remquo f64"]));
    folder.refuses(&run("remquo fmod", "{function}_{type}"), "no function `fmod_");
    folder.refuses(&run("remquo", "{function}_f32"), "name the one function and type");

    let narrow = good[good.find(".func").unwrap()..].replace("remquo_f32", "remquo_f64");
    folder.write("f.ptx", good + &narrow);
    folder.refuses(&run("remquo", "{function}_{type}"), "`remquo_f64` has the wrong signature");
}

#[test]
fn saving_never_replaces_the_code_under_test() {
    let folder = Folder::new();
    folder.write("f.ptx", module(SMALL_X));
    let options = "--backend sim --ptx f.ptx --symbol f --save ./f.ptx --fresh";
    folder.refuses(&format!("{SMALL} {options}"), "named twice");
    assert_eq!(folder.read("f.ptx"), module(SMALL_X));
}

#[test]
fn eval_says_which_case_of_a_file_is_wrong() {
    let folder = Folder::new();
    folder.write("f.ptx", module(SMALL_X));
    folder.write("cases", "1 3\n7 2\n1 4\n");
    let finished = folder.run(&EVAL.replace("1 3", "--input cases"));
    let message = "wrong: for x = 0x1.cp+2 (7.0), y = 0x1p+1 (2.0), \
                   expected remainder = -0x1p+0 (-1.0), quotient = 4\n";
    assert_eq!((finished.status, &*finished.stderr), (1, message));
}

#[test]
fn the_simulator_gives_no_verdict_on_what_an_approximation_decides() {
    let folder = Folder::new();
    // This gives x only if the reciprocal of 4 is exact.
    let body = "rcp.approx.f32 %f3, %f2; mul.f32 %f3, %f3, %f2; mul.f32 %f0, %f1, %f3;";
    folder.write("f.ptx", module(&format!("{body} st.u32 [%rd], 0;")));
    let sweep = "bruteforce remquo --range 1..1.001 --fix y=4 --backend sim --ptx f.ptx --symbol f";
    let run = folder.json(sweep, 2);
    assert_eq!((&run["verdict"], &run["passed"]), (&"undecided".into(), &false.into()));
    assert_eq!(run["results"][0]["failures"], 0);
    assert!(folder.run(sweep).stdout.contains("cannot give the verdict"));
    folder.refuses(&EVAL.replace("1 3", "1 4"), "cannot give the verdict");

    // A result that is wrong however the approximation errs still fails.
    folder.write("f.ptx", module(&format!("{body} mov.f32 %f0, %f2; st.u32 [%rd], 0;")));
    assert_eq!(folder.json(sweep, 1)["results"][0]["undecided"], serde_json::Value::Null);
}
