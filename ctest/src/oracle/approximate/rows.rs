//! One row for each approximate function. `expand.rs` describes the fields.

use super::formulas::{self, is_integer};
use super::{Real, Row, is_special};
use crate::Case;
use crate::oracle::Oracle;
use crate::verdict::{Expected, Want};
use core::f64::consts::{FRAC_PI_2, LN_2, LN_10, PI};
use devmath::Type;
#[cfg(feature = "std")]
use {
    super::{gamma_zeros::ZEROS, precise},
    crate::plan::aims::{ANY, Aims, Scale},
    std::f64::consts::{LOG10_2, SQRT_2},
};

const UP_TO_ONE: [f64; 2] = [0.0, 1.0];

reals! {
    // Exponentials

    exp(x) {
        value: libm::exp(x),
        precise: precise::exp(x),
        witness: fpmath::exp(x),
        aims: |scale| scale.exponential(LN_2),
    }
    exp2(x) {
        value: libm::exp2(x),
        precise: precise::exp2(x),
        witness: fpmath::exp2(x),
        aims: |scale| scale.exponential(1.0),
    }
    exp10(x) {
        value: libm::exp10(x),
        precise: precise::exp10(x),
        witness: fpmath::exp10(x),
        aims: |scale| scale.exponential(LOG10_2),
    }
    expm1(x) {
        value: libm::expm1(x),
        precise: precise::expm1(x),
        witness: fpmath::exp_m1(x),
        aims: |scale| scale.exponential(LN_2),
    }
    exp2m1(x) {
        value: libm::expm1(x * LN_2),
        precise: precise::exp2m1(x),
        witness: fpmath::exp2_m1(x),
        aims: |scale| scale.exponential(1.0).around(&[0.5]),
    }
    exp10m1(x) {
        value: libm::expm1(x * LN_10),
        precise: precise::exp10m1(x),
        witness: fpmath::exp10_m1(x),
        aims: |scale| scale.exponential(LOG10_2).around(&[LOG10_2 / 2.0]),
    }
    sinh(x) {
        value: libm::sinh(x),
        precise: precise::sinh(x),
        witness: fpmath::sinh(x),
        aims: |scale| scale.exponential(LN_2),
    }
    cosh(x) {
        value: libm::cosh(x),
        precise: precise::cosh(x),
        witness: fpmath::cosh(x),
        range: [1.0, f64::INFINITY],
        aims: |scale| scale.exponential(LN_2),
    }
    tanh(x) {
        value: libm::tanh(x),
        precise: precise::tanh(x),
        witness: fpmath::tanh(x),
        range: UP_TO_ONE,
        aims: |scale| scale.up_to(32.0, &[1.0, 4.0, 20.0]).multiples(LN_2 / 512.0, 32.0),
    }

    // Logarithms

    log(x) {
        value: libm::log(x),
        precise: precise::log(x),
        witness: fpmath::ln(x),
        prescribed: is_special_or_one(x),
        aims: |scale| scale.logarithm(),
    }
    log2(x) {
        value: libm::log2(x),
        precise: precise::log2(x),
        witness: fpmath::log2(x),
        prescribed: is_special_or_one(x),
        aims: |scale| scale.logarithm(),
    }
    log10(x) {
        value: libm::log10(x),
        precise: precise::log10(x),
        witness: fpmath::log10(x),
        prescribed: is_special_or_one(x),
        aims: |scale| scale.logarithm(),
    }
    log1p(x) {
        value: libm::log1p(x),
        precise: precise::log1p(x),
        witness: fpmath::ln_1p(x),
        prescribed: is_special_or_one(-x),
        aims: |scale| scale.logarithm_of_one_plus(),
    }
    log2p1(x) {
        value: libm::log1p(x) / LN_2,
        precise: precise::log1p(x).over(precise::LN_2),
        witness: fpmath::log2_1p(x),
        prescribed: is_special_or_one(-x),
        aims: |scale| scale.logarithm_of_one_plus(),
    }
    log10p1(x) {
        value: libm::log1p(x) / LN_10,
        precise: precise::log1p(x).over(precise::LN_10),
        witness: fpmath::log10_1p(x),
        prescribed: is_special_or_one(-x),
        aims: |scale| scale.logarithm_of_one_plus().around(&[1.0 / 3.0]),
    }
    // The reduction of asinh and acosh changes where the result is ln(11/8).
    asinh(x) {
        value: libm::asinh(x),
        precise: precise::asinh(x),
        witness: fpmath::asinh(x),
        aims: |scale| scale.unbounded(&[1.0, 4.0, 64.0]).around(&[57.0 / 176.0]),
    }
    acosh(x) {
        value: if x < 1.0 { f64::NAN } else { libm::acosh(x) },
        precise: precise::acosh(x),
        witness: fpmath::acosh(x),
        prescribed: is_special_or_one(x),
        aims: |scale| Aims::line([1.0, 1.0 / scale.small], &[1.25, 3.0, 16.0])
            .around(&[1.0, 185.0 / 176.0])
            .positive(),
    }
    atanh(x) {
        value: libm::atanh(x),
        precise: precise::atanh(x),
        witness: fpmath::atanh(x),
        prescribed: is_special_or_one(x.abs()),
        aims: |scale| scale.up_to(1.0, &[1.0]).around(&[1.0, 49.0 / 192.0, 0.5, 177.0 / 320.0]),
    }

    // Powers and roots

    pow(x, y) {
        value: libm::pow(x, y),
        precise: precise::pow(x, y),
        witness: fpmath::pow(x, y),
        prescribed: is_special_or_one(x) || is_special(y),
        aims: |scale| scale.power(),
    }
    powr(x, y) {
        value: formulas::powr(x, y),
        precise: precise::pow(x, y),
        witness: fpmath::pow(x, y),
        prescribed: is_special_or_one(x) || is_special(y),
        aims: |scale| scale.power(),
    }
    pown(x, n: i32) {
        value: libm::pow(x, n),
        precise: precise::pow(x, n),
        witness: fpmath::pow(x, n),
        mpfr: Some("pow_si"),
        aims: |scale| scale.whole_power(),
    }
    rootn(x, n: i32) {
        value: formulas::rootn(x, n),
        precise: precise::rootn(x, n),
        mpfr: Some("rootn_si"),
    }
    cbrt(x) {
        value: libm::cbrt(x),
        precise: precise::rootn(x, 3.0),
        witness: fpmath::cbrt(x),
        aims: |_| Aims::line(ANY, &[8.0]),
    }
    rcbrt(x) {
        value: 1.0 / libm::cbrt(x),
        precise: precise::rootn(x, -3.0),
        mpfr: None,
        aims: |_| Aims::line(ANY, &[8.0]),
    }
    rsqrt(x) {
        value: 1.0 / libm::sqrt(x),
        precise: precise::rootn(x, -2.0),
        witness: fpmath::pow(x, -0.5),
        mpfr: Some("rec_sqrt"),
        aims: |_| Aims::line(ANY, &[2.0, 16.0]).around(&[1.0, SQRT_2, 1.0 / SQRT_2]).positive(),
    }
    hypot(x, y) {
        value: libm::hypot(x, y),
        precise: precise::hypot(x, y),
        witness: fpmath::hypot(x, y),
    }

    // Trigonometry

    sin(x) {
        value: formulas::sin(x),
        precise: precise::Angle::of_radians(x).sin(),
        witness: fpmath::sin(x),
        range: UP_TO_ONE,
        aims: |scale| scale.radians(),
    }
    cos(x) {
        value: formulas::cos(x),
        precise: precise::Angle::of_radians(x).cos(),
        witness: fpmath::cos(x),
        range: UP_TO_ONE,
        aims: |scale| scale.radians(),
    }
    tan(x) {
        value: formulas::tan(x),
        precise: precise::Angle::of_radians(x).tan(),
        witness: fpmath::tan(x),
        aims: |scale| scale.radians(),
    }
    sinpi(x) {
        value: formulas::sinpi(x),
        precise: precise::Angle::of_half_turns(x).sin(),
        witness: fpmath::sinpi(x),
        range: UP_TO_ONE,
        prescribed: is_integer(2.0 * x),
        aims: |scale| scale.half_turns(),
    }
    cospi(x) {
        value: formulas::cospi(x),
        precise: precise::Angle::of_half_turns(x).cos(),
        witness: fpmath::cospi(x),
        range: UP_TO_ONE,
        prescribed: is_integer(2.0 * x),
        aims: |scale| scale.half_turns(),
    }
    tanpi(x) {
        value: formulas::tanpi(x),
        precise: precise::Angle::of_half_turns(x).tan(),
        witness: fpmath::tanpi(x),
        prescribed: is_integer(2.0 * x),
        aims: |scale| scale.half_turns(),
    }

    // Inverse trigonometry

    asin(x) {
        value: libm::asin(x),
        precise: precise::asin(x),
        witness: fpmath::asin(x),
        range: [0.0, FRAC_PI_2],
        aims: |scale| scale.arcsine(),
    }
    acos(x) {
        value: libm::acos(x),
        precise: precise::acos(x),
        witness: fpmath::acos(x),
        range: [0.0, PI],
        prescribed: x == 1.0,
        aims: |scale| scale.arcsine(),
    }
    atan(x) {
        value: libm::atan(x),
        precise: precise::atan2(x, 1.0),
        witness: fpmath::atan(x),
        range: [0.0, FRAC_PI_2],
        aims: |scale| scale.arctangent(),
    }
    atan2(y, x) {
        value: libm::atan2(y, x),
        precise: precise::atan2(y, x),
        witness: fpmath::atan2(y, x),
        range: [0.0, PI],
    }
    asinpi(x) {
        value: libm::asin(x) / PI,
        precise: precise::asin(x).over(precise::PI),
        witness: fpmath::asinpi(x),
        range: [0.0, 0.5],
        aims: |scale| scale.arcsine(),
    }
    acospi(x) {
        value: libm::acos(x) / PI,
        precise: precise::acos(x).over(precise::PI),
        witness: fpmath::acospi(x),
        range: UP_TO_ONE,
        prescribed: x == 1.0,
        aims: |scale| scale.arcsine(),
    }
    atanpi(x) {
        value: libm::atan(x) / PI,
        precise: precise::atan2(x, 1.0).over(precise::PI),
        witness: fpmath::atanpi(x),
        range: [0.0, 0.5],
        aims: |scale| scale.arctangent(),
    }
    atan2pi(y, x) {
        value: libm::atan2(y, x) / PI,
        precise: precise::atan2(y, x).over(precise::PI),
        witness: fpmath::atan2pi(y, x),
        range: UP_TO_ONE,
    }

    // Error and gamma functions

    erf(x) {
        value: libm::erf(x),
        precise: precise::erf(x),
        witness: fpmath::erf(x),
        range: UP_TO_ONE,
        aims: |scale| scale.up_to(8.0, &[1.5, 6.0]),
    }
    erfc(x) {
        value: libm::erfc(x),
        precise: precise::erfc(x),
        witness: fpmath::erfc(x),
        range: [0.0, 2.0],
        aims: |scale| scale.up_to(32.0, &[1.5, 6.0, (-scale.zero * LN_2).sqrt()]),
    }
    erfcx(x) {
        value: formulas::erfcx(x),
        precise: precise::erfcx(x),
        witness: fpmath::erfcx(x),
        mpfr: None,
        aims: |scale| scale.unbounded(&[1.5, 6.0, 32.0, 1024.0]),
    }
    normcdf(x) {
        value: formulas::normcdf(x),
        precise: precise::normcdf(x),
        mpfr: None,
        range: UP_TO_ONE,
        aims: |scale| scale.normal_distribution(),
    }
    tgamma(x) {
        value: libm::tgamma(x),
        precise: precise::tgamma(x),
        witness: fpmath::gamma(x),
        mpfr: Some("gamma"),
        aims: |scale| scale.up_to(256.0, &[4.0, 40.0, 190.0]).multiples(0.5, 200.0),
    }
    lgamma(x) {
        value: formulas::lgamma(x),
        precise: precise::lgamma(x),
        witness: fpmath::ln_gamma(x).0,
        prescribed: x <= 2.0 && is_integer(x) || is_special(x),
        aims: |scale| scale.unbounded(&[4.0, 20.0, 200.0])
            .multiples(0.5, 1e3)
            // Its positive zeros, and its minimum.
            .around(&[1.0, 2.0, 1.4616321449683622])
            .zeros(&ZEROS.map(|(zero, _)| zero)),
    }

    // Activations

    sigmoid(x) {
        value: formulas::sigmoid(x),
        precise: precise::sigmoid(x),
        mpfr: None,
        range: UP_TO_ONE,
        aims: |scale| scale.exponential(LN_2),
    }
    silu(x) {
        value: formulas::gated(x, formulas::sigmoid(x)),
        precise: precise::silu(x),
        mpfr: None,
        // Its results underflow a little later than those of e^x.
        aims: |scale| scale.exponential(LN_2).around(&[6.0 - scale.zero * LN_2]),
    }
    softplus(x) {
        value: libm::log1p(libm::exp(-x.abs())) + if x > 0.0 { x } else { 0.0 },
        precise: precise::softplus(x),
        mpfr: None,
        // The logarithm's reduction changes at ln(3/8), and the exponential's next to that.
        aims: |scale| scale.exponential(LN_2).around(&[(8.0_f64 / 3.0).ln(), 1.5 * LN_2]),
    }
    gelu(x) {
        value: formulas::gated(x, formulas::normcdf(x)),
        precise: precise::gelu(x),
        mpfr: None,
        aims: |scale| scale.normal_distribution(),
    }
    gelu_tanh(x) {
        value: formulas::gated(x, formulas::tanh_gate(x)),
        precise: precise::gelu_tanh(x),
        mpfr: None,
        // It falls as e^(-x^3 / 14).
        aims: |scale| scale.up_to(32.0, &[2.0, 8.0, (-14.0 * scale.zero * LN_2).cbrt()]),
    }
}

#[inline(always)]
fn is_special_or_one(x: f64) -> bool {
    is_special(x) || x == 1.0
}

/// The oracle of a function that gives the results of two others.
pub struct Both<First, Second>(First, Second);

impl<First: Real + Oracle, Second: Real + Oracle> Oracle for Both<First, Second> {
    const REALS: &[Row] = &[First::REALS[0], Second::REALS[0]];

    #[inline(always)]
    fn expect(ty: Type, case: Case) -> Expected {
        [First::want(ty, case), Second::want(ty, case)]
    }
}

/// The oracle of `sincos`.
pub type sincos = Both<sin, cos>;
/// The oracle of `sincospi`.
pub type sincospi = Both<sinpi, cospi>;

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
