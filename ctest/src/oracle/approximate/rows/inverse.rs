//! The rows of the inverse trigonometric functions.

use super::*;

reals! {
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
}
