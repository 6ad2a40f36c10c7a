//! `jn` and `yn`, by the recurrence over orders: f(k + 1) = (2 k / x) f(k) - f(k - 1).
//!
//! It runs upwards, from orders 0 and 1, or from the highest two that Debye's expansion reaches.
//! Those are within 0.4 u of their modulus. All else is in pairs, and in terms of the rise from
//! one order to the next, which does not cancel where k is near x. So that error is all there is:
//! relative to the modulus while k is below x, and to Y, which then grows, from there on.
//!
//! Past x, J falls, and comes from Y instead. Let P be the solution that is 0 at n and 1 at n + 1.
//! Then J(n) = -2 P(k) / (pi x Y(k)), with a relative error below (Y(n) / Y(k))^2.
//!
//! | x | Steps |
//! |---|---|
//! | far above n | none, or n of them if it is below 32 |
//! | far below n | none, as the result is out of range |
//! | otherwise | at most about 160 + 42 n^(1/3) in `f32`, and 160 + 105 n^(1/3) in `f64` |

use super::Kind;
use super::coefficients::TWO_OVER_PI;
use super::debye::{debye, exactly, reach};
use super::ordinary::as_pair;
use super::wave::Distance;
use crate::approx::{Biased, General, Pair, Profile, per_width};
use crate::kernel::Kernel;
use crate::machine::Machine;
use crate::types::{Float, Native};
use core::marker::PhantomData;

/// Debye's expansion costs about as much as this many steps.
const SHORT: u32 = 32;

/// A solution of the recurrence at some order.
#[derive(Clone, Copy)]
struct Solution<T> {
    value: Pair<T>,
    /// The value less that of the order before.
    rise: Pair<T>,
}

impl<T: Native> Solution<T> {
    /// The next order, given 2 (k - x) / x.
    #[inline(always)]
    fn next(self, machine: impl Machine, bend: Pair<T>) -> Self {
        // The low words gather the high ones' errors, which stay under 2^-13 on the longest run.
        let rise = self.rise + bend.times(machine, self.value);
        Solution { value: self.value + rise, rise }
    }
}

/// The coefficients 2 (k - x) / x, for one order after another.
struct Bends<T> {
    /// k - x exactly: as an integer and a fraction, or as a huge -x and k.
    gap: Pair<T>,
    /// 1, in the word that counts.
    step: Pair<T>,
    /// 2 / x.
    unit: Pair<T>,
}

impl<T: Native> Bends<T> {
    /// From an `order` that is below 32, or within 2^20 of `x`.
    #[inline(always)]
    fn new(machine: impl Machine, order: u32, x: T) -> Self {
        // From here on k / x is nothing, and a larger x would underflow.
        let limit = T::power_of_two(T::PRECISION as i32 + 32);
        let x = if x > limit { limit } else { x };
        let (order, whole) = (exactly::<T>(machine, order), machine.rint(x));
        let (zero, one, near) = (T::of(0.0), T::of(1.0), (order.high - whole) + order.low);
        let (gap, step) = match near > -T::power_of_two(20) {
            true => (Pair { high: near, low: whole - x }, Pair { high: one, low: zero }),
            false => (Pair { high: -x, low: order.high }, Pair { high: zero, low: one }),
        };
        Bends { gap, step, unit: Pair::of(T::of(2.0)).over(machine, Pair::of(x)) }
    }

    #[inline(always)]
    fn next(&mut self, machine: impl Machine) -> Pair<T> {
        let bend = self.gap.normalised().times(machine, self.unit);
        self.gap = Pair { high: self.gap.high + self.step.high, low: self.gap.low + self.step.low };
        bend
    }
}

/// The function at orders 0 and 1 if `from` is 0, and otherwise at the last two of `count` from there.
#[inline(always)]
fn start<T: Native>(
    machine: impl Machine,
    kind: Kind,
    from: u32,
    count: u32,
    x: T,
) -> (Pair<T>, Pair<T>) {
    let distance = Distance::of(machine, x);
    if from == 0 {
        return (
            as_pair::<0, T>(machine, kind, x, distance),
            as_pair::<1, T>(machine, kind, x, distance),
        );
    }
    let mut last = (Pair::of(x), Pair::of(x));
    for offset in 0..count {
        last = (last.1, debye(machine, kind, from + offset, x, distance));
    }
    last
}

