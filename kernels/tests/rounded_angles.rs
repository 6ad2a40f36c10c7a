//! Cases of the correctly rounded angles that a sample would miss.

use devmath::{cr_atan2, cr_cos, cr_sincos, cr_tan};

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
