//! What the error and gamma functions promise beyond their error bound.

use devmath::{erf, erfc, lgamma, lgamma_r, tgamma};

macro_rules! tests {
    ($($module:ident: $ty:ident, $exact_factorials:literal;)*) => {$(
        mod $module {
            use super::*;

            /// Every binade from zero to infinity, with irregular significands.
            fn magnitudes() -> impl Iterator<Item = $ty> {
                let stride = $ty::INFINITY.to_bits() / 100_003;
                (0..100_003).map(move |index| $ty::from_bits(index * stride)).chain([$ty::INFINITY])
            }

            #[test]
            fn erf_is_odd_and_both_stay_in_range() {
                for x in magnitudes() {
                    assert_eq!(erf(-x).to_bits(), (-erf(x)).to_bits(), "{x:e}");
                    assert!(erf(x) <= 1.0 && erfc(x) <= 1.0 && erfc(x).is_sign_positive(), "{x:e}");
                    assert!((1.0..=2.0).contains(&erfc(-x)), "{x:e}");
                }
            }

            #[test]
            fn factorials_that_fit_are_exact() {
                let mut factorial = 1_u128;
                for n in 0..=$exact_factorials {
                    assert_eq!(tgamma((n + 1) as $ty) as u128, factorial, "{n}!");
                    assert_eq!(tgamma((n + 1) as $ty).fract(), 0.0, "{n}!");
                    factorial *= n + 1;
                }
            }

            #[test]
            fn lgamma_r_is_lgamma_and_the_sign_of_tgamma() {
                for x in magnitudes().flat_map(|x| [x, -x]) {
                    let is_pole = x <= 0.0 && x == x.trunc();
                    let sign = if is_pole { 0 } else { tgamma(x).signum() as i32 };
                    assert_eq!(lgamma_r(x), (lgamma(x), sign), "{x:e}");
                }
            }
        }
    )*};
}

tests! {
    single: f32, 13;
    double: f64, 22;
}
