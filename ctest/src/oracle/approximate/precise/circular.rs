//! The trigonometric functions and their inverses.

use super::super::angle::{half_turns, quarter_turns};
use super::exponential::unless_tiny;
use super::wide::{PI, TINY, Wide};
use xprec::Df64;

/// `rest + quarters * pi / 2`, which is all that a magnitude depends on.
#[derive(Clone, Copy)]
pub struct Angle {
    rest: Wide,
    quarters: u32,
}

impl Angle {
    pub fn of_radians(x: f64) -> Angle {
        if x.abs() < 0.75 {
            return Angle { rest: x.into(), quarters: 0 };
        }
        let ([a, b, c, d], quarters) = quarter_turns(x);
        Angle { rest: Wide::from((Df64::new(a) + b + c + d) * 0.5).times(PI), quarters }
    }

    pub fn of_half_turns(x: f64) -> Angle {
        let (rest, quarters) = half_turns(x);
        Angle { rest: Wide::from(rest).times(PI), quarters }
    }

    pub fn sin(self) -> Wide {
        let rest = self.rest.narrow();
        match (self.quarters % 2, rest.hi().abs() < TINY) {
            (0, true) => self.rest,
            (0, false) => rest.sin().into(),
            (_, true) => 1.0.into(),
            (_, false) => rest.cos().into(),
        }
    }

    pub fn cos(self) -> Wide {
        Angle { quarters: self.quarters + 1, ..self }.sin()
    }

    pub fn tan(self) -> Wide {
        self.sin().over(self.cos())
    }
}

/// The other side of a right triangle whose hypotenuse is 1.
fn other_side(x: f64) -> Df64 {
    ((Df64::ONE - x) * (Df64::ONE + x)).sqrt()
}

pub fn asin(x: f64) -> Wide {
    unless_tiny(x, |x| Df64::new(x).atan2(other_side(x)).into())
}

pub fn acos(x: f64) -> Wide {
    other_side(x).atan2(if x.abs() < TINY { 0.0 } else { x }.into()).into()
}

pub fn atan2(y: f64, x: f64) -> Wide {
    let slope = Wide::from(y.abs()).over(x.abs());
    let angle = match (y / x).abs() {
        ..TINY => slope,
        steep if steep > 1.0 / TINY => (PI * 0.5).into(),
        _ => slope.narrow().atan().into(),
    };
    if x < 0.0 { (PI - angle.narrow()).into() } else { angle }
}
