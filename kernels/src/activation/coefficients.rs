//! Generated from `coefficients.sollya` by `scripts/coefficients`. Do not edit.
#![allow(clippy::approx_constant, clippy::excessive_precision)]

use crate::approx::Numbers;

/// A in gelu_tanh x = x sigmoid(A x + B x^3).
pub const LINEAR: Numbers<2, 2> = Numbers {
    single: [1.59576917, -4.53406805e-8],
    double: [1.5957691216057308, -9.9693088091109202e-17],
};

/// B there.
pub const CUBIC: Numbers<2, 2> = Numbers {
    single: [7.13548139e-2, 2.39883247e-9],
    double: [7.1354816272600249e-2, -6.1751499181553150e-19],
};
