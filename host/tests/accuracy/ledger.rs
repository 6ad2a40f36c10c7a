//! The ledger, against the budgets and the published tables.

use crate::Folder;
use devmath::Type;
use devmath::catalog::{Bound, Function, Instance};
use host::reports::accuracy;
use host::running::ledger;

pub const PAGE: &str = include_str!("../../../docs/tables/errors.md");
pub const LEDGER: &str = include_str!("../../../ctest/data/worst.tsv");

#[test]
fn every_approximation_has_a_budget_and_worst_inputs_within_it() {
    let worst = ledger::worst(LEDGER).unwrap();
    for instance in Instance::all().filter(|it| it.function.bound == Bound::OneUlp) {
        let is_sound = |totals: [f64; 2]| totals.iter().all(|total| (0.5..=1.0).contains(total));
        assert!(instance.function.budget.is_some_and(is_sound), "{instance} needs a budget");
        assert!(worst.contains_key(&instance.to_string()), "run `host accuracy` on {instance}");
    }
}

#[test]
fn the_published_tables_are_the_ledgers() {
    let page = accuracy::page(PAGE, &[], &ledger::worst(LEDGER).unwrap()).unwrap();
    let changed = page.lines().zip(PAGE.lines()).find(|(due, published)| due != published);
    assert!(page == PAGE, "run `host accuracy`: {changed:?}");
}

#[test]
fn a_low_figure_is_corrected_and_an_error_above_the_budget_is_refused() {
    let (folder, command) = (Folder::new(), "accuracy --page page --cases ledger");
    folder.write("page", PAGE.replace("| `exp2` | 0.8", "| `exp2` | 0.7"));
    folder.write("ledger", format!("{LEDGER}half_exp\tf32\t0x0\t0x3f800000\t9000 ULP\n"));
    folder.refuses(command, "an error of 9000 ULP is above the budget");
    assert!(folder.read("page") != PAGE);
    folder.write("ledger", LEDGER);
    assert_eq!(folder.run(command).status, 0);
    assert!(folder.read("page") == PAGE && folder.read("ledger") == LEDGER);

    let exp10 = |ty| Function::named("exp10").unwrap().instance(ty).unwrap();
    assert!(ledger::check_budget(exp10(Type::F32), 0.98).is_ok());
    assert!(ledger::check_budget(exp10(Type::F64), 0.98).is_err());
}
