//! The Bessel functions, in `f64` or in double-double.
//!
//! J and Y come from Miller's recurrence below 32, and from Debye's expansion beyond. The recurrence
//! over orders runs up from there. Where J falls with the order, it comes from Y and a continued fraction.

mod debye;
mod low_orders;
mod number;

#[cfg(feature = "std")]
pub use low_orders::ZEROS;
pub use number::Double;
use number::{Number, listed};

/// J or Y.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    First,
    Second,
}

/// Below this, each function is its first term.
const TINY: f64 = 1e-20;
/// An exponent that is out of every range.
const FAR_OUT: i32 = 4000;

/// The first term of a function at a tiny `x`, as a number and a power of two.
fn first_term<N: Number>(kind: Kind, order: u32, x: f64) -> (N, i32) {
    let (fraction, exponent) = libm::frexp(x);
    let exponent = (exponent - 1) * order as i32;
    let first =
        (1..=order).fold(N::from(1.0), |term, k| term * fraction.into() / f64::from(k).into());
    let pi = N::from(Double::PI);
    match (kind, order) {
        (Kind::First, _) => (first, exponent),
        (Kind::Second, 0) => (low_orders::logarithm::<N>(x) * 2.0.into() / pi, 0),
        (Kind::Second, _) => (N::from(-1.0) / (first * pi * f64::from(order).into()), -exponent),
    }
}

/// J(n + 1) / J(n), for an order `n` that is not below x. `unit` is 2 / x.
fn falling_ratio<N: Number>(n: f64, unit: N) -> N {
    // The fraction's error is about the inverse square of its denominator.
    let (mut top, mut below, mut here) = (n + 1.0, 0.0, 1.0);
    while here * here < 1e4 / N::NEGLIGIBLE.max(1e-26) {
        (below, here) = (here, unit.rough() * top * here - below);
        top += 1.0;
    }
    let (mut above, mut here) = (N::from(0.0), N::from(1.0));
    while top > n {
        (above, here) = (here, unit * top.into() * here - above);
        top -= 1.0;
    }
    above / here
}

/// J or Y of a positive finite `x`, as a number and a power of two.
fn positive<N: Number>(kind: Kind, order: u32, x: f64) -> (N, i32) {
    let n = f64::from(order);
    let is_falling = kind == Kind::First && n >= x && order > 1;
    // J and Y are about e to minus and plus this.
    let depth = || {
        n * (libm::log(n + libm::sqrt(n * n - x * x)) - libm::log(x)) - libm::sqrt(n * n - x * x)
    };
    if n > x && order > 1 && depth() > 780.0 {
        return if is_falling { (1.0.into(), -FAR_OUT) } else { ((-1.0).into(), FAR_OUT) };
    } else if x < TINY {
        return first_term(kind, order, x);
    } else if let Some(value) = low_orders::near_zero(kind, order, x) {
        return (value, 0);
    }

    let (highest, climbed) =
        (debye::highest_order(x), if is_falling { Kind::Second } else { kind });
    let expanded = |order| {
        let [j, y] = debye::both::<N>(order, x);
        if climbed == Kind::First { j } else { y }
    };
    if n <= highest {
        return (expanded(n), 0);
    }
    let mut k = libm::floor(highest).max(1.0);
    let [mut below, mut here] = if highest < 0.0 {
        low_orders::miller(climbed, x)
    } else {
        [expanded(k - 1.0), expanded(k)]
    };
    if order == 0 {
        return (below, 0);
    }
    let (unit, mut exponent) = (N::from(2.0) / x.into(), 0);
    while k < n {
        (below, here) = (here, unit * k.into() * here - below);
        k += 1.0;
        if here.rough().abs() > 1e100 {
            let shrink = N::from(1.0 / (1_u128 << 127) as f64);
            (below, here, exponent) = (below * shrink, here * shrink, exponent + 127);
        }
    }
    if !is_falling {
        return (here, exponent);
    }
    // The Wronskian J(n + 1) Y(n) - J(n) Y(n + 1) is 2 / (pi x).
    let cross = (falling_ratio(n, unit) - unit * n.into()) * here + below;
    (unit / (cross * Double::PI.into()), -exponent)
}

/// Whether the function of order `n` at `x` is minus that of |`n`| at |`x`|.
#[inline(always)]
fn is_negated(kind: Kind, n: f64, x: f64) -> bool {
    n as i32 & 1 != 0 && (n < 0.0) != (kind == Kind::First && x.is_sign_negative())
}

