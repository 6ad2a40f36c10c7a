//! One core's speed, through the slice forms and through scalar calls.

use super::{Comparison, Unit, libm_crate, sleef, timing};
use crate::backend::native::Native;
use crate::subject::Subject;
use anyhow::Result;
use devmath::catalog::Instance;
use devmath::machine::Simd;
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
    for name in instance.function.implementations() {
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

    let time = |interface, count, contenders: Vec<(String, Contender)>| {
        let mut table = Table::of_cases(instance.signature, &inputs.cases(instance, count));
        let seconds = timing::seconds(contenders.len(), |index, repetitions| {
            (0..repetitions).for_each(|_| contenders[index].1(std::hint::black_box(&mut table)));
            Ok(())
        })?;
        let costs = contenders
            .into_iter()
            .zip(seconds)
            .map(|((name, _), seconds)| (name, seconds * 1e9 / count as f64));
        Ok(Comparison { interface, unit: Unit::Nanoseconds, costs: costs.collect() })
    };
    [time("slices", SLICE_CASES, slices), time("scalar", SCALAR_CASES, scalars)]
        .into_iter()
        .collect()
}
