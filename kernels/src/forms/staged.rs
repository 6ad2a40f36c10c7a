//! The slice forms that first copy some arguments to the stack, a batch at a time.

use super::operand::Column;
use super::{BATCH, Batch, Operand};
use core::ops::Range;

/// The range of each batch in a slice of this `length`.
///
/// # Panics
/// If any of the `others` is another length.
#[inline(always)]
#[track_caller]
fn parts(length: usize, others: &[usize]) -> impl Iterator<Item = Range<usize>> + use<> {
    assert!(others.iter().all(|&other| other == length), "the slices differ in length");
    (0..length).step_by(BATCH).map(move |start| start..length.min(start + BATCH))
}

/// The functions over slices, with the result in place of the first argument.
///
/// Each later argument is a slice or one number. A second result has a slice of its own.
///
/// ```
/// use devmath::slice::in_place;
///
/// let (mut x, y) = (vec![1.0_f32, 4.0, 9.0], vec![2.0, 2.0, 2.0]);
/// in_place::pow(&mut x, 0.5);
/// in_place::fmod(&mut x, &y);
/// assert_eq!(x, [1.0, 0.0, 1.0]);
/// ```
///
/// # Panics
/// If the slices differ in length, before any element is changed.
pub mod in_place {
    use super::*;

    macro_rules! in_place {
        ($name:ident<$class:ident>($x:ident: T $(, $argument:ident: $ty:ident)*)
            -> ($first:ident: T $(, $second:ident: $second_type:ident)?)) => {
            #[doc = concat!("Replaces each `", stringify!($x), "` by its [`", stringify!($name), "`](crate::", stringify!($name), "()).")]
            #[inline]
            #[track_caller]
            pub fn $name<T: crate::$class>(
                $x: &mut [T],
                $($argument: impl Operand<$ty>,)*
                $($second: &mut [$second_type],)?
            ) {
                $(let $argument = Column::new(&$argument, $x.len());)*
                for part in parts($x.len(), &[$($second.len())?]) {
                    let before = Batch::from(&$x[part.clone()]);
                    crate::slice::$name(
                        &before,
                        $($argument.part(part.clone()),)*
                        &mut $x[part.clone()],
                        $(&mut $second[part],)?
                    );
                }
            }
        };
        ($($other:tt)*) => {};
    }

    for_each_row!(in_place);
}

/// The functions of several arguments over slices, where any argument may be one number.
///
/// For remainders by one number, a [`Divisor`](crate::Divisor) is faster.
///
/// ```
/// use devmath::slice::broadcast;
///
/// let (x, mut out) = ([1.0_f32, 4.0, 9.0], [0.0; 3]);
/// broadcast::pow(&x, 0.5, &mut out);
/// assert_eq!(out, [1.0, 2.0, 3.0]);
/// broadcast::pow(2.0, &x, &mut out);
/// assert_eq!(out, [2.0, 16.0, 512.0]);
/// ```
///
/// # Panics
/// If the slices differ in length.
pub mod broadcast {
    use super::*;

    macro_rules! broadcast {
        ($name:ident<$class:ident>($only:ident: $($ty:ident)::+) -> $results:tt) => {};
        ($name:ident<$class:ident>($($argument:ident: $ty:ident),+)
            -> ($first:ident: $first_type:ident $(, $second:ident: $second_type:ident)?)) => {
            #[doc = concat!("[`", stringify!($name), "`](crate::", stringify!($name), "()) of each element.")]
            #[inline]
            #[track_caller]
            pub fn $name<T: crate::$class>(
                $($argument: impl Operand<$ty>,)+
                $first: &mut [$first_type],
                $($second: &mut [$second_type],)?
            ) {
                $(let $argument = Column::new(&$argument, $first.len());)+
                for part in parts($first.len(), &[$($second.len())?]) {
                    crate::slice::$name::<T>(
                        $($argument.part(part.clone()),)+
                        &mut $first[part.clone()],
                        $(&mut $second[part],)?
                    );
                }
            }
        };
    }

    for_each_row!(broadcast);
}
