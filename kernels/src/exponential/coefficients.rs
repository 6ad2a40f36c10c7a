//! Generated from `coefficients.sollya` by `scripts/coefficients`. Do not edit.
#![allow(clippy::approx_constant, clippy::excessive_precision)]

use crate::approx::Numbers;

/// 1 / ln 2.
pub const LOG2_E: Numbers<1, 1> = Numbers { single: [1.44269502], double: [1.4426950408889634] };

/// ln 2.
pub const LN_2: Numbers<2, 2> = Numbers {
    single: [6.93147182e-1, -1.90465421e-9],
    double: [6.9314718055994529e-1, 2.3190468138462996e-17],
};

/// P in e^r - 1 = r + r^2 P(r), for |r| <= ln 2 / 2.
///
/// Approximation error: 7.95e-3 u in f32, 2.72e-3 u in f64.
pub const EXPM1: Numbers<6, 11> = Numbers {
    single: [
        5.00000000e-1,
        1.66666657e-1,
        4.16664779e-2,
        8.33356660e-3,
        1.39337068e-3,
        1.97434012e-4,
    ],
    double: [
        5.0000000000000000e-1,
        1.6666666666666677e-1,
        4.1666666666666609e-2,
        8.3333333333214434e-3,
        1.3888888888923812e-3,
        1.9841269886570421e-4,
        2.4801587237524573e-5,
        2.7557243776528925e-6,
        2.7557352881917807e-7,
        2.5109185800172622e-8,
        2.0889509660732068e-9,
    ],
};

/// The largest x for which e^x is finite.
pub const OVERFLOW: Numbers<1, 1> =
    Numbers { single: [8.87228317e1], double: [7.0978271289338397e2] };
