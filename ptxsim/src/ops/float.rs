//! Exact floating-point instructions. The common f32 and f64 forms use the CPU's own arithmetic.

use std::convert::identity;

use super::approximate;
use crate::Approximation;
use crate::builder::Builder;
use crate::error::Result;
use crate::instruction::Instruction;
use crate::lanes::{
    Operation, approximating, binary, per_lane, ternary, unary, with_float, with_word,
};
use crate::rounding::{Arithmetic, Round, directed_fma};
use crate::types::{Format, Kind, Type};

pub fn decode<'a>(
    builder: &mut Builder<'a>,
    instruction: &mut Instruction<'a>,
    ty: Type,
) -> Result<()> {
    let Some(format) = ty.format() else {
        return instruction.unsupported();
    };
    let ftz = instruction.take("ftz");
    let sign = format.sign();
    let (operation, count) = match instruction.name {
        _ if instruction.has("approx") || instruction.has("full") => {
            approximate::decode(instruction, ty, format, ftz)?
        }
        "testp" => {
            let operation = classify(instruction, format)?;
            return builder.compute(instruction, operation, Type::PRED, &[ty]);
        }
        "copysign" => (
            with_word!(ty, T => binary(move |from: T, to: T| from & sign as T | to & !sign as T)),
            2,
        ),
        "abs" => (change_sign(ty, format, ftz, sign, 0), 1),
        "neg" => (change_sign(ty, format, ftz, 0, sign), 1),
        "min" | "max" => (extremum(instruction, ty, format, ftz), 2),
        _ => arithmetic(instruction, ty, format, ftz)?,
    };
    builder.compute(instruction, operation, ty, &[ty; 3][..count])
}

/// Applies `function` to a scalar or to both elements of a pair, flushing on both sides if `ftz` is set.
pub fn per_element(
    ty: Type,
    format: Format,
    ftz: bool,
    function: impl Fn([u64; 3], Approximation) -> u64 + Send + Sync + 'static,
) -> Operation {
    let element = Type::untyped(format.bits());
    approximating(move |[a, b, c, _], approximation| {
        let apply = |shift: u32| {
            let operand = |bits: u64| format.flush(element.extend(bits >> shift), ftz);
            format.flush(function([operand(a), operand(b), operand(c)], approximation), ftz)
                << shift
        };
        if let Kind::Pair(_) = ty.kind { apply(0) | apply(16) } else { apply(0) }
    })
}

/// PTX leaves the bits of a NaN result open. An H100 passes an f64 NaN through with its sign, and
/// doing so in every type catches code that counts on the sign being changed.
fn change_sign(ty: Type, format: Format, ftz: bool, cleared: u64, flipped: u64) -> Operation {
    let (infinity, magnitude) = (format.infinity(), format.magnitude(u64::MAX));
    let change = move |a: u64| if a & magnitude > infinity { a } else { a & !cleared ^ flipped };
    if ftz || ty.kind != Kind::Float(format) {
        return per_element(ty, format, ftz, move |[a, ..], _| change(a));
    }
    with_word!(ty, T => unary(move |a: T| change(a as _) as T))
}

fn classify(instruction: &mut Instruction, format: Format) -> Result<Operation> {
    let infinity = format.infinity();
    let least_normal = 1 << infinity.trailing_zeros();
    let Some((magnitudes, takes_zero)) = instruction.take_with(|word| match word {
        "finite" => Some((0..infinity, true)),
        "infinite" => Some((infinity..infinity + 1, false)),
        "number" => Some((0..infinity + 1, true)),
        "notanumber" => Some((infinity + 1..u64::MAX, false)),
        // PTX counts zeros as normal.
        "normal" => Some((least_normal..infinity, true)),
        "subnormal" => Some((1..least_normal, false)),
        _ => None,
    }) else {
        return instruction.unsupported();
    };
    Ok(per_lane(move |[a, ..]| match format.magnitude(a) {
        0 => takes_zero.into(),
        magnitude => magnitudes.contains(&magnitude).into(),
    }))
}

