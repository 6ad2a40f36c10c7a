//! One row for each approximate function.

use super::formulas::{self, is_integer};
use super::{Real, Row, is_special, lgamma_absolute_below};
use crate::Case;
use crate::oracle::Oracle;
use crate::verdict::{Expected, Want};
use core::f64::consts::{FRAC_PI_2, PI};
use devmath::Type;

macro_rules! reals {
    ($(
        $name:ident($x:ident $(, $y:ident $(: $integer:ident)?)?) = $value:expr
        $(, witness $witness:expr)?
        $(, range $range:expr)?
        $(, prescribed $prescribed:expr)?
        $(, absolute($ty:ident) $absolute:expr)?;
    )*) => {
        /// Every real function, whether or not the catalog has it.
        #[cfg(feature = "std")]
        pub static REALS: &[Row] = &[$($name::REALS[0]),*];
        $(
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

            #[cfg(feature = "std")]
            fn precise($x: f64, _second: f64) -> super::precise::Wide {
                $(let $y = _second;)?
                super::precise::$name($x $(, $y)?)
            }

            $(#[cfg(feature = "std")]
            fn witness(x: f64, y: f64) -> Option<f64> {
                Some(super::precise::Witness::call($witness, x, y))
            })?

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
            const REALS: &[Row] = &[Row::of::<$name>(stringify!($name))];

            #[inline(always)]
            fn expect(ty: Type, case: Case) -> Expected {
                [Self::want(ty, case), Want::Bits(0)]
            }
        }
    )*};
}

const UP_TO_ONE: [f64; 2] = [0.0, 1.0];

reals! {
    exp(x) = libm::exp(x), witness fpmath::exp;
    exp2(x) = libm::exp2(x), witness fpmath::exp2;
    exp10(x) = libm::exp10(x), witness fpmath::exp10;
    expm1(x) = libm::expm1(x), witness fpmath::exp_m1;
    sinh(x) = libm::sinh(x), witness fpmath::sinh;
    cosh(x) = libm::cosh(x), witness fpmath::cosh, range [1.0, f64::INFINITY];
    tanh(x) = libm::tanh(x), witness fpmath::tanh, range UP_TO_ONE;

    log(x) = libm::log(x), witness fpmath::ln, prescribed |_| is_special_or_one(x);
    log2(x) = libm::log2(x), witness fpmath::log2, prescribed |_| is_special_or_one(x);
    log10(x) = libm::log10(x), witness fpmath::log10, prescribed |_| is_special_or_one(x);
    log1p(x) = libm::log1p(x), witness fpmath::ln_1p, prescribed |_| is_special_or_one(-x);
    asinh(x) = libm::asinh(x), witness fpmath::asinh;
    acosh(x) = if x < 1.0 { f64::NAN } else { libm::acosh(x) }, witness fpmath::acosh,
        prescribed |_| is_special_or_one(x);
    atanh(x) = libm::atanh(x), witness fpmath::atanh, prescribed |_| is_special_or_one(x.abs());

    pow(x, y) = libm::pow(x, y), witness fpmath::pow,
        prescribed |y| is_special_or_one(x) || is_special(y);
    powr(x, y) = formulas::powr(x, y), witness fpmath::pow,
        prescribed |y| is_special_or_one(x) || is_special(y);
    pown(x, n: i32) = libm::pow(x, n), witness fpmath::pow;
    rootn(x, n: i32) = formulas::rootn(x, n);
    cbrt(x) = libm::cbrt(x), witness fpmath::cbrt;
    rsqrt(x) = 1.0 / libm::sqrt(x), witness |x| fpmath::pow(x, -0.5);
    hypot(x, y) = libm::hypot(x, y), witness fpmath::hypot;

    sin(x) = formulas::sin(x), witness fpmath::sin, range UP_TO_ONE;
    cos(x) = formulas::cos(x), witness fpmath::cos, range UP_TO_ONE;
    tan(x) = formulas::tan(x), witness fpmath::tan;
    sinpi(x) = formulas::sinpi(x), witness fpmath::sinpi, range UP_TO_ONE,
        prescribed |_| is_integer(2.0 * x);
    cospi(x) = formulas::cospi(x), witness fpmath::cospi, range UP_TO_ONE,
        prescribed |_| is_integer(2.0 * x);
    tanpi(x) = formulas::tanpi(x), witness fpmath::tanpi, prescribed |_| is_integer(2.0 * x);

    asin(x) = libm::asin(x), witness fpmath::asin, range [0.0, FRAC_PI_2];
    acos(x) = libm::acos(x), witness fpmath::acos, range [0.0, PI], prescribed |_| x == 1.0;
    atan(x) = libm::atan(x), witness fpmath::atan, range [0.0, FRAC_PI_2];
    atan2(y, x) = libm::atan2(y, x), witness fpmath::atan2, range [0.0, PI];
    asinpi(x) = libm::asin(x) / PI, witness fpmath::asinpi, range [0.0, 0.5];
    acospi(x) = libm::acos(x) / PI, witness fpmath::acospi, range UP_TO_ONE,
        prescribed |_| x == 1.0;
    atanpi(x) = libm::atan(x) / PI, witness fpmath::atanpi, range [0.0, 0.5];
    atan2pi(y, x) = libm::atan2(y, x) / PI, witness fpmath::atan2pi, range UP_TO_ONE;

    erf(x) = libm::erf(x), witness fpmath::erf, range UP_TO_ONE;
    erfc(x) = libm::erfc(x), witness fpmath::erfc, range [0.0, 2.0];
    tgamma(x) = libm::tgamma(x), witness fpmath::gamma;
    lgamma(x) = libm::lgamma(x), witness |x: f64| fpmath::ln_gamma(x).0,
        prescribed |_| x <= 2.0 && is_integer(x) || is_special(x),
        absolute(ty) if x < -2.0 { lgamma_absolute_below(ty) } else { 0.0 };
}

#[inline(always)]
fn is_special_or_one(x: f64) -> bool {
    is_special(x) || x == 1.0
}

/// The oracle of `sincos`.
pub struct sincos;

impl Oracle for sincos {
    const REALS: &[Row] = &[sin::REALS[0], cos::REALS[0]];

    #[inline(always)]
    fn expect(ty: Type, case: Case) -> Expected {
        [sin::want(ty, case), cos::want(ty, case)]
    }
}

/// The oracle of `lgamma_r`.
pub struct lgamma_r;

impl Oracle for lgamma_r {
    const REALS: &[Row] = lgamma::REALS;

    #[inline(always)]
    fn expect(ty: Type, case: Case) -> Expected {
        let sign = formulas::gamma_sign(lgamma::arguments(ty, case).0);
        [lgamma::want(ty, case), Want::Bits((sign as u32).into())]
    }
}
