//! The IEEE remainder with the low bits of its quotient.

use super::ladder::Ladder;
use super::ocml;
use super::reduction::{Reduced, ScaledDivisor, nearest_in_one_step};
use crate::kernel::Kernel;
use crate::machine::Machine;
use crate::types::{Float, Native};
use core::marker::PhantomData;

/// `remquo` by one step where that suffices, and by the ladder elsewhere.
pub struct Remquo<T>(PhantomData<T>);

impl<T: Float> Kernel for Remquo<T> {
    type Arguments = (T, T);
    type Output = (T, i32);

    #[inline(always)]
    fn common(machine: impl Machine, (x, y): (T, T)) -> ((T, i32), bool) {
        let (reduced, is_valid) = nearest_in_one_step(machine, x.widen().abs(), y.widen().abs());
        (with_signs(reduced, x, y), is_valid)
    }

    #[inline(always)]
    fn general(machine: impl Machine, (x, y): (T, T)) -> (T, i32) {
        let magnitude = x.widen().abs();
        let divisor = ScaledDivisor::new(machine, y.widen().abs());
        let near = Ladder::<T>::reduce(machine, magnitude, divisor);
        with_signs(divisor.nearest(machine, magnitude, near), x, y)
    }
}

/// `remquo` by OCML's loop.
pub struct OcmlRemquo<T>(PhantomData<T>);

impl<T: Float> Kernel for OcmlRemquo<T> {
    type Arguments = (T, T);
    type Output = (T, i32);

    #[inline(always)]
    fn common(machine: impl Machine, (x, y): (T, T)) -> ((T, i32), bool) {
        let magnitude = x.widen().abs();
        let divisor = ScaledDivisor::new(machine, y.widen().abs());
        let near = ocml::reduce(machine, magnitude, divisor);
        (with_signs(divisor.nearest(machine, magnitude, near), x, y), true)
    }
}

/// Narrowing is exact, because a remainder fits the type of its operands.
#[inline(always)]
fn with_signs<T: Float>(reduced: Reduced<T::Wide>, x: T, y: T) -> (T, i32) {
    let quotient = (reduced.quotient() & 127) as i32;
    let is_negative = x.times_sign(y).has_sign();
    (T::narrow(reduced.rest).times_sign(x), if is_negative { -quotient } else { quotient })
}
