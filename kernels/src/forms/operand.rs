//! Arguments that may be a slice or one number.

use super::{BATCH, Batch};
use crate::types::Scalar;
use core::ops::Range;

/// An argument that gives an `A` for each element: one `A` for all, a [`Batch`], or a reference to a
/// slice, an array or a `Vec`.
#[diagnostic::on_unimplemented(note = "pass a `{A}`, or a reference to a slice of them")]
pub trait Operand<A> {
    #[doc(hidden)]
    fn view(&self) -> View<'_, A>;
}

pub enum View<'a, A> {
    Number(A),
    Slice(&'a [A]),
}

/// Makes a number type an [`Operand`]. One impl for them all would overlap the one for references.
macro_rules! number_operand {
    ($number:ty $(, $generic:ident: $bound:ident)?) => {
        impl$(<$generic: $bound>)? crate::forms::Operand<$number> for $number {
            #[inline]
            fn view(&self) -> crate::forms::View<'_, Self> {
                crate::forms::View::Number(*self)
            }
        }
    };
}
pub(crate) use number_operand;

impl<A, S: AsRef<[A]> + ?Sized> Operand<A> for &S {
    #[inline]
    fn view(&self) -> View<'_, A> {
        View::Slice((*self).as_ref())
    }
}

impl<A: Scalar> Operand<A> for Batch<A> {
    #[inline]
    fn view(&self) -> View<'_, A> {
        View::Slice(self)
    }
}

/// An operand as slices of up to a batch. Every form then shares a function's one slice kernel.
pub struct Column<'a, A: Scalar> {
    view: View<'a, A>,
    copies: Batch<A>,
}

impl<'a, A: Scalar> Column<'a, A> {
    /// # Panics
    /// If the operand is a slice of another `length`.
    #[inline(always)]
    #[track_caller]
    pub fn new(operand: &'a impl Operand<A>, length: usize) -> Self {
        let view = operand.view();
        let copies = match view {
            View::Number(number) => Batch::repeat(number, length.min(BATCH)),
            View::Slice(slice) => {
                assert!(slice.len() == length, "the slices differ in length");
                Batch::repeat(A::default(), 0)
            }
        };
        Column { view, copies }
    }

    #[inline(always)]
    pub fn part(&self, part: Range<usize>) -> &[A] {
        match self.view {
            View::Number(_) => &self.copies[..part.len()],
            View::Slice(slice) => &slice[part],
        }
    }
}