/// `min` and `max` order -0 below +0, and pass over a single NaN unless they have `.NaN`.
/// Two NaNs give a quiet one.
fn extremum(instruction: &mut Instruction, ty: Type, format: Format, ftz: bool) -> Operation {
    let (is_max, keeps_nan) = (instruction.name == "max", instruction.take("NaN"));
    macro_rules! picks_second {
        ($a:expr, $b:expr) => {
            $a.is_nan() | (!$b.is_nan() & ($a.total_cmp(&$b).is_lt() == is_max))
        };
    }
    if format.bits() > 16 && !ftz && !keeps_nan {
        return with_float!(ty, T => binary(move |a: T, b: T| {
            let picked = if picks_second!(a, b) { b } else { a };
            if picked.is_nan() { T::from_bits(format.nan() as _) } else { picked }
        }));
    }
    per_element(ty, format, ftz, move |[a, b, _], _| {
        let (a, b) = (format.widen(a), format.widen(b));
        match keeps_nan && (a.is_nan() || b.is_nan()) {
            true => format.nan(),
            false => format.nearest(if picks_second!(a, b) { b } else { a }),
        }
    })
}

fn arithmetic(
    instruction: &mut Instruction,
    ty: Type,
    format: Format,
    ftz: bool,
) -> Result<(Operation, usize)> {
    let round = instruction.take_rounding("");
    let (operation, count) = match (instruction.name, round) {
        ("add", _) => (Arithmetic::Add, 2),
        ("sub", _) => (Arithmetic::Subtract, 2),
        ("mul", _) => (Arithmetic::Multiply, 2),
        ("fma" | "mad", Some(_)) => (Arithmetic::Fma, 3),
        ("div", Some(_)) => (Arithmetic::Divide, 2),
        ("rcp", Some(_)) => (Arithmetic::Reciprocal, 1),
        ("sqrt", Some(_)) => (Arithmetic::SquareRoot, 1),
        _ => return instruction.unsupported(),
    };
    let (round, sat) = (round.unwrap_or(Round::NearestTiesToEven), instruction.take("sat"));
    if format == Format::F32
        && !ftz
        && !sat
        && let Some(directed) = directed(operation, round)
    {
        return Ok((directed, count));
    }
    if format.bits() == 16 || round != Round::NearestTiesToEven || sat {
        let soft = per_element(ty, format, ftz, move |operands, _| {
            format.saturate(format.calculate(operation, round, operands), sat)
        });
        return Ok((Operation { effort: 256, ..soft }, count));
    }
    macro_rules! native {
        ($float:ty, $flush:expr) => {
            match operation {
                Arithmetic::Add => binary(|a: $float, b: $float| $flush($flush(a) + $flush(b))),
                Arithmetic::Subtract => binary(|a: $float, b| $flush($flush(a) - $flush(b))),
                Arithmetic::Multiply => binary(|a: $float, b| $flush($flush(a) * $flush(b))),
                Arithmetic::Divide => binary(|a: $float, b| $flush($flush(a) / $flush(b))),
                Arithmetic::Reciprocal => unary(|a: $float| $flush($flush(a).recip())),
                Arithmetic::SquareRoot => unary(|a: $float| $flush(a).sqrt()),
                Arithmetic::Fma => {
                    ternary(|a: $float, b, c| $flush($flush(a).mul_add($flush(b), $flush(c))))
                }
            }
        };
    }
    let native = match (format, ftz) {
        (Format::F32, true) => native!(f32, flush),
        (_, true) => return instruction.unsupported(),
        _ => with_float!(ty, T => native!(T, identity::<T>)),
    };
    Ok((native, count))
}

/// The vectorised f32 operations that do not round to nearest. Math libraries use them often.
fn directed(operation: Arithmetic, round: Round) -> Option<Operation> {
    let sign = if operation == Arithmetic::Subtract { -1.0 } else { 1.0 };
    match operation {
        _ if round == Round::NearestTiesToEven => None,
        Arithmetic::Add | Arithmetic::Subtract => {
            Some(binary(move |a, b| directed_fma(b, sign, a, round)))
        }
        // A zero of the product's sign changes nothing in any direction.
        Arithmetic::Multiply => {
            Some(binary(move |a: f32, b: f32| directed_fma(a, b, 0_f32.copysign(a * b), round)))
        }
        Arithmetic::Fma => Some(ternary(move |a, b, c| directed_fma(a, b, c, round))),
        _ => None,
    }
}

#[inline(always)]
fn flush(value: f32) -> f32 {
    f32::from_bits(Format::F32.flush(value.to_bits().into(), true) as u32)
}
