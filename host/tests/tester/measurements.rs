//! The benchmark's inputs, calls and judgements. Nothing here is timed.

use devmath::Type::{self, Bool, F32, F64, I32};
use devmath::catalog::{Function, Instance, Signature};
use devmath::machine::Simd;
use devmath_ctest::format::Format;
use devmath_ctest::plan::samples::InputSet;
use devmath_ctest::table::Table;
use devmath_ctest::{Case, padded};
use host::backends::choice::BackendChoice;
use host::model::benchmark::{Benchmark, Entry, Row, Sheet, Unit};
use host::reports::{chart, summary};
use host::running::bench::cpu::{blank_tables, refill};
use host::running::bench::{amd, cuda_header, glibc, gpu, header, libm_crate, sleef};
use host::running::{bench::accuracy::Judge, bench::contender::Run};
use itertools::Itertools;

const SCALAR: Unit = Unit::Nanoseconds { cases_a_call: 1 };

fn remquo() -> Instance {
    Function::named("remquo").unwrap().instance(F32).unwrap()
}

#[test]
fn the_unusual_sets_are_what_they_say() {
    let format = Format::of(F32);
    let cases = |set: InputSet| set.cases(remquo(), 1024);
    let is_subnormal = |case: &Case| case[..2].iter().all(|&raw| format.is_subnormal(raw));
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
    for length in [8, 10_000] {
        let mut tables = blank_tables(remquo().signature, length);
        refill(&mut tables, &cases);
        let dealt = tables.iter().flat_map(|table| (0..length).map(|index| table.row(index).0));
        assert!(dealt.zip(cases.iter().cycle()).all(|(dealt, case)| dealt == *case));
    }
}

#[test]
fn accuracy_sees_planted_errors() {
    let cases = [padded([7f32, 2.0].map(|value| value.to_bits().into())); 4];
    let mut judge = Judge::new(remquo(), &cases);
    let mut giving = |bits: u32| {
        let accuracy = judge.accuracy(|table| {
            table.apply(|_| [bits.into(), 0]);
            Ok(())
        });
        accuracy.unwrap().to_string()
    };
    assert_eq!(giving((-1f32).to_bits()), "0.00 ULP");
    assert_eq!(giving((-1f32).to_bits() - 3), "3.00 ULP");
    assert_eq!(giving(f32::NAN.to_bits()), "0.00 ULP, 4 of 4 wrong");
    assert_eq!(giving((-1f32).to_bits() - 3), "3.00 ULP");
}

#[test]
fn the_simulator_gives_a_cost_and_an_accuracy_and_says_what_they_are() {
    let mut sheet = Sheet::new(remquo(), "sim");
    let mut device = BackendChoice::Sim.open().unwrap().gpu(0).unwrap().unwrap();
    gpu::compare(&mut *device, &mut sheet, InputSet::Everyday, true).unwrap();
    let ours = &sheet.rows[0];
    assert_eq!((&*ours.method, ours.is_ours), ("modelled", true));
    assert_eq!(ours.accuracy.unwrap().to_string(), "0.00 ULP (simulated)");
}

#[test]
#[ignore = "needs NVRTC"]
fn the_cuda_header_is_modelled_and_judged_beside_cudas_own() {
    let mut sheet = Sheet::new(remquo(), "sim");
    let mut device = BackendChoice::Sim.open().unwrap().gpu(0).unwrap().unwrap();
    let programs = cuda_header::Programs::compile(remquo(), true).unwrap();
    programs.compare(&mut *device, &mut sheet, InputSet::Everyday).unwrap();
    let [ours, peer] = &sheet.rows[..] else { panic!("there are not two rows") };
    assert_eq!(peer.peer(), Some("CUDA built-in"));
    // A loop that was optimised away would cost less than any division.
    assert!(10.0 < ours.cost && ours.cost < peer.cost, "{} {}", ours.cost, peer.cost);
    for row in [ours, peer] {
        assert_eq!(row.accuracy.unwrap().to_string(), "0.00 ULP (simulated)");
    }
}

