//! The error and gamma functions, from their textbook series.

use super::circular::Angle;
use super::exponential::{ln, ln_1p, wide_exp};
use super::taylor::Taylor;
use super::wide::{PI, TINY, Wide};
use crate::oracle::approximate::{formulas, gamma_zeros};
use std::f64::consts::FRAC_2_SQRT_PI;
use std::sync::LazyLock;
use xprec::Df64;

pub(super) const SQRT_2: Df64 = Df64::new_full(std::f64::consts::SQRT_2, -9.667293313452913e-17);
pub(super) const SQRT_PI: Df64 = Df64::new_full(1.772453850905516, -7.666586499825799e-17);
const LN_SQRT_2_PI: Df64 = Df64::new_full(0.9189385332046728, -3.8782941580672414e-17);
const EULER: Df64 = Df64::new_full(std::f64::consts::EULER_GAMMA, -4.942915152430645e-18);
const ZETA_3: f64 = 1.2020569031595942;

/// Below this, `1 - erf` cancels at most 12 bits. Above it, the continued fraction is short.
const SERIES_LIMIT: f64 = 2.5;
/// Above this it is too short to need a table.
const TABLE_LIMIT: f64 = 8.0;

/// From y'' = -2 x y'.
static ERF: LazyLock<Taylor> = LazyLock::new(|| {
    let start = |a| [series(a), Df64::ONE].map(|factor| times_gaussian(factor, a).narrow());
    Taylor::new([0.0, SERIES_LIMIT], start, |a, k, [before, last]| {
        (last * (a * (k + 1.0)) + before * k) / (-0.5 * (k + 1.0) * (k + 2.0))
    })
});

/// The [`continued_fraction`], from y' = 2 x y - 1.
static FRACTION: LazyLock<Taylor> = LazyLock::new(|| {
    let start = |a| {
        let value = continued_fraction(a);
        [value, value * (2.0 * a) - 1.0]
    };
    let next = |a, k, [before, last]: [Df64; 2]| (last * a + before) / (0.5 * k + 1.0);
    Taylor::new([SERIES_LIMIT, TABLE_LIMIT], start, next)
});

/// `factor * 2 e^(-x^2) / sqrt(pi)`.
fn times_gaussian(factor: Df64, x: f64) -> Wide {
    wide_exp(Df64::new(-x) * x).times(factor * 2.0).over(SQRT_PI)
}

pub fn erf(x: f64) -> Wide {
    let x = x.abs();
    if x < TINY {
        return Wide::from(x).times(2.0).over(SQRT_PI);
    }
    if x >= SERIES_LIMIT {
        return (Df64::ONE - erfc(x.min(10.0)).narrow()).into();
    }
    ERF.at(x.into()).into()
}

/// The sum of x (2 x^2)^n / (2n + 1)!!.
fn series(x: f64) -> Df64 {
    let (ratio, mut odd) = (Df64::new(2.0 * x) * x, 1.0);
    let (mut term, mut sum) = (Df64::new(x), Df64::new(x));
    while term.hi() > sum.hi() * 1e-33 {
        odd += 2.0;
        term *= ratio / odd;
        sum += term;
    }
    sum
}

pub fn erfc(x: f64) -> Wide {
    if x < SERIES_LIMIT {
        return (Df64::ONE - erf(x).narrow() * x.signum()).into();
    }
    let x = x.min(40.0);
    times_gaussian(fraction(x), x)
}

fn fraction(x: f64) -> Df64 {
    if x < TABLE_LIMIT { FRACTION.at(x.into()) } else { continued_fraction(x) }
}

/// x / (s + 1 - 1*2 / (s + 5 - 3*4 / (s + 9 - ...))) in s = 2 x^2, which is erfcx(x) sqrt(pi) / 2.
fn continued_fraction(x: f64) -> Df64 {
    let (twice_square, depth) = (Df64::new(2.0 * x) * x, 9 + (400.0 / (x * x)) as u32);
    let (mut above, mut below) = (Df64::ONE, Df64::ZERO);
    for level in (0..depth).rev().map(f64::from) {
        let weight = (2.0 * level + 1.0) * (2.0 * level + 2.0);
        (above, below) = (above * (twice_square + (4.0 * level + 1.0)) - below * weight, above);
    }
    below * x / above
}

pub fn erfcx(x: f64) -> Wide {
    let x = x.max(-40.0);
    match x {
        // The next term is 1 / (2 x^2) of this.
        _ if x > 1e15 => Wide::from(1.0).over(x).over(SQRT_PI),
        _ if x >= SERIES_LIMIT => Wide::from(fraction(x) * 2.0).over(SQRT_PI),
        _ => erfc(x).times(wide_exp(Df64::new(x) * x)),
    }
}

