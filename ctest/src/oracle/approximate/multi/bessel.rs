//! The Bessel functions of balls, from their power series and Hankel's expansion.

use super::ball::Ball;
use super::elementary::{Constant, PI, half_turns, ln, series, sincospi, whole_power};
use super::special::factorial;

/// The largest order and argument for a power series, whose work grows as the cube of its argument.
const REACH: f64 = 2048.0;

/// Euler's constant. Brent and McMillan's quotient is within 4 e^(-4n) of it.
static EULER: Constant = Constant::new(|bits| {
    let n = Ball::new((bits / 5) as f64, bits);
    let quotient = weighted(0.0, &n, 1.0) / ascending(0.0, &n, 1.0) * 0.5;
    (quotient - ln(n)).widened(-(bits as i64))
});

/// The sum of sign^k h^(2k + n) / (k! (n + k)!), which is I or J at 2h.
fn ascending(n: f64, h: &Ball, sign: f64) -> Ball {
    let ratio = h * h * sign;
    series(whole_power(h.clone(), n) / factorial(n, h.bits), |term, k| {
        term * &ratio / (k * (n + k))
    })
}

/// The same with each term times the harmonic numbers H(k) + H(n + k).
fn weighted(n: f64, h: &Ball, sign: f64) -> Ball {
    let (one, ratio) = (h.constant(1.0), h * h * sign);
    let mut term = whole_power(h.clone(), n) / factorial(n, h.bits);
    let mut weight = (1..=n as u32).fold(h.constant(0.0), |sum, k| sum + &one / f64::from(k));
    series(&term * &weight, |_, k| {
        term = &term * &ratio / (k * (n + k));
        weight = &weight + &one * (n + 2.0 * k) / (k * (n + k));
        &term * &weight
    })
}

/// I(n, x), for an `x` that is not negative. Beyond the reach, it overflows all the same.
pub fn modified(n: f64, x: f64, bits: usize) -> Ball {
    ascending(n, &(Ball::new(x.min(REACH), bits) * 0.5), 1.0)
}

/// J(n, x) and Y(n, x), where the terms of Hankel's expansion fall from the start and far enough.
fn hankel(n: f64, x: Ball) -> [Ball; 2] {
    let four_squares = x.constant(2.0 * n) * (2.0 * n);
    let ratio = |k: f64| (&four_squares - (2.0 * k - 1.0) * (2.0 * k - 1.0)) / (&x * (8.0 * k));
    let [p, q] = [(x.constant(1.0), 0.0), (ratio(1.0), 1.0)].map(|(first, odd)| {
        series(first, |term, k| -(term * ratio(2.0 * k + odd - 1.0) * ratio(2.0 * k + odd)))
    });
    let [sine, cosine] = sincospi(half_turns(x.clone()) - (0.5 * n + 0.25), x.bits);
    let envelope = (PI.like(&x) * x * 0.5).sqrt();
    [(&p * &cosine - &q * &sine) / &envelope, (p * sine + q * cosine) / envelope]
}

/// J(n, x), or Y(n, x) of the second kind, for a positive `x` and an `n` that is not negative.
/// There is none where the order is large, and the argument beyond reach but below n^2 / 2.
pub fn ordinary(is_second_kind: bool, n: f64, x: f64, bits: usize) -> Option<Ball> {
    if x > 0.4 * bits as f64 + 16.0 + 0.5 * n * n {
        let [first, second] = hankel(n, Ball::new(x, bits));
        return Some(if is_second_kind { second } else { first });
    }
    if n.max(x) > REACH {
        return None;
    }
    // The terms grow to e^x before they cancel.
    let h = Ball::new(x, bits + (1.5 * x) as usize) * 0.5;
    let first = ascending(n, &h, -1.0);
    if !is_second_kind {
        return Some(first);
    }
    let mut sum = (ln(h.clone()) + EULER.like(&h)) * first * 2.0 - weighted(n, &h, -1.0);
    let mut pole = factorial(n, h.bits) / whole_power(h.clone(), n);
    for k in (0..n as u32).map(f64::from) {
        // This makes it (n - k - 1)! h^(2k - n) / k!.
        pole = pole / (n - k);
        sum = sum - &pole;
        pole = pole * &h * &h / (k + 1.0);
    }
    Some(sum / PI.like(&h))
}
