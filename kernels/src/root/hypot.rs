//! The length of a vector, as the root of a double-word sum of squares.
//!
//! Both sides are scaled by the larger one's power of two, so that nothing overflows and only
//! negligible terms underflow. The root is within 0.01 u, which gives 0.51 ULP. A subnormal result
//! is rounded twice, which gives 0.76.
//!
//! The worst inputs found for `hypot` are (-0x1.347f98p-127, -0x1.391ddcp-127) in `f32` and
//! (-0x1.1bcf5c8b9f4bp-1023, -0x1.8b163b866f2cep-1023) in `f64`.

use super::seed::square_root;
use crate::approx::{Binary, Pair};
use crate::machine::Machine;
use crate::types::{Native, Word};

/// `hypot`.
pub struct Hypot;

impl Binary for Hypot {
    #[inline(always)]
    fn common<T: Native>(machine: impl Machine, x: T, y: T) -> (T, bool) {
        let (one, infinity) = (T::of(1.0).to_bits(), T::of(f64::INFINITY));
        // Magnitudes order as their bits do, with NaNs on top.
        let (x, y) = (x.abs(), y.abs());
        let (larger, smaller) = (x.to_bits().max(y.to_bits()), x.to_bits().min(y.to_bits()));
        let [lowest, highest] = [T::MIN_EXPONENT, -T::MIN_EXPONENT].map(T::power_of_two);
        let unit = (larger & infinity.to_bits()).max(lowest.to_bits()).min(highest.to_bits());
        let per_unit = T::from_bits(one.wrapping_add(one).wrapping_sub(unit));

        let (larger, smaller) = (T::from_bits(larger) * per_unit, T::from_bits(smaller) * per_unit);
        let sum = Pair::product(machine, larger, larger)
            .plus_smaller(Pair::product(machine, smaller, smaller));
        let length = square_root(machine, sum).high * T::from_bits(unit);
        // An infinite side wins even over a NaN.
        (if (x == infinity) | (y == infinity) { infinity } else { length }, true)
    }
}
