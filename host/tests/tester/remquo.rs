//! The tester accepts our `remquo`, and rejects the faults that the Khronos CTS lets through.

use super::{Folder, THREE_BITS};
use anyhow::Result;
use devmath::catalog::{Function, Instance};
use devmath::{Scalar, Type};
use devmath_ctest::checker::Checker;
use devmath_ctest::plan::{Cases, Depth, Part, plan};
use devmath_ctest::table::Table;
use devmath_ctest::verdict::{Cause, Want};
use host::backends::{
    choice::BackendChoice, gpu_worker::GpuWorker, launch::harness, worker::Worker,
};
use host::model::{findings::Findings, subject::Subject};

fn remquo(ty: Type) -> Instance {
    Function::named("remquo").unwrap().instance(ty).unwrap()
}

fn wimpy(instance: Instance) -> Vec<Part> {
    plan(&Checker::new(instance), Depth::Wimpy, 0)
}

fn findings(worker: &mut dyn Worker, instance: Instance, parts: &[Part]) -> Findings {
    let (checker, mut table) = (Checker::new(instance), Table::new(instance.signature));
    let mut findings = Findings::default();
    for part in parts {
        findings.append(worker.check(&checker, part, 0..part.count(), &mut table).unwrap());
    }
    findings
}

/// Changes the right results, given the arguments.
type Fault<T> = fn((T, T), (T, i32)) -> (T, i32);

struct Planted<T>(Fault<T>);

impl<T: devmath::Float> Worker for Planted<T> {
    fn apply(&mut self, table: &mut Table) -> Result<()> {
        table.apply(|[x, y, ..]| {
            let (x, y) = (T::from_raw(x), T::from_raw(y));
            let (remainder, quotient) = self.0((x, y), devmath::remquo(x, y));
            [remainder.to_raw(), quotient.to_raw()]
        });
        Ok(())
    }
}

fn causes<T: devmath::Float>(fault: Fault<T>) -> Vec<Cause> {
    let instance = remquo(T::TYPE);
    findings(&mut Planted(fault), instance, &wimpy(instance)).failures.into_keys().collect()
}

#[test]
fn each_planted_fault_is_found_with_its_cause() {
    let faults: [(&str, Fault<f32>, Cause); 9] = [
        ("every zero is positive", |_, (r, q)| (r + 0.0, q), Cause::ZeroSign),
        (
            "garbage beside a NaN",
            |_, (r, q)| (r, if r.is_nan() { 5 } else { q }),
            Cause::SecondResult,
        ),
        ("125 for -3", |_, (r, q)| (r, q & 127), Cause::SecondResult),
        (
            "an eighth quotient bit",
            |_, (r, q)| (r, if q == 1 { 129 } else { q }),
            Cause::SecondResult,
        ),
        ("three quotient bits", |_, (r, q)| (r, q % 8), Cause::SecondResult),
        (
            "NaN for an infinite y",
            |(x, y), (r, q)| (if y.is_infinite() && x == 1.0 { f32::NAN } else { r }, q),
            Cause::Nan,
        ),
        (
            "a signalling NaN",
            |_, (r, q)| (if r.is_nan() { f32::from_bits(0x7f80_0001) } else { r }, q),
            Cause::Nan,
        ),
        (
            "zero for a subnormal y",
            |(_, y), (r, q)| (if y.is_subnormal() && q == 0 { r * 0.0 } else { r }, q),
            Cause::Subnormal,
        ),
        (
            "the other side of a tie",
            |(x, y), (r, q)| (if x.is_normal() && r.is_normal() && r + r == y { -r } else { r }, q),
            Cause::OverBound,
        ),
    ];
    for (name, fault, cause) in faults {
        assert_eq!(causes(fault), [cause], "{name}");
    }
    assert_eq!(causes::<f32>(|_, right| right), []);
}

#[test]
fn faults_at_equal_magnitudes_and_in_middle_bits_are_found() {
    let equal: Fault<f32> = |(x, y), (r, q)| (r, if x == y { 0 } else { q });
    assert_eq!(causes(equal), [Cause::SecondResult]);
    // The CTS's f64 operands have all ones or all zeros in these bits.
    let middle: Fault<f64> = |(x, _), (r, q)| (r, q + i32::from(x.to_bits() >> 20 & 0xff == 0x5a));
    assert_eq!(causes(middle), [Cause::SecondResult]);
}

