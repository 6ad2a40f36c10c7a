//! J and Y of any order n at an x well beyond it, by Debye's expansion, all in pairs.
//!
//! Let w = sqrt(x^2 - n^2) and q = (n / w)^2. Then J + i Y = sqrt(2 / (pi w)) e^(i t) S, where
//! t = n (w / n - atan(w / n)) - pi / 4 and S is the sum of A_k(q) (-i / w)^k. Where w^3 >= 200 x^2,
//! the terms that S leaves out are under 0.02 u.
//!
//! If w is above n, t is nearly x, which must be reduced exactly. There, with s = n / w,
//! t = x - n pi / 2 - pi / 4 + n (s x / (x + w) - (s - atan s)). The last term is about n^2 / (2 x),
//! and has a relative error of 2^(-p-20) in either form.
//!
//! Next to the turning point, the recurrence starts from the difference of two orders, which is as
//! little as 1/220 of either. So all that differs between them is kept to 2^-12 u.

use super::Kind;
use super::coefficients::{ARCTANGENT, DEBYE, PI_OVER_TWO, TWO_OVER_PI};
use super::wave::Distance;
use crate::approx::{Biased, Pair, is_single, per_width};
use crate::machine::Machine;
use crate::root::rough_inverse_root;
use crate::types::{Native, Scalar};

/// An order, exactly.
#[inline(always)]
pub fn exactly<T: Native>(machine: impl Machine, order: u32) -> Pair<T> {
    let upper = machine.to_float::<T>((order >> 8) as i32) * T::of(256.0);
    Pair::fast_two_sum(upper, machine.to_float((order & 255) as i32))
}

/// How far below a normal `x` an order must be, at most, for w^3 >= 200 x^2.
#[inline(always)]
pub fn reach<T: Native>(machine: impl Machine, x: T) -> T {
    let root = rough_inverse_root::<3, T>(machine, x);
    machine.fma(x * root * root, T::of(17.2), T::of(100.0))
}

#[inline(always)]
fn square_root<T: Native>(machine: impl Machine, x: Pair<T>) -> Pair<T> {
    let high = machine.sqrt(x.high);
    Pair::fast_two_sum(high, (machine.fma(-high, high, x.high) + x.low) / (high + high))
}

/// t - atan t for a `tangent` t up to 1, of an angle that has this `secant`.
///
/// With h the tangent of half the angle, it is t h^2 + 2 (h - atan h), which does not cancel.
#[inline(always)]
fn tangent_excess<T: Native>(
    machine: impl Machine,
    mut tangent: Pair<T>,
    mut secant: Pair<T>,
) -> Pair<T> {
    let one = Pair::of(T::of(1.0));
    let (mut sum, mut halvings) = (Pair::of(T::of(0.0)), 0);
    let mut square = tangent.times(machine, tangent);
    while tangent.high > T::of(1.0 / 32.0) {
        let half = tangent.over(machine, secant.plus_smaller(one)).normalised();
        square = half.times(machine, half);
        sum = sum + tangent.times(machine, square).scaled(T::power_of_two(halvings));
        (tangent, secant) = (half, square_root(machine, one.plus_smaller(square)));
        halvings += 1;
    }
    let (z, tail) = (square.high, ARCTANGENT.horner(machine, square.high));
    let second = square.times(machine, Pair::product_plus(machine, z, tail, T::of(-3.0)));
    let series = Pair::of(T::of(5.0)).plus_smaller(second).times(machine, square);
    let rest = series.times(machine, tangent).over(machine, Pair::of(T::of(15.0)));
    (sum + rest.scaled(T::power_of_two(halvings))).normalised()
}

/// A complex number.
type Complex<T> = [Pair<T>; 2];

/// `addend` + i `factor` `z`.
#[inline(always)]
fn turned<T: Native>(
    machine: impl Machine,
    addend: Complex<T>,
    factor: Pair<T>,
    z: Complex<T>,
) -> Complex<T> {
    [addend[0] - factor.times(machine, z[1]), addend[1] + factor.times(machine, z[0])]
}

