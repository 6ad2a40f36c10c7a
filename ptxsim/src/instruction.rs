//! The syntax of one instruction.

use crate::error::{Result, bail, error};
use crate::lexer::{Lexer, is_name, parse_integer};
use crate::rounding::Round;
use crate::types::{Format, Kind, Type};

#[derive(Clone, Copy, Debug)]
pub enum Literal {
    Integer(u64),
    Float(Format, u64),
}

impl Literal {
    pub fn parse(lexer: &mut Lexer) -> Result<Self> {
        let is_negative = lexer.eat("-")?;
        let token = lexer.peek();
        let hex_float =
            |format: Format| Some(Self::Float(format, u64::from_str_radix(&token[2..], 16).ok()?));
        let literal = match token.as_bytes() {
            [b'0', b'f' | b'F', digits @ ..] if digits.len() == 8 => hex_float(Format::F32),
            [b'0', b'd' | b'D', digits @ ..] if digits.len() == 16 => hex_float(Format::F64),
            [b'0'..=b'9', ..] => parse_integer(token).map(Self::Integer).or_else(|| {
                let value: f64 = token.parse().ok().filter(|_| token.contains(['.', 'e', 'E']))?;
                Some(Self::Float(Format::F64, value.to_bits()))
            }),
            _ => None,
        };
        let Some(literal) = literal else {
            return lexer.unexpected("an operand");
        };
        lexer.next()?;
        Ok(match literal {
            Self::Integer(value) if is_negative => Self::Integer(value.wrapping_neg()),
            Self::Float(format, bits) if is_negative => Self::Float(format, bits ^ format.sign()),
            _ => literal,
        })
    }

    /// The bits of this literal as an operand of type `ty`.
    pub fn bits(self, ty: Type) -> Result<u64> {
        Ok(match (self, ty.kind) {
            (Self::Integer(value), Kind::Predicate) => (value != 0).into(),
            (Self::Integer(value), Kind::Bits | Kind::Signed | Kind::Unsigned) => value,
            (Self::Float(from, bits), Kind::Float(to)) if from != to => {
                to.narrow(from.widen(bits), Round::NearestTiesToEven)
            }
            (Self::Float(from, bits), Kind::Float(_) | Kind::Bits) if from.bits() == ty.bits => {
                bits
            }
            _ => bail!("a constant does not suit the type that it is used as"),
        })
    }
}

#[derive(Clone, Debug)]
pub enum Operand<'a> {
    /// A register, variable, label or function.
    Name(&'a str),
    /// `!p`
    Not(&'a str),
    /// `p|q`
    Both(&'a str, &'a str),
    /// `table+8`
    Displaced(&'a str, u64),
    Literal(Literal),
    /// `[base+8]`, or `[8]` without a base.
    Address(Option<&'a str>, u64),
    /// `{a, b}` or `(a, b)`
    List(Vec<Operand<'a>>),
}

/// Reads an optional `+8`, `+-8` or `-8`.
pub fn parse_offset(lexer: &mut Lexer) -> Result<u64> {
    let has_plus = lexer.eat("+")?;
    if lexer.eat("-")? {
        Ok(lexer.integer()?.wrapping_neg())
    } else if has_plus {
        lexer.integer()
    } else {
        Ok(0)
    }
}

impl<'a> Operand<'a> {
    fn parse(lexer: &mut Lexer<'a>) -> Result<Self> {
        if lexer.eat("{")? {
            lexer.list("}", Self::parse_scalar).map(Self::List)
        } else if lexer.eat("(")? {
            lexer.list(")", Self::parse_scalar).map(Self::List)
        } else if lexer.eat("[")? {
            let address = if is_name(lexer.peek()) {
                Self::Address(Some(lexer.next()?), parse_offset(lexer)?)
            } else {
                Self::Address(None, lexer.integer()?)
            };
            lexer.expect("]").map(|()| address)
        } else {
            Self::parse_scalar(lexer)
        }
    }

    fn parse_scalar(lexer: &mut Lexer<'a>) -> Result<Self> {
        if lexer.eat("!")? {
            return lexer.name().map(Self::Not);
        }
        if !is_name(lexer.peek()) {
            return Literal::parse(lexer).map(Self::Literal);
        }
        let name = lexer.next()?;
        if lexer.eat("|")? {
            return Ok(Self::Both(name, lexer.name()?));
        }
        Ok(match parse_offset(lexer)? {
            0 => Self::Name(name),
            offset => Self::Displaced(name, offset),
        })
    }
}

/// An instruction being decoded. Decoding takes the modifiers that it understands, and any that
/// remain make the instruction unsupported.
pub struct Instruction<'a> {
    /// The name with its modifiers, as written.
    pub opcode: &'a str,
    pub name: &'a str,
    pub modifiers: Vec<&'a str>,
    pub operands: Vec<Operand<'a>>,
}

impl<'a> Instruction<'a> {
    /// Reads what follows `opcode`, up to and including the `;`.
    pub fn parse(opcode: &'a str, lexer: &mut Lexer<'a>) -> Result<Self> {
        let mut parts = opcode.split('.');
        let name = parts.next().unwrap_or_default();
        let mut modifiers: Vec<_> = parts.collect();
        while let Some(modifier) = lexer.peek().strip_prefix('.') {
            modifiers.push(modifier);
            lexer.next()?;
        }
        let operands = lexer.list(";", Operand::parse)?;
        Ok(Self { opcode, name, modifiers, operands })
    }

    pub fn unsupported<T>(&self) -> Result<T> {
        bail!("`{}` is not an instruction that the simulator supports", self.opcode)
    }

    pub fn has(&self, modifier: &str) -> bool {
        self.modifiers.contains(&modifier)
    }

    /// Takes the first modifier that `read` knows.
    pub fn take_with<T>(&mut self, read: impl Fn(&'a str) -> Option<T>) -> Option<T> {
        let (index, value) = self
            .modifiers
            .iter()
            .enumerate()
            .find_map(|(index, word)| Some((index, read(word)?)))?;
        self.modifiers.remove(index);
        Some(value)
    }

    pub fn take_any(&mut self, choices: &[&str]) -> Option<&'a str> {
        self.take_with(|word| choices.contains(&word).then_some(word))
    }

    pub fn take(&mut self, modifier: &str) -> bool {
        self.take_any(&[modifier]).is_some()
    }

    pub fn take_type(&mut self) -> Result<Type> {
        self.take_with(Type::parse).map_or_else(|| self.unsupported(), Ok)
    }

    /// Takes `.rn`, `.rz`, `.rm` or `.rp`, each followed by `suffix`.
    pub fn take_rounding(&mut self, suffix: &str) -> Option<Round> {
        self.take_with(|word| match word.strip_suffix(suffix)? {
            "rn" => Some(Round::NearestTiesToEven),
            "rz" => Some(Round::TowardZero),
            "rm" => Some(Round::TowardNegative),
            "rp" => Some(Round::TowardPositive),
            _ => None,
        })
    }

    /// The operands, of which there must be `count`.
    pub fn counted(&self, count: usize) -> Result<&[Operand<'a>]> {
        let found = self.operands.len();
        (found == count)
            .then_some(&self.operands[..])
            .ok_or_else(|| error!("`{}` takes {count} operands, not {found}", self.opcode))
    }
}
