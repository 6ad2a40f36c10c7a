//! Floats whose arithmetic no compiler contracts, for a user's own Rust kernel on NVIDIA GPUs.
//!
//! rustc_codegen_nvvm fuses products with sums by default, and so would ptxas after it. Neither
//! touches inline PTX that names its rounding.

use super::{Float, Native, Scalar, Sealed, Type};
use crate::machine::primitives;
use core::fmt;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// An `f32` or `f64` whose sums and products are each rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(transparent)]
pub struct Pinned<T>(T);

/// Implements methods as expressions, each inlined whole.
macro_rules! methods {
    ($(fn $name:ident($($parameters:tt)*) -> $result:ty = $value:expr;)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $result {
            $value
        }
    )*};
}

macro_rules! operators {
    ($($operator:ident $name:ident,)*) => {$(
        impl<T: Native> $operator for Pinned<T> {
            type Output = Self;
            methods! {
                fn $name(self, other: Self) -> Self = primitives::$name(self, other);
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul,);

impl<T: Native> Div for Pinned<T> {
    type Output = Self;
    methods! { fn div(self, other: Self) -> Self = Pinned(self.0 / other.0); }
}

impl<T: Native> Neg for Pinned<T> {
    type Output = Self;
    methods! { fn neg(self) -> Self = Pinned(-self.0); }
}

macro_rules! assignments {
    ($($operator:ident $name:ident $sign:tt,)*) => {$(
        impl<T: Native> $operator for Pinned<T> {
            methods! { fn $name(&mut self, other: Self) -> () = *self = *self $sign other; }
        }
    )*};
}

assignments!(AddAssign add_assign +, SubAssign sub_assign -, MulAssign mul_assign *, DivAssign div_assign /,);

impl<T: Native> fmt::Display for Pinned<T> {
    methods! { fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result = fmt::Display::fmt(&self.0, to); }
}

/// The derived one would make two comparisons for each operator.
impl<T: Native> PartialOrd for Pinned<T> {
    methods! {
        fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> = self.0.partial_cmp(&other.0);
        fn lt(&self, other: &Self) -> bool = self.0 < other.0;
        fn le(&self, other: &Self) -> bool = self.0 <= other.0;
        fn gt(&self, other: &Self) -> bool = self.0 > other.0;
        fn ge(&self, other: &Self) -> bool = self.0 >= other.0;
    }
}

impl<T> Sealed for Pinned<T> {}
crate::forms::number_operand!(Pinned<T>, T: Native);

impl<T: Native> Scalar for Pinned<T> {
    const TYPE: Type = T::TYPE;
    methods! {
        fn from_raw(raw: u64) -> Self = Pinned(T::from_raw(raw));
        fn to_raw(self) -> u64 = self.0.to_raw();
    }
}

impl<T: Native> Float for Pinned<T> {
    type Bits = T::Bits;
    type Wide = Self;
    type Working = Self;
    methods! {
        fn from_bits(bits: T::Bits) -> Self = Pinned(T::from_bits(bits));
        fn to_bits(self) -> T::Bits = self.0.to_bits();
        fn widen(self) -> Self = self;
        fn narrow(wide: Self) -> Self = wide;
    }
}

impl<T: Native> Native for Pinned<T> {
    methods! {
        fn of(constant: f64) -> Self = Pinned(T::of(constant));
        fn abs(self) -> Self = Pinned(self.0.abs());
        fn copysign(self, sign: Self) -> Self = Pinned(self.0.copysign(sign.0));
        fn is_nan(self) -> bool = self.0.is_nan();
    }

    #[inline(always)]
    fn by_width<const N: usize>(
        arguments: [Self; N],
        single: impl FnOnce([f32; N]) -> f32,
        double: impl FnOnce([f64; N]) -> f64,
    ) -> Self {
        Pinned(T::by_width(arguments.map(|argument| argument.0), single, double))
    }

    #[inline(always)]
    fn with_width<R>(self, single: impl FnOnce(f32) -> R, double: impl FnOnce(f64) -> R) -> R {
        self.0.with_width(single, double)
    }
}
