//! The tangent of a reduced angle, as one quotient.
//!
//! With D = r cot r, the tangent is r / D in an even quadrant and -D / r in an odd one. The series
//! of D converges as far as pi, so it needs two thirds of the terms that tan r does. D = 1 - r g is
//! kept as a pair, and a rough quotient of the pairs is corrected once.
//!
//! The budget is tightest just below r = pi / 4, where an ULP is u. The rounding of g costs 0.25
//! ULP, that of its small terms 0.04, the slope in the low word 0.02 and the approximation, in
//! `f64`, 0.09. The last fma makes it 0.90.

use super::coefficients::COTANGENT;
use super::reduction::Angle;
use crate::approx::{Pair, short_reciprocal};
use crate::machine::Machine;
use crate::types::Native;

/// -D'(r) / r runs from 0.67 to 0.73, and matters most at the far end.
const SLOPE: f64 = 0.72;

impl<T: Native> Angle<T> {
    /// The tangent, if the low word of the rest is within a few u of the high one. In an odd
    /// quadrant the rest's reciprocal must be normal.
    #[inline(always)]
    pub fn tangent(self, machine: impl Machine) -> T {
        let Pair { high: r, low } = self.rest;
        let square = r * r;
        let polynomial = COTANGENT.horner_from(1, machine, square);
        let small = machine.fma(square * r, polynomial, T::of(SLOPE) * low);
        let g = machine.fma(r, COTANGENT.at(0), small);
        let d = Pair::product_plus(machine, -r, g, T::of(1.0));

        let (above, below) = if self.is_odd() { (-d, self.rest) } else { (self.rest, d) };
        let reciprocal = short_reciprocal(machine, below.high);
        let rough = above.high * reciprocal;
        // Subtracting an excess, unlike adding a residual, keeps the sign of a zero.
        let excess = machine.fma(rough, below.high, -above.high) - above.low;
        machine.fma(-machine.fma(rough, below.low, excess), reciprocal, rough)
    }
}
