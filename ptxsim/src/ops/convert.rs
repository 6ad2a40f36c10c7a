//! `cvt`.

use crate::builder::Builder;
use crate::error::Result;
use crate::instruction::Instruction;
use crate::lanes::{Operation, SINK, per_lane, unary, with_float};
use crate::rounding::Round;
use crate::types::{Format, Kind, Type};

#[derive(Clone, Copy)]
struct Conversion {
    to: Type,
    from: Type,
    round: Round,
    /// How a float is first rounded to an integer, if it is.
    integral: Option<Round>,
    ftz: bool,
    sat: bool,
}

pub fn decode<'a>(
    builder: &mut Builder<'a>,
    instruction: &mut Instruction<'a>,
    to: Type,
) -> Result<()> {
    let conversion = Conversion {
        to,
        from: instruction.take_type()?,
        round: instruction.take_rounding("").unwrap_or(Round::NearestTiesToEven),
        integral: instruction.take_rounding("i"),
        ftz: instruction.take("ftz"),
        sat: instruction.take("sat"),
    };
    let from = conversion.from;
    match (to.kind, from.kind) {
        (Kind::Pair(_), Kind::Float(Format::F32)) => {
            let pack = per_lane(move |[high, low, ..]| {
                conversion.apply(high) << 16 | conversion.apply(low)
            });
            builder.compute(instruction, pack, to, &[from; 2])
        }
        (Kind::Pair(_) | Kind::Predicate, _) | (_, Kind::Pair(_) | Kind::Predicate) => {
            instruction.unsupported()
        }
        (Kind::Signed | Kind::Unsigned, Kind::Float(_)) if conversion.integral.is_none() => {
            instruction.unsupported()
        }
        _ => {
            let operands = instruction.counted(2)?;
            let source = builder.source(&operands[1], from)?;
            let destination = builder.extending_destination(&operands[0], to)?;
            let fills_register = to.is_wide() || destination.high == SINK;
            let operation =
                conversion.vectorised().filter(|_| fills_register).unwrap_or_else(|| Operation {
                    effort: 128,
                    ..per_lane(move |[a, ..]| conversion.apply(a))
                });
            builder.emit(operation, destination, &[source]);
            Ok(())
        }
    }
}

/// What a NaN becomes as an integer.
#[inline(always)]
fn integer_nan(to: Type, from: Type) -> u64 {
    if to.is_wide() || from.is_wide() { to.extend(1 << (to.bits - 1)) } else { 0 }
}

impl Conversion {
    fn apply(self, bits: u64) -> u64 {
        let Self { to, from, round, ftz, sat, .. } = self;
        // `.ftz` concerns only the f32 side.
        let flush = |format: Format, bits| format.flush(bits, ftz && format == Format::F32);
        let finish = |format: Format, bits| format.saturate(flush(format, bits), sat);
        let Some(source) = from.format() else {
            return match to.format() {
                Some(format) => finish(format, format.round_integer(from.integer(bits), round)),
                None if sat => to.saturate(from.integer(bits)),
                None => to.extend(from.extend(bits)),
            };
        };
        let value = source.widen(flush(source, bits));
        let value = match self.integral {
            None => value,
            Some(Round::TowardZero) => value.trunc(),
            Some(Round::TowardNegative) => value.floor(),
            Some(Round::TowardPositive) => value.ceil(),
            Some(_) => value.round_ties_even(),
        };
        match to.format() {
            Some(format) => finish(format, format.narrow(value, round)),
            None if value.is_nan() => integer_nan(to, from),
            None => to.saturate(value as i128),
        }
    }

    /// A faster equivalent of [`Self::apply`], for the common conversions.
    fn vectorised(self) -> Option<Operation> {
        use Format::{F32, F64};
        let Self { to, from, .. } = self;
        if self.ftz || self.sat || self.round != Round::NearestTiesToEven {
            return None;
        }
        let nan = integer_nan(to, from) as i32;
        Some(match (to.format(), from.format(), self.integral) {
            (None, None, _) if to.is_wide() => unary(move |a: u64| from.extend(a)),
            (None, None, _) => unary(move |a: u64| to.extend(from.extend(a)) as u32),
            (Some(F32 | F64), None, _) => {
                with_float!(to, T => match (from.bits, from.is_signed()) {
                    (32, true) => unary(|a: i32| a as T),
                    (32, false) => unary(|a: u32| a as T),
                    (64, true) => unary(|a: i64| a as T),
                    (64, false) => unary(|a: u64| a as T),
                    _ => return None,
                })
            }
            (Some(F64), Some(F32), None) => unary(|a: f32| f64::from(a)),
            (Some(F32), Some(F64), None) => unary(|a: f64| a as f32),
            (Some(F32 | F64), _, Some(integral)) if to == from => {
                with_float!(to, T => match integral {
                    Round::TowardZero => unary(T::trunc),
                    Round::TowardNegative => unary(T::floor),
                    Round::TowardPositive => unary(T::ceil),
                    _ => unary(T::round_ties_even),
                })
            }
            (None, Some(F32 | F64), Some(integral)) if to.bits == 32 && to.is_signed() => {
                with_float!(from, T => match integral {
                    Round::TowardZero => unary(move |a: T| if a.is_nan() { nan } else { a as i32 }),
                    Round::NearestTiesToEven => unary(move |a: T| if a.is_nan() { nan } else { a.round_ties_even() as i32 }),
                    _ => return None,
                })
            }
            _ => return None,
        })
    }
}
