//! A `cr_` function has the oracle of its plain form. Only its bound differs.

pub use super::approximate::rows::{
    acos as cr_acos, acosh as cr_acosh, acospi as cr_acospi, asin as cr_asin, asinh as cr_asinh,
    asinpi as cr_asinpi, atan as cr_atan, atan2 as cr_atan2, atan2pi as cr_atan2pi,
    atanh as cr_atanh, atanpi as cr_atanpi, cbrt as cr_cbrt, cos as cr_cos, cosh as cr_cosh,
    cospi as cr_cospi, erf as cr_erf, erfc as cr_erfc, exp as cr_exp, exp2 as cr_exp2,
    exp2m1 as cr_exp2m1, exp10 as cr_exp10, exp10m1 as cr_exp10m1, expm1 as cr_expm1,
    hypot as cr_hypot, lgamma as cr_lgamma, lgamma_r as cr_lgamma_r, log as cr_log,
    log1p as cr_log1p, log2 as cr_log2, log2p1 as cr_log2p1, log10 as cr_log10,
    log10p1 as cr_log10p1, pow as cr_pow, pown as cr_pown, powr as cr_powr, rootn as cr_rootn,
    rsqrt as cr_rsqrt, sin as cr_sin, sincos as cr_sincos, sinh as cr_sinh, sinpi as cr_sinpi,
    tan as cr_tan, tanh as cr_tanh, tanpi as cr_tanpi, tgamma as cr_tgamma,
};
