//! The approximate functions against their oracles.

use crate::{Finished, Folder};
use devmath::catalog::{Bound, Function};

/// A sample would not do: a kernel that is just over its bound is found by the climb.
#[test]
fn each_passes_a_wimpy_run() {
    let approximate = Function::all().filter(|function| function.bound == Bound::OneUlp);
    let names = Vec::from_iter(approximate.map(|function| function.name)).join(" ");
    let Finished { status, stdout, stderr } =
        Folder::new().run(&format!("bruteforce {names} --type all --wimpy --backend cpu"));
    assert_eq!(status, 0, "{stdout}{stderr}");
}
