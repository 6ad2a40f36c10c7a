//! The rows of the gamma functions.

use super::*;

reals! {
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
}

/// The oracle of `lgamma_r`.
pub struct lgamma_r;

impl Oracle for lgamma_r {
    const REALS: &[Row] = lgamma::REALS;

    #[inline(always)]
    fn expect(ty: Type, case: Case) -> Expected {
        let sign = formulas::gamma_sign(lgamma::arguments(ty, case)[0]);
        [lgamma::want(ty, case), Want::Bits((sign as u32).into())]
    }
}
