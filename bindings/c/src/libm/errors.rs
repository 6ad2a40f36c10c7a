//! `errno` and the exception flags, which follow from the arguments and the result.
//!
//! A kernel computes on values that it then discards, and so can raise an exception that a program
//! has asked to trap. Its common path is free of those on moderate arguments. The rest runs with
//! the exceptions held, which takes as long as several calls.

use super::environment::held;
use devmath::kernel::{Arguments, First, Kernel, Needs, Output, Profile};
use devmath::machine::{Machine, scalar};
use devmath::{Float, fabs, isfinite, isnan, isnormal};
use std::{hint::black_box, marker::PhantomData};

/// A kernel that reports its errors. `IS_RANGE` says that its extremes are out of range, not true.
pub struct Reporting<K, const IS_RANGE: bool>(PhantomData<K>);

impl<K, const IS_RANGE: bool> Kernel for Reporting<K, IS_RANGE>
where
    K: Kernel<Output: Output<First: Float>>,
    K::Arguments: Floats<First<K>>,
{
    type Arguments = K::Arguments;
    type Output = K::Output;
    const PROFILE: Profile = Profile::needing(K::PROFILE.needs);

    #[inline(always)]
    fn common(machine: impl Machine, arguments: K::Arguments) -> (K::Output, bool) {
        let [x, y] = arguments.floats();
        // A remainder's common path divides before it tests. Of the others with true extremes and
        // two floats, none needs an fma.
        let divides = const {
            let has_two = matches!(K::Arguments::TYPES, [_, second] if second.is_float());
            has_two && !IS_RANGE && matches!(K::PROFILE.needs, Needs::Primitives)
        };
        // Beyond this, the series of a sine that is not reduced can overflow.
        let largest = if size_of::<First<K>>() == 4 { 31 } else { 96 };
        let is_moderate =
            is_below(x, largest) && is_below(y, largest) && !(divides && is_below(y, -2 * largest));
        if is_moderate && let (output, true) = K::common(machine, arguments) {
            check([x, y], output.split().0, IS_RANGE);
            return (output, true);
        }
        (Self::holding(arguments), true)
    }
}

impl<K, const IS_RANGE: bool> Reporting<K, IS_RANGE>
where
    K: Kernel<Output: Output<First: Float>>,
    K::Arguments: Floats<First<K>>,
{
    /// Holds the exceptions also where the first argument's magnitude is at least 2^`EXPONENT`.
    #[inline(always)]
    pub fn holding_from<const EXPONENT: i32>(arguments: K::Arguments) -> K::Output {
        match is_below(arguments.floats()[0], EXPONENT) {
            true => scalar::<Self>(arguments),
            false => Self::holding(arguments),
        }
    }

    #[cold]
    #[inline(never)]
    pub fn holding(arguments: K::Arguments) -> K::Output {
        let output = held(arguments, scalar::<K>);
        check(arguments.floats(), output.split().0, IS_RANGE);
        output
    }
}

/// The float arguments of a function, as two.
pub trait Floats<T>: Arguments {
    fn floats(self) -> [T; 2];
}

macro_rules! floats {
    ($($float:ty: $($arguments:ty => $first:tt $second:tt),*;)*) => {$($(
        impl Floats<$float> for $arguments {
            #[inline(always)]
            fn floats(self) -> [$float; 2] {
                [self.$first, self.$second]
            }
        }
    )*)*};
}

floats! {
    f32: (f32,) => 0 0, (f32, f32) => 0 1, (f32, i32) => 0 0, (i32, f32) => 1 1;
    f64: (f64,) => 0 0, (f64, f64) => 0 1, (f64, i32) => 0 0, (i32, f64) => 1 1;
}

/// Whether |`x`| is below 2^`exponent`, by its bits: a comparison of floats may raise an exception.
#[inline(always)]
pub fn is_below<T: Float>(x: T, exponent: i32) -> bool {
    fabs(x).to_raw() < ((T::MAX_EXPONENT + exponent) as u64) << (T::PRECISION - 1)
}

/// Reports any error that `result` shows.
#[inline(always)]
pub fn check<T: Float>([x, y]: [T; 2], result: T, is_range: bool) {
    if !isnormal(result) {
        report(x, y, result, is_range);
    }
}

#[cold]
#[inline(never)]
fn report<T: Float>(x: T, y: T, result: T, is_range: bool) {
    let is_zero = |value: T| fabs(value).to_raw() == 0;
    // `lgamma` has poles and overflows, but no function has a pole as far out as 2^64.
    let is_far = !devmath::signbit(x) && devmath::ilogb(x) >= 64;
    let is_range = is_range && !is_zero(x) && !is_zero(y);
    // Each has a quotient that raises its flag, and traps if the program has asked for that.
    let (code, [dividend, divisor]) = match () {
        _ if isnan(result) && !isnan(x) && !isnan(y) => (libc::EDOM, [0.0, 0.0]),
        _ if !isfinite(x) || !isfinite(y) => return,
        _ if !isfinite(result) && (is_range || is_far) => (libc::ERANGE, [f32::MAX, 0.5]),
        _ if !isfinite(result) => (libc::ERANGE, [1.0, 0.0]),
        _ if is_zero(result) && is_range => (libc::ERANGE, [f32::MIN_POSITIVE, f32::MAX]),
        _ => return,
    };
    // SAFETY: `errno` is this thread's.
    unsafe { *libc::__errno_location() = code };
    black_box(black_box(dividend) / black_box(divisor));
}
