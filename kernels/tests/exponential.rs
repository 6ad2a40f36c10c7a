//! What the exponential family promises beyond its error bound.

use devmath::{cosh, exp, exp2, exp10, expm1, sinh, tanh};

macro_rules! tests {
    ($($module:ident: $ty:ident, $exact_powers_of_ten:literal;)*) => {$(
        mod $module {
            use super::*;

            /// Every binade from zero to infinity, with irregular significands.
            fn magnitudes() -> impl Iterator<Item = $ty> {
                let stride = $ty::INFINITY.to_bits() / 200_003;
                (0..200_003).map(move |index| $ty::from_bits(index * stride)).chain([$ty::INFINITY])
            }

            /// The neighbours at which `holds` turns from true to false.
            fn boundary(holds: impl Fn($ty) -> bool) -> [$ty; 2] {
                let (mut low, mut high) = ((1.0 as $ty).to_bits(), $ty::MAX.to_bits());
                while high - low > 1 {
                    let middle = low + (high - low) / 2;
                    *if holds($ty::from_bits(middle)) { &mut low } else { &mut high } = middle;
                }
                [low, high].map($ty::from_bits)
            }

            #[test]
            fn symmetries_are_exact_and_results_stay_in_range() {
                for x in magnitudes() {
                    assert_eq!(sinh(-x).to_bits(), (-sinh(x)).to_bits(), "{x:e}");
                    assert_eq!(tanh(-x).to_bits(), (-tanh(x)).to_bits(), "{x:e}");
                    assert_eq!(cosh(-x), cosh(x), "{x:e}");
                    assert!(cosh(x) >= 1.0 && tanh(x) <= 1.0 && expm1(-x) >= -1.0, "{x:e}");
                    for power in [exp::<$ty>, exp2, exp10] {
                        assert!(power(x) >= 1.0 && power(-x) <= 1.0, "{x:e}");
                        assert!(power(-x).is_sign_positive(), "{x:e}");
                    }
                }
            }

            #[test]
            fn powers_that_fit_are_exact() {
                let mut power = $ty::from_bits(1);
                for n in $ty::MIN_EXP - $ty::MANTISSA_DIGITS as i32..=$ty::MAX_EXP {
                    assert_eq!(exp2(n as $ty), power);
                    power *= 2.0;
                }
                for n in 0..=$exact_powers_of_ten {
                    assert_eq!(exp10(n as $ty), 10_u128.pow(n) as $ty);
                }
            }

            /// The true result passes the largest float between two neighbouring inputs if the
            /// last finite one is within a step's growth of it.
            #[test]
            fn overflow_is_not_early() {
                let ln_2 = core::$ty::consts::LN_2;
                let ln_10 = core::$ty::consts::LN_10;
                let functions: [(fn($ty) -> $ty, $ty); 6] =
                    [(exp, 1.0), (exp2, ln_2), (exp10, ln_10), (expm1, 1.0), (sinh, 1.0), (cosh, 1.0)];
                for (function, slope) in functions {
                    let [last, next] = boundary(|x| function(x).is_finite());
                    assert_eq!(function(next), $ty::INFINITY);
                    let growth = 1.0 + (next - last) * slope * 1.05;
                    assert_eq!(function(last) * growth, $ty::INFINITY, "{last}");
                }
            }
        }
    )*};
}

tests! {
    single: f32, 10;
    double: f64, 22;
}
