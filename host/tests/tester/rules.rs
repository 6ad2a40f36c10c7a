//! `--rules cts`, `--ftz`, and whose approximations are excused.

use super::{Folder, SMALL, THREE_BITS};
use anyhow::Result;
use devmath::Type;
use devmath::catalog::Function;
use devmath_ctest::padded;
use devmath_ctest::table::Table;
use host::backends::worker::Worker;
use host::model::rules::{RuleSet, Standard};
use host::running::judge::Judge;

/// Gives the same results for every case: one pair for each way of erring.
struct Canned(Vec<[u64; 2]>, usize);

impl Worker for Canned {
    fn apply(&mut self, table: &mut Table) -> Result<()> {
        table.apply(|_| self.0[self.1]);
        Ok(())
    }

    fn perturbations(&self) -> usize {
        self.0.len()
    }

    fn perturb(&mut self, way: usize) {
        self.1 = way;
    }
}

fn judge(function: &str, standard: Standard, is_ours: bool) -> Judge {
    let instance = Function::named(function).unwrap().instance(Type::F32).unwrap();
    Judge::new(instance, standard, is_ours).unwrap()
}

fn bits(value: f32) -> u64 {
    value.to_bits().into()
}

/// The strictest rules that accept these results.
fn accepted_by(function: &str, [x, y]: [f32; 2], first: f32, second: i32) -> &'static str {
    let passes = |&(_, rules, ftz): &(_, _, _)| {
        let mut worker = Canned(vec![[bits(first), (second as u32).into()]], 0);
        let judge = judge(function, Standard { rules, ftz, max_ulp: None }, false);
        judge.rulings(&mut worker, &[padded([bits(x), bits(y)])]).unwrap()[0]
            .verdict
            .failure
            .is_none()
    };
    let all = [
        ("strict", RuleSet::Strict, false),
        ("cts", RuleSet::Cts, false),
        ("ftz", RuleSet::Cts, true),
    ];
    all.into_iter().find(passes).map_or("none", |(name, ..)| name)
}

#[test]
fn each_allowance_excuses_its_own_fault_and_no_more() {
    let (tiny, least, nan) = (1e-40, f32::MIN_POSITIVE, f32::NAN);
    for (case, remainder, quotient, expected) in [
        ([-6.0, 2.0], -0.0, -3, "strict"),
        ([-6.0, 2.0], 0.0, -3, "cts"),
        ([-6.0, 2.0], -0.0, 125, "cts"),
        ([-6.0, 2.0], -0.0, 3, "none"),
        ([-6.0, 2.0], tiny, -3, "none"),
        ([18.0, 2.0], 0.0, 1, "none"),
        ([7.0, 2.0], (-1.0_f32).next_up(), 4, "none"),
        ([1.0, 0.0], nan, 55, "cts"),
        ([1.0, 0.0], f32::from_bits(0x7f80_0001), 0, "cts"),
        ([1.0, 0.0], 0.0, 0, "none"),
        ([1.0, 2.0], nan, 0, "none"),
        ([1.25 * least, least], 0.0, 1, "ftz"),
        ([1.25 * least, least], 0.0, 2, "none"),
        ([1.0, tiny], nan, 0, "ftz"),
        ([least, 1.0], 0.0, 0, "none"),
    ] {
        assert_eq!(
            accepted_by("remquo", case, remainder, quotient),
            expected,
            "{case:?} {remainder}"
        );
    }
}

#[test]
fn opencl_allows_three_ulp_in_expm1() {
    // The truth is 0.35 ULP above this.
    let off_by = |ulp: i32| f32::from_bits(0x3fdb_f0a8_u32.wrapping_add_signed(ulp));
    for (ulp, expected) in [(0, "strict"), (-1, "cts"), (3, "cts"), (-3, "none"), (4, "none")] {
        assert_eq!(accepted_by("expm1", [1.0, 0.0], off_by(ulp), 0), expected, "{ulp}");
    }
    assert_eq!(accepted_by("expm1", [1e-40, 0.0], 0.0, 0), "ftz");
    assert_eq!(accepted_by("expm1", [f32::INFINITY, 0.0], f32::MAX, 0), "none");
}

#[test]
fn reduced_forms_may_flush_and_need_no_accuracy_outside_their_domain() {
    assert_ne!(accepted_by("half_exp", [-100.0, 0.0], 0.0, 0), "none");
    assert_ne!(accepted_by("half_sin", [1e9, 0.0], -0.25, 0), "none");
    assert_eq!(accepted_by("half_sin", [1e9, 0.0], 2.0, 0), "none");
    assert_eq!(accepted_by("half_sin", [1.0, 0.0], 0.8, 0), "none");
}

#[test]
fn of_two_subnormals_the_second_is_not_flushed_alone() {
    let (tiny, infinity) = (1e-40, f32::INFINITY);
    for (function, case, result, expected) in [
        ("half_divide", [tiny, tiny], infinity, "none"),
        ("divide", [tiny, tiny], infinity, "none"),
        ("divide", [tiny, tiny], 0.0, "ftz"),
        ("divide", [tiny, tiny], f32::NAN, "ftz"),
        ("divide", [1e-30, tiny], infinity, "ftz"),
        ("atan2", [tiny, tiny], std::f32::consts::FRAC_PI_2, "none"),
        ("atan2", [tiny, -tiny], std::f32::consts::PI, "ftz"),
        // A predicate keeps both or flushes both. Its true is the integer 1.
        ("isless", [tiny, tiny], f32::from_bits(1), "none"),
        ("isequal", [tiny, -tiny], f32::from_bits(1), "ftz"),
    ] {
        assert_eq!(accepted_by(function, case, result, 0), expected, "{function}{case:?} {result}");
    }
}

#[test]
fn our_own_code_fails_where_an_approximation_decides() {
    for (function, is_ours, is_undecided) in
        [("remquo", true, false), ("remquo", false, true), ("half_exp", true, true)]
    {
        let mut worker = Canned(vec![[bits(1.5), 0], [bits(1.0), 0]], 0);
        let judge = judge(function, Standard::default(), is_ours);
        let ruling = &judge.rulings(&mut worker, &[padded([bits(1.0), bits(4.0)])]).unwrap()[0];
        assert_eq!((ruling.verdict.failure.is_some(), ruling.is_undecided), (true, is_undecided));
    }
}

#[test]
fn a_run_says_when_the_two_verdicts_differ() {
    let folder = Folder::new();
    let run = |file: &str, rules: &str, status| {
        let code = format!("--backend sim --ptx {file} --symbol devmath_remquo_f32");
        folder.json(&format!("{SMALL} {code} --rules {rules}"), status)["results"][0].clone()
    };
    folder.plant("eight.ptx", ", 127;", ", 255;");
    let (strict, cts) = (run("eight.ptx", "strict", 1), run("eight.ptx", "cts", 0));
    assert!(strict["other_verdict"].as_str().unwrap().contains("none of these cases fails"));
    assert_eq!(cts["state"]["strict_failures"], strict["failures"]);
    assert!(cts["other_verdict"].as_str().unwrap().contains("by the strict rules"));

    folder.plant("three.ptx", THREE_BITS.0, THREE_BITS.1);
    assert!(
        ["strict", "cts"].iter().all(|rules| run("three.ptx", rules, 1)["other_verdict"].is_null())
    );
}
