//! The cube root, as y + (x - y^3) / (3 y^2) from the plain function's y.
//!
//! The error is that of y times that of the slope: 2^-23.2 2^-16 in `f32`, and 2^-52.1 2^-32 in
//! `f64`. The roundings add a few u^2. The cube of a midpoint has too many bits to be a float, so there
//! are no ties.

use crate::approx::{OfOne, Pair};
use crate::machine::Machine;
use crate::root::{self as plain, cube_root, lifted};
use crate::rounded::{Formula, One, Precision, Value, Wide};
use crate::types::Native;

pub struct Cbrt;

impl Formula for Cbrt {
    type Shape = One;
    type Plain<T: Native> = OfOne<plain::Cbrt, T>;
    const FIRST_BITS: i32 = 39;
    const DOUBLE_BITS: i32 = 83;

    #[inline(always)]
    fn value<P: Precision>(machine: impl Machine, (x,): (P::Word,)) -> Value<P> {
        let (magnitude, back) = lifted(x);
        let (root, slope) = cube_root(machine, magnitude);
        let square = Pair::two_product(machine, root, root);
        let rest = machine.fma(-square.low, root, machine.fma(-square.high, root, magnitude));
        let wide = Wide::either(root, Pair { high: root, low: rest * slope });
        Value::of(wide.scaled(back)).with_sign_of(x)
    }

    #[inline(always)]
    fn prefers_pairs(_: impl Machine) -> bool {
        true
    }
}
