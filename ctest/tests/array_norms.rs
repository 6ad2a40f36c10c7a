//! `norm` and `rnorm`, which take an array and so have no row in the catalog, against their oracle.

use devmath::catalog::Bound;
use devmath::{Float, Type, bf16, f16, norm, rnorm};
use devmath_ctest::format::Format;
use devmath_ctest::oracle::approximate::precise::{Wide, inverse_length, length};
use devmath_ctest::plan::Random;
use devmath_ctest::verdict::Near;
use rand::{RngExt, SeedableRng};

fn error<T: Float>(truth: fn(&[f64]) -> Wide, sides: &[T], actual: T) -> f64 {
    let format = Format::of(T::TYPE);
    let sides = Vec::from_iter(sides.iter().map(|side| format.to_f64(side.to_raw())));
    let near = truth(&sides).replace_magnitude(Near::to(1.0));
    let excess = if T::TYPE == Type::F64 { near.excess } else { 0.0 };
    Near { excess, ..near }.error(format, format.to_f64(actual.to_raw()))
}

#[track_caller]
fn assert_within_bound<T: Float>(sides: &[T]) {
    let errors = [error(length, sides, norm(sides)), error(inverse_length, sides, rnorm(sides))];
    let (bound, start) = (Bound::OneUlp.ulp(T::TYPE), &sides[..sides.len().min(8)]);
    assert!(errors.iter().all(|&ulp| ulp < bound), "{errors:?} at {}: {start:?}", sides.len());
}

/// Arrays whose magnitudes span up to 40 binades, anywhere from the subnormals to overflow.
fn check_seeded<T: Float>() {
    let (format, mut random) = (Format::of(T::TYPE), Random::seed_from_u64(0));
    for round in 0..20_000 {
        let count = random.random_range(1..if round % 100 == 0 { 10_000 } else { 12 });
        let top = match round % 4 {
            0 => random.random_range(1..2 * format.min_normal()),
            1 => format.infinity() - random.random_range(1..4 * format.min_normal()),
            _ => random.random_range(1..format.infinity()),
        };
        let bottom = top.saturating_sub(random.random_range(0..40) * format.min_normal()).max(1);
        let mut side =
            || random.random_range(bottom..=top) | random.random::<u64>() & format.sign_mask();
        assert_within_bound(&Vec::from_iter((0..count).map(|_| T::from_raw(side()))));
    }
}

#[test]
fn seeded_arrays_are_within_the_bound() {
    check_seeded::<f16>();
    check_seeded::<bf16>();
    check_seeded::<f32>();
    check_seeded::<f64>();
}

#[test]
fn long_arrays_lose_nothing_where_a_plain_sum_does() {
    let mut sides = vec![0.1_f32; 3 << 20];
    assert_within_bound(&sides);
    let plain = sides.iter().map(|side| side * side).sum::<f32>().sqrt();
    assert!(error(length, &sides, plain) > 1000.0);

    // Each later square is below half a ULP of the sum.
    sides[0] = 500.0;
    assert_within_bound(&sides);
    assert_eq!(norm(&vec![0.7_f32; 1 << 24]), 0.7 * 4096.0);
}

fn check_special<T: Float>() {
    let (infinity, nan) = (f64::INFINITY, f64::NAN);
    let results = |sides: &[f64]| {
        let sides = Vec::from_iter(sides.iter().map(|&side| T::from_f64(side)));
        [norm(&sides), rnorm(&sides)].map(T::to_raw)
    };
    let [zero, infinite] = [0.0, infinity].map(|value| T::from_f64(value).to_raw());
    for sides in [&[][..], &[-0.0], &[0.0, -0.0, 0.0]] {
        assert_eq!(results(sides), [zero, infinite]);
    }
    for sides in [&[-infinity][..], &[nan, 1.0, infinity], &[-infinity, nan, nan]] {
        assert_eq!(results(sides), [infinite, zero]);
    }
    for sides in [&[nan][..], &[0.0, nan], &[nan, 1.0]] {
        assert!(results(sides).iter().all(|&raw| Format::of(T::TYPE).is_quiet_nan(raw)));
    }
}

#[test]
fn special_values_are_cuda_s() {
    check_special::<f16>();
    check_special::<bf16>();
    check_special::<f32>();
    check_special::<f64>();
}

/// The true length is 65,519.9996, which is the threshold of overflow once it is rounded to `f32`.
#[test]
fn a_16_bit_length_just_below_overflow_is_finite() {
    let [x, y, z] = [65504.0, 1447.0, 50.25].map(f16::from_f32);
    assert_eq!([devmath::norm3d(x, y, z), norm(&[x, y, z])], [x; 2]);
}
