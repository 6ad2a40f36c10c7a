//! Tables of Taylor series, which are several times quicker than the functions that fill them.

use xprec::Df64;

/// The nodes in a unit. No argument is more than 2^-10 from one.
const DENSITY: f64 = 512.0;
/// The terms in double-double. The next is about 2^-50, so that its rounding is about 2^-102.
const HEAD: usize = 5;
/// The terms in `f64`. The next is under 2^-101 in every table.
const TAIL: usize = 6;

/// The series at one node, from the lowest power.
struct Series {
    head: [Df64; HEAD],
    tail: [f64; TAIL],
}

/// A function on an interval.
pub struct Taylor {
    /// The number of the first node.
    first: i32,
    nodes: Vec<Series>,
}

impl Taylor {
    /// `start(a)` is the value and the slope at a. `next(a, k, [c(k), c(k + 1)])` is the coefficient
    /// c(k + 2), which a differential equation gives.
    pub fn new(
        limits: [f64; 2],
        start: impl Fn(f64) -> [Df64; 2],
        next: impl Fn(f64, f64, [Df64; 2]) -> Df64,
    ) -> Taylor {
        let series = |number: i32| {
            let a = f64::from(number) / DENSITY;
            let mut terms = [Df64::ZERO; HEAD + TAIL];
            terms[..2].copy_from_slice(&start(a));
            for k in 0..HEAD + TAIL - 2 {
                terms[k + 2] = next(a, k as f64, [terms[k], terms[k + 1]]);
            }
            Series {
                head: std::array::from_fn(|k| terms[k]),
                tail: std::array::from_fn(|k| terms[HEAD + k].hi()),
            }
        };
        let [first, last] = limits.map(|limit| (limit * DENSITY).round() as i32);
        Taylor { first, nodes: (first..=last).map(series).collect() }
    }

    /// The value at an `x` within the limits.
    pub fn at(&self, x: Df64) -> Df64 {
        evaluate(self, x)
    }
}

/// Horner's rule, with each step's rounding errors carried in the low word.
#[multiversion::multiversion(targets("x86_64+avx2+fma"))]
fn evaluate(table: &Taylor, x: Df64) -> Df64 {
    let number = (x.hi() * DENSITY).round_ties_even();
    let Series { head, tail } = &table.nodes[(number as i32 - table.first) as usize];
    let (h, h_low) = two_sum(x.hi() - number / DENSITY, x.lo());
    let (mut high, mut low) = (0.0_f64, 0.0_f64);
    for &term in tail.iter().rev() {
        high = high.mul_add(h, term);
    }
    for term in head.iter().rev() {
        let product = high * h;
        let (sum, lost) = two_sum(term.hi(), product);
        let errors = high.mul_add(h_low, high.mul_add(h, -product)) + lost + term.lo();
        (high, low) = (sum, low.mul_add(h, errors));
    }
    let sum = high + low;
    Df64::new_full(sum, high - sum + low)
}

#[inline(always)]
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let part = sum - a;
    (sum, (a - (sum - part)) + (b - part))
}
