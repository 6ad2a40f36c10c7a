//! Approximate instructions use their documented error, and no more.

use std::collections::BTreeSet;

use devmath_ptxsim::Approximation::{self, High, Low, Nearest, Scattered};
use devmath_ptxsim::Module;

use crate::harness::{kernel, launch};

fn approximate(body: &str, inputs: &[u64], approximation: Approximation) -> Vec<u64> {
    let cases: Vec<_> = inputs.iter().map(|&input| [input, 0, 0]).collect();
    let (results, profile) =
        launch(&Module::parse(&kernel("", body)).unwrap(), &cases, approximation).unwrap();
    assert_eq!(profile.approximate_instructions, profile.warps);
    results
}

#[test]
fn bounds_in_ulps_are_reached_on_both_sides() {
    for (body, nearest, step) in [
        ("rcp.approx.ftz.f32 %r0, 3.0;", 0x3eaa_aaab, 1),
        ("rcp.approx.f32 %r0, -3.0;", 0xbeaa_aaab, -1),
        ("ex2.approx.f32 %r0, 0.5;", 0x3fb5_04f3, 2),
        ("div.full.f32 %r0, 1.0, 0f7f000000;", 0x0040_0000, 2),
        ("rcp.approx.ftz.f64 %d0, 0d40080000ffffffff;", 0x3fd5_5555 << 32, 1 << 32),
        // The document gives these exactly.
        ("ex2.approx.f32 %r0, 0.0;", 0x3f80_0000, 0),
        ("rcp.approx.ftz.f32 %r0, 0f80000001;", 0xff80_0000, 0),
        ("rcp.approx.ftz.f32 %r0, 0f7f000000;", 0, 0),
        ("div.approx.f32 %r0, -1.0, 0f7f000000;", 0x8000_0000, 0),
        ("lg2.approx.f32 %r0, -1.0;", 0x7fff_ffff, 0),
        ("tanh.approx.f32 %r0, 0f00400000;", 0x0040_0000, 0),
        ("rsqrt.approx.ftz.f64 %d0, -1.0;", 0x7fff_ffff << 32, 0_i64),
    ] {
        let results = [Low, Nearest, High]
            .map(|approximation| approximate(body, &[0], approximation)[0] as i64);
        assert_eq!(results, [nearest - step, nearest, nearest + step], "{body}");
    }
}

#[test]
fn other_bounds_are_approached_but_not_passed() {
    type Exact = fn(f64) -> f64;
    let inputs: Vec<_> = (1..=1024).map(|index| 0.5 + index as f32 / 700.0).collect();
    let bits: Vec<_> = inputs.iter().map(|input| input.to_bits().into()).collect();
    for (name, exact, is_relative, log_bound) in [
        ("sqrt", f64::sqrt as Exact, true, -23.0),
        ("rsqrt", |x| x.sqrt().recip(), true, -22.9),
        ("tanh", f64::tanh, true, -11.0),
        ("lg2", f64::log2, false, -22.0),
        ("sin", f64::sin, false, -20.5),
        ("cos", f64::cos, false, -20.5),
    ] {
        for (approximation, direction) in
            [(Low, -1.0), (High, 1.0), (Scattered(3), -1.0), (Scattered(3), 1.0)]
        {
            let results =
                approximate(&format!("{name}.approx.f32 %r0, %r1;"), &bits, approximation);
            let share = |(&input, result): (&f32, u64)| {
                let exact = exact(input.into());
                let error = f64::from(f32::from_bits(result as u32)) - exact;
                direction * error / f64::exp2(log_bound) / if is_relative { exact } else { 1.0 }
            };
            let worst = inputs.iter().zip(results).map(share).fold(0.0, f64::max);
            assert!(0.9 < worst && worst <= 1.0, "{name} {approximation:?}: {worst}");
        }
    }
}

#[test]
fn scattering_is_a_function_of_seed_and_operand() {
    let result = |seed| {
        let results = approximate("ex2.approx.f32 %r0, %r1;", &[0x3f00_0000; 40], Scattered(seed));
        assert_eq!(results, [results[0]; 40]);
        results[0]
    };
    assert_eq!((0..60).map(result).collect::<BTreeSet<_>>(), (0x3fb5_04f1..=0x3fb5_04f5).collect());
}