/// The argument's low word changes `erfc` by under 2^-42, so a rough slope is enough.
pub fn normcdf(x: f64) -> Wide {
    let a = SQRT_2 * (-0.5 * x.clamp(-50.0, 50.0));
    let change = a.lo() * FRAC_2_SQRT_PI / formulas::erfcx(a.hi());
    erfc(a.hi()).times(Df64::ONE - change).times(0.5)
}

/// One step of Newton's method from the `f64` value.
pub fn erfinv(x: f64) -> Wide {
    let x = x.abs();
    if x < TINY {
        return Wide::from(x).times(SQRT_PI * 0.5);
    }
    let z = formulas::erfinv(x);
    let step = match x > 0.5 {
        true => tail_step(z, 1.0 - x),
        false => (Df64::new(x) - erf(z).narrow()).hi() * (z * z).exp() / FRAC_2_SQRT_PI,
    };
    (Df64::new(z) + step).into()
}

/// Newton's step from `z` towards the argument at which `erfc` is `t`.
fn tail_step(z: f64, t: f64) -> f64 {
    (erfc(z).over(t).narrow() - 1.0).hi() * formulas::erfcx(z) / FRAC_2_SQRT_PI
}

pub fn erfcinv(y: f64) -> Wide {
    if y >= 0.5 {
        return erfinv(1.0 - y);
    }
    let z = formulas::erfcinv(y);
    (Df64::new(z) + tail_step(z, y)).into()
}

pub fn normcdfinv(p: f64) -> Wide {
    erfcinv(2.0 * p).times(SQRT_2)
}

/// From here on, Stirling's series is within 2^-98 after 11 terms.
const STIRLING_START: f64 = 24.0;

/// Its coefficients B(2k) / (2k (2k - 1)), for k from 11 down to 4.
const STIRLING_TAIL: [f64; 8] = [
    77683.0 / 5796.0,
    -174611.0 / 125400.0,
    43867.0 / 244188.0,
    -3617.0 / 122400.0,
    1.0 / 156.0,
    -691.0 / 360360.0,
    1.0 / 1188.0,
    -1.0 / 1680.0,
];

/// ln(gamma(z) / divisor), for a positive `z`.
fn ln_gamma_over(mut z: Df64, mut divisor: Df64) -> Df64 {
    while z.hi() < STIRLING_START {
        divisor *= z;
        z += 1.0;
    }
    let w = (z * z).recip();
    let tail = STIRLING_TAIL.iter().fold(0.0, |sum, coefficient| sum * w.hi() + coefficient);
    // The first three are 1/12, -1/360 and 1/1260.
    let series = (((w * (2520.0 * tail) + 2.0) * w - 7.0) * w + 210.0) / (z * 2520.0);
    (z - 0.5) * ln(z) - z + LN_SQRT_2_PI + series - ln(divisor)
}

/// ln |gamma(x)|, for `x` below 1 / TINY.
fn ln_gamma(x: f64) -> Df64 {
    if x.abs() < TINY {
        -ln(x.abs())
    } else if x < 0.0 {
        -ln_gamma_over(Df64::ONE - x, PI / Angle::of_half_turns(x).sin().narrow().abs())
    } else {
        ln_gamma_over(x.into(), Df64::ONE)
    }
}

/// ln gamma(1 + t) for a small `t`, where Stirling's series cancels too much.
fn ln_gamma_near_one(t: f64) -> Df64 {
    let pi_squared = PI * PI;
    let tail = t * (t * pi_squared.hi().powi(2) / 360.0 - ZETA_3 / 3.0);
    ((pi_squared / 12.0 + tail) * t - EULER) * t
}

pub fn lgamma(x: f64) -> Wide {
    const NEAR: f64 = 2e-6;
    if x > 1.0 / TINY {
        Wide::from(x).times(ln(x) - 1.0)
    } else if (x - 1.0).abs() < NEAR {
        ln_gamma_near_one(x - 1.0).into()
    } else if (x - 2.0).abs() < NEAR {
        (ln_gamma_near_one(x - 2.0) + ln(x - 1.0)).into()
    } else {
        let value = ln_gamma(x);
        // Its absolute error is about 2^-96.
        let has_cancelled = x < 0.0 && value.hi().abs() < 0.5_f64.powi(20);
        if has_cancelled { gamma_zeros::lgamma(x, ln_1p) } else { value }.into()
    }
}

pub fn tgamma(x: f64) -> Wide {
    wide_exp(ln_gamma(x.min(200.0)))
}
