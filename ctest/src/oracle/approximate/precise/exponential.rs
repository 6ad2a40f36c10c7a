//! Exponentials, logarithms, powers and the hyperbolic functions.

use super::taylor::Taylor;
use super::wide::{LN_2, LN_10, TINY, Wide, scale};
use std::f64::consts::{FRAC_1_SQRT_2, LOG2_E};
use std::sync::LazyLock;
use xprec::Df64;

/// The exponential of anything larger is far out of range.
const SATURATED: f64 = 2000.0;
/// Beyond this, e^-x is nothing beside 1.
pub(super) const LARGE: f64 = 100.0;

static EXPM1: LazyLock<Taylor> = LazyLock::new(|| {
    let start = |a| [0.0, 1.0].map(|one| Df64::new(a).exp_m1() + one);
    Taylor::new([-0.75, 0.75], start, |_, k, [_, last]| last / (k + 2.0))
});

static LN_1P: LazyLock<Taylor> = LazyLock::new(|| {
    let start = |a| [Df64::new(a).ln_1p(), Df64::new(1.0 + a).recip()];
    Taylor::new([-0.5, 0.5], start, |a, k, [_, last]| -last * (k + 1.0) / ((k + 2.0) * (1.0 + a)))
});

pub(super) fn wide_exp(t: Df64) -> Wide {
    let t = if t.hi().abs() > SATURATED { SATURATED.copysign(t.hi()).into() } else { t };
    let exponent = (t.hi() * LOG2_E) as i32;
    Wide { significand: EXPM1.at(t - LN_2 * f64::from(exponent)) + 1.0, exponent }
}

/// e^(a b), where the product may overflow.
fn exp_of_product(a: Df64, b: f64) -> Wide {
    let rough = a.hi() * b;
    wide_exp(if rough.abs() > SATURATED { rough.into() } else { a * b })
}

fn narrow_expm1(t: impl Into<Df64>) -> Df64 {
    let t = t.into();
    if t.hi().abs() < 0.5 { EXPM1.at(t) } else { wide_exp(t).narrow() - 1.0 }
}

/// e^(a b) - 1, for an `a` near 1.
fn expm1_of_product(a: Df64, b: f64) -> Wide {
    match b {
        _ if b.abs() < TINY => Wide::from(b).times(a),
        _ if a.hi() * b > LARGE => exp_of_product(a, b),
        _ => narrow_expm1(a * b.max(-SATURATED)).into(),
    }
}

pub(super) fn ln_1p(t: Df64) -> Df64 {
    if t.hi().abs() < 0.5 { LN_1P.at(t) } else { ln(t + 1.0) }
}

pub(super) fn ln(x: impl Into<Df64>) -> Df64 {
    let x = x.into();
    let (fraction, exponent) = libm::frexp(x.hi());
    let exponent = exponent - i32::from(fraction < FRAC_1_SQRT_2);
    LN_2 * f64::from(exponent) + ln_1p(scale(x, -exponent) - 1.0)
}

/// For a function that is close to `x` near zero.
pub(super) fn unless_tiny(x: f64, function: impl Fn(f64) -> Wide) -> Wide {
    if x.abs() < TINY { x.into() } else { function(x) }
}

pub fn exp(x: f64) -> Wide {
    wide_exp(x.into())
}

pub fn exp2(x: f64) -> Wide {
    exp_of_product(LN_2, x)
}

pub fn exp10(x: f64) -> Wide {
    exp_of_product(LN_10, x)
}

pub fn expm1(x: f64) -> Wide {
    unless_tiny(x, |x| if x > LARGE { exp(x) } else { narrow_expm1(x).into() })
}

pub fn exp2m1(x: f64) -> Wide {
    expm1_of_product(LN_2, x)
}

pub fn exp10m1(x: f64) -> Wide {
    expm1_of_product(LN_10, x)
}

pub fn sinh(x: f64) -> Wide {
    if x.abs() > LARGE {
        return cosh(x);
    }
    unless_tiny(x, |x| {
        let growth = narrow_expm1(x.abs());
        Wide::from(growth + growth / (growth + 1.0)).times(0.5)
    })
}

pub fn cosh(x: f64) -> Wide {
    let power = exp(x.abs());
    let sum = || (power.narrow() + power.narrow().recip()).into();
    if x.abs() > LARGE { power } else { sum() }.times(0.5)
}

pub fn tanh(x: f64) -> Wide {
    unless_tiny(x, |x| {
        let growth = narrow_expm1(2.0 * x.abs().min(LARGE));
        (growth / (growth + 2.0)).into()
    })
}

pub fn log(x: f64) -> Wide {
    ln(x).into()
}

pub fn log2(x: f64) -> Wide {
    log(x).over(LN_2)
}

pub fn log10(x: f64) -> Wide {
    log(x).over(LN_10)
}

pub fn log1p(x: f64) -> Wide {
    unless_tiny(x, |x| ln_1p(x.into()).into())
}

pub fn asinh(x: f64) -> Wide {
    if x.abs() > 1.0 / TINY {
        return acosh(x.abs());
    }
    unless_tiny(x, |x| {
        let square = Df64::new(x) * x;
        ln_1p(square / ((square + 1.0).sqrt() + 1.0) + x.abs()).into()
    })
}

pub fn acosh(x: f64) -> Wide {
    let t = Df64::new(x) - 1.0;
    if x > 1.0 / TINY { ln(x) + LN_2 } else { ln_1p(t + (t * (t + 2.0)).sqrt()) }.into()
}

pub fn atanh(x: f64) -> Wide {
    unless_tiny(x.abs(), |x| (ln_1p(2.0 * x / (Df64::ONE - x)) * 0.5).into())
}

pub fn pow(x: f64, y: f64) -> Wide {
    exp_of_product(ln(x.abs()), y)
}

pub fn compoundn(x: f64, n: f64) -> Wide {
    exp_of_product(log1p(x).narrow(), n)
}

pub fn rootn(x: f64, n: f64) -> Wide {
    wide_exp(ln(x.abs()) / n)
}

/// The length of a vector of finite `sides`, which are not all zero.
pub fn length(sides: &[f64]) -> Wide {
    let exponent = libm::frexp(sides.iter().fold(0.0, |largest, side| side.abs().max(largest))).1;
    let scaled = sides.iter().map(|&side| scale(side.into(), -exponent));
    let squares = scaled.fold(Df64::from(0.0), |sum, side| sum + side * side);
    Wide { significand: squares.sqrt(), exponent }
}

/// Its reciprocal.
pub fn inverse_length(sides: &[f64]) -> Wide {
    Wide::from(1.0).over(length(sides))
}
