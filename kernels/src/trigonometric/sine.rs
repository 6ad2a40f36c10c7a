//! The sine and cosine of a reduced angle.
//!
//! With the rest r + l, sin = r - v and cos = 1 - r (r / 2 - v), where v = r^3 P(r^2) - l and only
//! P differs. The budget is tightest at r = pi / 4, where an ULP is u.
//!
//! | Source, in ULP | Sine | Cosine |
//! |---|---|---|
//! | Rounding of r^2, r^3, P and v | 0.22 | 0.04 |
//! | Taking the slope in l as 1, or as -r | 0.15 | 0.04 |
//! | Rounding of r / 2 - v | | 0.20 |
//! | Approximation, in `f64` | 0.03 | 0.01 |
//! | With the last rounding | 0.90 | 0.79 |

use super::coefficients::{COSINE, SINE};
use super::reduction::Angle;
use crate::machine::Machine;
use crate::types::Native;

impl<T: Native> Angle<T> {
    /// The angle a quarter turn on, whose sine is this one's cosine.
    #[inline(always)]
    pub fn turned(self) -> Self {
        Self { quadrant: self.quadrant.plus(1), ..self }
    }

    /// The sine. Two calls with the same rest share both polynomials.
    #[inline(always)]
    pub fn sine(self, machine: impl Machine) -> T {
        let square = self.rest.high * self.rest.high;
        self.sine_from(machine, SINE.horner(machine, square), COSINE.horner(machine, square))
    }

    /// The same bits as [`Angle::sine`]. In `f64` it chooses coefficients and evaluates one
    /// polynomial, which takes work off the busiest unit of a GPU or CPU.
    #[inline(always)]
    pub fn lone_sine(self, machine: impl Machine) -> T {
        if T::PRECISION == f32::MANTISSA_DIGITS {
            return self.sine(machine);
        }
        let square = self.rest.high * self.rest.high;
        let chosen = |index| if self.is_odd() { COSINE.at(index) } else { SINE.at(index) };
        let mut index = SINE.double.len() - 1;
        let mut sum = chosen(index);
        while index > 0 {
            index -= 1;
            sum = machine.fma(sum, square, chosen(index));
        }
        self.sine_from(machine, sum, sum)
    }

    #[inline(always)]
    fn sine_from(self, machine: impl Machine, for_sine: T, for_cosine: T) -> T {
        let r = self.rest.high;
        let v = |polynomial| machine.fma(r * r * r, polynomial, -self.rest.low);
        let sine = r - v(for_sine);
        let cosine = machine.fma(-r, machine.fma(r, T::of(0.5), -v(for_cosine)), T::of(1.0));
        let half_turn = T::from_bits(self.quadrant.bits() << (T::TYPE.bits() - 2));
        if self.is_odd() { cosine } else { sine }.times_sign(half_turn)
    }
}
