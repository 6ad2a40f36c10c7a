//! One core's speed, through the slice forms, scalar calls, the header and the C library.

use crate::model::benchmark::{Entry, Sheet, Unit};
use crate::model::subject::Subject;
use crate::running::bench::accuracy::Judge;
use crate::running::bench::contender::{Contender, Run};
use crate::running::bench::scope::{Interface, Scope};
use crate::running::bench::timing::Clock;
use crate::running::bench::{core_math, glibc, header, libm_crate, library, prepared, sleef};
use anyhow::Result;
use devmath::catalog::{DEFAULT_IMPLEMENTATION, Instance, PREPARED_IMPLEMENTATION, Signature};
use devmath::machine::Simd;
use devmath_ctest::Case;
use devmath_ctest::table::Table;
use devmath_native::Native;
use std::collections::HashMap;

/// Stays in the level 2 cache, so that memory does not hide the arithmetic.
const SLICE_CASES: usize = 1 << 13;
/// Too many for a branch predictor to learn.
const SCALAR_CASES: usize = 1 << 17;
/// Lengths at which the call, the arithmetic and memory each count most.
const LENGTHS: [(&str, usize); 3] = [("8", 8), ("1,000", 1_000), ("10 million", 10_000_000)];
const AVX512_BYTES: usize = 64;

/// Contenders that are called in one way, ours first.
struct Heat {
    interface: String,
    /// The rows of each table.
    length: usize,
    cases_a_call: usize,
    /// The second argument of every case, if they share one.
    divisor: Option<u64>,
    contenders: Vec<Contender>,
}

impl Heat {
    fn of_slices(interface: &str, length: usize, contenders: Vec<Contender>) -> Heat {
        let interface = interface.to_owned();
        Heat { interface, length, cases_a_call: length, divisor: None, contenders }
    }

    fn of_scalars(interface: &str, contenders: Vec<Contender>) -> Heat {
        Heat { cases_a_call: 1, ..Heat::of_slices(interface, SCALAR_CASES, contenders) }
    }

    fn measure(&self, tables: &mut [Table], mut judge: Option<&mut Judge>) -> Result<Vec<Entry>> {
        let seconds = Clock::Thread.seconds(self.contenders.len(), |index, repetitions| {
            for _ in 0..repetitions {
                std::hint::black_box(&mut *tables).iter_mut().for_each(&self.contenders[index].1);
            }
            Ok(())
        })?;
        let entry = |((name, run), seconds): (&Contender, f64)| {
            let apply = |table: &mut Table| {
                run(table);
                Ok(())
            };
            Ok(Entry {
                name: name.clone(),
                cost: seconds * 1e9 / (tables.len() * self.length) as f64,
                accuracy: judge.as_mut().map(|judge| judge.accuracy(apply)).transpose()?,
                has_loop: false,
            })
        };
        self.contenders.iter().zip(seconds).map(entry).collect()
    }
}

pub fn compare(sheet: &mut Sheet, scope: &Scope) -> Result<()> {
    let (instance, heats) = (sheet.instance, heats(sheet, scope)?);
    // Faulting in the pages of a long table takes longer than most timings, so it is kept.
    let mut tables_by_length = HashMap::new();
    for inputs in scope.input_sets(instance) {
        let drawn = inputs.cases(instance, SCALAR_CASES);
        for heats in heats.chunk_by(|a, b| a.divisor == b.divisor) {
            let held = heats[0].divisor.map(|divisor| prepared::with_divisor(&drawn, divisor));
            let cases = held.as_ref().unwrap_or(&drawn);
            let mut judge = scope.all.then(|| Judge::new(instance, cases));
            for heats in heats.chunk_by(|a, b| a.length == b.length) {
                let length = heats[0].length;
                let tables = (tables_by_length.entry(length))
                    .or_insert_with(|| blank_tables(instance.signature, length));
                refill(tables, cases);
                for heat in heats {
                    let unit = Unit::Nanoseconds { cases_a_call: heat.cases_a_call };
                    let entries = heat.measure(tables, judge.as_mut())?;
                    sheet.add(&heat.interface, inputs.name(), unit, entries);
                }
            }
        }
    }
    Ok(())
}

/// Notes what [`compare`] would time.
pub fn foresee(sheet: &mut Sheet, scope: &Scope) -> Result<()> {
    for Heat { interface, contenders, .. } in heats(sheet, scope)? {
        sheet.foresee(&interface, contenders.into_iter().map(|(name, _)| name));
    }
    Ok(())
}

