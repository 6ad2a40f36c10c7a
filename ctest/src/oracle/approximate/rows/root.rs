//! The rows of the roots.

use super::*;

reals! {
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
}
