//! Single instructions against values worked out from the PTX ISA document.

use crate::harness::evaluate;

fn table() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("instructions.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split_once(" => ").unwrap())
}

pub fn samples() -> impl Iterator<Item = &'static str> {
    table().map(|(body, _)| body)
}

/// Runs a full warp and a partial one.
fn gives(body: &str, expected: &str) -> bool {
    evaluate(body, &[[0; 3]; 33]) == [u64::from_str_radix(expected, 16).unwrap(); 33]
}

#[test]
fn results_follow_the_document() {
    assert!(!gives("add.s32 %r0, 1, 1;", "3"));
    let wrong: Vec<_> = table().filter(|(body, expected)| !gives(body, expected)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
