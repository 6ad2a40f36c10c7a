//! One row for each approximate function.

use super::{Real, formulas, is_special, lgamma_absolute_below};
use crate::Case;
use crate::oracle::Oracle;
use crate::verdict::{Expected, Want};
use core::f64::consts::{FRAC_PI_2, PI};
use devmath::Type;

macro_rules! reals {
    ($(
        $name:ident($x:ident $(, $y:ident $(: $integer:ident)?)?) = $value:expr
        $(, range $range:expr)?
        $(, prescribed $prescribed:expr)?
        $(, absolute($ty:ident) $absolute:expr)?;
    )*) => {$(
        #[doc = concat!("The oracle of `", stringify!($name), "`.")]
        pub struct $name;

        impl Real for $name {
            const ARITY: usize = [stringify!($x) $(, stringify!($y))?].len();
            $($(const HAS_INTEGER: bool = $integer::MIN < 0;)?)?
            $(const RANGE: [f64; 2] = $range;)?

            #[inline(always)]
            fn value($x: f64, _second: f64) -> f64 {
                $(let $y = _second;)?
                $value
            }

            $(#[inline(always)]
            fn is_prescribed($x: f64, y: f64) -> bool {
                $prescribed(y)
            })?

            $(#[inline(always)]
            fn absolute_below($ty: Type, $x: f64) -> f64 {
                $absolute
            })?
        }

        impl Oracle for $name {
            #[inline(always)]
            fn expect(ty: Type, case: Case) -> Expected {
                [Self::want(ty, case), Want::Bits(0)]
            }
        }
    )*};
}

const UP_TO_ONE: [f64; 2] = [0.0, 1.0];

reals! {
    exp(x) = libm::exp(x);
    exp2(x) = libm::exp2(x);
    exp10(x) = libm::exp10(x);
    expm1(x) = libm::expm1(x);
    sinh(x) = libm::sinh(x);
    cosh(x) = libm::cosh(x), range [1.0, f64::INFINITY];
    tanh(x) = libm::tanh(x), range UP_TO_ONE;

    log(x) = libm::log(x), prescribed |_| is_special(x) || x == 1.0;
    log2(x) = libm::log2(x), prescribed |_| is_special(x) || x == 1.0;
    log10(x) = libm::log10(x), prescribed |_| is_special(x) || x == 1.0;
    log1p(x) = libm::log1p(x);
    asinh(x) = libm::asinh(x);
    acosh(x) = if x < 1.0 { f64::NAN } else { libm::acosh(x) },
        prescribed |_| is_special(x) || x == 1.0;
    atanh(x) = libm::atanh(x);

    pow(x, y) = libm::pow(x, y), prescribed |y| is_special(x) || is_special(y) || x == 1.0;
    powr(x, y) = formulas::powr(x, y), prescribed |y| is_special(x) || is_special(y) || x == 1.0;
    pown(x, n: i32) = libm::pow(x, n);
    rootn(x, n: i32) = formulas::rootn(x, n);
    cbrt(x) = libm::cbrt(x);
    rsqrt(x) = 1.0 / libm::sqrt(x);
    hypot(x, y) = libm::hypot(x, y);

    sin(x) = libm::sin(x), range UP_TO_ONE;
    cos(x) = libm::cos(x), range UP_TO_ONE;
    tan(x) = libm::tan(x);
    sinpi(x) = formulas::sinpi(x), range UP_TO_ONE, prescribed |_| formulas::is_integer(2.0 * x);
    cospi(x) = formulas::cospi(x), range UP_TO_ONE, prescribed |_| formulas::is_integer(2.0 * x);
    tanpi(x) = formulas::tanpi(x), prescribed |_| formulas::is_integer(2.0 * x);

    asin(x) = libm::asin(x), range [0.0, FRAC_PI_2];
    acos(x) = libm::acos(x), range [0.0, PI], prescribed |_| x == 1.0;
    atan(x) = libm::atan(x), range [0.0, FRAC_PI_2];
    atan2(y, x) = libm::atan2(y, x), range [0.0, PI];
    asinpi(x) = libm::asin(x) / PI, range [0.0, 0.5];
    acospi(x) = libm::acos(x) / PI, range UP_TO_ONE, prescribed |_| x == 1.0;
    atanpi(x) = libm::atan(x) / PI, range [0.0, 0.5];
    atan2pi(y, x) = libm::atan2(y, x) / PI, range UP_TO_ONE;

    erf(x) = libm::erf(x), range UP_TO_ONE;
    erfc(x) = libm::erfc(x), range [0.0, 2.0];
    tgamma(x) = libm::tgamma(x);
    lgamma(x) = libm::lgamma(x), prescribed |_| is_special(x) || x == 1.0 || x == 2.0,
        absolute(ty) if x < -2.0 { lgamma_absolute_below(ty) } else { 0.0 };
}

/// The oracle of `sincos`.
pub struct sincos;

impl Oracle for sincos {
    #[inline(always)]
    fn expect(ty: Type, case: Case) -> Expected {
        [sin::want(ty, case), cos::want(ty, case)]
    }
}

/// The oracle of `lgamma_r`.
pub struct lgamma_r;

impl Oracle for lgamma_r {
    #[inline(always)]
    fn expect(ty: Type, case: Case) -> Expected {
        let sign = formulas::gamma_sign(lgamma::arguments(ty, case).0);
        [lgamma::want(ty, case), Want::Bits((sign as u32).into())]
    }
}
