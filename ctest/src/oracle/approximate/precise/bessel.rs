//! The Bessel functions, as wide numbers.

use super::exponential::exp;
use super::wide::Wide;
use crate::oracle::approximate::bessel::{self, Double, GROWTH_START, Kind};
use xprec::Df64;

fn wide(Double(high, low): Double, exponent: i32) -> Wide {
    Wide { significand: Df64::new_full(high, low), exponent }
}

pub fn ordinary_bessel(kind: Kind, n: f64, x: f64) -> Wide {
    let (value, exponent) = bessel::precise(kind, n, x);
    wide(value, exponent)
}

pub fn modified_bessel(order: u32, x: f64) -> Wide {
    let a = x.abs().min(800.0);
    let series = wide(bessel::modified(order, a), 0);
    match order {
        _ if a >= GROWTH_START => series.times(exp(a)),
        0 => series,
        _ => series.times(a).times(0.5),
    }
}
