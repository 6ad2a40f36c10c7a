//! `j0`, `j1`, `y0` and `y1`: the table below 8, and the wave from there on.
//!
//! Below 1/2, Y has a logarithm instead. With L = (2 / pi) (ln(x / 2) + gamma) and z = x^2,
//! Y0 = L + z (L A(z) + B(z)) and Y1 = -2 / (pi x) + x (L A(z) + B(z)). The first terms are pairs. The
//! second are at most 0.16 of the result, and round by 2.5 u, which is 0.4 u.

use super::coefficients::{
    LOG_FACTOR_0, LOG_FACTOR_1, LOG_FREE_0, LOG_FREE_1, LOG_OFFSET, PI_OVER_TWO, TWO_OVER_PI,
};
use super::table::{START, Table};
use super::wave::Distance;
use super::{FAR, Kind};
use crate::approx::{General, Pair, Profile, Shortcut, Unary, is_tiny};
use crate::logarithm::extended_of_any;
use crate::machine::Machine;
use crate::trigonometric::Angle;
use crate::types::Native;

/// Y of a positive `x` below 1/2. Where Y1 overflows, the words' sum is infinite or a NaN.
#[inline(always)]
fn singular<const ORDER: u32, T: Native>(machine: impl Machine, x: T) -> Pair<T> {
    let scale = TWO_OVER_PI.pair();
    let log = extended_of_any(machine, x).times(machine, scale).plus_smaller(LOG_OFFSET.pair());
    // A tiny x would only make subnormals.
    let small = if is_tiny(x) { T::of(0.0) } else { x };
    let z = small * small;
    if ORDER == 0 {
        let (a, b) = (LOG_FACTOR_0.horner(machine, z), LOG_FREE_0.horner(machine, z));
        let factor = machine.fma(log.rounded(), a, b);
        return Pair::product_plus(machine, z, factor, log.high).plus_low(log.low);
    }
    let (a, b) = (LOG_FACTOR_1.horner(machine, z), LOG_FREE_1.horner(machine, z));
    let pole = -scale.high / x;
    let share = (machine.fma(pole, x, scale.high) + scale.low) * PI_OVER_TWO.value();
    Pair::product_plus(machine, small, machine.fma(log.high, a, b), pole).plus_low(share * pole)
}

/// J or Y of a positive finite `x`, as a pair whose high word is the function's result.
#[inline(always)]
pub fn as_pair<const ORDER: u32, T: Native>(
    machine: impl Machine,
    kind: Kind,
    x: T,
    distance: Distance<T>,
) -> Pair<T> {
    if x >= T::of(FAR) {
        let (factor, Pair { high, low }) = distance.wave::<ORDER>(machine, kind);
        let (small, sum) = (factor * low, machine.fma(factor, high, factor * low));
        Pair { high: sum, low: machine.fma(factor, high, -sum) + small }
    } else if kind == Kind::Second && x < T::of(START) {
        singular::<ORDER, T>(machine, x).normalised()
    } else {
        Table::ordinary::<ORDER>().value(machine, kind, x).normalised()
    }
}

/// J or Y of an `a` that has no sign, and is moderate unless it `may_be_large`. Y needs 1/2 or more.
#[inline(always)]
fn regular<const ORDER: u32, T: Native>(
    machine: impl Machine,
    kind: Kind,
    a: T,
    may_be_large: bool,
) -> T {
    Table::ordinary::<ORDER>().value_or(
        machine,
        kind,
        a,
        #[inline(always)]
        || {
            let distance =
                if may_be_large { Distance::of(machine, a) } else { Distance::of_moderate(a) };
            let (factor, Pair { high, low }) = distance.wave::<ORDER>(machine, kind);
            let value = machine.fma(factor, high, factor * low);
            if may_be_large && a == T::of(f64::INFINITY) { T::of(0.0) } else { value }
        },
    )
}

/// `j0` or `j1`.
pub struct FirstKind<const ORDER: u32>;

impl<const ORDER: u32> FirstKind<ORDER> {
    #[inline(always)]
    fn of<T: Native>(machine: impl Machine, x: T, may_be_large: bool) -> T {
        let value = regular::<ORDER, T>(machine, Kind::First, x.abs(), may_be_large);
        if ORDER == 0 { value } else { value.times_sign(x) }
    }
}

impl<const ORDER: u32> Unary for FirstKind<ORDER> {
    const PROFILES: [Profile; 2] = [Profile::with(General::Whole); 2];

    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        (Self::of(machine, x, false), Angle::is_moderate(x))
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T) -> T {
        Self::of(machine, x, true)
    }

    #[inline(always)]
    fn shortcut<T: Native>(_: impl Machine, x: T) -> Shortcut<T> {
        Shortcut::near_zero(x, if ORDER == 0 { T::of(1.0) } else { x * T::of(0.5) })
    }
}

/// `y0` or `y1`.
pub struct SecondKind<const ORDER: u32>;

impl<const ORDER: u32> Unary for SecondKind<ORDER> {
    const PROFILES: [Profile; 2] = [Profile::with(General::Whole); 2];

    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T) -> (T, bool) {
        let value = regular::<ORDER, T>(machine, Kind::Second, x.abs(), false);
        (value, (x >= T::of(START)) & Angle::is_moderate(x))
    }

    #[inline(always)]
    fn general<T: Native>(machine: impl Machine, x: T) -> T {
        // Under the test, this would keep SIMD lanes from reading the table.
        let regular = regular::<ORDER, T>(machine, Kind::Second, x.abs(), true);
        if x < T::of(START) {
            let (value, pole) =
                (singular::<ORDER, T>(machine, x).rounded(), T::of(f64::NEG_INFINITY));
            let special = if x < T::of(0.0) { T::of(f64::NAN) } else { pole };
            return if (x > T::of(0.0)) & (value > pole) { value } else { special };
        }
        regular
    }
}
