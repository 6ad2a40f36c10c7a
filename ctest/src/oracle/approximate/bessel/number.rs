//! `f64` and double-double as one kind of number, with the series that both need.
//!
//! `xprec` is not built for GPUs, and an `f64` alone cannot hold the phase of a high order.

use core::ops::{Add, Div, Mul, Neg, Sub};

/// The arithmetic that a value is computed in.
pub trait Number:
    Copy
    + From<f64>
    + From<Double>
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    /// A share of a sum that can be left out.
    const NEGLIGIBLE: f64;
    /// One for which an `f64` is enough.
    const SMALL: f64;

    /// The nearest `f64`.
    fn rough(self) -> f64;

    /// The square root of a positive number.
    #[inline(always)]
    fn sqrt(self) -> Self {
        let root = libm::sqrt(self.rough());
        Self::from(root) + ((self - Self::from(root) * root.into()).rough() / (2.0 * root)).into()
    }
}

impl Number for f64 {
    const NEGLIGIBLE: f64 = 1e-17;
    const SMALL: f64 = 1.0;

    #[inline(always)]
    fn rough(self) -> f64 {
        self
    }
}

/// A high and a low word, each below 2^996.
#[derive(Clone, Copy)]
pub struct Double(pub f64, pub f64);

impl Number for Double {
    const NEGLIGIBLE: f64 = 1e-31;
    const SMALL: f64 = 1e-15;

    #[inline(always)]
    fn rough(self) -> f64 {
        self.0
    }
}

impl From<f64> for Double {
    #[inline(always)]
    fn from(value: f64) -> Double {
        Double(value, -0.0)
    }
}

impl From<Double> for f64 {
    #[inline(always)]
    fn from(value: Double) -> f64 {
        value.0
    }
}

impl Double {
    pub const PI: Double = Double(core::f64::consts::PI, 1.2246467991473532e-16);
    pub const LN_2: Double = Double(core::f64::consts::LN_2, 2.3190468138462996e-17);
    pub const EULER: Double = Double(core::f64::consts::EULER_GAMMA, -4.942915152430645e-18);

    #[inline(always)]
    const fn ordered(large: f64, small: f64) -> Double {
        let high = large + small;
        Double(high, small - (high - large))
    }

    /// The sum, with an error of about 2^-105 of the larger term.
    #[inline(always)]
    pub const fn plus(self, other: Double) -> Double {
        let high = self.0 + other.0;
        let kept = high - self.0;
        Double::ordered(high, (self.0 - (high - kept)) + (other.0 - kept) + (self.1 + other.1))
    }

    /// The product by Dekker's method, which needs no fma.
    #[inline(always)]
    pub const fn times(self, other: Double) -> Double {
        #[inline(always)]
        const fn halves(value: f64) -> (f64, f64) {
            let spread = value * 134_217_729.0;
            let upper = spread - (spread - value);
            (upper, value - upper)
        }
        let ((a, b), (c, d), high) = (halves(self.0), halves(other.0), self.0 * other.0);
        let lost = a * c - high + a * d + b * c + b * d;
        Double::ordered(high, lost + (self.0 * other.1 + self.1 * other.0))
    }

    #[inline(always)]
    pub const fn over(self, divisor: Double) -> Double {
        let high = self.0 / divisor.0;
        Double::ordered(high, self.plus(divisor.times(Double(-high, 0.0))).0 / divisor.0)
    }

    /// The quotient of two integers.
    pub const fn ratio(above: usize, below: usize) -> Double {
        Double(above as f64, 0.0).over(Double(below as f64, 0.0))
    }
}

impl Neg for Double {
    type Output = Double;
    #[inline(always)]
    fn neg(self) -> Double {
        Double(-self.0, -self.1)
    }
}

macro_rules! operators {
    ($($operator:ident $name:ident |$a:ident, $b:ident| $value:expr;)*) => {$(
        impl $operator for Double {
            type Output = Double;
            #[inline(always)]
            fn $name(self, $b: Double) -> Double {
                let $a = self;
                $value
            }
        }
    )*};
}

operators! {
    Add add |a, b| a.plus(b);
    Sub sub |a, b| a.plus(-b);
    Mul mul |a, b| a.times(b);
    Div div |a, b| a.over(b);
}

/// A constant list of `$length` numbers, each from its index and the one before.
macro_rules! listed {
    ($length:expr, $first:expr, |$k:ident, $before:pat_param| $next:expr) => {{
        let (mut list, mut $k) = ([$first; $length], 1);
        while $k < $length {
            let $before = list[$k - 1];
            list[$k] = $next;
            $k += 1;
        }
        list
    }};
}
pub(super) use listed;

/// The power series with these `coefficients`, whose terms must fall from about 1.
#[inline(always)]
fn series<N: Number>(coefficients: &[Double], z: N) -> N {
    let (mut power, mut tail, mut fine) = (1.0, 0.0, 1);
    for (k, coefficient) in coefficients.iter().enumerate().skip(1) {
        power *= z.rough();
        let size = (power * coefficient.0).abs();
        if size < N::NEGLIGIBLE {
            break;
        } else if size > N::SMALL {
            fine = k + 1;
        } else {
            tail += power * coefficient.0;
        }
    }
    let head = coefficients.iter().take(fine).rev();
    head.fold(N::from(0.0), |sum, &coefficient| sum * z + coefficient.into()) + tail.into()
}

/// The cosine and the sine of an `angle` up to 0.8.
pub fn direction<N: Number>(angle: N) -> (N, N) {
    static SINE: [Double; 15] = listed!(15, Double(1.0, 0.0), |k, before| before
        .times(Double::ratio(1, 2 * k * (2 * k + 1))));
    let sine = angle * series(&SINE, -angle * angle);
    ((N::from(1.0) - sine * sine).sqrt(), sine)
}

/// ln `x`.
pub fn ln<N: Number>(x: f64) -> N {
    static ATANH: [Double; 22] = listed!(22, Double(1.0, 0.0), |k, _| Double::ratio(1, 2 * k + 1));
    let (fraction, exponent) = libm::frexp(x);
    let (fraction, exponent) =
        if fraction < 0.7 { (2.0 * fraction, exponent - 1) } else { (fraction, exponent) };
    let s = N::from(fraction - 1.0) / (N::from(fraction) + 1.0.into());
    N::from(Double::LN_2) * f64::from(exponent).into() + (s + s) * series(&ATANH, s * s)
}
