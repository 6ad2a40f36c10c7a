//! The rows of the Bessel functions.

use super::super::bessel::Kind::{First, Second};
use super::super::bessel::{modified_value, share_at_zeros, share_in_waves, value};
use super::*;
#[cfg(feature = "std")]
use super::super::bessel::{Kind, ZEROS};

/// The aims of a function of order 0 or 1.
#[cfg(feature = "std")]
fn waves(scale: Scale, kind: Kind, order: u32) -> Aims {
    let own = ZEROS.into_iter().filter(|zero| (zero.0, zero.1) == (kind, order));
    let aims = scale
        .up_to(f64::MAX, &[1.0, 8.0, 40.0, 1e5])
        // The zeros, the extrema and the ends of the reduction are all next to these.
        .multiples(PI / 4.0, 1e7)
        .around(&[0.5, 8.0])
        .zeros(&Vec::from_iter(own.map(|zero| zero.2)));
    if kind == First { aims } else { aims.positive() }
}

#[cfg(feature = "std")]
fn growth(scale: Scale) -> Aims {
    let limit = -scale.zero * LN_2;
    scale.up_to(limit, &[8.0, 32.0, limit]).multiples(LN_2 / 2.0, limit).around(&[8.0])
}

reals! {
    cyl_bessel_i0(x) {
        value: modified_value(0, x),
        precise: precise::modified_bessel(0, x),
        mpfr: None,
        range: [1.0, f64::INFINITY],
        aims: |scale| growth(scale),
    }
    cyl_bessel_i1(x) {
        value: modified_value(1, x),
        precise: precise::modified_bessel(1, x),
        mpfr: None,
        aims: |scale| growth(scale),
    }
    j0(x) {
        value: value(First, 0.0, x),
        precise: precise::ordinary_bessel(First, 0.0, x),
        range: UP_TO_ONE,
        cancellation: share_at_zeros(x),
        aims: |scale| waves(scale, First, 0),
    }
    j1(x) {
        value: value(First, 1.0, x),
        precise: precise::ordinary_bessel(First, 1.0, x),
        cancellation: share_at_zeros(x),
        aims: |scale| waves(scale, First, 1),
    }
    y0(x) {
        value: value(Second, 0.0, x),
        precise: precise::ordinary_bessel(Second, 0.0, x),
        cancellation: share_at_zeros(x),
        aims: |scale| waves(scale, Second, 0),
    }
    y1(x) {
        value: value(Second, 1.0, x),
        precise: precise::ordinary_bessel(Second, 1.0, x),
        cancellation: share_at_zeros(x),
        aims: |scale| waves(scale, Second, 1),
    }
    jn(n: i32, x) {
        value: value(First, n, x),
        precise: precise::ordinary_bessel(First, n, x),
        range: UP_TO_ONE,
        prescribed: is_special_at_order(n, x),
        cancellation: share_of_order(n, x),
        aims: |scale| scale.orders(true),
    }
    yn(n: i32, x) {
        value: value(Second, n, x),
        precise: precise::ordinary_bessel(Second, n, x),
        prescribed: is_special_at_order(n, x),
        cancellation: share_of_order(n, x),
        aims: |scale| scale.orders(false),
    }
}

/// An order of zero is nothing special.
#[inline(always)]
fn is_special_at_order(_: f64, x: f64) -> bool {
    is_special(x)
}

/// Orders 0 and 1 keep their own bound, which is 2^-13 of the whole.
#[inline(always)]
fn share_of_order(n: f64, x: f64) -> f64 {
    if n.abs() < 2.0 { share_at_zeros(x) / 8192.0 } else { share_in_waves(n, x) }
}
