//! Cases of the correctly rounded angles that a sample would miss.

use devmath::{
    cr_atan2, cr_atan2pi, cr_cos, cr_cospi, cr_sin, cr_sincos, cr_sinpi, cr_tan, cr_tanpi,
};

/// atan t is a little under t, so the tie of y / x must not go to even.
#[test]
fn a_slope_between_two_subnormals_rounds_towards_zero() {
    for below in (0..64).chain((1 << 23) - 64..1 << 23) {
        let factors: &[f32] = if below < 64 { &[1.0, 3.0, 7.0, 32749.0] } else { &[1.0] };
        for (&factor, exponent) in factors.iter().flat_map(|f| [1, 30, 110].map(|e| (f, e))) {
            let y = libm::ldexpf((2 * below + 1) as f32 * factor, exponent - 150);
            let x = libm::ldexpf(factor, exponent);
            assert_eq!(cr_atan2(y, x).to_bits(), below, "{y:e}, {x:e}");
            assert_eq!(cr_atan2(-y, x).to_bits(), below | 1 << 31, "-{y:e}, {x:e}");
        }
    }
}

/// The first is the nearest `f32` to a multiple of pi / 2.
#[test]
fn angles_next_to_a_right_one_keep_their_precision() {
    for x in [7.729_179e28_f32, 252.898_21, 4.712_389, std::f32::consts::FRAC_PI_2] {
        let (sine, cosine) = libm::sincos(x.into());
        assert_eq!(cr_cos(x), cosine as f32);
        assert_eq!(cr_sincos(-x), (-sine as f32, cosine as f32));
        assert_eq!(cr_tan(x), (sine / cosine) as f32);
    }
}

#[test]
fn a_slope_between_two_f64_subnormals_rounds_towards_zero() {
    for below in (0..8).chain((1 << 52) - 8..1 << 52) {
        for exponent in [1, 300, 1000] {
            let y = libm::ldexp((2 * below + 1) as f64, exponent - 1075);
            assert_eq!(cr_atan2(y, libm::ldexp(1.0, exponent)).to_bits(), below, "{y:e}");
        }
    }
}

/// The first is the nearest `f64` to a multiple of pi / 2, and the second is almost as near.
/// The values are MPFR's.
#[test]
fn f64_angles_next_to_a_right_one_keep_their_precision() {
    for (x, cosine, tangent) in [
        (5.319372648326541e255, -4.687165924254628e-19, -2.133485385753704e18),
        (45.553093477052, -6.189806365883577e-19, -1.6155594228467482e18),
    ] {
        assert_eq!((cr_sin::<f64>(x), cr_cos(x), cr_tan(x)), (1.0, cosine, tangent));
        assert_eq!(cr_sincos(-x), (-1.0, cosine));
    }
}

#[test]
fn exact_results_in_half_turns_keep_their_signs() {
    let results =
        |x: f64| [cr_sinpi(x), cr_cospi(x), cr_tanpi(x), cr_atan2pi(x, -x)].map(f64::to_bits);
    assert_eq!(results(-1.0), [-0.0, -1.0, 0.0, -0.25].map(f64::to_bits));
    assert_eq!(results(1.5), [-1.0, 0.0, f64::NEG_INFINITY, 0.75].map(f64::to_bits));
    assert_eq!(results(f64::MAX), [0.0, 1.0, 0.0, 0.75].map(f64::to_bits));
}

/// SIMD lanes do not reduce these, and must not mistake what is left for a result.
#[test]
fn slices_of_huge_angles_match_scalar_calls() {
    let angles: Vec<f64> = (20..1024).map(|exponent| libm::ldexp(1.3, exponent)).collect();
    let mut tangents = vec![0.0; angles.len()];
    devmath::slice::cr_tan(&angles, &mut tangents);
    for (x, tangent) in angles.into_iter().zip(tangents) {
        assert_eq!(tangent, cr_tan(x), "{x:e}");
    }
}