/// S. The table has the coefficients in the order of Horner's rule, in k and within that in q.
#[inline(always)]
fn series<T: Native>(machine: impl Machine, q: Pair<T>, per_w: Pair<T>) -> Complex<T> {
    let zero = Pair::of(T::of(0.0));
    let last: i32 = if is_single::<T>() { 4 } else { 10 };
    let (mut sum, mut polynomial, mut k, mut power) = ([zero; 2], zero, last, last);
    // One loop, since LLVM would unroll two.
    for index in 0..(last + 1) * (last + 2) / 2 {
        let coefficient = match is_single::<T>() {
            true => per_width(const { &DEBYE.single }[index as usize], 0.0),
            false => T::of(const { &DEBYE.double }[index as usize]),
        };
        polynomial = polynomial.times(machine, q) + Pair::of(coefficient);
        power -= 1;
        if power < 0 {
            sum = turned(machine, [polynomial, zero], -per_w, sum);
            (polynomial, k, power) = (zero, k - 1, k - 1);
        }
    }
    sum
}

/// J or Y at an `x` that is beyond the order by its [`reach`].
#[inline(always)]
pub fn debye<T: Native>(
    machine: impl Machine,
    kind: Kind,
    order: u32,
    x: T,
    distance: Distance<T>,
) -> Pair<T> {
    let (one, n) = (Pair::of(T::of(1.0)), exactly::<T>(machine, order));
    // From here on n^2 / x is nothing, and a larger x would underflow.
    let limit = T::power_of_two(T::PRECISION as i32 + 76);
    let hypotenuse = Pair::of(if x > limit { limit } else { x });
    let per_x = one.over(machine, hypotenuse);
    let cosine = n.times(machine, per_x).normalised();
    let gap = (hypotenuse - n).normalised().times(machine, per_x);
    let sine = square_root(machine, gap.times(machine, one.plus_smaller(cosine)));
    let per_sine = one.over(machine, sine).normalised();
    let s = cosine.times(machine, per_sine).normalised();

    let is_near = sine.high < cosine.high;
    let per_leg = if is_near { one.over(machine, cosine).normalised() } else { per_sine };
    let tangent = if is_near { sine.times(machine, per_leg).normalised() } else { s };
    let mut phase = tangent_excess(machine, tangent, per_leg);
    let mut quarters = i32::from(kind == Kind::Second).wrapping_neg();
    if !is_near {
        phase = s.over(machine, one.plus_smaller(sine)) - phase;
        quarters = quarters.wrapping_add(distance.quarters).wrapping_sub(order as i32);
    }
    phase = phase.normalised().times(machine, n);
    if !is_near {
        phase = phase + distance.angle;
    }

    // Either word may hold many quarter turns.
    let turns = phase.normalised().times(machine, TWO_OVER_PI.pair());
    let whole = machine.rint(turns.high * T::of(0.25)) * T::of(4.0);
    let turns = Pair::two_sum(turns.high - whole, turns.low);
    let quadrant = Biased::nearest(turns.high - T::of(0.5));
    let rest = Pair::two_sum(turns.high, T::of(-0.5) - quadrant.value()).plus_low(turns.low);
    let rest = rest.times(machine, PI_OVER_TWO.pair());

    let slow = series(machine, s.times(machine, s), per_x.times(machine, per_sine));
    // Taylor's series of e^(i rest), times S.
    // The count depends on x, since AMD's back end fails on a fenced 1 / k that all lanes share.
    let terms = if is_single::<T>() { 13 } else { 20 };
    let (mut wave, mut k) = (slow, if rest.high == T::of(0.0) { 1 } else { terms });
    while k > 0 {
        wave = turned(machine, slow, rest.over(machine, Pair::of(machine.to_float(k))), wave);
        k -= 1;
    }
    let quarters = quadrant.plus(quarters).bits().to_raw();
    let part = if quarters & 1 == 0 { wave[0] } else { -wave[1] };
    let shrink = if quarters & 2 == 0 { distance.shrink } else { -distance.shrink };
    let squared =
        TWO_OVER_PI.pair().times(machine, per_sine).over(machine, Pair::of(distance.size));
    part.normalised().times(machine, square_root(machine, squared)).normalised().scaled(shrink)
}