fn heats(sheet: &mut Sheet, scope: &Scope) -> Result<Vec<Heat>> {
    let (instance, widest, mut heats) = (sheet.instance, Simd::detect(), Vec::new());
    let plain = native(instance, DEFAULT_IMPLEMENTATION)?;
    if scope.has(Interface::Scalar) {
        let mut contenders = ours(instance, |native| Box::new(native.scalars))?;
        contenders.extend(libm_crate::contender(instance));
        contenders.extend(sheet.admit("core-math", core_math::contender(instance)));
        if scope.all {
            contenders.extend(sheet.admit("glibc", glibc::scalars(instance)));
        }
        heats.push(Heat::of_scalars("scalar", contenders));
    }
    if scope.all && scope.has(Interface::Header) {
        match header::contenders(instance) {
            // Only a compiler that cannot be started is a missing tool.
            Err(error) if !error.is::<std::io::Error>() => sheet.fail(&error),
            found => {
                if let Some(mut contenders) = sheet.admit("header", found.map(Some)) {
                    contenders.push(("Rust scalar form".to_owned(), Box::new(plain.scalars)));
                    heats.push(Heat::of_scalars("header", contenders));
                }
            }
        }
    }
    if scope.all && scope.has(Interface::Library) {
        let drop_in = sheet.admit("C library", library::drop_in(instance));
        heats.extend(drop_in.map(|contenders| Heat::of_scalars("drop-in libm", contenders)));
        if let Some(mut contenders) = sheet.admit("C library", library::loops(instance)) {
            let slice: Run = Box::new(move |table| (plain.slices)(widest, table));
            contenders.push(("Rust slice form".to_owned(), slice));
            heats.push(Heat::of_slices("library loop", SLICE_CASES, contenders));
        }
    }
    if !scope.has(Interface::Slices) {
        return Ok(heats);
    }

    let contenders = slices(sheet, widest, SLICE_CASES, scope.all)?;
    heats.push(Heat::of_slices("slices", SLICE_CASES, contenders));
    for (words, length) in LENGTHS.into_iter().filter(|_| scope.all) {
        for (name, simd) in [("AVX2", Simd::Avx2), ("AVX-512", Simd::Avx512)] {
            if simd > widest {
                sheet.not_run.insert(format!("slices with {name}: this CPU lacks it"));
                continue;
            }
            let contenders = slices(sheet, simd, length, true)?;
            heats.push(Heat::of_slices(&format!("slices of {words}, {name}"), length, contenders));
        }
    }
    for (interface, divisor) in prepared::divisors(instance) {
        let contenders: Vec<Contender> = vec![
            (
                PREPARED_IMPLEMENTATION.into(),
                Box::new(Native::by_one_divisor(instance).expect("it has this variant")),
            ),
            ("plain".into(), Box::new(move |table| (plain.slices)(widest, table))),
        ];
        let heat = Heat::of_slices(interface, SLICE_CASES, contenders);
        heats.push(Heat { divisor: Some(divisor), ..heat });
    }
    Ok(heats)
}

fn native(instance: Instance, name: &str) -> Result<Native> {
    crate::backends::cpu::native(&Subject::new(instance, name))
}

fn ours(instance: Instance, form: impl Fn(Native) -> Run) -> Result<Vec<Contender>> {
    let names = instance.function.exported_implementations();
    names.map(|name| Ok((name.to_owned(), form(native(instance, name)?)))).collect()
}

fn slices(sheet: &mut Sheet, simd: Simd, length: usize, all: bool) -> Result<Vec<Contender>> {
    let instance = sheet.instance;
    let mut contenders =
        ours(instance, |native| Box::new(move |table| (native.slices)(simd, table)))?;
    contenders.extend(sheet.admit("core-math", core_math::contender(instance)));
    // A peer takes only whole vectors, so it gets a width that the slice fills.
    let is_short = length * instance.signature.ty.bytes() < AVX512_BYTES;
    let simd = if is_short { simd.min(Simd::Avx2) } else { simd };
    contenders.extend(sheet.admit("SLEEF", sleef::contender(instance, simd)));
    if all {
        contenders.extend(sheet.admit("libmvec", glibc::vectors(instance, simd)));
    }
    Ok(contenders)
}

/// Tables of `length` rows. Short ones are many, so that the cases vary from call to call.
pub fn blank_tables(signature: &'static Signature, length: usize) -> Vec<Table> {
    let blank = |_| {
        let mut table = Table::new(signature);
        table.resize(length);
        table
    };
    (0..(SLICE_CASES / length).max(1)).map(blank).collect()
}

/// Deals `cases` out over the tables' rows, and starts again with them as they run out.
pub fn refill(tables: &mut [Table], cases: &[Case]) {
    let (signature, rows) = (tables[0].signature(), tables.len() * tables[0].rows());
    let mut distinct = Table::of_cases(signature, &cases[..rows.min(cases.len())]);
    for column in 0..signature.arguments.len() {
        let (source, mut start) = (&*distinct.bytes(column), 0);
        for table in &mut *tables {
            let mut rest = table.bytes(column);
            while !rest.is_empty() {
                let count = rest.len().min(source.len() - start);
                let head;
                (head, rest) = rest.split_at_mut(count);
                head.copy_from_slice(&source[start..][..count]);
                start = (start + count) % source.len();
            }
        }
    }
}
