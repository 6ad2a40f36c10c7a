//! The conversions of the 16-bit floats on the CPU, against the oracles' integer arithmetic.

use devmath::{Float, bf16, f16};
use devmath_ctest::format::Format;
use rayon::prelude::*;

fn assert_narrows<T: Float<Wide = f32>>(wide: u32) {
    let (format, value) = (Format::of(T::TYPE), f32::from_bits(wide));
    let actual = T::narrow(value).to_raw();
    match value.is_nan() {
        true => assert!(format.is_quiet_nan(actual), "{} of {wide:#x}", T::TYPE),
        false => assert_eq!(actual, format.from_f64(value.into()), "{} of {wide:#x}", T::TYPE),
    }
}

#[test]
fn every_value_widens_exactly() {
    fn check<T: Float<Wide = f32>>() {
        for raw in 0..1 << 16 {
            let (actual, expected) = (T::from_raw(raw).widen(), Format::of(T::TYPE).to_f64(raw));
            assert_eq!(actual.is_sign_negative(), raw >> 15 == 1, "{} {raw:#x}", T::TYPE);
            let is_same = f64::from(actual) == expected || actual.is_nan() && expected.is_nan();
            assert!(is_same, "{} {raw:#x}", T::TYPE);
        }
    }
    check::<f16>();
    check::<bf16>();
}

/// Every value and every tie of both types has zeros in the low 12 bits of its `f32`.
#[test]
fn narrowing_is_right_on_and_beside_every_value_and_every_tie() {
    for boundary in (0..=u32::MAX).step_by(1 << 12) {
        for wide in [boundary, boundary + 1, boundary + 0xfff] {
            assert_narrows::<f16>(wide);
            assert_narrows::<bf16>(wide);
        }
    }
}

/// On and beside every value and every tie of both types, and the ends of the range.
pub fn doubles() -> impl Iterator<Item = f64> {
    let boundaries = (0..=u32::MAX).step_by(1 << 12).map(|bits| f64::from(f32::from_bits(bits)));
    let all = boundaries.chain([f64::MIN_POSITIVE, -1e-60, 3.5e38, f64::MIN]);
    all.flat_map(|value| [value.next_down(), value, value.next_up()])
}

#[test]
fn an_f64_narrows_with_one_rounding() {
    fn check<T: Float>() {
        let format = Format::of(T::TYPE);
        for value in doubles() {
            let actual = T::from_f64(value).to_raw();
            match value.is_nan() {
                true => assert!(format.is_quiet_nan(actual), "{} of {value:e}", T::TYPE),
                false => assert_eq!(actual, format.from_f64(value), "{} of {value:e}", T::TYPE),
            }
        }
    }
    check::<f16>();
    check::<bf16>();
}

#[test]
#[ignore = "all 2^32 values"]
fn every_f32_narrows_to_the_nearest_value() {
    (0..=u32::MAX).into_par_iter().for_each(|wide| {
        assert_narrows::<f16>(wide);
        assert_narrows::<bf16>(wide);
    });
}
