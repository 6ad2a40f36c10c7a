//! The remainders' algebra, their agreement with Rust's own operators, and the prepared divisor.

use devmath::catalog::Function;
use devmath::{Divisor, Float, Integer, Number, Scalar, bf16, f16};
use devmath_ctest::checker::Checker;
use devmath_ctest::format::{Format, canonical, integer_value};
use devmath_ctest::plan::{Depth, plan, specials};

/// An even sample of each part of the plan. Empty in a build that leaves `mod_floor` out.
fn pairs<T: Number>() -> Vec<(T, T)> {
    let Some(function) = Function::named("mod_floor") else { return Vec::new() };
    let mut pairs = Vec::new();
    for part in plan(&Checker::new(function.instance(T::TYPE).unwrap()), Depth::Wimpy, 3) {
        let types = [T::TYPE; 2];
        let cases = part.sample(&types, 16384);
        pairs.extend(cases.map(|[x, y, ..]| (T::from_raw(x), T::from_raw(y))));
    }
    pairs
}

/// The bits, with all NaNs made equal.
fn bits<T: Scalar>(value: T) -> u64 {
    canonical(&[T::TYPE], [value.to_raw()])[0]
}

fn real<T: Float>(value: T) -> f64 {
    Format::of(T::TYPE).to_f64(value.to_raw())
}

macro_rules! same {
    ($left:expr, $right:expr, $x:expr, $y:expr) => {
        assert_eq!(
            bits($left),
            bits($right),
            "{} of {:#x?}",
            stringify!($left),
            [bits($x), bits($y)]
        )
    };
}

macro_rules! for_floats {
    ($check:ident) => {
        ($check::<f16>(), $check::<bf16>(), $check::<f32>(), $check::<f64>())
    };
}

macro_rules! for_integers {
    ($check:ident) => {
        ($check::<i8>(), $check::<i16>(), $check::<i32>(), $check::<i64>());
        ($check::<u8>(), $check::<u16>(), $check::<u32>(), $check::<u64>());
    };
}

#[test]
fn a_remainder_is_its_own_remainder() {
    fn floats<T: Float>() {
        for (x, y) in pairs::<T>() {
            for exact in [devmath::fmod, devmath::remainder] {
                same!(exact(exact(x, y), y), exact(x, y), x, y);
            }
            // These can round up to the divisor, whose own remainder is zero.
            for rounded in [devmath::mod_floor, devmath::rem_euclid] {
                let rest = rounded(x, y);
                if real(rest).abs() != real(y).abs() {
                    same!(rounded(rest, y), rest, x, y);
                }
            }
        }
    }
    fn integers<T: Integer>() {
        for (x, y) in pairs::<T>() {
            for exact in [devmath::rem, devmath::mod_floor, devmath::rem_euclid] {
                same!(exact(exact(x, y), y), exact(x, y), x, y);
            }
        }
    }
    for_floats!(floats);
    for_integers!(integers);
}

#[test]
fn quotient_and_remainder_fit_together() {
    fn floats<T: Float>() {
        for (x, y) in pairs::<T>() {
            let (quotient, rest) = devmath::div_mod_floor(x, y);
            same!(quotient, devmath::div_floor(x, y), x, y);
            same!(rest, devmath::mod_floor(x, y), x, y);
            same!(devmath::remquo(x, y).0, devmath::remainder(x, y), x, y);
            if real(quotient).abs() < 2_f64.powi(T::PRECISION as i32 - 3) && real(y).is_finite() {
                let difference = (-real(quotient)).mul_add(real(y), real(x));
                let rounded = T::from_raw(Format::of(T::TYPE).from_f64(difference));
                assert_eq!(real(rounded), real(rest), "{:e} by {:e}", real(x), real(y));
            }
        }
    }
    fn integers<T: Integer>() {
        let value = |number: T| integer_value(T::TYPE, number.to_raw());
        for (x, y) in pairs::<T>() {
            let (quotient, rest) =
                (value(devmath::div_floor(x, y)), value(devmath::mod_floor(x, y)));
            same!(T::from_raw((quotient * value(y) + rest) as u64), x, x, y);
            assert!(value(y) == 0 || (0..value(y).abs()).contains(&(rest * value(y).signum())));
        }
    }
    for_floats!(floats);
    for_integers!(integers);
}

