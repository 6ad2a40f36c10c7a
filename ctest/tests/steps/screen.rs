//! A quick measure of the relative error in a value of a function in `f64`.

use devmath_ctest::oracle::approximate::{Point, Row};
use libm::{frexp, ldexp};
use xprec::Df64;

/// A way to measure.
#[derive(Clone, Copy)]
pub struct Screen {
    /// The error of the sum of two words, times a power of two.
    pub error: fn(Row, Point, [f64; 2], i32) -> f64,
    /// A test holds that measure within this of the truth.
    pub doubt: f64,
}

impl Screen {
    /// The first step of a root is more precise than the oracle, but its residual can be exact.
    pub fn of(row: Row) -> Screen {
        match row.name {
            "cbrt" | "rsqrt" | "hypot" => Screen { error: of_root, doubt: ldexp(1.0, -120) },
            _ => Screen { error: by_oracle, doubt: ldexp(1.0, -84) },
        }
    }
}

fn by_oracle(row: Row, point: Point, words: [f64; 2], exponent: i32) -> f64 {
    (row.precise)(point).error_of(words, exponent)
}

#[inline(always)]
fn product(a: f64, b: f64) -> [f64; 2] {
    [a * b, a.mul_add(b, -(a * b))]
}

/// The terms that cancel are added first, so that each later sum is small and loses next to nothing.
#[multiversion::multiversion(targets("x86_64+avx2+fma"))]
fn of_root(row: Row, point: Point, words: [f64; 2], exponent: i32) -> f64 {
    let value = (Df64::new(words[0]) + words[1]).abs();
    let (high, shift) = frexp(value.hi());
    let (low, exponent) = (ldexp(value.lo(), -shift), exponent + shift);
    let ([first, second], [third, fourth]) = (product(high, high), product(2.0 * high, low));
    // The square is their sum, within 2^-155.
    let square = [first, second, third, fourth + low * low];
    let times = |factor: f64| square.map(|term| product(term, factor));
    let sum = |start: Df64, terms: &[f64]| terms.iter().fold(start, |sum, &term| sum + term);
    let x = |power: i32| ldexp(point[0].abs(), -power * exponent);
    match row.name {
        "rsqrt" => sum((-1.0).into(), times(x(-2)).as_flattened()).hi() / 2.0,
        "cbrt" => {
            let leading = sum((-x(3)).into(), times(high).as_flattened());
            sum(leading, times(low).as_flattened()).hi() / (3.0 * x(3))
        }
        _ => {
            let [a, b] = [x(1), ldexp(point[1], -exponent)].map(|side| product(side, -side));
            sum(first.into(), &[a[0], b[0], a[1], b[1], second, third, square[3]]).hi()
                / (2.0 * first)
        }
    }
    .abs()
}
