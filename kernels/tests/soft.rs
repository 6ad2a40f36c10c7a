//! The integer routines for `f64` have the hardware's bits.

use devmath::soft;

/// Special values, random bits, and numbers of few bits and close exponents, which cancel and tie.
fn number(state: &mut u64) -> f64 {
    let mut next = || {
        *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb).rotate_left(32)
    };
    let specials =
        [0.0, 5e-324, f64::MIN_POSITIVE, 0.5, 1.0, 1.5, f64::MAX, f64::INFINITY, f64::NAN];
    let (kind, bits) = (next(), next());
    let fraction = bits >> 12 >> (kind >> 8 & 63) << (kind >> 8 & 63);
    let around = |field: u64| f64::from_bits((field + (kind >> 16 & 63)) << 52 | fraction);
    let magnitude = match kind % 8 {
        0 => specials[bits as usize % specials.len()],
        1 => f64::from_bits(bits),
        2 => around([0, 470, 860, 1120, 1500, 1983][bits as usize % 6]),
        _ => around(1015),
    };
    if kind >> 63 == 0 { magnitude } else { -magnitude }
}

#[test]
fn each_routine_agrees_with_the_hardware() {
    let mut state = 0;
    for case in 0..1 << 20 {
        let [a, b, c] = [(); 3].map(|()| number(&mut state));
        let c = if case % 4 == 0 { -(a * b) } else { c };
        let [x, y, z] = [a, b, c].map(f64::to_bits);
        let single = f64::from(f32::from_bits(soft::f32_from_f64(x) as u32));
        let fits = a.abs() < 2_f64.powi(63);
        for (name, ours, expected) in [
            ("fma", soft::fma(x, y, z), a.mul_add(b, c)),
            ("add", soft::fma(x, 1_f64.to_bits(), y), a + b),
            ("mul", soft::fma(x, y, 1 << 63), a * b),
            ("div", soft::div(x, y), a / b),
            ("sqrt", soft::sqrt(x), a.sqrt()),
            ("rint", soft::rint(x), a.round_ties_even()),
            ("floor", soft::floor(x), a.floor()),
            ("ceil", soft::ceil(x), a.ceil()),
            ("trunc", soft::trunc(x), a.trunc()),
            ("narrow", single.to_bits(), f64::from(a as f32)),
            ("widen", soft::f64_from_f32((a as f32).to_bits().into()), f64::from(a as f32)),
            (
                "from integer",
                soft::f64_from_i64(x >> (case % 64)),
                (x >> (case % 64)) as i64 as f64,
            ),
        ] {
            let is_same =
                ours == expected.to_bits() || f64::from_bits(ours).is_nan() && expected.is_nan();
            assert!(is_same, "{name} of {x:#x} {y:#x} {z:#x} is {ours:#x}, not {expected:e}");
        }
        assert_eq!((soft::eq(x, y), soft::lt(x, y)), (a == b, a < b), "{a:e} {b:e}");
        assert!(!fits || soft::i64_from_f64(x) as i64 == a as i64, "{a:e}");
    }
}
