//! The form of every inverse function's result: whole eighths of a turn, and a small angle.

use super::coefficients::{ONE_OVER_PI, QUARTER_PI};
use crate::inverse::{self as plain, HalfTurns, Radians};
use crate::machine::Machine;
use crate::rounded::formula::lift;
use crate::rounded::{Constant, Precision, Wide};
use crate::types::Native;

/// What an angle is measured in.
pub trait Unit: plain::Unit {
    /// An eighth of a turn.
    const EIGHTH: Constant;
    /// A radian, unless that is 1.
    const RADIAN: Option<Constant>;
}

impl Unit for Radians {
    const EIGHTH: Constant = QUARTER_PI;
    const RADIAN: Option<Constant> = None;
}

impl Unit for HalfTurns {
    const EIGHTH: Constant = Constant([0.25, 0.0, 0.0]);
    const RADIAN: Option<Constant> = Some(ONE_OVER_PI);
}

/// The angle `eighths` pi / 4 + `factor` (`tabled` + t `ratio`). Unless the first term is zero, it is
/// the larger.
#[derive(Clone, Copy)]
pub struct Arc<P: Precision> {
    /// An integer up to 4, which for `f64` is even.
    pub eighths: P::Word,
    /// +-1 or +-2.
    pub factor: P::Word,
    /// Only for `f64`, and times [`lift`]. Unless it is zero, it is within a factor 2 of its sum.
    pub tabled: Option<Wide<P>>,
    /// t times [`lift`].
    pub lifted: Wide<P>,
    /// The series, which is near 1.
    pub ratio: Wide<P>,
}

impl<P: Precision> Arc<P> {
    /// A right angle, plus `side` times this one after `start` eighths are taken from it.
    #[inline(always)]
    pub fn past_right_angle(self, machine: impl Machine, side: P::Word, start: f64) -> Self {
        let eighths = machine.fma(self.eighths - Native::of(start), side, Native::of(2.0));
        Arc { eighths, factor: self.factor * side, ..self }
    }

    /// Its measure times [`lift`].
    #[inline(always)]
    pub fn measure<U: Unit>(self, machine: impl Machine) -> Wide<P> {
        let eighth = Wide::<P>::constant(U::EIGHTH).scaled(lift::<P>());
        if P::IS_FOR_F64 {
            let radians = match self.tabled {
                Some(tabled) => self.lifted.times_plus(machine, self.ratio, tabled),
                None => self.lifted.times(machine, self.ratio),
            };
            // The product is exact, so this is Fast2Sum.
            let part = in_unit::<U, P>(machine, radians);
            return part.times_float_plus(machine, self.factor, eighth.scaled(self.eighths));
        }
        let whole = eighth.times_float(machine, self.eighths);
        let t = in_unit::<U, P>(machine, self.lifted.scaled(self.factor));
        let pair = whole.plus_smaller(t.times(machine, self.ratio)).pair();
        Wide::either(machine.fma(t.high, self.ratio.high, whole.high), pair)
    }
}

#[inline(always)]
fn in_unit<U: Unit, P: Precision>(machine: impl Machine, radians: Wide<P>) -> Wide<P> {
    match U::RADIAN {
        Some(radian) => radians.times(machine, Wide::constant(radian)),
        None => radians,
    }
}
