//! `sinpi`, `cospi` and `tanpi`, whose reductions are exact.
//!
//! One polynomial serves a whole half turn: sin(pi r) = 4 r Q for |r| <= 1/2, where
//! Q = (pi / 4 - r^2) + r^2 P(r^2). The bracket is kept as a pair, and the last term is below 0.036.
//!
//! The budget is tightest near r = 1/2, where an ULP is u. P, its product, the sum of the low terms
//! and their product with 4 r each round by 0.06 ULP, and the approximation costs 0.11. For a
//! subnormal result the low word of pi is lost instead, which costs 0.47 ULP in `f32` and 0.36 in
//! `f64`. `tanpi` has that and the budget of `tan`.

use super::coefficients::{PI, SINE_PI, SINE_PI_FOR_PAIR};
use super::tangent::tangent;
use crate::approx::{Biased, Pair, Shortcut, Unary};
use crate::kernel::Kernel;
use crate::machine::Machine;
use crate::types::{Float, Native};
use core::marker::PhantomData;

/// Q from the value of P, with a low word of up to 7% of the high one.
#[inline(always)]
fn sine_ratio<T: Native>(machine: impl Machine, r: T, polynomial: T) -> Pair<T> {
    let quarter_pi = PI.pair().scaled(T::of(0.25));
    let small = machine.fma(r * r, polynomial, quarter_pi.low);
    Pair::product_plus(machine, -r, r, quarter_pi.high).plus_low(small)
}

/// r, and +-`size` r with the sign of sin(pi |`x`|). That factor is +0 at an integer.
#[inline(always)]
pub fn reduce<T: Native>(machine: impl Machine, x: T, size: T) -> (T, T) {
    let r = x.abs() - machine.rint(x.abs());
    // The sum's last bit is the integer's, except where x is so large that r is zero.
    let parity = (x.abs() + T::power_of_two(T::PRECISION as i32 - 1)).to_bits();
    let signed = T::from_bits(parity << (T::TYPE.bits() - 1) | size.to_bits());
    (r, machine.fma(r, signed, T::of(0.0)))
}

/// `x` less the nearest even integer: exact, and in [-1, 1].
#[inline(always)]
pub fn modulo_two<T: Native>(machine: impl Machine, x: T) -> T {
    machine.fma(machine.rint(x * T::of(0.5)), T::of(-2.0), x)
}

/// `sinpi`.
pub struct Sinpi;

impl Sinpi {
    /// sin(pi `x`) within 0.1 u, if that is 2^p times the least normal value or more. It is zero
    /// at an integer, and a NaN unless `x` is finite.
    #[inline(always)]
    pub fn pair<T: Native>(machine: impl Machine, x: T) -> Pair<T> {
        let (r, factor) = reduce(machine, x, T::of(4.0));
        let (square, quarter_pi) =
            (Pair::two_product(machine, r, r), PI.pair().scaled(T::of(0.25)));
        // Q = pi / 4 + r^2 (P - 1), in pairs from the last step of P on.
        let first = Pair::fast_two_sum(T::of(-1.0), SINE_PI_FOR_PAIR.at(0));
        let upper = SINE_PI_FOR_PAIR.horner_from(1, machine, square.high);
        let slope = Pair::product_plus(machine, square.high, upper, first.high)
            .plus_low(machine.fma(square.low, upper, first.low));
        let small = machine.fma(square.low, slope.high, quarter_pi.low);
        Pair::product_plus(machine, square.high, slope.high, quarter_pi.high)
            .plus_low(machine.fma(square.high, slope.low, small))
            .times_float(machine, factor.times_sign(x))
    }
}

impl Unary for Sinpi {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let (r, factor) = reduce(machine, x, T::of(4.0));
        let ratio = sine_ratio(machine, r, SINE_PI.horner(machine, r * r));
        (machine.fma(factor, ratio.high, factor * ratio.low).times_sign(x), true)
    }
}

/// `cospi`.
pub struct Cospi;

impl Unary for Cospi {
    /// cos(pi y) = sin(pi (1/2 - y)). The difference rounds only for y < 1/4, by at most u / 4.
    /// There the slope is between 8.9 y and 9.9 y, and taking 9 y costs 0.02 ULP.
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let y = modulo_two(machine, x).abs();
        let r = Pair::fast_two_sum(T::of(0.5), -y);
        let ratio = sine_ratio(machine, r.high, SINE_PI.horner(machine, r.high * r.high));
        let factor = T::of(4.0) * r.high;
        let low = machine.fma(factor, ratio.low, T::of(9.0) * y * r.low);
        (machine.fma(factor, ratio.high, low), true)
    }

    #[inline(always)]
    fn shortcut<T: Native>(machine: impl Machine, x: T) -> Shortcut<T> {
        let all_even = T::power_of_two(T::PRECISION as i32);
        Shortcut::at_ends(x, T::of(1.0), all_even, machine.fma(x, T::of(0.0), T::of(1.0)))
    }
}

/// `sincospi`.
pub struct Sincospi<T>(PhantomData<T>);

impl<T: Float> Kernel for Sincospi<T> {
    type Arguments = (T,);
    type Output = (T, T);

    #[inline(always)]
    fn common(machine: impl Machine, (x,): (T,)) -> ((T, T), bool) {
        let x = x.working();
        ((T::rounded(Sinpi::common(machine, x).0), T::rounded(Cospi::common(machine, x).0)), true)
    }
}

/// `tanpi`.
pub struct Tanpi;

impl Unary for Tanpi {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let fraction = x - machine.rint(x);
        let quadrant = Biased::nearest_product(machine, fraction, T::of(2.0));
        let r = machine.fma(quadrant.value(), T::of(-0.5), fraction);
        // Below this, the low word of the product would lose bits.
        let is_valid = r.abs() > T::power_of_two(T::MIN_EXPONENT + T::PRECISION as i32);
        (tangent(machine, quadrant, PI.pair().times_float(machine, r)), is_valid)
    }

    /// Here x is tiny, a multiple of 1/2 or not finite.
    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T) -> T {
        let y = modulo_two(machine, x.abs());
        let near_zero = machine.fma(y, PI.at(0), y * PI.at(1));
        let finite = if y.abs() == T::of(1.0) { T::of(-0.0) } else { near_zero };
        if y.abs() == T::of(0.5) { y * T::of(f64::INFINITY) } else { finite }.times_sign(x)
    }
}

#[cfg(test)]
mod tests {
    use super::Sinpi;
    use crate::machine::Baseline;

    #[test]
    fn the_pair_keeps_its_stated_error() {
        for x in (-200_000..200_000).map(|step| step as f32 * 1.37e-5) {
            let (pair, truth) = (Sinpi::pair(Baseline, x), crate::sinpi(f64::from(x)));
            let error = f64::from(pair.high) + f64::from(pair.low) - truth;
            assert!(error.abs() <= 0.27 * truth.abs() / f64::from(1 << 24), "{x}");
        }
    }
}
