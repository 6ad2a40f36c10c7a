//! The trigonometric functions and their inverses.

use super::super::angle::{half_turns, quarter_turns};
use super::exponential::unless_tiny;
use super::taylor::Taylor;
use super::wide::{PI, TINY, Wide};
use std::sync::LazyLock;
use xprec::Df64;

/// The sine and the cosine, up to a little beyond pi / 4.
static WAVES: LazyLock<[Taylor; 2]> = LazyLock::new(|| {
    [0, 1].map(|quarters| {
        let start = |a| {
            let (sine, cosine) = (Df64::new(a).sin(), Df64::new(a).cos());
            [[sine, cosine], [cosine, -sine]][quarters]
        };
        Taylor::new([0.0, 0.8], start, |_, k, [before, _]| -before / ((k + 1.0) * (k + 2.0)))
    })
});

/// From (1 + x^2) y' = 1.
static ATAN: LazyLock<Taylor> = LazyLock::new(|| {
    let start = |a| [Df64::new(a).atan(), Df64::new(1.0 + a * a).recip()];
    Taylor::new([0.0, 1.0], start, |a, k, [before, last]| {
        -(last * (2.0 * a * (k + 1.0)) + before * k) / ((1.0 + a * a) * (k + 2.0))
    })
});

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
        let rest = self.rest.narrow().abs();
        match (self.quarters % 2, rest.hi() < TINY) {
            (0, true) => self.rest,
            (_, true) => 1.0.into(),
            (wave, false) => WAVES[wave as usize].at(rest).into(),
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

/// The angle of a point in the first quadrant.
fn angle(y: Df64, x: Df64) -> Df64 {
    if y.hi() <= x.hi() { ATAN.at(y / x) } else { PI * 0.5 - ATAN.at(x / y) }
}

pub fn asin(x: f64) -> Wide {
    unless_tiny(x, |x| angle(x.abs().into(), other_side(x)).into())
}

pub fn acos(x: f64) -> Wide {
    let acute = angle(other_side(x), x.abs().into());
    if x < 0.0 { PI - acute } else { acute }.into()
}

pub fn atan2(y: f64, x: f64) -> Wide {
    let slope = Wide::from(y.abs()).over(x.abs());
    let acute = match (y / x).abs() {
        ..TINY => slope,
        steep if steep > 1.0 / TINY => (PI * 0.5).into(),
        _ => angle(slope.narrow(), Df64::ONE).into(),
    };
    if x < 0.0 { (PI - acute.narrow()).into() } else { acute }
}
