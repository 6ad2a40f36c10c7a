//! Two results of one argument.

use crate::kernel::{Kernel, Profile};
use crate::machine::Machine;
use crate::rounded::last::Defined;
use crate::rounded::{One, Ziv};
use crate::types::Float;
use core::marker::PhantomData;

/// The kernel of a pair of formulas. If either first step declines, both take the last one.
pub struct Both<Formulas, T, const IN_DOUBLES: bool>(PhantomData<(Formulas, T)>);

impl<A: Defined<Shape = One>, B: Defined<Shape = One>, T: Float, const IN_DOUBLES: bool> Kernel
    for Both<(A, B), T, IN_DOUBLES>
{
    type Arguments = (T,);
    type Output = (T, T);
    const PROFILE: Profile = Ziv::<A, T>::PROFILE;

    #[inline(always)]
    fn common(machine: impl Machine, arguments: (T,)) -> ((T, T), bool) {
        let (first, is_first_valid) = Ziv::<A, T, IN_DOUBLES>::common(machine, arguments);
        let (second, is_second_valid) = Ziv::<B, T, IN_DOUBLES>::common(machine, arguments);
        ((first, second), is_first_valid & is_second_valid)
    }

    #[inline(always)]
    fn general(machine: impl Machine, arguments: (T,)) -> (T, T) {
        (Ziv::<A, T>::general(machine, arguments), Ziv::<B, T>::general(machine, arguments))
    }
}
