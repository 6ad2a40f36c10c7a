//! `sinpi`, `cospi` and `tanpi`, whose reductions are exact.
//!
//! One polynomial serves a whole half turn: sin(pi r) = 4 r Q for |r| <= 1/2, where
//! Q = (pi / 4 - r^2) + r^2 P(r^2). The bracket is kept as a pair, and the last term is below 0.036.
//!
//! The budget is tightest near r = 1/2, where an ULP is u. P, its product, the sum of the low terms
//! and their product with 4 r each round by 0.06 ULP, and the approximation costs 0.02. The last
//! fma makes it 0.77. For a subnormal result the low word of pi is lost instead, which makes it
//! 0.97 in `f32` and 0.85 in `f64`. `tanpi` has that and the budget of `tan`.

use super::coefficients::{PI, SINE_PI};
use super::reduction::Angle;
use crate::approx::{Integer, Pair, Unary};
use crate::machine::Machine;
use crate::types::Native;

/// Q, with a low word of up to 7% of the high one.
#[inline(always)]
fn sine_ratio<T: Native>(machine: impl Machine, r: T) -> Pair<T> {
    let (square, quarter_pi) = (r * r, PI.pair().scaled(T::of(0.25)));
    let small = machine.fma(square, SINE_PI.horner(machine, square), quarter_pi.low);
    Pair::product_plus(machine, -r, r, quarter_pi.high).plus_low(small)
}

/// Two factors of sin(pi |`x`|): +-4 r, which is +0 at an integer, and Q.
#[inline(always)]
fn sine_factors<T: Native>(machine: impl Machine, x: T) -> (T, Pair<T>) {
    let r = x.abs() - machine.rint(x.abs());
    // The sum's last bit is the integer's, except where x is so large that r is zero.
    let parity = (x.abs() + T::power_of_two(T::PRECISION as i32 - 1)).to_bits();
    let four = T::from_bits(parity << (T::TYPE.bits() - 1) | T::of(4.0).to_bits());
    (machine.fma(r, four, T::of(0.0)), sine_ratio(machine, r))
}

/// `x` less the nearest even integer: exact, and in [-1, 1].
#[inline(always)]
fn modulo_two<T: Native>(machine: impl Machine, x: T) -> T {
    machine.fma(machine.rint(x * T::of(0.5)), T::of(-2.0), x)
}

/// `sinpi`.
pub struct Sinpi;

impl Sinpi {
    /// sin(pi `x`) within 0.27 u, if that is 2^p times the least normal value or more. It is zero
    /// at an integer, and a NaN unless `x` is finite.
    #[inline(always)]
    pub fn pair<T: Native>(machine: impl Machine, x: T) -> Pair<T> {
        let (factor, ratio) = sine_factors(machine, x);
        ratio.normalised().times_float(machine, factor.times_sign(x))
    }
}

impl Unary for Sinpi {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let (factor, ratio) = sine_factors(machine, x);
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
        let r = Pair::ordered_sum(T::of(0.5), -y);
        let (factor, ratio) = (T::of(4.0) * r.high, sine_ratio(machine, r.high));
        let low = machine.fma(factor, ratio.low, T::of(9.0) * y * r.low);
        (machine.fma(factor, ratio.high, low), true)
    }
}

/// `tanpi`.
pub struct Tanpi;

impl Unary for Tanpi {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let fraction = x - machine.rint(x);
        let quadrant = Integer::nearest_product(machine, fraction, T::of(2.0));
        let r = machine.fma(quadrant.value(), T::of(-0.5), fraction);
        let angle = Angle { quadrant, rest: PI.pair().times_float(machine, r) };
        // Below this, the low word of the product would lose bits.
        let is_valid = r.abs() > T::power_of_two(T::MIN_EXPONENT + T::PRECISION as i32);
        (angle.tangent(machine), is_valid)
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
