//! The benchmark's inputs, calls and judgements. Nothing here is timed.

use super::cpu::{Contender, tables};
use super::*;
use devmath::Type::{self, F32, F64, I32};
use devmath::catalog::{Function, Signature};
use devmath::machine::Simd;
use devmath_ctest::format::Format;

fn remquo() -> Instance {
    Function::named("remquo").unwrap().instance(F32).unwrap()
}

#[test]
fn the_unusual_sets_are_what_they_say() {
    let format = Format::of(F32);
    let cases = |set: InputSet| set.cases(remquo(), 1024);
    let is_subnormal = |case: &[u64; 3]| case[..2].iter().all(|&raw| format.is_subnormal(raw));
    assert!(cases(InputSet::Subnormal).iter().all(is_subnormal));
    let nans = cases(InputSet::HalfNan).iter().filter(|case| format.is_nan(case[0])).count();
    assert!((450..575).contains(&nans), "{nans}");
    for warp in cases(InputSet::OneHardLane).chunks(32) {
        assert_eq!(warp.iter().filter(|case| format.to_f64(case[0]) < -1e38).count(), 1);
    }
}

#[test]
fn tables_split_or_repeat_the_cases() {
    let cases = InputSet::RandomBits.cases(remquo(), 20);
    let short = tables(remquo().signature, &cases, 8);
    assert_eq!((short.len(), short[1].rows(), short[1].row(7).0), (2, 8, cases[15]));
    let long = tables(remquo().signature, &cases, 50);
    assert!((0..50).all(|index| long[0].row(index).0 == cases[index % 20]));
}

#[test]
fn accuracy_sees_planted_errors() {
    let cases = [[7f32, 2.0, 0.0].map(|value| value.to_bits().into()); 4];
    let giving = |bits: u32| {
        let contender: Contender = Box::new(move |table| table.apply(|_| [bits.into(), 0]));
        Accuracy::of(remquo(), &contender, tables(remquo().signature, &cases, 2)).to_string()
    };
    assert_eq!(giving((-1f32).to_bits()), "0.00 ULP");
    assert_eq!(giving((-1f32).to_bits() - 3), "3.00 ULP");
    assert_eq!(giving(f32::NAN.to_bits()), "0.00 ULP, 4 of 4 wrong");
}

#[test]
fn the_worst_ratios_come_first_without_our_own() {
    let costs = [("devmath", 2.0), ("slow", 8.0), ("fast", 1.0)];
    let costs = costs.map(|(name, cost)| (name.to_owned(), cost)).into();
    let comparison = Comparison {
        interface: "slices".into(),
        unit: Unit::Nanoseconds,
        costs,
        accuracies: vec![],
    };
    let rows: Vec<_> = rows(remquo(), InputSet::Everyday, comparison).collect();
    assert_eq!(Vec::from_iter(worst(&rows).iter().map(|row| row.ratio)), [0.5, 4.0]);
}

/// A function of each C prototype, whether or not this build has its kernel.
fn prototypes(ty: Type) -> [Instance; 9] {
    let instance = |name, arguments: &[Type], results: &[Type]| Instance {
        function: Box::leak(Box::new(Function {
            name,
            everyday: &[(0.5, 9.0), (2.0, 4.0), (1.0, 2.0)],
            ..*remquo().function
        })),
        signature: Box::leak(Box::new(Signature {
            ty,
            arguments: arguments.to_vec().leak(),
            results: results.to_vec().leak(),
        })),
    };
    [
        instance("exp", &[ty], &[ty]),
        instance("pow", &[ty, ty], &[ty]),
        instance("fma", &[ty, ty, ty], &[ty]),
        instance("ilogb", &[ty], &[I32]),
        instance("ldexp", &[ty, I32], &[ty]),
        instance("lgamma_r", &[ty], &[ty, I32]),
        instance("modf", &[ty], &[ty, ty]),
        instance("sincos", &[ty], &[ty, ty]),
        instance("remquo", &[ty, ty], &[ty, I32]),
    ]
}

#[test]
#[ignore = "needs SLEEF, glibc 2.22 and AVX2"]
fn loaded_peers_agree_with_the_libm_crate() {
    // Not a whole number of any vector.
    const ROWS: usize = 21;
    for instance in [F32, F64].into_iter().flat_map(prototypes) {
        let cases = InputSet::Everyday.cases(instance, ROWS);
        let run = |contender: &Contender| {
            let mut table = tables(instance.signature, &cases, ROWS).remove(0);
            contender(&mut table);
            (0..ROWS).map(move |index| table.row(index).1)
        };
        let vectors = [Simd::Avx2, Simd::Avx512]
            .into_iter()
            .flat_map(|simd| [sleef::contender(instance, simd), glibc::vectors(instance, simd)]);
        let peers: Vec<_> =
            vectors.chain([glibc::scalars(instance)]).filter_map(Result::unwrap).collect();
        let count = match instance.function.name {
            "exp" | "pow" => 5,
            "sincos" | "remquo" => 3,
            _ => 1,
        };
        assert_eq!(peers.len(), count, "{instance}");
        let reference = libm_crate::contender(instance).unwrap().1;
        for (name, peer) in peers {
            let compared = if name == "SLEEF remainder" { 1 } else { 2 };
            for (got, want) in run(&peer).zip(run(&reference)) {
                for (position, ty) in instance.signature.results.iter().enumerate().take(compared) {
                    let slack = if ty.is_float() { 4 } else { 0 };
                    assert!(got[position].abs_diff(want[position]) <= slack, "{name}'s {instance}");
                }
            }
        }
    }
}
