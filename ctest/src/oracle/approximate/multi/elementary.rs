//! Constants and elementary functions of balls, from their Taylor series.

use super::ball::Ball;
use std::sync::OnceLock;

/// The exponential of anything larger is far out of every range, whatever multiplies it.
const SATURATED: f64 = 1e5;

/// `first` and the terms that `next` makes from the one before and its number, counted from 1.
///
/// It stops at the first term that is too small to keep. What is left must be under 256 times that.
pub fn series(first: Ball, mut next: impl FnMut(Ball, f64) -> Ball) -> Ball {
    let (mut sum, mut term, mut number) = (first.clone(), first, 0.0);
    let mut largest = sum.clone();
    loop {
        number += 1.0;
        term = next(term, number);
        if term.is_zero() {
            return sum;
        }
        if term.is_nothing_beside(&largest) {
            return sum.widened(term.top() + 8);
        }
        if term.top() > largest.top() {
            largest = term.clone();
        }
        sum = sum + &term;
    }
}

/// A constant that is computed once for each power of two of bits.
pub struct Constant {
    compute: fn(usize) -> Ball,
    known: [OnceLock<Ball>; 24],
}

impl Constant {
    pub const fn new(compute: fn(usize) -> Ball) -> Constant {
        Constant { compute, known: [const { OnceLock::new() }; _] }
    }

    /// Its value, with the precision of `other`.
    pub fn like(&self, other: &Ball) -> Ball {
        let bits = other.bits.next_power_of_two();
        other.constant(self.known[bits.ilog2() as usize].get_or_init(|| (self.compute)(bits + 32)))
    }
}

pub static PI: Constant = Constant::new(|bits| atan(Ball::new(1.0, bits)) * 4.0);
pub static LN_2: Constant = Constant::new(|bits| odd_series(Ball::new(1.0, bits) / 3.0, 1.0) * 2.0);

/// x + sign x^3 / 3 + x^5 / 5 + ..., which is atanh or atan.
fn odd_series(x: Ball, sign: f64) -> Ball {
    let (ratio, mut power) = (&x * &x * sign, x.clone());
    series(x, |_, k| {
        power = &power * &ratio;
        &power / (2.0 * k + 1.0)
    })
}

pub fn expm1(x: Ball) -> Ball {
    match x.rough().abs() < 0.5 {
        true => series(x.clone(), |term, k| term * &x / (k + 1.0)),
        false => exp(x) - 1.0,
    }
}

pub fn exp(x: Ball) -> Ball {
    let rough = x.rough();
    let twos = (rough.clamp(-SATURATED, SATURATED) * std::f64::consts::LOG2_E).round();
    match rough.abs() > SATURATED {
        true => x.constant(1.0),
        false => expm1(&x - LN_2.like(&x) * twos) + 1.0,
    }
    .scaled(twos as i64)
}

pub fn ln_1p(x: Ball) -> Ball {
    if x.rough().abs() < 0.45 { odd_series(&x / (&x + 2.0), 1.0) * 2.0 } else { ln(x + 1.0) }
}

pub fn ln(x: Ball) -> Ball {
    let twos = x.top() + x.clone().scaled(-x.top()).rough().log2().round() as i64;
    LN_2.like(&x) * twos as f64 + ln_1p(x.scaled(-twos) - 1.0)
}

/// x^n, by squaring.
pub fn whole_power(x: Ball, n: f64) -> Ball {
    let (one, count) = (x.constant(1.0), n.abs() as u64);
    let step = |power: Ball, bit: u32| match count >> bit & 1 {
        0 => &power * &power,
        _ => &power * &power * &x,
    };
    let power = (0..u64::BITS - count.leading_zeros()).rev().fold(one.clone(), step);
    if n < 0.0 { one / power } else { power }
}

/// x^y for a positive `x`, which is exact wherever the result has at most 54 bits.
///
/// Such a result is a power of two, or has an odd part of at least 3. Then y is below 35, and `x`
/// is a square at most five times over.
pub fn power(x: f64, y: f64, bits: usize) -> Ball {
    let (fraction, exponent) = libm::frexp(x);
    let twos = Ball::new(y, bits) * f64::from(exponent - 1);
    let whole = twos.rough().clamp(-SATURATED, SATURATED).round();
    if fraction == 0.5 && (twos - whole).is_zero() {
        return Ball::new(1.0, bits).scaled(whole as i64);
    }
    let (mut x, mut y) = (Ball::new(x, bits), y);
    if y.abs() > 64.0 || (32.0 * y).fract() != 0.0 {
        return exp(ln(x) * y);
    }
    while y.fract() != 0.0 {
        (x, y) = (x.sqrt(), 2.0 * y);
    }
    whole_power(x, y)
}

/// The sine of `rest + quarters * pi / 2`, for a `rest` below 1.
fn turned_sine(rest: Ball, quarters: u8) -> Ball {
    let ratio = -(&rest * &rest);
    let (first, odd) =
        if quarters.is_multiple_of(2) { (rest, 1.0) } else { (rest.constant(1.0), 0.0) };
    let value = series(first, |term, k| term * &ratio / ((2.0 * k + odd) * (2.0 * k + odd - 1.0)));
    if quarters % 4 < 2 { value } else { -value }
}

/// The sine and cosine of `x * pi`, with the precision `bits`.
pub fn sincospi(x: Ball, bits: usize) -> [Ball; 2] {
    let quarters = (&x * 2.0).nearest_integer();
    let quadrant = &quarters & 3_u8;
    let rest = Ball::new(&x - x.constant(quarters) * 0.5, bits);
    let rest = PI.like(&rest) * rest;
    [0, 1].map(|turn| turned_sine(rest.clone(), quadrant + turn))
}

/// `x / pi`, with `bits` bits after the point and more than any `f64` cancels there.
pub fn half_turns(x: Ball) -> Ball {
    let x = Ball::new(&x, x.bits + x.top().max(0) as usize + 64);
    &x / PI.like(&x)
}

pub fn sincos(x: Ball) -> [Ball; 2] {
    sincospi(half_turns(x.clone()), x.bits)
}

pub fn atan(x: Ball) -> Ball {
    match x.rough().abs() < 0.25 {
        true => odd_series(x, -1.0),
        false => atan(&x / ((&x * &x + 1.0).sqrt() + 1.0)) * 2.0,
    }
}

/// The angle of the point (`x`, `y`), for a `y` that is not negative.
pub fn angle(y: Ball, x: Ball) -> Ball {
    let pi = PI.like(&x);
    match x.rough() {
        _ if y.top() > x.top() => pi * 0.5 - atan(x / y),
        ..0.0 => pi + atan(y / x),
        _ => atan(y / x),
    }
}
