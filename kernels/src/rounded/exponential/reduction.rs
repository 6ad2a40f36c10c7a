//! b^x = 2^n b^r, with the integer n nearest to x log2 b. `f64` takes the finer steps of `table.rs`.
//!
//! In pairs of `f32`, the error of b^r - 1 comes mostly from the series' terms that are one float.
//! They are under 2^-17 of it, and have two or three roundings.

use super::coefficients::{EXP, EXP2, EXP10, LN_2, LN_10, LOG10_2};
use super::table::Tabled;
use crate::approx::{Biased, Pair, per_width};
use crate::machine::Machine;
use crate::rounded::{Constant, Precision, Wide};
use crate::types::Native;
use core::f64::consts;

/// `f32` results are normal while x is within this many steps of zero, and are 0 or infinite beyond the
/// second.
pub const NORMAL: f64 = 125.0;
pub const VANISHING: f64 = 152.0;
const DOUBLE_VANISHING: f64 = 1077.0;

/// Those two for the precision's results, as arguments in the base `B`.
pub const fn limits<B: Base, P: Precision>() -> [f64; 2] {
    let [normal, vanishing] =
        if P::IS_FOR_F64 { [1021.9, DOUBLE_VANISHING] } else { [NORMAL, VANISHING] };
    [normal * B::STEP, vanishing * B::STEP]
}

/// [`VANISHING`] for results of the type `T`.
#[inline(always)]
pub fn vanishing<T: Native>() -> T {
    per_width(VANISHING as f32, DOUBLE_VANISHING)
}

/// The base b of an exponential.
pub trait Base {
    /// The x at which b^x is 2.
    const WIDE_STEP: Constant;
    /// The same in one word.
    const STEP: f64 = Self::WIDE_STEP.0[0];
    /// ln b.
    const NATURAL_LOG: Constant;
    /// r = x - n `STEP`.
    fn reduced<P: Precision>(machine: impl Machine, x: P::Word, n: P::Word) -> Wide<P>;
    /// (b^r - 1) / r.
    fn slope<P: Precision>(machine: impl Machine, r: P::Word) -> Wide<P>;
}

pub struct E;
pub struct Two;
pub struct Ten;

macro_rules! bases {
    ($($base:ty: $step:expr, $log:expr, $series:ident, |$machine:pat_param, $x:ident, $n:ident| $reduced:expr;)*) => {$(
        impl Base for $base {
            const WIDE_STEP: Constant = $step;
            const NATURAL_LOG: Constant = $log;

            #[inline(always)]
            fn reduced<P: Precision>($machine: impl Machine, $x: P::Word, $n: P::Word) -> Wide<P> {
                $reduced
            }

            #[inline(always)]
            fn slope<P: Precision>(machine: impl Machine, r: P::Word) -> Wide<P> {
                $series.at_float(machine, r)
            }
        }
    )*};
}

const ONE: Constant = Constant([1.0, 0.0, 0.0]);

bases! {
    E: LN_2, ONE, EXP, |machine, x, n| Wide::reduced(machine, x, n, LN_2);
    Two: ONE, LN_2, EXP2, |_, x, n| Wide::of(x - n);
    Ten: LOG10_2, LN_10, EXP10, |machine, x, n| Wide::reduced(machine, x, n, LOG10_2);
}

/// The `f32` argument of an exponential, reduced.
#[derive(Clone, Copy)]
pub struct Exponent<P: Precision> {
    pub n: Biased<P::Word>,
    pub r: Wide<P>,
}

impl<P: Precision> Exponent<P> {
    #[inline(always)]
    pub fn of<B: Base>(machine: impl Machine, x: P::Word) -> Self {
        let n = Biased::nearest_product(machine, x, Native::of(1.0 / B::STEP));
        Exponent { n, r: B::reduced(machine, x, n.value()) }
    }

    /// b^r, which is in [0.7, 1.42].
    #[inline(always)]
    fn factor<B: Base>(self, machine: impl Machine) -> Wide<P> {
        let power = self.power_of_high::<B>(machine);
        self.corrected::<B>(machine, power, power.high)
    }

