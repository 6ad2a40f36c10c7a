//! A short array on the stack, which every function and operator takes whole.

use super::{Operand, View};
use crate::kernel::no_second;
use crate::types::{Float, Scalar, bf16, f16};
use core::mem::MaybeUninit;
use core::{fmt, ops};

/// The most values in a [`Batch`]: enough to hide a call, and few enough that an expression's batches
/// stay in the first cache.
pub const BATCH: usize = 256;

/// Up to [`BATCH`] values, with each function as a method and the four operators, all in SIMD.
///
/// An expression on batches has the bits of the same one on each element, and reads and writes main
/// memory once. Any later operand may be a batch, a slice or one number.
///
/// ```
/// use devmath::{BATCH, Batch};
///
/// let (x, mut density) = (vec![0.5_f32; 1000], vec![0.0; 1000]);
/// for (x, density) in x.chunks(BATCH).zip(density.chunks_mut(BATCH)) {
///     let x = Batch::from(x);
///     density.copy_from_slice(&(0.4 * (-0.5 * x * x).exp()));
/// }
/// assert_eq!(density[999], 0.4 * devmath::exp(-0.125_f32));
/// ```
///
/// [`gather`](Batch::gather) and [`scatter`](Batch::scatter) reach fields, or any stride:
///
/// ```
/// # use devmath::{BATCH, Batch};
/// let mut points = vec![[3.0_f64, 4.0, 0.0]; 1000];
/// for points in points.chunks_mut(BATCH) {
///     let [x, y] = [0, 1].map(|axis| Batch::gather(points, |point| point[axis]));
///     x.hypot(y).scatter(points, |point, radius| point[2] = radius);
/// }
/// assert_eq!(points[999][2], 5.0);
/// ```
///
/// # Panics
/// If one is made from more than [`BATCH`] values, or meets a slice or batch of another length.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Batch<A: Scalar> {
    values: [MaybeUninit<A>; BATCH],
    length: usize,
}

impl<A: Scalar> Batch<A> {
    /// What `read` gives for each item.
    #[inline(always)]
    #[track_caller]
    pub fn gather<I>(items: &[I], mut read: impl FnMut(&I) -> A) -> Self {
        assert!(items.len() <= BATCH, "too many values for a batch: take them in `chunks(BATCH)`");
        let mut values = [const { MaybeUninit::uninit() }; BATCH];
        values.iter_mut().zip(items).for_each(|(value, item)| _ = value.write(read(item)));
        Batch { values, length: items.len() }
    }

    /// Calls `write` with each item and its value.
    #[inline(always)]
    #[track_caller]
    pub fn scatter<I>(&self, items: &mut [I], mut write: impl FnMut(&mut I, A)) {
        assert!(items.len() == self.length, "the slices differ in length");
        items.iter_mut().zip(&**self).for_each(|(item, &value)| write(item, value));
    }

    #[inline(always)]
    pub(super) fn repeat(value: A, length: usize) -> Self {
        Batch::gather(no_second(length), |()| value)
    }
}

impl<A: Scalar> From<&[A]> for Batch<A> {
    #[inline(always)]
    #[track_caller]
    fn from(values: &[A]) -> Self {
        Batch::gather(values, |&value| value)
    }
}

impl<A: Scalar> ops::Deref for Batch<A> {
    type Target = [A];
    #[inline(always)]
    fn deref(&self) -> &[A] {
        // SAFETY: `gather` wrote that many.
        unsafe { self.values.get_unchecked(..self.length).assume_init_ref() }
    }
}

impl<A: Scalar> ops::DerefMut for Batch<A> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [A] {
        // SAFETY: as above.
        unsafe { self.values.get_unchecked_mut(..self.length).assume_init_mut() }
    }
}

impl<A: Scalar> AsRef<[A]> for Batch<A> {
    #[inline(always)]
    fn as_ref(&self) -> &[A] {
        self
    }
}

impl<A: Scalar + fmt::Debug> fmt::Debug for Batch<A> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, formatter)
    }
}

macro_rules! method {
    (@call $name:ident($x:ident) $($result:ident)+) => {
        crate::slice::$name($x, $(&mut $result),+)
    };
    (@call $name:ident($($argument:ident)+) $($result:ident)+) => {
        crate::slice::broadcast::$name::<T>($($argument,)+ $(&mut $result),+)
    };
    ($name:ident<$class:ident>($x:ident: T $(, $argument:ident: $ty:ident)*)
        -> ($($result:ident: $result_type:ident),+)) => {
        impl<T: crate::$class> Batch<T> {
            #[doc = concat!("[`", stringify!($name), "`](crate::", stringify!($name), "()) of each value.")]
            #[inline(always)]
            #[must_use]
            #[track_caller]
            #[allow(unused_parens)]
            pub fn $name(&self $(, $argument: impl Operand<$ty>)*) -> ($(Batch<$result_type>),+) {
                $(let mut $result = Batch::repeat(Default::default(), self.length);)+
                method!(@call $name(self $($argument)*) $($result)+);
                ($($result),+)
            }
        }
    };
    ($($other:tt)*) => {};
}

for_each_row!(method);

macro_rules! operators {
    ($($operator:ident $method:ident $assign:ident $assigning:ident = $function:ident,)*) => {$(
        impl<T: Float, O: Operand<T>> ops::$assign<O> for Batch<T> {
            #[inline(always)]
            #[track_caller]
            fn $assigning(&mut self, other: O) {
                // A plain loop needs no copy, but vectorises only for the hardware's own types.
                match other.view() {
                    _ if size_of::<T>() == 2 => crate::slice::in_place::$function(self, other),
                    View::Number(y) => self.iter_mut().for_each(|x| x.$assigning(y)),
                    View::Slice(y) => {
                        assert!(y.len() == self.length, "the slices differ in length");
                        self.iter_mut().zip(y).for_each(|(x, &y)| x.$assigning(y));
                    }
                }
            }
        }

        impl<T: Float, O: Operand<T>> ops::$operator<O> for Batch<T> {
            type Output = Self;
            #[inline(always)]
            #[track_caller]
            fn $method(mut self, other: O) -> Self {
                ops::$assign::$assigning(&mut self, other);
                self
            }
        }

        operators!(@after $operator $method $function: f16 bf16 f32 f64);
    )*};
    (@after $operator:ident $method:ident $function:ident: $($number:ty)*) => {$(
        impl ops::$operator<Batch<$number>> for $number {
            type Output = Batch<$number>;
            #[inline(always)]
            fn $method(self, other: Batch<$number>) -> Batch<$number> {
                match size_of::<Self>() {
                    2 => Batch::$function(&Batch::repeat(self, other.length), other),
                    _ => Batch::gather(&other, |&y| self.$method(y)),
                }
            }
        }
    )*};
}

operators! {
    Add add AddAssign add_assign = add,
    Sub sub SubAssign sub_assign = subtract,
    Mul mul MulAssign mul_assign = multiply,
    Div div DivAssign div_assign = divide,
}

impl<T: Float> ops::Neg for Batch<T> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Batch::gather(&self, |&x| -x)
    }
}
