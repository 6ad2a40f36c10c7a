//! The rows of the roots.

use super::*;

reals! {
    cbrt(x) {
        value: libm::cbrt(x),
        precise: precise::rootn(x, 3.0),
        witness: fpmath::cbrt(x),
        aims: |_| Aims::line(ANY, &[8.0]),
    }
    rcbrt(x) {
        value: 1.0 / libm::cbrt(x),
        precise: precise::rootn(x, -3.0),
        mpfr: Some("1/cbrt"),
        aims: |_| Aims::line(ANY, &[8.0]),
    }
    rsqrt(x) {
        value: 1.0 / libm::sqrt(x),
        precise: precise::rootn(x, -2.0),
        witness: fpmath::pow(x, -0.5),
        mpfr: Some("rec_sqrt"),
        aims: |_| Aims::line(ANY, &[2.0, 16.0]).around(&[1.0, SQRT_2, 1.0 / SQRT_2]).positive(),
    }
    hypot(x, y) {
        value: libm::hypot(x, y),
        precise: precise::length(&[x, y]),
        witness: fpmath::hypot(x, y),
    }
    rhypot(x, y) {
        value: 1.0 / length([x, y]),
        precise: precise::inverse_length(&[x, y]),
        mpfr: Some("1/hypot"),
        prescribed: has_special_length([x, y]),
        aims: |scale| scale.sides(2),
    }
    norm3d(x, y, z) {
        value: length([x, y, z]),
        precise: precise::length(&[x, y, z]),
        mpfr: Some("hypot"),
        prescribed: has_special_length([x, y, z]),
        aims: |scale| scale.sides(3),
    }
    rnorm3d(x, y, z) {
        value: 1.0 / length([x, y, z]),
        precise: precise::inverse_length(&[x, y, z]),
        mpfr: Some("1/hypot"),
        prescribed: has_special_length([x, y, z]),
        aims: |scale| scale.sides(3),
    }
    norm4d(x, y, z, w) {
        value: length([x, y, z, w]),
        precise: precise::length(&[x, y, z, w]),
        mpfr: Some("hypot"),
        prescribed: has_special_length([x, y, z, w]),
        aims: |scale| scale.sides(4),
    }
    rnorm4d(x, y, z, w) {
        value: 1.0 / length([x, y, z, w]),
        precise: precise::inverse_length(&[x, y, z, w]),
        mpfr: Some("1/hypot"),
        prescribed: has_special_length([x, y, z, w]),
        aims: |scale| scale.sides(4),
    }
}

/// An infinite side wins over a NaN. The squares of narrower types are exact and in range.
#[inline(always)]
fn length<const N: usize>(sides: [f64; N]) -> f64 {
    match sides.iter().any(|side| side.is_infinite()) {
        true => f64::INFINITY,
        false => libm::sqrt(sides.iter().map(|side| side * side).sum()),
    }
}

/// Whether all sides are zero, or any is not finite.
#[inline(always)]
fn has_special_length<const N: usize>(sides: [f64; N]) -> bool {
    sides.iter().all(|&side| side == 0.0) || sides.iter().any(|side| !side.is_finite())
}