#[test]
fn the_functions_that_rust_has_agree_with_it() {
    macro_rules! floats {
        ($($ty:ty),*) => {$(for (x, y) in pairs::<$ty>() {
            same!(devmath::fmod(x, y), x % y, x, y);
            same!(devmath::rem_euclid(x, y), x.rem_euclid(y), x, y);
            same!(devmath::div_euclid(x, y), x.div_euclid(y), x, y);
        })*};
    }
    macro_rules! integers {
        ($($ty:ty),*) => {$(for (x, y) in pairs::<$ty>().into_iter().filter(|pair| pair.1 != 0) {
            same!(devmath::rem(x, y), x.wrapping_rem(y), x, y);
            same!(devmath::rem_euclid(x, y), x.wrapping_rem_euclid(y), x, y);
        })*};
    }
    floats!(f32, f64);
    integers!(i8, i16, i32, i64, u8, u16, u32, u64);
}

#[test]
fn integer_division_never_traps() {
    fn check<T: Integer>() {
        let [zero, all_set, top] = [0, u64::MAX, 1 << (T::TYPE.bits() - 1)].map(T::from_raw);
        for remainder in [devmath::rem, devmath::mod_floor, devmath::rem_euclid] {
            for x in specials::values(T::TYPE).into_iter().map(T::from_raw) {
                same!(remainder(x, zero), x, x, zero);
                same!(devmath::div_floor(x, zero), all_set, x, zero);
            }
            if T::TYPE.is_signed_integer() {
                same!(remainder(top, all_set), zero, top, all_set);
                same!(devmath::div_floor(top, all_set), top, top, all_set);
            }
        }
    }
    for_integers!(check);
}

#[test]
fn a_prepared_divisor_gives_the_plain_results() {
    macro_rules! compare {
        ($ty:ty: $($name:ident $slice:ident ($($result:ident),+)),*) => {
            let values: Vec<$ty> = specials::values(<$ty>::TYPE).into_iter().map(<$ty>::from_raw).collect();
            let others = pairs::<$ty>().into_iter().step_by(499).map(|pair| pair.0);
            let x: Vec<$ty> = values.iter().copied().chain(others).collect();
            for y in values {
                let divisor = Divisor::new(y);
                same!(divisor.get(), y, y, y);
                $(
                    $(let mut $result = vec![Default::default(); x.len()];)+
                    divisor.$slice(&x, $(&mut $result),+);
                    for (index, &x) in x.iter().enumerate() {
                        let in_slice = [$(bits($result[index])),+];
                        for ($($result),+) in [devmath::$name(x, y), divisor.$name(x)] {
                            let context = (stringify!($name), bits(x), bits(y));
                            assert_eq!([$(bits($result)),+], in_slice, "{context:x?}");
                        }
                    }
                )*
            }
        };
    }
    #[allow(unused_parens)]
    fn numbers<T: Number>() {
        compare!(T: mod_floor mod_floor_slice (rest), rem_euclid rem_euclid_slice (rest),
            div_floor div_floor_slice (quotient));
    }
    #[allow(unused_parens)]
    fn floats<T: Float>() {
        numbers::<T>();
        compare!(T: fmod fmod_slice (rest), remainder remainder_slice (rest),
            remquo remquo_slice (rest, quotient), div_euclid div_euclid_slice (quotient),
            div_mod_floor div_mod_floor_slice (quotient, rest));
    }
    #[allow(unused_parens)]
    fn integers<T: Integer>() {
        numbers::<T>();
        compare!(T: rem rem_slice (rest));
    }
    for_floats!(floats);
    for_integers!(integers);
}

#[test]
#[should_panic(expected = "the slices differ in length")]
fn a_prepared_divisor_refuses_slices_of_different_lengths() {
    Divisor::new(3).rem_slice(&[1, 2, 3], &mut [0; 2]);
}
