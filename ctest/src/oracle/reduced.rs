//! The oracles of `mad`, `half_*` and `native_*`, which allow more than one outcome.

use super::approximate::Real;
use super::{Oracle, add, cos, divide, exp, exp2, exp10, fma, log, log2, log10, multiply};
use super::{powr, reciprocal, rsqrt, sin, sqrt, tan};
use crate::format::Format;
use crate::verdict::{Expected, Near, Rules, Want};
use crate::{Case, Results, padded};
use devmath::Type;

/// The oracle of [`devmath::mad`]: an `fma`, or a rounded product and then a rounded sum.
pub struct mad;

impl Oracle for mad {
    #[inline(always)]
    fn expect(ty: Type, case: Case) -> Expected {
        fma::expect(ty, case)
    }

    #[inline(always)]
    fn expect_given(ty: Type, case @ [a, b, c, ..]: Case, actual: Results) -> Expected {
        let unfused = match multiply::expect(ty, padded([a, b])) {
            [Want::Bits(product), _] => add::expect(ty, padded([product, c])),
            nan => nan,
        };
        let is_unfused = match unfused[0] {
            Want::Bits(bits) => bits == actual[0],
            _ => Format::of(ty).is_nan(actual[0]),
        };
        if is_unfused { unfused } else { Self::expect(ty, case) }
    }

    #[cfg(feature = "std")]
    fn built(ty: Type, random: &mut crate::plan::Random) -> Vec<crate::plan::Part> {
        fma::built(ty, random)
    }

    #[cfg(feature = "std")]
    fn bands(ty: Type) -> Option<crate::plan::Bands> {
        fma::bands(ty)
    }
}

/// What is asked of a function in `f32`, before the allowances.
trait Truth {
    fn truth(case: Case) -> Want;
}

impl<R: Real> Truth for R {
    #[inline(always)]
    fn truth(case: Case) -> Want {
        R::want(Type::F32, case)
    }
}

/// The exact oracles give the prescribed results, and `f64` gives the others.
macro_rules! operations {
    ($($name:ident($x:ident, $y:pat) = $value:expr;)*) => {$(
        impl Truth for $name {
            #[inline(always)]
            fn truth(case: Case) -> Want {
                let ($x, $y) = (value_of(case[0]), value_of(case[1]));
                match $value {
                    value if f64::is_normal(value) => Want::Near(Near::to(value)),
                    _ => $name::expect(Type::F32, case)[0],
                }
            }
        }
    )*};
}

operations! {
    divide(x, y) = x / y;
    reciprocal(x, _) = 1.0 / x;
    sqrt(x, _) = libm::sqrt(x);
}

#[inline(always)]
fn value_of(raw: u64) -> f64 {
    Format::of(Type::F32).to_f64(raw)
}

/// `truth` with an absolute error below this magnitude, and no limit on the range.
#[inline(always)]
fn relaxed(truth: Want, absolute_below: f64) -> Want {
    match truth {
        Want::Near(Near { value, .. }) => Want::Near(Near { absolute_below, ..Near::to(value) }),
        Want::Bits(bits) if absolute_below > 0.0 && value_of(bits) == 0.0 => {
            Want::Near(Near { absolute_below, ..Near::to(0.0) })
        }
        prescribed => prescribed,
    }
}

/// Whether `actual` is a flush or an overflow of some value within `bound` of the truth.
#[inline(always)]
fn leaves_the_range(want: Want, bound: f64, actual: f64) -> bool {
    let Want::Near(Near { value, .. }) = want else { return false };
    let slack = bound * f64::from(f32::EPSILON);
    actual == 0.0 && value.abs() < f64::from(f32::MIN_POSITIVE) * (1.0 + slack)
        || actual == value * f64::INFINITY
            && value.abs() > f64::from(f32::MAX) * (1.0 - slack / 2.0)
}

