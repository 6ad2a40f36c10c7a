//! `erfinv`, `erfcinv` and `normcdfinv`: erfinv x for x, 1 - y and 2 p - 1, the last times sqrt 2.
//!
//! In the middle, with v = 5 + log2(1 - x^2), erfinv x / x is nearly a straight line in v:
//! A + B v + R(v), with |R| < 0.08. Split 1 - x^2 into 2^k (1 + f), where one fma gives f. A and B
//! are short, so A + B (5 + k) is exact. The rest is under a tenth of that, so single floats are
//! enough for the logarithm and for R. The sum is scaled up, so that its low word cannot underflow.
//! A subnormal result is rounded again, to a spacing at least twice as wide.
//!
//! The budget is tightest at x = 0.52, where f is -0.27 and the result is just under 1/2. In `f32`
//! the fits leave 0.25 ULP instead, and the bound rests on trying every input.
//!
//! | Error in `f64` | ULP |
//! |---|---|
//! | rounding f, and its logarithm | 0.19 |
//! | rounding v and R | 0.15 |
//! | rounding the low word, and its product | 0.07 |
//! | approximation | 0.06 |
//!
//! In the tails, with t = 1 - |x| below 0.0007 and r = sqrt(-ln t), the result is r + G(1 / sqrt r).
//! r is a pair and G is at most an eighth of it, which leaves under 0.3 u before the last addition.

use super::coefficients::{
    BINARY_LOG, INVERSE_BEND, INVERSE_CENTRE, INVERSE_LAG, INVERSE_LINE, QUANTILE_BEND,
    QUANTILE_CENTRE, QUANTILE_LAG, QUANTILE_LINE,
};
use crate::approx::{
    Biased, General, Numbers, Pair, Profile, Unary, headroom, is_tiny, unless_idle,
};
use crate::logarithm::log_as_pair;
use crate::machine::Machine;
use crate::root::{Rsqrt, square_root};
use crate::types::Native;

/// The least 1 + f.
const LOWEST: f64 = 11.0 / 16.0;
/// The least 1 - x^2 of the middle. One uniform x in 1,500 is beyond it.
const LEAST: f64 = LOWEST / 512.0;
/// What v adds to the logarithm, to centre it.
const MIDDLE: i32 = 5;

/// The fits of a multiple of erfinv.
#[derive(Clone, Copy)]
struct Fits {
    /// The square of the multiple.
    square: f64,
    /// A and B.
    line: Numbers<2, 2>,
    /// R.
    bend: Numbers<11, 25>,
    /// The argument about which G is expanded.
    centre: Numbers<1, 1>,
    /// G.
    lag: Numbers<7, 22>,
}

const INVERSE: Fits = Fits {
    square: 1.0,
    line: INVERSE_LINE,
    bend: INVERSE_BEND,
    centre: INVERSE_CENTRE,
    lag: INVERSE_LAG,
};

const QUANTILE: Fits = Fits {
    square: 2.0,
    line: QUANTILE_LINE,
    bend: QUANTILE_BEND,
    centre: QUANTILE_CENTRE,
    lag: QUANTILE_LAG,
};

impl Fits {
    /// The function over x, times the headroom, and whether x is in the middle. `linear` and `a`
    /// give 1 - x^2 = 2^`shift` (`linear` - `a`^2), and `rough` is that bracket within a few u.
    #[inline(always)]
    fn ratio<T: Native>(
        self,
        machine: impl Machine,
        (linear, a): (T, T),
        rough: T,
        shift: i32,
    ) -> (Pair<T>, bool) {
        let exponent = Biased::binade(rough, T::of(LOWEST));
        let excess = machine.fma(-a, a, linear - exponent.scale_normal(T::of(1.0)));
        // An excess of zero becomes a normal float that is too small to count.
        let f = exponent.unscale_normal(excess);
        let whole = exponent.minus(Biased::of(-MIDDLE - shift));
        let part = f * BINARY_LOG.two_chains(machine, f);
        let (start, slope) = (self.line.at(0), self.line.at(1));
        let low = machine.fma(part, slope, self.bend.two_chains(machine, whole + part));
        let is_middle = rough >= T::of(LEAST / f64::from(1 << shift));
        (Pair { high: machine.fma(whole, slope, start), low }, is_middle)
    }

    /// The function in the middle, where x = `sign` (1 - 2^`shift` `y`).
    #[inline(always)]
    fn of_complement<T: Native>(
        self,
        machine: impl Machine,
        y: T,
        shift: i32,
        sign: f64,
    ) -> (T, bool) {
        let end = T::power_of_two(1 - shift);
        let (ratio, is_middle) = self.ratio(machine, (end * y, y), y * (end - y), 2 * shift);
        let unit = T::of(sign) * headroom::<T>().1;
        let x = Pair::product_plus(machine, y, -unit * T::power_of_two(shift), unit);
        let low = machine.fma(x.high, ratio.low, x.low * ratio.rounded());
        (machine.fma(x.high, ratio.high, low), is_middle)
    }

    /// The function in the tails and beyond them, where |x| = 1 - `t` and x has the sign of `side`.
    #[inline(always)]
    fn tail<T: Native>(self, machine: impl Machine, t: T, side: T) -> T {
        let r = square_root(machine, log_as_pair(machine, t).scaled(T::of(-self.square)));
        let offset = Rsqrt::common(machine, r.high).0 - self.centre.value();
        let size = r.plus_low(self.lag.two_chains(machine, offset)).rounded();
        let beyond = if t == T::of(0.0) { T::of(f64::INFINITY) } else { T::of(f64::NAN) };
        if t > T::of(0.0) { size } else { beyond }.copysign(side)
    }
}

/// 1 - |1 - `y`|, exactly.
#[inline(always)]
fn nearer_end<T: Native>(y: T) -> T {
    if y > T::of(1.0) { T::of(2.0) - y } else { y }
}

const PROFILES: [Profile; 2] = [Profile::with(General::Long); 2];

/// `erfinv`.
pub struct Erfinv;

impl Unary for Erfinv {
    const PROFILES: [Profile; 2] = PROFILES;

    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let (one, a) = (T::of(1.0), unless_idle(machine, is_tiny(x), T::of(0.0), x));
        let (ratio, is_middle) = INVERSE.ratio(machine, (one, a), machine.fma(-a, a, one), 0);
        // The two words differ in sign, which would lose that of a zero.
        ((machine.fma(x, ratio.high, x * ratio.low) * headroom::<T>().1).copysign(x), is_middle)
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T) -> T {
        INVERSE.tail(machine, T::of(1.0) - x.abs(), x)
    }
}

/// `erfcinv`.
pub struct Erfcinv;

impl Unary for Erfcinv {
    const PROFILES: [Profile; 2] = PROFILES;

    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, y: T) -> (T, bool) {
        INVERSE.of_complement(machine, y, 0, 1.0)
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, y: T) -> T {
        INVERSE.tail(machine, nearer_end(y), T::of(1.0) - y)
    }
}

/// `normcdfinv`.
pub struct Normcdfinv;

impl Unary for Normcdfinv {
    const PROFILES: [Profile; 2] = PROFILES;

    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, p: T) -> (T, bool) {
        QUANTILE.of_complement(machine, p, 1, -1.0)
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, p: T) -> T {
        QUANTILE.tail(machine, nearer_end(p + p), p - T::of(0.5))
    }
}
