//! What the logarithms and powers promise beyond their error bound: exact results and symmetry.

use devmath::{asinh, atanh, ldexp, log2, log10, pow, pown, powr, rootn};

macro_rules! tests {
    ($($module:ident: $ty:ident;)*) => {$(
        mod $module {
            use super::*;

            /// The exponents of every power of two that the type holds.
            fn exponents() -> std::ops::Range<i32> {
                $ty::MIN_EXP - $ty::MANTISSA_DIGITS as i32..$ty::MAX_EXP
            }

            #[test]
            fn powers_of_two_are_exact() {
                for n in exponents() {
                    let power = ldexp(1.0 as $ty, n);
                    assert_eq!(log2(power), n as $ty);
                    assert_eq!([pow(2.0, n as $ty), powr(2.0, n as $ty), pown(2.0, n)], [power; 3]);
                    assert!(n == 0 || rootn(power, n) == 2.0, "{n}");
                }
            }

            #[test]
            fn whole_powers_and_their_roots_are_exact() {
                for base in 2..2000_u128 {
                    let fits = |n: &i32| {
                        let power = base.checked_pow(*n as u32);
                        power.is_some_and(|power| power as $ty as u128 == power)
                    };
                    for n in (1..).take_while(fits) {
                        let (x, y, power) = (base as $ty, n as $ty, base.pow(n as u32) as $ty);
                        assert_eq!([pow(x, y), powr(x, y), pown(x, n)], [power; 3], "{x} {n}");
                        assert_eq!(rootn(power, n), x, "{power} {n}");
                        let signed = if n % 2 == 0 { power } else { -power };
                        assert_eq!([pow(-x, y), pown(-x, n)], [signed; 2], "-{x} {n}");
                        assert!(base != 10 || log10(power) == y, "{power}");
                    }
                }
            }

            /// `f32` rounds each of these integers, which would lose its parity and its value.
            #[test]
            fn integers_keep_every_bit() {
                for n in [(1 << 24) + 1, (1 << 29) + 31, i32::MAX, i32::MIN + 1] {
                    assert_eq!([pown(-1.0 as $ty, n), rootn(-1.0, n)], [-1.0; 2], "{n}");
                }
                let (x, n) = (1.0 + $ty::EPSILON, (1 << 29) + 31);
                let expected = (f64::from(n) * f64::from($ty::EPSILON).ln_1p()).exp();
                let error = f64::from(pown(x, n)) / expected - 1.0;
                assert!(error.abs() <= 2.0 * f64::from($ty::EPSILON), "{error}");
            }

            #[test]
            fn the_inverse_hyperbolic_functions_are_odd() {
                for n in exponents() {
                    for x in [1.0, 1.1, 1.4, 1.9].map(|x: $ty| ldexp(x, n)) {
                        assert_eq!(asinh(-x).to_bits(), (-asinh(x)).to_bits(), "{x}");
                        assert!(x > 1.0 || atanh(-x).to_bits() == (-atanh(x)).to_bits(), "{x}");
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
