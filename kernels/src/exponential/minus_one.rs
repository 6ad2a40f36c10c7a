//! 2^x - 1 and 10^x - 1.
//!
//! With x = n log_b(2) + f, b^x - 1 = 2^n ((1 - 2^-n) + C f + f P(f)), where C is a short constant
//! near ln b. The sum of the first two terms is kept as a pair, so only P and the last two
//! additions round. In base 10, f has a tail, which enters through the slope.
//!
//! The budget is tightest where n changes from 0 to 1. Just above, the sum cancels to 0.21.
//!
//! | Error before the last addition, in ULP | 2, below | 2, above | 10, below | 10, above |
//! |---|---|---|---|---|
//! | the last step of P | 0.13 | 0.13 | 0.15 | 0.08 |
//! | earlier steps | 0.14 | 0.15 | 0.10 | 0.20 |
//! | adding f P | 0.13 | 0.13 | 0.13 | 0.13 |
//! | approximation | 0.01 | 0.02 | 0.03 | 0.04 |
//!
//! The sum is scaled up, so that its low word cannot underflow. A subnormal result is rounded again,
//! to a spacing at least twice as wide.

use super::ExpArgument;
use super::coefficients::{EXP2M1, EXP10M1, LN_10, LOG2_10, LOG10_2};
use super::exp::{Base, Ten, Two};
use crate::approx::{Biased, Pair, Unary, headroom};
use crate::machine::Machine;
use crate::types::Native;
use core::marker::PhantomData;

/// `exp2m1`.
pub type Exp2m1 = MinusOne<Two>;
/// `exp10m1`.
pub type Exp10m1 = MinusOne<Ten>;

/// b^x - 1.
pub struct MinusOne<B>(PhantomData<B>);

/// What b^x - 1 needs of its base.
pub trait Series: Base {
    /// C.
    const SLOPE: f64;
    /// n, the exact head of f, and ln b times its tail if it has one.
    fn reduce<T: Native>(machine: impl Machine, x: T) -> (Biased<T>, T, Option<T>);
    /// P(f).
    fn polynomial<T: Native>(machine: impl Machine, f: T) -> T;
}

impl Series for Two {
    const SLOPE: f64 = 11.0 / 16.0;

    #[inline(always)]
    fn reduce<T: Native>(_: impl Machine, x: T) -> (Biased<T>, T, Option<T>) {
        let exponent = Biased::nearest(x);
        (exponent, x - exponent.value(), None)
    }

    #[inline(always)]
    fn polynomial<T: Native>(machine: impl Machine, f: T) -> T {
        EXP2M1.horner(machine, f)
    }
}

impl Series for Ten {
    /// Enough below ln 10 to keep |P| under 1/4 where the sum cancels.
    const SLOPE: f64 = 35.0 / 16.0;

    #[inline(always)]
    fn reduce<T: Native>(machine: impl Machine, x: T) -> (Biased<T>, T, Option<T>) {
        let step = LOG10_2.pair::<T>();
        let ExpArgument { exponent, head, .. } =
            ExpArgument::in_steps(machine, x, step, LOG2_10.value());
        (exponent, head, Some(exponent.value() * (-step.low * LN_10.value())))
    }

    #[inline(always)]
    fn polynomial<T: Native>(machine: impl Machine, f: T) -> T {
        EXP10M1.horner(machine, f)
    }
}

impl<B: Series> Unary for MinusOne<B> {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        // The result is -1 at the first limit, and has overflowed at the second.
        let least = T::of(B::STEP * -(T::PRECISION as f64 + 2.0));
        let most = T::of(B::STEP * (T::MAX_EXPONENT as f64 + 2.0));
        let x = if x < least { least } else { x };
        let (exponent, f, tail) = B::reduce(machine, if x > most { most } else { x });
        let ((up, down), slope) = (headroom::<T>(), T::of(B::SLOPE));
        let (lifted, polynomial) = (f * up, B::polynomial(machine, f));

        // Exact, except where n < -p. Then the result is -1, within 0.71 ULP.
        let offset = Pair::fast_two_sum(up, -exponent.unscale_normal(up));
        // `offset.high - high` must be exact. A fused sum below 1/4 would have one bit too many.
        let high = offset.high + lifted * slope;
        let mut low = machine.fma(lifted, slope, offset.high - high) + offset.low;
        if let Some(tail) = tail {
            low = machine.fma(tail, machine.fma(lifted, slope + polynomial, up), low);
        }
        let sum = high + machine.fma(lifted, polynomial, low);
        ((sum * exponent.scale_normal(down)).copysign(x), true)
    }
}