/// The rows of everyday inputs, where ours costs `ours`.
fn rows(
    name: &'static str,
    interface: &str,
    unit: Unit,
    ours: f64,
    peers: &[(&str, f64)],
) -> Vec<Row> {
    let mut sheet = Sheet::new(instance(name, &[F32], &[F32]), "cpu");
    let entry = |&(name, cost): &(&str, f64)| Entry { name: name.into(), cost, ..Entry::default() };
    let entries = [("devmath", ours)].iter().chain(peers).map(entry).collect();
    sheet.add(interface, InputSet::Everyday.name(), unit, entries);
    sheet.rows
}

#[test]
fn the_worst_ratios_come_first_without_ties_or_repeats() {
    let long = Unit::Nanoseconds { cases_a_call: 1000 };
    let rows = [
        rows("exp", "scalar", SCALAR, 8.0, &[("libm crate", 6.0), ("glibc", 4.0)]),
        rows("log", "scalar", SCALAR, 2.0, &[("glibc", 8.0)]),
        rows("fabs", "scalar", SCALAR, 0.6, &[("glibc", 0.2)]),
        rows("sin", "scalar", SCALAR, 50.0, &[("glibc", 49.0)]),
        rows("fabs", "slices", long, 0.5, &[("SLEEF fabs", 0.125)]),
    ]
    .concat();
    let worst = summary::worst(&rows).into_iter().map(|row| (&*row.function, row.ratio.unwrap()));
    assert_eq!(Vec::from_iter(worst), [("fabs", 0.25), ("exp", 0.5)]);
}

#[test]
fn a_mean_is_geometric_and_joins_a_librarys_functions() {
    let rows = [
        rows("exp", "slices", SCALAR, 2.0, &[("SLEEF exp u10", 16.0)]),
        rows("log", "slices", SCALAR, 2.0, &[("SLEEF log u10", 1.0)]),
    ]
    .concat();
    let [mean] = &summary::means(&rows)[..] else { panic!("there is not one mean") };
    assert!((mean.ratio - 2.0).abs() < 1e-12 && (mean.behind, mean.count) == (1, 2));
}

#[test]
fn the_plot_is_of_the_fastest_peer_and_keeps_names_as_text() {
    let peers = [("libm crate", 8.0), ("glibc", 2.0), ("a variant of ours", 0.1)];
    let plot = |results| chart::svg(&Benchmark { results, ..Benchmark::default() });
    let svg = plot(rows("<b>&\u{1}", "scalar", SCALAR, 1.0, &peers)).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let with_text = |text| document.descendants().find(|node| node.text() == Some(text)).unwrap();
    let dot = document.descendants().find(|node| node.has_tag_name("circle")).unwrap();
    assert_eq!(dot.attribute("cx"), with_text("2").attribute("x"));
    assert!(with_text("<b>&\u{fffd}").has_tag_name("text"));
    assert!(plot(rows("exp", "scalar", SCALAR, 1.0, &peers[2..])).is_err());
}

#[test]
fn a_static_count_follows_calls_and_sees_loops_and_missing_code() {
    let assembly = "
        .type counted,@function
    counted: ; @counted
        s_waitcnt vmcnt(0)
        s_add_u32 s4, s4, helper@rel32@lo+4
        s_swappc_b64 s[30:31], s[4:5]
    .Lfunc_end0:
        .type helper,@function
    helper:
    .LBB1_1: ; =>This Inner Loop Header: Depth=1
        v_mul_f32_e32 v0, v0, v0
        s_cbranch_execnz .LBB1_1
        s_setpc_b64 s[30:31]
    .Lfunc_end1:
    amdhsa.version: 1";
    let entry = amd::count(assembly, "subject").unwrap().unwrap();
    assert_eq!((entry.cost, entry.has_loop), (4.0, true));
    let calling = |name| amd::count(&assembly.replace("helper@", name), "subject");
    assert!(calling("subject@").unwrap().is_none() && calling("__oclc_daz_opt@").is_err());
}

#[test]
#[ignore = "needs OCML and clang 22"]
fn ocml_is_counted_beside_ours() {
    let tools = amd::Tools::find().unwrap();
    let counts = |ty| {
        let mut sheet = Sheet::new(remquo().function.instance(ty).unwrap(), "amdgcn");
        tools.compare(&mut sheet).unwrap();
        sheet.rows
    };
    let [ours, peer] = &counts(F32)[..] else { panic!("there are not two counts") };
    assert!(ours.cost > 50.0 && peer.cost > 50.0 && peer.has_loop && peer.accuracy.is_none());
    assert_eq!((&*peer.method, peer.peer()), ("static count", Some("OCML")));
    assert!(counts(Type::Bf16).is_empty());
}

