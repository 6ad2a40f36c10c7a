//! The error and gamma functions of balls.

use super::ball::Ball;
use super::elementary::{PI, exp, ln, series, sincospi};
use dashu_int::{IBig, UBig};

fn gaussian(x: &Ball) -> Ball {
    exp(-(x * x))
}

/// Whether the terms of erfc's asymptotic series, which fall to e^(-x^2), get small enough.
fn is_far(x: &Ball) -> bool {
    x.rough() > (0.7 * x.bits as f64 + 16.0).sqrt()
}

/// erf(x), for an `x` that is not negative.
pub fn erf(x: Ball) -> Ball {
    if is_far(&x) {
        return -erfc(x) + 1.0;
    }
    let ratio = &x * &x * 2.0;
    let sum = series(&x * 2.0, |term, k| term * &ratio / (2.0 * k + 1.0));
    sum * gaussian(&x) / PI.like(&x).sqrt()
}

pub fn erfc(x: Ball) -> Ball {
    match x.rough() {
        ..0.0 => erf(-x) + 1.0,
        _ if is_far(&x) => gaussian(&x) * erfcx(x),
        // The difference cancels x^2 log2(e) bits. The radius of `x` would not cancel with them.
        rough => {
            let centre = Ball::new(x.clone().centre(), x.bits + (1.5 * rough * rough) as usize);
            let slope = gaussian(&x) * 2.0;
            x.constant(-erf(centre.clone()) + 1.0).widened(((&x - centre) * slope).top())
        }
    }
}

pub fn erfcx(x: Ball) -> Ball {
    if !is_far(&x) {
        return erfc(x.clone()) / gaussian(&x);
    }
    let ratio = x.constant(-0.5) / (&x * &x);
    series(x.constant(1.0), |term, k| term * &ratio * (2.0 * k - 1.0)) / PI.like(&x).sqrt() / x
}

/// The x for which erfc(x) is `y`, and erf(x) is `rest`. The smaller of the two must be exact.
pub fn inverse_erfc(y: Ball, rest: Ball) -> Ball {
    if rest.rough() < 0.0 {
        return -inverse_erfc(-y + 2.0, -rest);
    }
    let (small, is_central) = (y.rough(), rest.rough() < 0.5);
    let excess = |x: Ball| if is_central { erf(x) - &rest } else { &y - erfc(x) };
    let slope = |x: &Ball| gaussian(x) * 2.0 / PI.like(x).sqrt();
    // Newton's method climbs to the root from anywhere below it, as erf is concave.
    let mut x = match is_central {
        true => (&rest * 0.875).centre(),
        false => y.constant(bisect(|x| libm::erfc(x) > 2.0 * small)),
    };
    loop {
        let excess = excess(x.clone());
        let step = &excess / slope(&x);
        if step.top() < x.top() - x.bits as i64 / 2 {
            // The root is within twice the step, and some slope in between leads to it exactly.
            return &x - excess / slope(&x.clone().widened(step.top() + 1));
        }
        x = (x - step).centre();
    }
}

/// About the last x from 0 to 32 for which `holds`.
fn bisect(holds: impl Fn(f64) -> bool) -> f64 {
    let steps = (-12..5).rev().map(|power| 2_f64.powi(power));
    steps.fold(0.0, |x, step| if holds(x + step) { x + step } else { x })
}

/// The first `count` tangent numbers 1, 2, 16, 272, ..., by Knuth and Buckholtz's recurrence.
fn tangent_numbers(count: usize) -> Vec<UBig> {
    let mut numbers = vec![UBig::ONE];
    (1..count).for_each(|k| numbers.push(&numbers[k - 1] * k));
    for k in 1..count {
        for j in k..count {
            numbers[j] = &numbers[j - 1] * (j - k) + &numbers[j] * (j - k + 2);
        }
    }
    numbers
}

/// ln gamma(z) for a positive `z`, by Stirling's series from where that falls by 12 bits a term.
fn ln_gamma_of_positive(mut z: Ball) -> Ball {
    let mut divisor = z.constant(1.0);
    while z.rough() < z.bits as f64 {
        divisor = divisor * &z;
        z = z + 1.0;
    }
    let mut sum = (&z - 0.5) * ln(z.clone()) - &z + ln(PI.like(&z) * 2.0) * 0.5 - ln(divisor);
    let (square, mut power, mut last) = (&z * &z, z.clone(), 0);
    for (k, number) in (1..).zip(tangent_numbers(z.bits / 10)) {
        // B(2k) / (2k (2k - 1)) is T(k) / ((2k - 1) 4^k (4^k - 1)), in alternating signs.
        let four = z.constant(1.0).scaled(2 * k);
        let term =
            z.constant(IBig::from(number)) / ((&four - 1.0) * four * (2 * k - 1) as f64 * &power);
        (power, last) = (-(power * &square), term.top());
        sum = sum + term;
    }
    sum.widened(last)
}

/// ln |gamma(x)|, and whether gamma(x) is negative.
pub fn ln_gamma(x: Ball) -> (Ball, bool) {
    if x.rough() > 0.0 {
        return (ln_gamma_of_positive(x), false);
    }
    let [sine, _] = sincospi(x.clone(), x.bits);
    let is_negative = sine.rough() < 0.0;
    (ln(PI.like(&x) / sine.abs()) - ln_gamma_of_positive(-x + 1.0), is_negative)
}

/// The product of the integers from 1 to `n`.
pub fn factorial(n: f64, bits: usize) -> Ball {
    (1..=n as u32).fold(Ball::new(1.0, bits), |product, k| product * f64::from(k))
}

pub fn gamma(x: Ball) -> Ball {
    // A factorial can be a tie, so it must be exact.
    if let n @ 1.0..200.0 = x.rough()
        && n.fract() == 0.0
    {
        return factorial(n - 1.0, x.bits);
    }
    let (logarithm, is_negative) = ln_gamma(x);
    if is_negative { -exp(logarithm) } else { exp(logarithm) }
}