/// The demand that `actual` meets if subnormal arguments may count as zeros of either sign, or
/// else the demand on `case` as it is. As in the Khronos CTS, of two subnormals the second may not
/// be flushed alone.
#[inline(always)]
fn with_flushing<O: Oracle>(rules: Rules, case: Case, actual: Results) -> Expected {
    let format = Format::of(Type::F32);
    let reading = |raw: u64, choice: u32| match choice {
        0 => Some(raw),
        _ if format.is_subnormal(raw) => Some(u64::from(choice - 1) * format.sign_mask()),
        _ => None,
    };
    let mut unflushed = [Want::QuietNan; 2];
    for choices in 0..9 {
        let (Some(x), Some(y)) = (reading(case[0], choices % 3), reading(case[1], choices / 3))
        else {
            continue;
        };
        if format.is_subnormal(x) && y != case[1] {
            continue;
        }
        let expected = O::expect(Type::F32, padded([x, y]));
        if leaves_the_range(expected[0], rules.bound, value_of(actual[0])) {
            return actual.map(Want::Bits);
        }
        if choices == 0 {
            unflushed = expected;
            if !format.is_subnormal(x) && !format.is_subnormal(y) {
                break;
            }
        }
        if rules.judge(case, expected, actual).failure.is_none() {
            return expected;
        }
    }
    unflushed
}

#[inline(always)]
fn beyond(value: f64, limit: f64) -> bool {
    value.is_finite() && value.abs() > limit
}

#[inline(always)]
fn is_subnormal(value: f64) -> bool {
    value != 0.0 && value.abs() < f32::MIN_POSITIVE.into()
}

/// A row may give the magnitude below which the error is absolute, and the arguments for
/// which a result only has to meet a condition.
macro_rules! reduced {
    (|$x:ident, $y:ident, $result:ident| $(
        $name:ident = $truth:ident $(, absolute $absolute:literal)?
        $(, if $outside:expr => $allowed:expr)?;
    )*) => {$(
        #[doc = concat!("The oracle of [`devmath::", stringify!($name), "`].")]
        pub struct $name;

        impl Oracle for $name {
            const HAS_DOMAIN: bool = true;

            #[inline(always)]
            fn expect(_: Type, case: Case) -> Expected {
                [relaxed($truth::truth(case), 0.0 $(+ $absolute)?), Want::Bits(0)]
            }

            #[inline(always)]
            #[allow(unused_variables)]
            fn expect_given(_: Type, case: Case, actual: Results) -> Expected {
                let ($x, $y, $result) = (value_of(case[0]), value_of(case[1]), value_of(actual[0]));
                $(if !$x.is_nan() && $outside && $allowed {
                    return actual.map(Want::Bits);
                })?
                with_flushing::<Self>(const { crate::rules!($name, f32) }, case, actual)
            }
        }
    )*};
}

reduced! { |x, y, result|
    half_recip = reciprocal;
    half_divide = divide;
    half_sqrt = sqrt;
    half_rsqrt = rsqrt;
    half_exp = exp;
    half_exp2 = exp2;
    half_exp10 = exp10;
    half_log = log;
    half_log2 = log2;
    half_log10 = log10;
    half_powr = powr;
    half_sin = sin, if beyond(x, 65536.0) => result.abs() <= 1.001;
    half_cos = cos, if beyond(x, 65536.0) => result.abs() <= 1.001;
    half_tan = tan, if beyond(x, 65536.0) => !result.is_nan();

    native_recip = reciprocal;
    // It may be a product with the reciprocal, which can leave the range when the quotient does not.
    native_divide = divide, if beyond(y, f32::MIN_POSITIVE.recip().into())
        || is_subnormal(x) && is_subnormal(y) && result.is_infinite() => true;
    native_sqrt = sqrt;
    native_rsqrt = rsqrt;
    native_exp = exp;
    native_exp2 = exp2;
    native_exp10 = exp10;
    native_log = log, absolute 1.0;
    native_log2 = log2, absolute 1.0;
    native_log10 = log10, absolute 1.0;
    // An estimate of log2 1 need not be 0, so a power of 1 has the usual bound.
    native_powr = powr, if beyond(y, 64.0) || x == 1.0
        => y.abs() > 64.0 || (result - 1.0).abs() < 256.0 * f64::from(f32::EPSILON);
    native_sin = sin, absolute 1.0, if beyond(x, core::f64::consts::TAU) => true;
    native_cos = cos, absolute 1.0, if beyond(x, core::f64::consts::TAU) => true;
    native_tan = tan, absolute 1.0, if beyond(x, 1.5) => true;
}
