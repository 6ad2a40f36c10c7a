//! The rows of the activations.

use super::*;

reals! {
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
    logaddexp(x, y) {
        value: formulas::logaddexp_excess(x, y) + if x > y { x } else { y },
        precise: precise::logaddexp(x, y),
        mpfr: None,
        prescribed: !(x.is_finite() && y.is_finite()),
        // This makes one ULP that of the excess, wherever the result is smaller.
        cancellation: if x < 0.0 && y < 0.0 { 2.0 * formulas::logaddexp_excess(x, y) } else { 0.0 },
        aims: |scale| scale.sum_of_exponentials(),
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
