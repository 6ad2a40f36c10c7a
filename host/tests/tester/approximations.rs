//! The approximate functions against their oracles.

use super::{Finished, Folder};
use devmath::catalog::Function;
use host::model::subject::instance_named;
use host::running::ledger::check_budget;

/// A sample would not do: a kernel that is just over its bound is found by the climb.
#[test]
fn each_passes_a_wimpy_run_within_its_budget() {
    let approximate = Function::all().filter(|function| function.bound.is_approximation());
    let names = Vec::from_iter(approximate.map(|function| function.name)).join(" ");
    let Finished { status, stdout, stderr } =
        Folder::new().run(&format!("bruteforce {names} --type all --wimpy --backend cpu"));
    assert_eq!(status, 0, "{stdout}{stderr}");
    // A function's line has its name, and then each type with its largest error.
    let lines = Vec::from_iter(stdout.lines().map(|line| Vec::from_iter(line.split_whitespace())));
    for name in names.split(' ').filter(|_| names.contains(' ')) {
        let words = lines.iter().find(|words| words.first() == Some(&name)).expect(name);
        for pair in words[1..].chunks(2) {
            let instance = instance_named(name, pair[0]).unwrap();
            check_budget(instance, pair[1].parse().unwrap()).expect(name);
        }
    }
}
