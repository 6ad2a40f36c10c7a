//! Powers and roots, as e^p with p = y ln |x| held in a pair.
//!
//! An absolute error in p is a relative one in the result, and |p| reaches 89 in `f32` and 710 in
//! `f64`. The logarithm therefore costs up to 0.07 ULP in `f32` and 0.28 in `f64`, for an x near
//! sqrt 2 or its reciprocal and a result near overflow or underflow. With the exponential's error
//! that is at most 0.25 and 0.4 ULP, and the last addition costs 0.5. A subnormal result
//! rounds once more, to half the sum plus 0.5.
//!
//! The error before the last addition is under half an ULP, so a result that is a float is exact.
//! A true value up to u / 2 below the first power of two that overflows may give either infinity or
//! the largest float. The choice changes in the middle of that stretch.

use super::coefficients::OVERFLOW;
use super::extended::{half_extended, half_extended_of_one_plus};
use super::reduction::{is_finite_from, is_positive_finite, log_as_pair};
use crate::approx::{
    Biased, Binary, Pair, Shortcut, WithInteger, per_width, unless_idle, unless_idle_lane,
};
use crate::exponential::ExpArgument;
use crate::machine::Machine;
use crate::types::{Native, Scalar};
use core::hint::select_unpredictable;

/// |x|^y. Both paths make one from the same arguments, so the compiler computes it once.
#[derive(Clone, Copy)]
struct Power<T> {
    /// |x|.
    base: T,
    /// y, roughly.
    degree: T,
    /// p, if x is finite and not zero.
    product: Pair<T>,
    /// The result is `factor` 2^`exponent`.
    factor: T,
    exponent: Biased<T>,
}

impl<T: Native> Power<T> {
    #[inline(always)]
    fn new(machine: impl Machine, x: T, degree: T, product: Pair<T>) -> Self {
        let reduced = ExpArgument::new(machine, product);
        let (factor, exponent) = (reduced.exp(machine).rounded(), reduced.exponent);
        Power { base: x.abs(), degree, product, factor, exponent }
    }

    #[inline(always)]
    fn of_float(machine: impl Machine, x: T, y: T) -> Self {
        let twice = unless_idle_lane(machine, gives_one(y), T::of(0.0), y + y);
        Self::new(machine, x, y, half_extended(machine, x.abs()).times_float(machine, twice))
    }

    #[inline(always)]
    fn of_integer(machine: impl Machine, x: T, n: i32) -> Self {
        Self::of_half_log(machine, x, half_extended(machine, x.abs()), n)
    }

    /// (1 + `x`)^`n`.
    #[inline(always)]
    fn of_growth(machine: impl Machine, x: T, n: i32) -> Self {
        // No n takes such an x as far as u / 4.
        let is_idle = x.abs() < T::power_of_two(-33 - T::PRECISION as i32);
        let half = half_extended_of_one_plus(machine, unless_idle(machine, is_idle, T::of(0.0), x));
        // 1 + x can round to 1 where the power overflows. The base need only be on its side of 1.
        let away = if x.abs() < T::of(0.5) { T::of(0.5).copysign(x) } else { x };
        Self::of_half_log(machine, T::of(1.0) + away, half, n)
    }

    /// `x`^`n`, from `half` of ln |`x`|.
    #[inline(always)]
    fn of_half_log(machine: impl Machine, x: T, half: Pair<T>, n: i32) -> Self {
        if T::PRECISION > i32::BITS {
            let n: T = machine.to_float(n);
            return Self::new(machine, x, n, half.times_float(machine, n + n));
        }
        // n may have too many bits for a float, but each of these parts fits.
        let n = Pair::fast_two_sum(machine.to_float(n & !0xff), machine.to_float(n & 0xff));
        Self::new(machine, x, n.high, half.scaled(T::of(2.0)).times(machine, n))
    }

    /// Division does not magnify the logarithm's error, so the plain kernel's 0.13 u will do.
    /// Where n rounds to a float, |p| < 2^-17, and that error does not matter either.
    #[inline(always)]
    fn of_root(machine: impl Machine, x: T, n: i32) -> Self {
        let (log, n) = (log_as_pair(machine, x.abs()), machine.to_float(n));
        Self::new(machine, x, n, log.over(machine, Pair::of(n)))
    }

    /// The result, and whether it is valid: it and `x` must be positive and normal.
    #[inline(always)]
    fn common(self, x: T) -> (T, bool) {
        let stays_normal = self.product.high.abs() < normal_limit();
        let is_normal = is_finite_from(x, T::power_of_two(T::MIN_EXPONENT));
        (self.exponent.scale_normal(self.factor), stays_normal & is_normal)
    }

