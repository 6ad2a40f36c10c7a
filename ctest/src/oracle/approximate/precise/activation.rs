//! The activation functions, from their definitions.

use super::exponential::{LARGE, exp, ln_1p, wide_exp};
use super::special::{SQRT_2, SQRT_PI, normcdf};
use super::wide::Wide;
use xprec::Df64;

/// 1 + e^-z.
fn one_plus_decay(z: Df64) -> Wide {
    match z.hi() {
        size if size < -LARGE => wide_exp(-z),
        size if size > LARGE => 1.0.into(),
        _ => (wide_exp(-z).narrow() + 1.0).into(),
    }
}

pub fn sigmoid(x: f64) -> Wide {
    Wide::from(1.0).over(one_plus_decay(x.into()))
}

pub fn silu(x: f64) -> Wide {
    Wide::from(x).over(one_plus_decay(x.into()))
}

pub fn softplus(x: f64) -> Wide {
    match x {
        _ if x < -LARGE => exp(x),
        _ if x > LARGE => x.into(),
        _ => ln_1p(exp(x).narrow()).into(),
    }
}

pub fn logaddexp(x: f64, y: f64) -> Wide {
    let (larger, smaller) = (x.max(y), x.min(y));
    let rough = smaller - larger;
    let decay = wide_exp(if rough < -1e4 { rough.into() } else { Df64::new(smaller) - larger });
    if rough < -LARGE { decay } else { ln_1p(decay.narrow()).into() }.plus(larger)
}

pub fn gelu(x: f64) -> Wide {
    normcdf(x).times(x.max(-LARGE))
}

pub fn gelu_tanh(x: f64) -> Wide {
    let near = x.clamp(-LARGE, LARGE);
    let cubic = Df64::new(near) * near * near * 44715.0 / 1e6 + near;
    Wide::from(x).over(one_plus_decay(cubic * 2.0 * SQRT_2 / SQRT_PI))
}