    #[inline(always)]
    fn power_of_high<B: Base>(self, machine: impl Machine) -> Wide<P> {
        let (r, one) = (self.r.high, Wide::of(Native::of(1.0)));
        B::slope(machine, r).times_float_plus(machine, r, one)
    }

    /// b^r - 1.
    #[inline(always)]
    pub fn excess<B: Base>(self, machine: impl Machine) -> Wide<P> {
        let excess = B::slope(machine, self.r.high).times_float(machine, self.r.high);
        self.corrected::<B>(machine, excess, excess.high + Native::of(1.0))
    }

    /// In base 2, the r of one word has no low word.
    #[inline(always)]
    fn corrected<B: Base>(self, machine: impl Machine, value: Wide<P>, power: P::Word) -> Wide<P> {
        if B::STEP == 1.0 { value } else { self.with_low::<B>(machine, value, power) }
    }

    /// Adds what the low word of r brings to a `value` that has the derivative `power` ln b.
    #[inline(always)]
    fn with_low<B: Base>(self, machine: impl Machine, value: Wide<P>, power: P::Word) -> Wide<P> {
        if !P::IS_PAIR {
            return value;
        }
        let change = self.r.low * Native::of(consts::LN_2 / B::STEP);
        Wide { high: value.high, low: machine.fma(power, change, value.low) }
    }

    /// 2^n b^r - 1. The sum cancels by at most a factor 2.5, where n is 1.
    #[inline(always)]
    fn minus_one<B: Base>(self, machine: impl Machine) -> Wide<P> {
        let (power, excess) = (self.n.scale_normal(Native::of(1.0)), self.excess::<B>(machine));
        let whole = Wide::<P>::sum(power, Native::of(-1.0));
        let pair = whole.pair().plus_smaller(excess.pair().scaled(power));
        Wide::either(machine.fma(excess.high, power, whole.high), pair)
    }
}

/// [`exp_of_wide`] of one word.
#[inline(always)]
pub fn exp<B: Base, P: Precision>(machine: impl Machine, x: P::Word) -> (Wide<P>, Biased<P::Word>) {
    if const { P::IS_FOR_F64 } {
        let reduced = Tabled::of::<B>(machine, x);
        return (Wide::of_pair(reduced.factor(machine)), reduced.row.n);
    }
    let reduced = Exponent::of::<B>(machine, x);
    (reduced.factor::<B>(machine), reduced.n)
}

/// b^`x` - 1, where b^`x` is normal.
#[inline(always)]
pub fn minus_one<B: Base, P: Precision>(machine: impl Machine, x: P::Word) -> Wide<P> {
    match const { P::IS_FOR_F64 } {
        true => Wide::of_pair(Tabled::of::<B>(machine, x).minus_one(machine)),
        false => Exponent::of::<B>(machine, x).minus_one::<B>(machine),
    }
}

/// b^`x` as a factor and a power of two.
///
/// | | `f32` | `f64` |
/// |---|---|---|
/// | The low word of `x` must be under | 2^-12 | 2^-30 |
/// | The factor is in | [0.7, 1.42] | [0.99, 2] |
/// | Its relative error in pairs | 2^-41, plus u times that word if b is not 2 | 2^-70.8 |
///
/// In `f64` the factor's low word is up to 2^-20 of it, so a rounding test adds 2^-73.
#[inline(always)]
pub fn exp_of_wide<B: Base, P: Precision>(
    machine: impl Machine,
    x: Wide<P>,
) -> (Wide<P>, Biased<P::Word>) {
    if const { P::IS_FOR_F64 } {
        let mut reduced = Tabled::of::<B>(machine, x.high);
        reduced.r.low = machine.fma(x.low, B::NATURAL_LOG.word(), reduced.r.low);
        return (Wide::of_pair(reduced.factor(machine)), reduced.row.n);
    }
    let Exponent { n, r } = Exponent::<P>::of::<B>(machine, x.high);
    // The correction is linear, so r must take up most of the low word.
    let r = Wide::either(r.high, Pair::fast_two_sum(r.high, r.low + x.low));
    let reduced = Exponent { n, r };
    let power = reduced.power_of_high::<B>(machine);
    (reduced.with_low::<B>(machine, power, power.high), n)
}