    /// The result for all arguments. It is NaN for a NaN, 0^0, infinity^0 and 1^infinity.
    #[inline(always)]
    fn general(self, machine: impl Machine) -> T {
        let (zero, infinity) = (T::of(0.0), T::of(f64::INFINITY));
        // This has the sign of p, or makes a NaN below. An x of 1 needs no p, as 2 y can overflow.
        let direction = (self.base - T::of(1.0)) * self.degree;
        let is_one = (self.base == T::of(1.0)) & (self.degree.abs() < infinity);
        let beyond = if direction < zero { zero } else { direction * infinity };
        let beyond = if is_one { T::of(1.0) } else { beyond };
        // Rounding alone could overflow where the true value does not, so p decides.
        let (Pair { high, low }, limit) = (self.product, OVERFLOW.pair());
        let is_near = (high > vanishing()) & ((high - limit.high) + low < limit.low);
        let scaled = self.exponent.scale(unless_idle_lane(machine, !is_near, zero, self.factor));
        let largest = per_width(f32::MAX, f64::MAX);
        let finite = if scaled < largest { scaled } else { largest };
        if is_near & is_positive_finite(self.base) { finite } else { beyond }
    }
}

/// Below this |p|, the power of two is that of a normal float even with a factor under 1. It is
/// just under (|emin| - 1/2) ln 2.
#[inline(always)]
fn normal_limit<T: Native>() -> T {
    per_width(86.9, 707.9)
}

/// A p at which e^p has long rounded to zero, while half its power of two is still normal.
#[inline(always)]
fn vanishing<T: Native>() -> T {
    per_width(-120.0, -800.0)
}

/// Whether `y` is so small that it takes any positive finite x to 1: |ln x| is under 104 in `f32`
/// and 745 in `f64`, so |p| is under u / 4.
#[inline(always)]
fn gives_one<T: Native>(y: T) -> bool {
    y.abs() < per_width(1e-10, 1e-20)
}

/// `magnitude`, with the sign of `x` if `n` is odd.
#[inline(always)]
fn signed_if_odd<T: Native>(magnitude: T, x: T, n: i32) -> T {
    let odd = T::Bits::from_raw((n as u64) << (T::TYPE.bits() - 1));
    T::from_bits(magnitude.to_bits() | x.to_bits() & odd)
}

/// The distance from `y` to an even integer, or NaN for an infinity.
#[inline(always)]
pub fn oddness<T: Native>(machine: impl Machine, y: T) -> T {
    machine.fma(machine.rint(y * T::of(0.5)), T::of(-2.0), y).abs()
}

/// `pow`.
pub struct Pow;

impl Binary for Pow {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T, y: T) -> (T, bool) {
        Power::of_float(machine, x, y).common(x)
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T, y: T) -> T {
        let (zero, one, infinity) = (T::of(0.0), T::of(1.0), T::of(f64::INFINITY));
        let magnitude = Power::of_float(machine, x, y).general(machine);
        let oddness = oddness(machine, y);
        let signed = if oddness == one { magnitude.copysign(x) } else { magnitude };
        let is_undefined = (oddness > zero) & (oddness < one) & is_positive_finite(-x);
        let result = if is_undefined { T::of(f64::NAN) } else { signed };
        let is_one = (y == zero) | (x == one) | (x == -one) & (y.abs() == infinity);
        if is_one { one } else { result }
    }

    #[inline(always)]
    fn shortcut<T: Native>(_: impl Machine, x: T, y: T) -> Shortcut<T> {
        let is_small = gives_one(y) & (y != T::of(0.0));
        let result = select_unpredictable(x < T::of(0.0), T::of(f64::NAN), T::of(1.0));
        Shortcut::new(is_small & is_positive_finite(x.abs()), result).only_for_time()
    }
}

/// `powr`.
pub struct Powr;

impl Binary for Powr {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T, y: T) -> (T, bool) {
        Pow::common(machine, x, y)
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T, y: T) -> T {
        let magnitude = Power::of_float(machine, x, y).general(machine);
        if x < T::of(0.0) { T::of(f64::NAN) } else { magnitude }
    }

    #[inline(always)]
    fn shortcut<T: Native>(machine: impl Machine, x: T, y: T) -> Shortcut<T> {
        Pow::shortcut(machine, x, y)
    }
}

/// `pown`.
pub struct Pown;

impl WithInteger for Pown {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T, n: i32) -> (T, bool) {
        let (magnitude, is_valid) = Power::of_integer(machine, x, n).common(x.abs());
        (signed_if_odd(magnitude, x, n), is_valid)
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T, n: i32) -> T {
        let magnitude = Power::of_integer(machine, x, n).general(machine);
        if n == 0 { T::of(1.0) } else { signed_if_odd(magnitude, x, n) }
    }
}

/// `compoundn`.
pub struct Compoundn;

impl WithInteger for Compoundn {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T, n: i32) -> (T, bool) {
        Power::of_growth(machine, x, n).common(T::of(1.0) + x)
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T, n: i32) -> T {
        let power =
            if n == 0 { T::of(1.0) } else { Power::of_growth(machine, x, n).general(machine) };
        if x < T::of(-1.0) { T::of(f64::NAN) } else { power }
    }
}

/// `rootn`.
pub struct Rootn;

impl WithInteger for Rootn {
    /// For n = 0, p is infinite or a NaN.
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T, n: i32) -> (T, bool) {
        Power::of_root(machine, x, n).common(x)
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T, n: i32) -> T {
        let magnitude = Power::of_root(machine, x, n).general(machine);
        let is_undefined = (n == 0) | (n & 1 == 0) & (x < T::of(0.0));
        if is_undefined { T::of(f64::NAN) } else { signed_if_odd(magnitude, x, n) }
    }
}
