//! The two steps that round a [`Formula`].

use super::{Arguments, Doubles, Formula, Last, Midpoints, Pairs, Precision, Shape, Value, Wide};
use crate::approx::General;
use crate::kernel::{Kernel, Profile};
use crate::machine::{self, Machine};
use crate::types::{Float, Native, Scalar, Single};
use core::hint::select_unpredictable;
use core::marker::PhantomData;

/// The correctly rounded kernel of `F`. `IN_DOUBLES` takes that first step on every machine.
pub struct Ziv<F, T, const IN_DOUBLES: bool = false>(PhantomData<(F, T)>);

impl<F: Formula, T: Single, const IN_DOUBLES: bool> Kernel for Ziv<F, T, IN_DOUBLES> {
    type Arguments = Arguments<F, T>;
    type Output = T;
    const PROFILE: Profile = Profile::with(General::Apart);

    #[inline(always)]
    fn common(machine: impl Machine, arguments: Self::Arguments) -> (T, bool) {
        let arguments = F::Shape::map(arguments, T::widen);
        let in_doubles = IN_DOUBLES || machine.has_fast_f64() && !F::prefers_pairs(machine);
        let (result, is_valid) = match in_doubles {
            true => first_step::<F, Doubles>(machine, arguments),
            false => first_step::<F, Pairs>(machine, arguments),
        };
        (T::narrow(result), is_valid)
    }

    #[inline(always)]
    fn general(_: impl Machine, arguments: Self::Arguments) -> T {
        T::narrow(machine::apart::<Declined<F>>(F::Shape::map(arguments, T::widen)))
    }
}

/// The result where the first step declines.
struct Declined<F>(PhantomData<F>);

impl<F: Formula> Kernel for Declined<F> {
    type Arguments = Arguments<F, f32>;
    type Output = f32;

    #[inline(always)]
    fn common(machine: impl Machine, arguments: Self::Arguments) -> (f32, bool) {
        let plain = F::Plain::evaluate(machine, arguments).0;
        let is_special = F::Shape::any(arguments, |x| (x == 0.0) | !x.is_finite());
        if !plain.is_finite() | is_special | F::is_plain_right(machine, arguments) {
            return (plain, true);
        }
        (last_step::<F, f32>(machine, arguments).unwrap_or(plain), true)
    }
}

/// The formula's value in the precision `P`.
#[inline(always)]
pub fn value<F: Formula, P: Precision>(
    machine: impl Machine,
    arguments: Arguments<F, f32>,
) -> Value<P> {
    let word = |x: f32| Native::by_width([], |[]| x, |[]| x.into());
    F::value::<P>(machine, F::Shape::map(arguments, word))
}

#[inline(always)]
fn single<T: Native>(x: T) -> f32 {
    x.with_width(|x| x, |x| x as f32)
}

/// The result, and whether both ends of the error bound round to it.
#[inline(always)]
pub fn first_step<F: Formula, P: Precision>(
    machine: impl Machine,
    arguments: Arguments<F, f32>,
) -> (f32, bool) {
    let value = value::<F, P>(machine, arguments);
    let (Wide { high, low }, one) = (value.wide, P::Word::of(1.0));
    let error = value.growth * P::Word::power_of_two(-F::FIRST_BITS);
    let scaled = |x: P::Word| value.exponent.map_or(x, |exponent| exponent.scale_normal(x));
    let (result, is_certain) = if P::IS_PAIR {
        let upper = high + machine.fma(high, error, low);
        (single(scaled(upper)), upper == high + machine.fma(high, -error, low))
    } else {
        // These conversions also round the results that are subnormal or overflow.
        let upper = single(high * scaled(one + error));
        (upper, upper == single(high * scaled(one - error)))
    };
    (finished(value, result), is_certain & value.is_valid | value.known.applies)
}

/// The result in a type of up to 32 bits, for arguments that are finite and not zero. There is none
/// if the formula gives zero or a NaN.
#[inline(always)]
pub fn last_step<F: Formula, T: Float<Wide = f32>>(
    machine: impl Machine,
    arguments: Arguments<F, f32>,
) -> Option<T> {
    let value = value::<F, Last>(machine, arguments);
    let Wide { high, low } = value.wide.normalised();
    // Every midpoint is an even `f64`, so only the side of `high` that the value is on can matter.
    let is_off = low.abs() > high.abs() * <Last as Precision>::Word::power_of_two(-F::LAST_BITS);
    let step: i64 = match F::MIDPOINTS {
        _ if is_off && low.has_sign() == high.has_sign() => 1,
        Midpoints::AreTies if !is_off => 0,
        _ => -1,
    };
    let bits = value.exponent.map_or(high, |exponent| exponent.scale_normal(high)).to_raw();
    let odd = if bits & 1 == 0 { bits.wrapping_add_signed(step) } else { bits };
    let result = finished(value, T::from_f64(f64::from_bits(odd)).widen());
    (high.abs() > Native::of(0.0) || value.known.applies).then_some(T::narrow(result))
}

#[inline(always)]
fn finished<P: Precision>(value: Value<P>, rounded: f32) -> f32 {
    let signed = value.sign.map_or(rounded, |sign| rounded.copysign(single(sign)));
    select_unpredictable(value.known.applies, single(value.known.result), signed)
}
