//! The bounds of functions that take integers.

use super::{Scalar, bf16, f16};
use crate::remainder::{Divide, FloatDivisor, Prepare};

/// Any [`Float`](super::Float) or [`Integer`].
pub trait Number: Scalar {
    /// A divisor that is used once.
    #[doc(hidden)]
    type Plain: Divide<Number = Self>;
    /// What a [`Divisor`](crate::Divisor) holds.
    #[doc(hidden)]
    type Prepared: Prepare<Number = Self>;
}

/// A signed or unsigned integer of 8 to 64 bits.
pub trait Integer: Number {}

macro_rules! floats {
    ($($name:ty),*) => {$(
        impl Number for $name {
            type Plain = FloatDivisor<Self>;
            type Prepared = FloatDivisor<Self>;
        }
    )*};
}

floats!(f16, bf16, f32, f64);
#[cfg(feature = "half")]
floats!(half::f16, half::bf16);
