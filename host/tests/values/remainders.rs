//! The remainders' built cases, as scalar calls, as slices and in the simulator.

use devmath::catalog::{Instance, PREPARED_IMPLEMENTATION};
use devmath::machine::Simd;
use devmath_ctest::checker::Checker;
use devmath_ctest::format::Format;
use devmath_ctest::padded;
use devmath_ctest::plan::{Depth, plan};
use devmath_ctest::table::Table;
use devmath_native::Native;
use host::backends::choice::BackendChoice;
use host::model::subject::Subject;

#[test]
fn plain_and_prepared_forms_agree_with_the_oracles() {
    let sim = BackendChoice::Sim.open().unwrap();
    for instance in
        Instance::all().filter(|it| it.function.variants.contains(&PREPARED_IMPLEMENTATION))
    {
        let checker = Checker::new(instance);
        let parts = plan(&checker, Depth::Wimpy, 2);
        let sample = |each: usize| {
            let cases =
                parts.iter().flat_map(|part| part.sample(instance.signature.arguments, each));
            Table::of_cases(instance.signature, &cases.collect::<Vec<_>>())
        };
        for implementation in instance.function.implementations() {
            let subject = Subject::new(instance, implementation);
            let check = |form: &str, mut table: Table, run: &dyn Fn(&mut Table)| {
                run(&mut table);
                let failure = checker.tally(&table).failures().next();
                let failure = failure.map(|(cause, _, index)| (cause, table.row(index as usize)));
                assert!(failure.is_none(), "{instance}, {implementation}, {form}: {failure:x?}");
            };
            let native = Native::find(subject.instance, &subject.implementation).unwrap();
            check("scalar", sample(8192), &native.scalars);
            check("slices", sample(8192), &|table| (native.slices)(Simd::WIDEST, table));
            check("sim", sample(512), &|table| {
                sim.worker(0, &subject).unwrap().apply(table).unwrap()
            });
        }
    }
}

/// An estimate of the largest one's reciprocal can be flushed to zero.
#[test]
fn every_power_of_two_is_prepared_rightly_in_the_simulator() {
    let sim = BackendChoice::Sim.open().unwrap();
    for instance in
        Instance::all().filter(|it| it.function.variants.contains(&PREPARED_IMPLEMENTATION))
    {
        let ty = instance.signature.ty;
        if !ty.is_float() {
            continue;
        }
        let format = Format::of(ty);
        let powers = (0..format.infinity()).step_by(format.min_normal() as usize);
        let dividends = |y| [y, y + 1, format.infinity() - 1].map(|x| padded([x, y]));
        let cases: Vec<_> = powers.flat_map(dividends).collect();
        let mut table = Table::of_cases(instance.signature, &cases);
        let subject = Subject::new(instance, PREPARED_IMPLEMENTATION);
        sim.worker(0, &subject).unwrap().apply(&mut table).unwrap();
        assert_eq!(Checker::new(instance).tally(&table).failures().count(), 0, "{instance}");
    }
}
