//! asinh, acosh and atanh.
//!
//! The first two find t from its sinh and cosh, one of which is a square root: t = ln(sinh t + cosh t).
//! Where that sum is near 1, subtracting 1 would magnify the root's error. But there the reduction's s
//! is tanh(t / 2) = sinh t / (1 + cosh t), in which nothing cancels. So the error is at most the
//! logarithm's, and the root's over ln(sqrt 2).
//!
//! In `f64` the table takes that sum everywhere. It is within a relative 2^-99 and its logarithm is at least
//! 2^-27, so it adds 2^-72 to the table's 2^-67.7, and 2^-95 to its 2^-72.05. atanh's quotient adds less.

use super::reduction::Logarithm;
use super::table;
use crate::approx::{Biased, OfOne, per_width};
use crate::logarithm::{self as plain, is_finite_from};
use crate::machine::Machine;
use crate::rounded::exponential::reduction::E;
use crate::rounded::{Formula, One, Precision, Value, Wide};
use crate::types::Native;
use core::hint::select_unpredictable;

/// Whether asinh `x` and atanh `x` round to x, and pairs should take that way.
#[inline(always)]
fn is_tiny<P: Precision>(x: P::Word) -> bool {
    P::IS_PAIR && x.abs() < per_width(1.0 / 8192.0, 1.0 / 134_217_728.0)
}

/// The t >= 0 with this `sinh` and `cosh`, of which `x` is the one that was given.
#[inline(always)]
fn angle<P: Precision>(
    machine: impl Machine,
    x: P::Word,
    sinh: Wide<P>,
    cosh: Wide<P>,
) -> Value<P> {
    let (zero, one) = (P::Word::of(0.0), P::Word::of(1.0));
    // The square of x may overflow, but the sum is 2 x.
    let is_huge = P::IS_PAIR && x > Native::power_of_two(60);
    let far = Logarithm::of_wide(Wide::select(is_huge, Wide::of(x), cosh + sinh));
    let is_near = far.k == zero;
    let reduced = Logarithm {
        k: select_unpredictable(is_huge, far.k + one, far.k),
        numerator: Wide::select(is_near, sinh, far.numerator),
        denominator: Wide::select(is_near, Wide::of(one).plus_smaller(cosh), far.denominator),
        ..far
    };
    reduced.value::<E>(machine)
}

pub struct Asinh;

impl Formula for Asinh {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Asinh, T>;
    const FIRST_BITS: i32 = 40;
    const DOUBLE_BITS: i32 = table::BITS;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let magnitude = x.abs();
        let cosh = (Wide::product(machine, x, x) + Wide::of(Native::of(1.0))).sqrt(machine);
        angle(machine, magnitude, Wide::of(magnitude), cosh)
            .with_sign_of(x)
            .only_if(magnitude < Native::of(f64::INFINITY))
            .exactly_if(is_tiny::<P>(x), x)
    }
}

pub struct Acosh;

impl Formula for Acosh {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Acosh, T>;
    const FIRST_BITS: i32 = 40;
    const DOUBLE_BITS: i32 = table::BITS;
    const DOMAIN: [f64; 2] = [1.0, f64::INFINITY];

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let one = P::Word::of(1.0);
        let square = Wide::product(machine, x, x).plus_smaller(Wide::of(-one)).normalised();
        angle(machine, x, square.sqrt(machine), Wide::of(x))
            .only_if(is_finite_from(x, one))
            .exactly_if(P::IS_PAIR && x == one, Native::of(0.0))
    }
}

/// atanh |x| = ln(1 + 2 |x| / (1 - |x|)) / 2. The logarithm does not magnify the quotient's error.
pub struct Atanh;

impl Formula for Atanh {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Atanh, T>;
    const FIRST_BITS: i32 = 40;
    const DOUBLE_BITS: i32 = table::BITS;
    const DOMAIN: [f64; 2] = [-1.0, 1.0];

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let (magnitude, one) = (x.abs(), P::Word::of(1.0));
        let excess = Wide::of(magnitude + magnitude).over(machine, Wide::fast_sum(one, -magnitude));
        Logarithm::of_one_plus(excess)
            .value::<E>(machine)
            .times_power(Biased::of(-1))
            .with_sign_of(x)
            .only_if(magnitude < one)
            .exactly_if(is_tiny::<P>(x), x)
    }
}
