//! The two steps that round a [`Formula`].

use super::last::{self, Defined};
use super::{Arguments, DoublePairs, Doubles, Formula, Pairs, Precision, Shape, Value, Wide};
use crate::approx::{General, Known, is_single};
use crate::kernel::{Kernel, Profile};
use crate::machine::{self, Machine};
use crate::types::{Float, Native};
use core::hint::select_unpredictable;
use core::marker::PhantomData;

/// The correctly rounded kernel of `F`. In `f32`, `IN_DOUBLES` takes that first step on every machine.
pub struct Ziv<F, T, const IN_DOUBLES: bool = false>(PhantomData<(F, T)>);

impl<F: Defined, T: Float, const IN_DOUBLES: bool> Kernel for Ziv<F, T, IN_DOUBLES> {
    type Arguments = Arguments<F, T>;
    type Output = T;
    const PROFILE: Profile = Profile { has_patch: true, ..Profile::with(General::Apart) };

    #[inline(always)]
    fn common(machine: impl Machine, arguments: Self::Arguments) -> (T, bool) {
        let arguments = F::Shape::map(arguments, T::widen);
        let (result, is_valid) = if const { T::PRECISION > f32::MANTISSA_DIGITS } {
            first_step::<F, DoublePairs, T::Wide>(machine, arguments)
        } else if IN_DOUBLES || machine.has_fast_f64() && !F::prefers_pairs(machine) {
            first_step::<F, Doubles, T::Wide>(machine, arguments)
        } else {
            first_step::<F, Pairs, T::Wide>(machine, arguments)
        };
        (T::narrow(result), is_valid)
    }

    #[inline(always)]
    fn general(_: impl Machine, arguments: Self::Arguments) -> T {
        T::narrow(machine::apart::<Declined<F, T::Wide>>(F::Shape::map(arguments, T::widen)))
    }

    /// NaN marks missing data, and would otherwise take a scalar call. A second argument of zero or
    /// infinity can hide it, as in `pow` and `hypot`.
    #[inline(always)]
    fn patch(machine: impl Machine, arguments: Self::Arguments) -> Known<T> {
        let of = T::Wide::of;
        let [first, last] = F::Shape::listed(arguments, T::widen, |n| machine.to_float(n));
        let is_inside = (first >= of(F::DOMAIN[0])) & (first <= of(F::DOMAIN[1]));
        let is_hidden = (last == of(0.0)) | (last.abs() == of(f64::INFINITY));
        Known { applies: !is_inside & !is_hidden, result: T::narrow(of(f64::NAN)) }
    }
}

/// The result where the first step declines.
struct Declined<F, T>(PhantomData<(F, T)>);

impl<F: Defined, T: Native> Kernel for Declined<F, T> {
    type Arguments = Arguments<F, T>;
    type Output = T;

    #[inline(always)]
    fn common(machine: impl Machine, arguments: Self::Arguments) -> (T, bool) {
        let plain = F::Plain::<T>::evaluate(machine, arguments).0;
        let is_finite = |x: T| x.abs() < T::of(f64::INFINITY);
        let is_special = F::Shape::any(arguments, |x| (x == T::of(0.0)) | !is_finite(x));
        let working = F::Shape::map(arguments, T::working);
        let is_beyond = if F::CONFIRMS_OVERFLOW { plain.is_nan() } else { !is_finite(plain) };
        if is_beyond | is_special | F::is_plain_right(machine, working) {
            return (plain, true);
        }
        (last::magnitude::<F, T>(machine, arguments).rounded::<T>().times_sign(plain), true)
    }
}

/// `x` in another width.
#[inline(always)]
fn converted<A: Native, B: Native>(x: A) -> B {
    B::by_width([], |[]| x.with_width(|x| x, |x| x as f32), |[]| x.with_width(f64::from, |x| x))
}

/// The formula's value in the precision `P`.
#[inline(always)]
pub fn value<F: Formula, P: Precision, T: Native>(
    machine: impl Machine,
    arguments: Arguments<F, T>,
) -> Value<P> {
    F::value::<P>(machine, F::Shape::map(arguments, converted))
}

/// The result, and whether both ends of the error bound round to it.
#[inline(always)]
pub fn first_step<F: Formula, P: Precision, T: Native>(
    machine: impl Machine,
    arguments: Arguments<F, T>,
) -> (T, bool) {
    let value = value::<F, P, T>(machine, arguments);
    let (Wide { high, low }, one) = (value.wide, P::Word::of(1.0));
    let bits = if is_single::<T>() { F::FIRST_BITS } else { F::DOUBLE_BITS };
    let error = value.growth * P::Word::power_of_two(-bits);
    let scaled = |x: P::Word| value.exponent.map_or(x, |exponent| exponent.scale_normal(x));
    let (rounded, is_certain): (T, bool) = if P::IS_PAIR {
        let upper = high + machine.fma(high, error, low);
        (converted(scaled(upper)), upper == high + machine.fma(high, -error, low))
    } else {
        // These conversions also round the results that are subnormal or overflow.
        let upper = converted(high * scaled(one + error));
        (upper, upper == converted(high * scaled(one - error)))
    };
    let signed = value.sign.map_or(rounded, |sign| rounded.copysign(converted(sign)));
    let result = select_unpredictable(value.known.applies, converted(value.known.result), signed);
    (result, is_certain & value.is_valid | value.known.applies)
}
