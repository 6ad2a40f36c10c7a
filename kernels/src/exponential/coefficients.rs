//! Generated from `coefficients.sollya` by `scripts/coefficients`. Do not edit.
#![allow(clippy::approx_constant, clippy::excessive_precision)]

use crate::approx::Numbers;

/// ln 2.
pub const LN_2: Numbers<2, 2> = Numbers {
    single: [6.93147182e-1, -1.90465421e-9],
    double: [6.9314718055994529e-1, 2.3190468138462996e-17],
};

/// 1 / ln 2.
pub const LOG2_E: Numbers<1, 1> = Numbers { single: [1.44269502], double: [1.4426950408889634] };

/// log10(2).
pub const LOG10_2: Numbers<2, 2> = Numbers {
    single: [3.01030010e-1, -1.43209888e-8],
    double: [3.0102999566398120e-1, -2.8037281277851704e-18],
};

/// 1 / log10(2).
pub const LOG2_10: Numbers<1, 1> = Numbers { single: [3.32192802], double: [3.3219280948873622] };

/// ln 10.
pub const LN_10: Numbers<2, 2> = Numbers {
    single: [2.30258512, -3.19754356e-8],
    double: [2.3025850929940459, -2.1707562233822494e-16],
};

/// P in e^r = 1 + r (1 + r P(r)), for |r| <= ln 2 / 2.
///
/// Approximation error: 5.51e-2 u in f32, 3.42e-2 u in f64.
pub const EXP: Numbers<5, 10> = Numbers {
    single: [4.99999911e-1, 1.66665211e-1, 4.16689627e-2, 8.36867280e-3, 1.37824903e-3],
    double: [
        5.0000000000000111e-1,
        1.6666666666666424e-1,
        4.1666666666526984e-2,
        8.3333333334870488e-3,
        1.3888888944341570e-3,
        1.9841269522523109e-4,
        2.4801492444601480e-5,
        2.7557572172749059e-6,
        2.7630460847685884e-7,
        2.5004553708571679e-8,
    ],
};

/// P in 2^r = 1 + r P(r), for |r| <= 1/2.
///
/// Approximation error: 6.10e-2 u in f32, 5.18e-2 u in f64.
pub const EXP2: Numbers<6, 11> = Numbers {
    single: [
        6.93147182e-1,
        2.40226448e-1,
        5.55035882e-2,
        9.61883366e-3,
        1.33913022e-3,
        1.52412846e-4,
    ],
    double: [
        6.9314718055994529e-1,
        2.4022650695910136e-1,
        5.5504108664822333e-2,
        9.6181291075925872e-3,
        1.3333558146358634e-3,
        1.5403530458754544e-4,
        1.5252733828893382e-5,
        1.3215434563166104e-6,
        1.0178076598318694e-7,
        7.0738941805687345e-9,
        4.4515179880996112e-10,
    ],
};

/// P in e^r - 1 = r + r^2 P(r), for |r| <= ln 2 / 2.
///
/// Approximation error: 7.95e-3 u in f32, 2.73e-3 u in f64.
pub const EXPM1: Numbers<6, 11> = Numbers {
    single: [
        5.00000000e-1,
        1.66666657e-1,
        4.16664779e-2,
        8.33356660e-3,
        1.39336928e-3,
        1.97433066e-4,
    ],
    double: [
        5.0000000000000000e-1,
        1.6666666666666677e-1,
        4.1666666666666609e-2,
        8.3333333333214642e-3,
        1.3888888888923807e-3,
        1.9841269886478643e-4,
        2.4801587237476933e-5,
        2.7557243900926678e-6,
        2.7557353009752713e-7,
        2.5109132897918242e-8,
        2.0889435438416700e-9,
    ],
};

/// P in cosh r = 1 + r^2 P(r^2), for |r| <= ln 2 / 2.
///
/// Approximation error: 1.68e-3 u in f32, 3.04e-2 u in f64.
pub const COSH: Numbers<3, 5> = Numbers {
    single: [5.00000000e-1, 4.16664556e-2, 1.39357604e-3],
    double: [
        5.0000000000000122e-1,
        4.1666666666519296e-2,
        1.3888888946099393e-3,
        2.4801490811317029e-5,
        2.7630993378355575e-7,
    ],
};

/// P in sinh r = r + r^3 P(r^2), for |r| <= ln 2 / 2.
///
/// Approximation error: 8.89e-4 u in f32, 2.44e-3 u in f64.
pub const SINH: Numbers<3, 5> = Numbers {
    single: [1.66666672e-1, 8.33319221e-3, 1.99584771e-4],
    double: [
        1.6666666666666677e-1,
        8.3333333333214590e-3,
        1.9841269886498831e-4,
        2.7557243876508502e-6,
        2.5109142271577000e-8,
    ],
};

/// P in tanh r = r + r^3 P(r^2), for |r| <= ln 2 / 4.
///
/// Approximation error: 2.78e-3 u in f32, 3.71e-2 u in f64.
pub const TANH: Numbers<3, 6> = Numbers {
    single: [-3.33333224e-1, 1.33311540e-1, -5.27204387e-2],
    double: [
        -3.3333333333332482e-1,
        1.3333333332782418e-1,
        -5.3968252779935021e-2,
        2.1869370570279510e-2,
        -8.8573041799875282e-3,
        3.4447833343240397e-3,
    ],
};

/// The largest x for which e^x is finite.
pub const OVERFLOW: Numbers<1, 1> =
    Numbers { single: [8.87228317e1], double: [7.0978271289338397e2] };
