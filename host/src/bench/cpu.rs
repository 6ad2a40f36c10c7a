//! One core's speed, through the slice forms and through scalar calls.

use super::accuracy::Accuracy;
use super::{Comparison, Unit, glibc, libm_crate, prepared, sleef, timing};
use crate::backend::native::Native;
use crate::subject::Subject;
use anyhow::Result;
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Instance, PREPARED_IMPLEMENTATION, Signature};
use devmath::machine::Simd;
use devmath_ctest::Case;
use devmath_ctest::column::RESULTS;
use devmath_ctest::plan::samples::InputSet;
use devmath_ctest::table::Table;
use std::collections::BTreeSet;

/// Stays in the level 2 cache, so that memory does not hide the arithmetic.
const SLICE_CASES: usize = 1 << 13;
/// Too many for a branch predictor to learn.
const SCALAR_CASES: usize = 1 << 17;
/// Lengths at which the call, the arithmetic and memory each count most.
const LENGTHS: [(&str, usize); 3] = [("8", 8), ("1,000", 1_000), ("10 million", 10_000_000)];
const AVX512_BYTES: usize = 64;

/// Fills in a table's results.
pub type Contender = Box<dyn Fn(&mut Table)>;

/// A peer with its name, nothing if it lacks the function, or why it cannot be run.
pub type Peer = Result<Option<(String, Contender)>>;

pub fn compare(
    instance: Instance,
    inputs: InputSet,
    all: bool,
    not_run: &mut BTreeSet<String>,
) -> Result<Vec<Comparison>> {
    let mut field = Field { instance, all, not_run };
    let (widest, cases) = (Simd::detect(), inputs.cases(instance, SCALAR_CASES));
    let cached = &cases[..SLICE_CASES];
    let (slices, scalars) = (field.slices(widest, SLICE_CASES)?, field.scalars()?);
    let mut comparisons = vec![
        field.time("slices", cached, SLICE_CASES, slices)?,
        field.time("scalar", &cases, SCALAR_CASES, scalars)?,
    ];
    for (interface, divisor) in prepared::divisors(instance) {
        let plain = field.native(DEFAULT_IMPLEMENTATION)?;
        let contenders: Vec<(String, Contender)> = vec![
            (PREPARED_IMPLEMENTATION.into(), prepared::slices(instance)),
            ("plain".into(), Box::new(move |table| (plain.slices)(widest, table))),
        ];
        let cases = prepared::with_divisor(cached, divisor);
        comparisons.push(field.time(interface, &cases, SLICE_CASES, contenders)?);
    }
    if !all {
        return Ok(comparisons);
    }
    for (name, simd) in [("AVX2", Simd::Avx2), ("AVX-512", Simd::Avx512)] {
        if simd > widest {
            field.not_run.insert(format!("slices with {name}: this CPU lacks it"));
            continue;
        }
        for (words, length) in LENGTHS {
            let cases = if length < SLICE_CASES { cached } else { &cases };
            let (interface, slices) =
                (format!("slices of {words}, {name}"), field.slices(simd, length)?);
            comparisons.push(field.time(&interface, cases, length, slices)?);
        }
    }
    Ok(comparisons)
}

/// Gathers and measures the contenders for one function and type.
struct Field<'a> {
    instance: Instance,
    all: bool,
    not_run: &'a mut BTreeSet<String>,
}

impl Field<'_> {
    fn native(&self, name: &str) -> Result<Native> {
        Native::find(&Subject { instance: self.instance, implementation: name.to_owned() })
    }

    fn ours(&self, form: impl Fn(Native) -> Contender) -> Result<Vec<(String, Contender)>> {
        let names = self.instance.function.exported_implementations();
        names.map(|name| Ok((name.to_owned(), form(self.native(name)?)))).collect()
    }

    fn admit(&mut self, library: &str, peer: Peer) -> Option<(String, Contender)> {
        peer.map_err(|error| self.not_run.insert(format!("{library}: {error:#}"))).ok()?
    }

    fn slices(&mut self, simd: Simd, length: usize) -> Result<Vec<(String, Contender)>> {
        let mut contenders =
            self.ours(|native| Box::new(move |table| (native.slices)(simd, table)))?;
        // A peer takes only whole vectors, so it gets a width that the slice fills.
        let is_short = length * self.instance.signature.ty.bytes() < AVX512_BYTES;
        let simd = if is_short { simd.min(Simd::Avx2) } else { simd };
        contenders.extend(self.admit("SLEEF", sleef::contender(self.instance, simd)));
        if self.all {
            contenders.extend(self.admit("libmvec", glibc::vectors(self.instance, simd)));
        }
        Ok(contenders)
    }

    fn scalars(&mut self) -> Result<Vec<(String, Contender)>> {
        let mut contenders = self.ours(|native| Box::new(native.scalars))?;
        contenders.extend(libm_crate::contender(self.instance));
        if self.all {
            contenders.extend(self.admit("glibc", glibc::scalars(self.instance)));
        }
        Ok(contenders)
    }

    /// Times calls that each take `length` cases.
    fn time(
        &self,
        interface: &str,
        cases: &[Case],
        length: usize,
        contenders: Vec<(String, Contender)>,
    ) -> Result<Comparison> {
        let mut timed = tables(self.instance.signature, cases, length);
        let seconds = timing::seconds(contenders.len(), |index, repetitions| {
            for _ in 0..repetitions {
                std::hint::black_box(&mut timed).iter_mut().for_each(&contenders[index].1);
            }
            Ok(())
        })?;
        let accuracies = contenders.iter().filter(|_| self.all).map(|(_, contender)| {
            // New tables, so that nobody is credited with another's results.
            let distinct = tables(self.instance.signature, cases, length.min(cases.len()));
            Accuracy::of(self.instance, contender, distinct)
        });
        let accuracies = accuracies.collect();
        let costs = contenders
            .into_iter()
            .zip(seconds)
            .map(|((name, _), seconds)| (name, seconds * 1e9 / (timed.len() * length) as f64))
            .collect();
        Ok(Comparison { interface: interface.into(), unit: Unit::Nanoseconds, costs, accuracies })
    }
}

/// Tables of `length` rows: as many as `cases` fill, or one in which they are repeated.
pub fn tables(signature: &'static Signature, cases: &[Case], length: usize) -> Vec<Table> {
    if length <= cases.len() {
        return cases.chunks_exact(length).map(|cases| Table::of_cases(signature, cases)).collect();
    }
    let (mut distinct, mut table) = (Table::of_cases(signature, cases), Table::new(signature));
    table.resize(length);
    for column in (0..RESULTS).take(signature.arguments.len()) {
        let source = distinct.bytes(column);
        for chunk in table.bytes(column).chunks_mut(source.len()) {
            chunk.copy_from_slice(&source[..chunk.len()]);
        }
    }
    vec![table]
}
