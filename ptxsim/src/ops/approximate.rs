//! Approximate instructions, which err as far as the PTX ISA document lets them.

use std::f64::consts::PI;

use super::float::per_element;
use crate::Approximation;
use crate::error::Result;
use crate::instruction::Instruction;
use crate::lanes::Operation;
use crate::types::{Format, Type};

#[derive(Clone, Copy)]
enum Bound {
    /// Steps from the correctly rounded result.
    Ulps(u32),
    Relative(f64),
    Absolute(f64),
}

use Bound::{Absolute, Relative, Ulps};

/// The exact result for two operands, and the error allowed there.
type Model = fn(f64, f64) -> (f64, Bound);

pub fn decode(
    instruction: &mut Instruction,
    ty: Type,
    format: Format,
    ftz: bool,
) -> Result<(Operation, usize)> {
    let is_full = instruction.name == "div" && instruction.take("full");
    instruction.take("approx");
    let model: Model = match (instruction.name, format) {
        ("div", Format::F32) if is_full => |a, b| (a / b, Ulps(2)),
        // The reciprocal of a larger divisor is flushed.
        ("div", Format::F32) => {
            |a, b| (if b.abs() > 2_f64.powi(126) { a * 0_f64.copysign(b) } else { a / b }, Ulps(2))
        }
        ("rcp", Format::F32) => |a, _| (a.recip(), Ulps(1)),
        ("sqrt", Format::F32) => |a, _| (a.sqrt(), Relative(2_f64.powi(-23))),
        ("rsqrt", Format::F32) => |a, _| (a.sqrt().recip(), Relative(2_f64.powf(-22.9))),
        ("sin", Format::F32) => |a, _| (a.sin(), trigonometric_bound(a)),
        ("cos", Format::F32) => |a, _| (a.cos(), trigonometric_bound(a)),
        ("lg2", Format::F32) => {
            |a, _| (a.log2(), if 0.5 < a && a < 2.0 { Absolute } else { Relative }(2_f64.powi(-22)))
        }
        ("ex2", Format::F32) => |a, _| (a.exp2(), Ulps(2)),
        ("ex2", Format::F16) => |a, _| (a.exp2(), Relative(2_f64.powf(-9.9))),
        ("ex2", Format::Bf16) => |a, _| (a.exp2(), Relative(2_f64.powi(-7))),
        ("tanh", Format::F32) => |a, _| {
            (a.tanh(), if (a as f32).is_subnormal() { Ulps(0) } else { Relative(2_f64.powi(-11)) })
        },
        ("tanh", Format::F16) => |a, _| (a.tanh(), Absolute(2_f64.powf(-10.987))),
        ("tanh", Format::Bf16) => |a, _| (a.tanh(), Absolute(2_f64.powi(-8))),
        // The document gives no bound for f64, so these two are assumptions.
        ("rcp", Format::F64) if ftz => |a, _| (a.recip(), Ulps(1)),
        ("rsqrt", Format::F64) => |a, _| (a.sqrt().recip(), Ulps(2)),
        _ => return instruction.unsupported(),
    };
    let count = if instruction.name == "div" { 2 } else { 1 };
    let operation = if format == Format::F64 && ftz {
        per_element(ty, format, ftz, move |[a, ..], approximation| {
            upper_word(model, a, approximation)
        })
    } else {
        per_element(ty, format, ftz, move |[a, b, _], approximation| {
            let input = format.widen(a);
            let (exact, bound) = model(input, format.widen(b));
            // The document tabulates exact results for zeros and infinities.
            let is_tabulated = input == 0.0 || !input.is_finite();
            let lean = if is_tabulated { 0.0 } else { lean(approximation, a ^ b << 32) };
            perturb(format, exact, bound, lean)
        })
    };
    Ok((Operation { effort: 128, ..operation }, count))
}

fn trigonometric_bound(angle: f64) -> Bound {
    Absolute(match angle.abs() / PI {
        ..=2.0 => 2_f64.powf(-20.5),
        ..=100.0 => 2_f64.powf(-14.7),
        // Nothing is promised here.
        _ => 1.0,
    })
}

/// Where in its allowed error a result lies, from -1 to 1.
fn lean(approximation: Approximation, operands: u64) -> f64 {
    match approximation {
        Approximation::Nearest => 0.0,
        Approximation::Low => -1.0,
        Approximation::High => 1.0,
        Approximation::Scattered(seed) => {
            let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            mix(mix(mix(seed) ^ operands)) as i64 as f64 / 2_f64.powi(63)
        }
    }
}

/// Moves `bits` by up to `ulps` steps of `unit`, each distance equally likely, and keeps it finite.
fn step(format: Format, bits: u64, ulps: u32, unit: u64, lean: f64) -> u64 {
    let magnitude = format.magnitude(bits);
    if magnitude == 0 || magnitude >= format.infinity() {
        return bits;
    }
    let sign = bits & format.sign();
    let steps = (((lean.abs() * (f64::from(ulps) + 0.5) + 0.5) as u32).min(ulps)) as u64 * unit;
    let is_outward = (lean > 0.0) == (sign == 0);
    sign | if is_outward {
        (magnitude + steps).min(format.infinity() - unit)
    } else {
        magnitude.saturating_sub(steps)
    }
}

fn perturb(format: Format, exact: f64, bound: Bound, lean: f64) -> u64 {
    let nearest = format.nearest(exact);
    let allowed = match bound {
        _ if lean == 0.0 || format.magnitude(nearest) >= format.infinity() => return nearest,
        Ulps(ulps) => return step(format, nearest, ulps, 1, lean),
        Relative(share) => share * exact.abs(),
        Absolute(error) => error,
    };
    // Rounding may carry the result past the bound, and then one step back brings it within.
    let outer = format.nearest(exact + lean * allowed);
    let candidates = [outer, step(format, outer, 1, 1, -lean.signum())];
    candidates
        .into_iter()
        .find(|&bits| (format.widen(bits) - exact).abs() <= allowed)
        .unwrap_or(nearest)
}

/// The `.ftz.f64` forms read and write only the upper 32 bits.
fn upper_word(model: Model, operand: u64, approximation: Approximation) -> u64 {
    const UNIT: u64 = 1 << 32;
    let operand = operand & !(UNIT - 1);
    match model(f64::from_bits(operand), 0.0) {
        (exact, Ulps(ulps)) if !exact.is_nan() => {
            let nearest = (exact.to_bits() + UNIT / 2) & !(UNIT - 1);
            step(Format::F64, nearest, ulps, UNIT, lean(approximation, operand))
        }
        _ => 0x7fff_ffff << 32,
    }
}
