//! The rows of the trigonometric functions.

use super::*;

reals! {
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
}

/// The oracle of `sincos`.
pub type sincos = Both<sin, cos>;
/// The oracle of `sincospi`.
pub type sincospi = Both<sinpi, cospi>;