/// J or Y in double-double and a power of two, where it is neither prescribed nor a NaN.
#[cfg(feature = "std")]
pub fn precise(kind: Kind, n: f64, x: f64) -> (Double, i32) {
    let (value, exponent) = positive::<Double>(kind, n.abs() as u32, x.abs());
    (if is_negated(kind, n, x) { -value } else { value }, exponent)
}

/// J or Y of the order `n`, within 2^-20 ULP of an `f32` or of the absolute bound.
pub fn value(kind: Kind, n: f64, x: f64) -> f64 {
    let (order, a) = (n.abs() as u32, x.abs());
    let value = match kind {
        _ if x.is_nan() => x,
        Kind::Second if x < 0.0 => f64::NAN,
        _ if a == f64::INFINITY => 0.0,
        Kind::First if a == 0.0 => f64::from(u8::from(order == 0)),
        Kind::Second if a == 0.0 => f64::NEG_INFINITY,
        _ => {
            // An `f64` will do for a short recurrence or a small phase, unless it cancels.
            let is_easy = order <= 16 || n * n < 16.0 * a;
            let (mut value, mut exponent) =
                if is_easy { positive::<f64>(kind, order, a) } else { (0.0, 0) };
            if !is_easy || order < 2 && a > 0.5 && value * value * a < 1.0 / 512.0 {
                let precise = positive::<Double>(kind, order, a);
                (value, exponent) = (precise.0.rough(), precise.1);
            }
            libm::ldexp(value, exponent)
        }
    };
    if is_negated(kind, n, x) { -value } else { value }
}

/// The share of its absolute bound that a function of order 0 or 1 has at `x`.
#[inline(always)]
pub fn share_at_zeros(x: f64) -> f64 {
    if x.abs() < 8.0 { 0.0 } else { libm::sqrt(8.0 / x.abs()) }
}

/// The same for `jn` and `yn`, whose whole bound is one ULP of 16.
#[inline(always)]
pub fn share_in_waves(n: f64, x: f64) -> f64 {
    let (n, x) = (n.abs(), x.abs());
    if x <= n {
        return 0.0;
    }
    let turning = libm::cbrt(n / x * n * n / x * n / x);
    let envelope = 1.0 / libm::sqrt(libm::sqrt((x - n) / x * (1.0 + n / x) + turning / x) * x);
    envelope * (n * n / x / 131_072.0).max(1.0) / 16.0
}

/// From here on, I's asymptotic series is within 2^-85.
pub const GROWTH_START: f64 = 30.0;

/// I of order 0 or 1 at a positive `x`, over (x / 2)^`order`, or from [`GROWTH_START`] on over e^x.
pub fn modified<N: Number>(order: u32, x: f64) -> N {
    static STEPS: [Double; 70] = listed!(70, Double(0.0, 0.0), |k, _| Double::ratio(1, k));
    let (mut term, mut sum) = (N::from(1.0), N::from(1.0));
    let is_far = x >= GROWTH_START;
    let small = if is_far { N::from(0.125) / x.into() } else { N::from(0.25 * x) * x.into() };
    for (k, (&step, &next)) in STEPS.iter().zip(&STEPS[order as usize & 1..]).enumerate().skip(1) {
        let odd = (2 * k - 1) as f64;
        let factor = if is_far { N::from(odd * odd - 4.0 * f64::from(order)) } else { next.into() };
        term = term * (small * step.into() * factor);
        sum = sum + term;
        if term.rough().abs() < sum.rough() * N::NEGLIGIBLE.max(1e-25) {
            break;
        }
    }
    if is_far { sum / (N::from(Double::PI) * (2.0 * x).into()).sqrt() } else { sum }
}

/// I of order 0 or 1.
pub fn modified_value(order: u32, x: f64) -> f64 {
    // Far beyond overflow.
    let a = if x.abs() > 800.0 { 800.0 } else { x.abs() };
    let factor = match order {
        _ if a >= GROWTH_START => libm::exp(a),
        0 => 1.0,
        _ => 0.5 * a,
    };
    let magnitude = if x.is_nan() { x } else { factor * modified::<f64>(order, a) };
    if order == 0 { magnitude } else { magnitude.copysign(x) }
}
