//! The functions as methods of numbers.

use crate::types::Scalar;

/// A row's type, where the number is `Self`.
macro_rules! of_self {
    (T) => {
        Self
    };
    ($other:ident) => {
        $other
    };
}

macro_rules! method {
    // `core::ops` has these names.
    (add $($row:tt)*) => {};
    (not $($row:tt)*) => {};
    (rem $($row:tt)*) => {};
    ($name:ident<$class:ident>($x:ident: T $(, $argument:ident: $ty:ident)*)
        -> ($($result:ident: $result_type:ident),+)) => {
        #[doc = concat!("[`", stringify!($name), "`](crate::", stringify!($name), "()).")]
        #[inline]
        #[must_use]
        #[allow(unused_parens)]
        fn $name(self $(, $argument: of_self!($ty))*) -> ($(of_self!($result_type)),+)
        where
            Self: crate::$class,
        {
            crate::$name(self $(, $argument)*)
        }
    };
    ($($other:tt)*) => {};
}

/// The functions as methods, for generic code and the 16-bit floats.
///
/// ```
/// use devmath::{Float, Math};
///
/// fn damped<T: Float>(t: T) -> T {
///     (-t).exp() * t.cospi()
/// }
/// assert_eq!(damped(1.0_f32), -devmath::exp(-1.0_f32));
/// ```
///
/// Where the type is known to be `f32` or `f64`, Rust prefers its own methods to any trait's. There
/// `x.exp()` is the system's, so write `devmath::exp(x)`.
pub trait Math: Scalar {
    for_each_row!(method);
}

impl<T: Scalar> Math for T {}