#[test]
#[ignore = "needs a C compiler and glibc"]
fn the_c_loops_compute_the_function() {
    let prototype =
        |it: &Instance| (format!("{:?}", it.signature), glibc::stores_both(it.function.name));
    let instances = Instance::all().filter(|it| it.function.bound.is_reproducible());
    for instance in instances.unique_by(prototype) {
        let cases = InputSet::Everyday.cases(instance, 64);
        let contenders = header::contenders(instance).unwrap();
        let has_glibc = contenders.iter().any(|(name, _)| name == "glibc");
        assert_eq!(has_glibc, glibc::scalars(instance).unwrap().is_some(), "{instance}");
        for (name, run) in contenders {
            let accuracy = Judge::new(instance, &cases).accuracy(|table| {
                run(table);
                Ok(())
            });
            let accuracy = accuracy.unwrap();
            assert!(accuracy.wrong == 0 && accuracy.max_ulp < 8.0, "{name}'s {instance}");
        }
    }
}

#[test]
fn a_missing_c_compiler_is_reported_as_not_run() {
    let mut sheet = Sheet::new(remquo(), "cpu");
    let contenders = header::compiled_by("no-such-cc".as_ref(), &[], remquo());
    assert!(sheet.admit("header", contenders.map(Some)).is_none());
    assert!(sheet.not_run.first().unwrap().starts_with("header: cannot run `no-such-cc`"));
}

#[test]
#[ignore = "needs glibc"]
fn glibc_is_asked_for_names_that_no_table_lists() {
    let symbol = |name, arguments, results| glibc::symbol(instance(name, arguments, results));
    assert_eq!(symbol("j0", &[F32], &[F32]).unwrap().unwrap(), "j0f");
    assert_eq!(symbol("lgamma_r", &[F32], &[F32, I32]).unwrap().unwrap(), "lgammaf_r");
    // C's `nan` takes a string, and the catalog's row says that it is another function.
    assert_eq!(
        glibc::symbol(Function::named("nan").unwrap().instance(F32).unwrap()).unwrap(),
        None
    );
    assert_eq!(symbol("select", &[F64], &[F64]).unwrap(), None);
    assert!(glibc::scalars(instance("isnan", &[F32], &[Bool])).unwrap().is_some());
    assert!(glibc::scalars(instance("jn", &[I32, F64], &[F64])).unwrap().is_some());
    assert!(glibc::scalars(instance("jn", &[I32, I32], &[F64])).is_err());
}

#[test]
fn the_libm_crate_is_a_peer_where_it_has_the_name() {
    let has = |name, ty| libm_crate::contender(instance(name, &[ty], &[ty])).is_some();
    assert!(has("exp", F32) && has("tgamma", F64) && !has("exp", Type::F16) && !has("sinpi", F32));
    // A call fails if the crate's function has other types than ours.
    for instance in Instance::all() {
        let mut table = Table::of_cases(instance.signature, &[Case::default()]);
        libm_crate::contender(instance).into_iter().for_each(|(_, run)| run(&mut table));
    }
}

/// A function of the first float type that it has, whether or not this build has its kernel.
fn instance(name: &'static str, arguments: &[Type], results: &[Type]) -> Instance {
    let mut function = remquo().function.clone();
    (function.name, function.everyday) = (name, &[(0.5, 9.0), (2.0, 4.0), (1.0, 2.0)]);
    Instance {
        function: Box::leak(Box::new(function)),
        signature: Box::leak(Box::new(Signature {
            ty: *arguments.iter().chain(results).find(|ty| ty.is_float()).unwrap(),
            arguments: arguments.to_vec().leak(),
            results: results.to_vec().leak(),
        })),
    }
}

/// A function of each C prototype.
fn prototypes(ty: Type) -> [Instance; 9] {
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
        let run = |contender: &Run| {
            let mut table = Table::of_cases(instance.signature, &cases);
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