/// The function of a positive finite `x`, unless that is [far below](is_far_below) the order.
#[inline(always)]
fn in_range<T: Native>(machine: impl Machine, kind: Kind, order: u32, x: T, excess: T) -> T {
    let is_falling = kind == Kind::First && excess >= T::of(0.0) && order > 1;
    let beyond = excess + reach(machine, if x > T::of(1.0) { x } else { T::of(1.0) });
    let steps = if beyond > T::of(0.0) { machine.to_int(beyond) as u32 + 2 } else { 0 };
    let from = if order < steps + SHORT { 0 } else { order - steps };
    let climbed = if is_falling { Kind::Second } else { kind };
    let (before, value) = start(machine, climbed, from, 1 + u32::from(steps > 0), x);
    if order <= from + 1 {
        return if order == 0 { before } else { value }.high;
    }

    let mut solution = Solution { value, rise: (value - before).normalised() };
    let (mut bends, mut left) = (Bends::new(machine, from + 1, x), order - from - 1);
    // The solution is divided by 2^`exponent`. At the limit, Y is infinite and J is zero.
    let (mut exponent, limit) = (0, T::MAX_EXPONENT + 2 * T::PRECISION as i32);
    loop {
        if solution.value.high.abs() > T::power_of_two(20) {
            let shift = solution.value.high.abs().exponent();
            let factor = T::power_of_two(-shift);
            solution = Solution {
                value: solution.value.scaled(factor),
                rise: solution.rise.scaled(factor),
            };
            exponent = (exponent + shift).min(limit);
            left = if exponent == limit { 0 } else { left };
        }
        if left == 0 {
            break;
        }
        solution = solution.next(machine, bends.next(machine));
        left -= 1;
    }
    match is_falling {
        true => Biased::of(-exponent).scale(falling(machine, solution, bends)),
        false => Biased::of(exponent).scale(solution.value.rounded()),
    }
}

/// J from `y`, at an order that is not below x.
#[inline(always)]
fn falling<T: Native>(machine: impl Machine, y: Solution<T>, mut bends: Bends<T>) -> T {
    let enough = y.value.high * T::power_of_two(T::PRECISION as i32 / 2 + 4);
    let one = Pair::of(T::of(1.0));
    let (mut y, mut p) = (y.next(machine, bends.next(machine)), Solution { value: one, rise: one });
    // Y is negative.
    while y.value.high > enough {
        let bend = bends.next(machine);
        (y, p) = (y.next(machine, bend), p.next(machine, bend));
    }
    let wronskian = bends.unit.times(machine, TWO_OVER_PI.pair().scaled(T::of(-0.5)));
    wronskian.times(machine, p.value).over(machine, y.value.normalised()).rounded()
}

/// Whether Y is sure to overflow and J to underflow, at an `x` that the order exceeds by `excess`.
///
/// Their logarithms are about ±e, where e^2 is at least 8 `excess`^3 / (9 n).
#[inline(always)]
fn is_far_below<T: Native>(order: T, x: T, excess: T) -> bool {
    // J2 is x^2 / 8.
    let least = T::power_of_two((T::MIN_EXPONENT - T::PRECISION as i32) / 2);
    let is_deep = excess * excess * excess > order * per_width(14_112.0, 632_813.0);
    is_deep || x < least && order > T::of(1.0)
}

/// J or Y, with J(-n) = (-1)^n J(n), the same for Y, and J(-x) = (-1)^n J(x).
#[inline(always)]
fn of_order<T: Native>(machine: impl Machine, kind: Kind, n: i32, x: T) -> T {
    let (order, a, zero) = (n.unsigned_abs(), x.abs(), T::of(0.0));
    let (exact, pole) = (exactly::<T>(machine, order), T::of(f64::NEG_INFINITY));
    let excess = (exact.high - a) + exact.low;
    let value = if x.is_nan() || kind == Kind::Second && x < zero {
        T::of(f64::NAN)
    } else if a == -pole {
        zero
    } else if kind == Kind::Second && a == zero || is_far_below(exact.high, a, excess) {
        if kind == Kind::First { zero } else { pole }
    } else {
        let value = in_range(machine, kind, order, a, excess);
        // Where Y1 overflows, its pair is a NaN.
        if kind == Kind::Second && value.is_nan() { pole } else { value }
    };
    let is_negated = n & 1 != 0 && (n < 0) != (kind == Kind::First && x.has_sign());
    if is_negated { -value } else { value }
}

macro_rules! of_order {
    ($($(#[$doc:meta])* $name:ident: $kind:ident,)*) => {$(
        $(#[$doc])*
        pub struct $name<T>(PhantomData<T>);

        impl<T: Float> Kernel for $name<T> {
            type Arguments = (i32, T);
            type Output = T;
            const PROFILE: Profile = Profile::with(General::Looping);

            #[inline(always)]
            fn common(_: impl Machine, _: (i32, T)) -> (T, bool) {
                (T::default(), false)
            }

            #[inline(always)]
            fn general(machine: impl Machine, (n, x): (i32, T)) -> T {
                T::rounded(of_order(machine, Kind::$kind, n, x.working()))
            }
        }
    )*};
}

of_order! {
    /// The kernel of `jn` in the type `T`.
    Jn: First,
    /// The kernel of `yn` in the type `T`.
    Yn: Second,
}
