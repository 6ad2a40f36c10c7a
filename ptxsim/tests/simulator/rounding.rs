//! Checks the CPU's arithmetic, the software arithmetic and the conversions against each other.

use rand::prelude::*;

use crate::harness::evaluate;

/// Random bits, often with few significand bits or at an end of the exponent range.
fn cases(bits: u32) -> Vec<[u64; 3]> {
    let mut random = StdRng::seed_from_u64(bits.into());
    let mut value = || {
        let word: u64 = random.random();
        let word = word & u64::MAX << random.random_range(0..64);
        let word = match random.random_range(0..8) {
            0 => word & !(0x7f << 56),
            1 => word | 0x7f << 56,
            2..6 => word & !(0x7f << 56) | 0x40 << 56,
            _ => word,
        };
        word >> (64 - bits)
    };
    (0..8192).map(|_| [value(), value(), value()]).collect()
}

fn value(bits: u32, word: u64) -> f64 {
    if bits == 32 { f32::from_bits(word as u32).into() } else { f64::from_bits(word) }
}

#[test]
fn directed_results_enclose_the_nearest_one() {
    for (bits, register) in [(32, 'r'), (64, 'd')] {
        let cases = cases(bits);
        for (name, sources) in
            [("add", 2), ("sub", 2), ("mul", 2), ("fma", 3), ("div", 2), ("rcp", 1), ("sqrt", 1)]
        {
            let operands = (0..=sources)
                .map(|number| format!("%{register}{number}"))
                .collect::<Vec<_>>()
                .join(",");
            let [nearest, down, up, inward] = ["rn", "rm", "rp", "rz"]
                .map(|mode| evaluate(&format!("{name}.{mode}.f{bits} {operands};"), &cases));
            let mut inexact = 0;
            for (index, case) in cases.iter().enumerate() {
                let words = [nearest[index], down[index], up[index], inward[index]];
                let [nearest, down, up, inward] = words.map(|word| value(bits, word));
                let is_right = if nearest.is_nan() {
                    down.is_nan() && up.is_nan() && inward.is_nan()
                } else {
                    (down == up || down < up && words[1].abs_diff(words[2]) == 1)
                        && (nearest == down || nearest == up)
                        && inward == if down < 0.0 { up } else { down }
                };
                assert!(is_right, "{name}.f{bits} {case:x?} gives {words:x?}");
                inexact += usize::from(down < up);
            }
            assert!(inexact > 500, "{name}.f{bits}");
        }
    }
}

/// `.ftz` takes the lane-by-lane route, and changes nothing without subnormal f32 values.
#[test]
fn vectorised_and_general_forms_agree() {
    for (bits, body) in [
        (32, "cvt.rn.ftz.f32.s32 %r0, %r1;"),
        (64, "cvt.rn.ftz.f32.u64 %r0, %d1;"),
        (64, "cvt.rn.ftz.f64.s64 %d0, %d1;"),
        (32, "cvt.rzi.ftz.s32.f32 %r0, %r1;"),
        (64, "cvt.rni.ftz.s32.f64 %r0, %d1;"),
        (32, "cvt.rni.ftz.f32.f32 %r0, %r1;"),
        (32, "cvt.rmi.ftz.f32.f32 %r0, %r1;"),
        (32, "min.ftz.f32 %r0, %r1, %r2;"),
        (32, "max.ftz.f32 %r0, %r1, %r2;"),
        (32, "setp.leu.ftz.f32 %p0, %r1, %r2;"),
        (32, "cvt.rpi.ftz.f32.f32 %r0, %r1;"),
    ] {
        let is_subnormal = |&word: &u64| bits == 32 && f32::from_bits(word as u32).is_subnormal();
        let cases = cases(bits);
        let (general, vectorised) =
            (evaluate(body, &cases), evaluate(&body.replace(".ftz", ""), &cases));
        for ((case, general), vectorised) in cases.iter().zip(general).zip(vectorised) {
            if !case.iter().any(is_subnormal) {
                assert_eq!(general, vectorised, "{body} {case:x?}");
            }
        }
    }
}
