//! One core's speed, through the slice forms and through scalar calls.

use super::{Comparison, Unit, libm_crate, prepared, sleef, timing};
use crate::backend::native::Native;
use crate::subject::Subject;
use anyhow::Result;
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Instance, PREPARED_IMPLEMENTATION};
use devmath::machine::Simd;
use devmath_ctest::Case;
use devmath_ctest::plan::samples::InputSet;
use devmath_ctest::table::Table;
use std::collections::BTreeSet;

/// Stays in the level 2 cache, so that memory does not hide the arithmetic.
const SLICE_CASES: usize = 1 << 13;
/// Too many for a branch predictor to learn.
const SCALAR_CASES: usize = 1 << 17;

/// Fills in a table's results.
pub type Contender = Box<dyn Fn(&mut Table)>;

pub fn compare(
    instance: Instance,
    inputs: InputSet,
    not_run: &mut BTreeSet<String>,
) -> Result<Vec<Comparison>> {
    let simd = Simd::detect();
    let (mut slices, mut scalars) =
        (Vec::<(String, Contender)>::new(), Vec::<(String, Contender)>::new());
    for name in instance.function.exported_implementations() {
        let native = Native::find(&Subject { instance, implementation: name.to_owned() })?;
        slices.push((name.to_owned(), Box::new(move |table| (native.slices)(simd, table))));
        scalars.push((name.to_owned(), Box::new(native.scalars)));
    }
    match sleef::contender(instance, simd) {
        Ok(contender) => slices.extend(contender),
        Err(error) => _ = not_run.insert(format!("SLEEF: {error:#}")),
    }
    scalars.extend(
        libm_crate::contender(instance).map(|contender| ("libm crate".to_owned(), contender)),
    );

    let cases = inputs.cases(instance, SCALAR_CASES);
    let mut comparisons = vec![
        time("slices", instance, &cases[..SLICE_CASES], slices)?,
        time("scalar", instance, &cases, scalars)?,
    ];
    for (interface, divisor) in prepared::divisors(instance) {
        let plain =
            Native::find(&Subject { instance, implementation: DEFAULT_IMPLEMENTATION.into() })?;
        let contenders: Vec<(String, Contender)> = vec![
            (PREPARED_IMPLEMENTATION.into(), prepared::slices(instance)),
            ("plain".into(), Box::new(move |table| (plain.slices)(simd, table))),
        ];
        let cases = prepared::with_divisor(&cases[..SLICE_CASES], divisor);
        comparisons.push(time(interface, instance, &cases, contenders)?);
    }
    Ok(comparisons)
}

fn time(
    interface: &'static str,
    instance: Instance,
    cases: &[Case],
    contenders: Vec<(String, Contender)>,
) -> Result<Comparison> {
    let mut table = Table::of_cases(instance.signature, cases);
    let seconds = timing::seconds(contenders.len(), |index, repetitions| {
        (0..repetitions).for_each(|_| contenders[index].1(std::hint::black_box(&mut table)));
        Ok(())
    })?;
    let costs = contenders
        .into_iter()
        .zip(seconds)
        .map(|((name, _), seconds)| (name, seconds * 1e9 / cases.len() as f64));
    Ok(Comparison { interface, unit: Unit::Nanoseconds, costs: costs.collect() })
}
