//! Numbers as text.

use anyhow::{Context, Result, anyhow, bail, ensure};
use devmath::Type;
use devmath_ctest::format::{Format, integer_value, truncate};
use rustc_apfloat::ieee;

/// How floats are spelled. Integers are always decimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Decimals, C hex floats, `inf` and `nan`.
    Value,
    /// `0x` and the bit pattern.
    Bits,
}

/// The bits of the number in `text`. A float is rounded once, straight to `ty`.
pub fn parse(ty: Type, notation: Notation, text: &str) -> Result<u64> {
    let text = text.trim();
    let lower = text.to_ascii_lowercase();
    let raw = match notation {
        _ if !ty.is_float() => parse_integer(ty, &lower),
        Notation::Value => parse_float(ty, &lower),
        Notation::Bits => parse_bits(ty, &lower),
    };
    raw.with_context(|| format!("cannot read `{text}` as {ty}"))
}

fn parse_integer(ty: Type, text: &str) -> Result<u64> {
    let value: i128 = match text.strip_prefix("0x") {
        Some(digits) => i128::from_str_radix(digits, 16)?,
        None => text.parse()?,
    };
    let raw = truncate(ty, value as u64);
    ensure!(integer_value(ty, raw) == value, "it is out of range");
    Ok(raw)
}

fn parse_bits(ty: Type, text: &str) -> Result<u64> {
    let digits =
        text.strip_prefix("0x").context("with --bits, a float is 0x and its bit pattern")?;
    let raw = u64::from_str_radix(digits, 16)?;
    ensure!(truncate(ty, raw) == raw, "it has more than {} bits", ty.bits());
    Ok(raw)
}

fn parse_float(ty: Type, text: &str) -> Result<u64> {
    fn round<F: rustc_apfloat::Float>(text: &str) -> Result<u64> {
        let rounded = F::from_str_r(text, rustc_apfloat::Round::NearestTiesToEven);
        Ok(rounded.map_err(|error| anyhow!(error.0.to_lowercase()))?.value.to_bits() as u64)
    }

    let format = Format::of(ty);
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let magnitude = match unsigned {
        "inf" | "infinity" => format.infinity(),
        "nan" => format.quiet_nan(),
        _ if !unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.')
            || !unsigned.contains(|any: char| any.is_ascii_digit())
            || unsigned.ends_with(['e', '+', '-']) && !unsigned.starts_with("0x") =>
        {
            bail!("it is not a number")
        }
        _ if unsigned.starts_with("0x") && !unsigned.contains('p') => {
            bail!("a hex float needs an exponent, as in 0x1.8p3; for a bit pattern, pass --bits")
        }
        _ => match ty {
            Type::F16 => round::<ieee::Half>(unsigned)?,
            Type::Bf16 => round::<ieee::BFloat>(unsigned)?,
            Type::F32 => round::<ieee::Single>(unsigned)?,
            _ => round::<ieee::Double>(unsigned)?,
        },
    };
    Ok(magnitude | if text.starts_with('-') { format.sign_mask() } else { 0 })
}

/// The exact text of a number, which [`parse`] reads back. A float's value is a hex float.
pub fn exact(ty: Type, notation: Notation, raw: u64) -> String {
    match notation {
        _ if !ty.is_float() => integer_value(ty, raw).to_string(),
        Notation::Bits => format!("{raw:#0width$x}", width = 2 + 2 * ty.bytes()),
        Notation::Value => hex_float(Format::of(ty), raw),
    }
}

/// A number for people: exact, then in decimal or, for a NaN, in bits.
pub fn readable(ty: Type, raw: u64) -> String {
    let (format, text) = (Format::of(ty), exact(ty, Notation::Value, raw));
    match ty {
        _ if ty.is_float() && format.is_nan(raw) => {
            format!("{text} ({})", exact(ty, Notation::Bits, raw))
        }
        _ if !ty.is_float() || !format.is_finite(raw) => text,
        Type::F64 => format!("{text} ({:?})", format.to_f64(raw)),
        _ => format!("{text} ({:?})", format.to_f64(raw) as f32),
    }
}

/// `x = 0x1p+0 (1.0), y = 2`.
pub fn named(names: &[&str], values: impl IntoIterator<Item = String>) -> String {
    let pairs: Vec<_> =
        names.iter().zip(values).map(|(name, value)| format!("{name} = {value}")).collect();
    pairs.join(", ")
}

fn hex_float(format: Format, raw: u64) -> String {
    let sign = if format.is_negative(raw) { "-" } else { "" };
    let scaled = format.decode(raw);
    if !format.is_finite(raw) {
        return format!("{sign}{}", if format.is_nan(raw) { "nan" } else { "inf" });
    }
    let Some(top) = scaled.significand.checked_ilog2() else {
        return format!("{sign}0x0p+0");
    };
    let digits = format!(".{:016x}", scaled.significand << (63 - top) << 1);
    let exponent = (scaled.shift + top) as i32 + format.least_exponent();
    format!("{sign}0x1{}p{exponent:+}", digits.trim_end_matches('0').trim_end_matches('.'))
}
