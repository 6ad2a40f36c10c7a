//! What the trigonometric functions promise beyond their error bound.

use devmath::{cos, cospi, sin, sincos, sinpi, slice, tan, tanpi};

macro_rules! tests {
    ($($module:ident: $ty:ident;)*) => {$(
        mod $module {
            use super::*;

            /// Every finite binade in both signs, with irregular significands.
            fn angles() -> Vec<$ty> {
                let stride = $ty::INFINITY.to_bits() / 50_021;
                (0..50_021).map(|index| $ty::from_bits(index * stride)).flat_map(|x| [x, -x]).collect()
            }

            /// Slices and scalars also read their tables in different ways.
            #[test]
            fn sincos_has_the_bits_of_sin_and_cos() {
                let angles = angles();
                let (mut sines, mut cosines) = (angles.clone(), angles.clone());
                slice::sincos(&angles, &mut sines, &mut cosines);
                for ((x, sine), cosine) in angles.into_iter().zip(sines).zip(cosines) {
                    let expected = [sin(x), cos(x)].map($ty::to_bits);
                    assert_eq!(<[$ty; 2]>::from(sincos(x)).map($ty::to_bits), expected, "{x:e}");
                    assert_eq!([sine, cosine].map($ty::to_bits), expected, "{x:e}");
                }
            }

            #[test]
            fn tiny_angles_are_their_own_sine_and_tangent() {
                for x in angles().into_iter().filter(|x| x.abs() < $ty::EPSILON) {
                    let results = [sin(x), tan(x), cos(x)];
                    assert_eq!(results.map($ty::to_bits), [x, x, 1.0].map($ty::to_bits), "{x:e}");
                }
            }

            #[test]
            fn half_turns_are_exact_up_to_the_largest_integers() {
                let powers = (0..=$ty::MANTISSA_DIGITS + 2).map(|exponent| 1_u64 << exponent);
                for n in powers.flat_map(|power| [power - 1, power, power + 1, power + 2]) {
                    let x = n as $ty;
                    let sign: $ty = if x % 2.0 == 0.0 { 1.0 } else { -1.0 };
                    let results = |x| [sinpi(x), cospi(x), tanpi(x)].map($ty::to_bits);
                    assert_eq!(results(x), [0.0, sign, sign * 0.0].map($ty::to_bits), "{x}");
                    assert_eq!(results(-x), [-0.0, sign, sign * -0.0].map($ty::to_bits), "{x}");
                    if (x + 0.5).fract() == 0.5 {
                        let expected = [sign, 0.0, sign * $ty::INFINITY];
                        assert_eq!(results(x + 0.5), expected.map($ty::to_bits), "{x}");
                    }
                    if (x + 0.25).fract() == 0.25 {
                        assert_eq!([tanpi(x + 0.25), tanpi(x - 0.25)], [1.0, -1.0], "{x}");
                    }
                }
            }
        }
    )*};
}

tests! {
    single: f32;
    double: f64;
}

#[test]
fn the_floats_nearest_to_a_multiple_of_half_pi_keep_their_precision() {
    assert_eq!(cos(16_367_173.0 * 2_f32.powi(72)), -1.614_769_8e-9);
    assert_eq!(cos(6_381_956_970_095_103.0 * 2_f64.powi(797)), -4.687_165_924_254_628e-19);
}