#[test]
fn the_oracle_agrees_with_the_libm_crate() {
    fn agree<T: Scalar>(theirs: fn(T, T) -> (T, i32)) {
        let instance = remquo(T::TYPE);
        let checker = Checker::new(instance);
        for part in wimpy(instance) {
            for case in (0..part.count())
                .step_by(3)
                .map(|index| part.case(instance.signature.arguments, index))
            {
                let (remainder, quotient) = theirs(T::from_raw(case[0]), T::from_raw(case[1]));
                let format = devmath_ctest::format::Format::of(T::TYPE);
                let theirs = match format.is_nan(remainder.to_raw()) {
                    true => [Want::QuietNan, Want::Bits(0)],
                    false => [remainder.to_raw(), (quotient % 128).to_raw()].map(Want::Bits),
                };
                assert_eq!(checker.expect(case), theirs, "{case:x?}");
            }
        }
    }
    agree(libm::remquof);
    agree(libm::remquo);
}

/// What the simulator's judge finds in the special and built cases, after `edit` to our PTX.
fn simulate(edit: impl Fn(&str) -> String) -> Findings {
    let instance = remquo(Type::F32);
    let ptx = edit(harness("apply", &Subject::ours(instance)).unwrap());
    let gpu = BackendChoice::Sim.open().unwrap().gpu(0).unwrap().unwrap();
    let mut parts = wimpy(instance);
    parts.retain(|part| matches!(part.cases, Cases::Listed(_)));
    findings(&mut GpuWorker::new(gpu, instance, (ptx, "apply".into())).unwrap(), instance, &parts)
}

#[test]
fn the_judge_on_the_device_finds_faults_planted_in_the_ptx() {
    assert_eq!(simulate(str::to_owned).failure_count(), 0);
    let three_bits = simulate(|ptx| ptx.replace(THREE_BITS.0, THREE_BITS.1));
    assert_eq!(three_bits.failures.into_keys().collect::<Vec<_>>(), [Cause::SecondResult]);
    let flushing = simulate(|ptx| ptx.replace("mul.rn.f32", "mul.rn.ftz.f32"));
    assert!(flushing.failures.contains_key(&Cause::Subnormal));
}

fn bruteforce(arguments: &str) -> serde_json::Value {
    let run = Folder::new().json(&format!("bruteforce remquo --wimpy {arguments}"), 0);
    assert_eq!(run["results"][0]["failures"], 0, "{arguments}");
    run["results"][0].clone()
}

#[test]
fn both_implementations_pass_on_the_cpu_and_in_the_simulator() {
    let planned: u64 = wimpy(remquo(Type::F32)).iter().map(Part::count).sum();
    for backend in ["cpu", "sim"] {
        for implementation in ["devmath", "ocml"] {
            let result = bruteforce(&format!("--backend {backend} --impl {implementation}"));
            assert_eq!((&result["backend"], &result["cases"]), (&backend.into(), &planned.into()));
        }
    }
    let cases =
        |index| bruteforce(&format!("--backend cpu --shard {index}/7"))["cases"].as_u64().unwrap();
    assert_eq!((0..7).map(cases).sum::<u64>(), planned);
}

#[test]
fn eval_reads_and_prints_exactly() {
    for backend in ["cpu", "sim"] {
        let eval = |arguments| {
            let finished =
                Folder::new().run(&format!("eval remquo {arguments} --backend {backend}"));
            (finished.status, finished.stdout)
        };
        assert_eq!(eval("0xc3020000 0x40400000 --bits"), (0, "0xbf800000 -43\n".into()));
        assert_eq!(eval("-0x1p3 2"), (0, "remainder = -0x0p+0 (-0.0), quotient = -4\n".into()));
        assert_eq!(eval("0x3p-149 -inf").1, "remainder = 0x1.8p-148 (4e-45), quotient = 0\n");
        assert_eq!(eval("1"), (2, String::new()));
    }
}

#[cfg(not(feature = "cuda"))]
#[test]
fn asking_for_a_missing_gpu_is_an_error() {
    Folder::new().refuses("bruteforce remquo --backend cuda", "this build has no cuda backend");
}
