//! The syntax of declarations, shared by variables, registers and parameters.

use crate::error::{Result, bail, error};
use crate::lexer::{Lexer, PARENTHESES};
use crate::types::Type;

/// What stands between a state space and the declared names.
#[derive(Clone, Copy)]
pub struct Element {
    /// `None` for a type that is not simulated.
    pub ty: Option<Type>,
    pub bytes: u64,
    pub alignment: u64,
}

impl Element {
    pub fn parse(lexer: &mut Lexer) -> Result<Self> {
        let (mut ty, mut bytes, mut count, mut alignment) = (None, None, 1, None);
        while let Some(word) = lexer.peek().strip_prefix('.') {
            lexer.next()?;
            match word {
                "align" => alignment = Some(lexer.integer()?),
                "v2" => count = 2,
                "v4" => count = 4,
                "ptr" | "global" | "const" | "local" | "shared" => {}
                "attribute" => lexer.skip_group(PARENTHESES)?,
                "b128" => bytes = Some(16),
                "texref" | "samplerref" | "surfref" => bytes = Some(8),
                _ => {
                    ty = Type::parse(word);
                    bytes =
                        Some(ty.ok_or_else(|| error!("`.{word}` is not a type"))?.bytes() as u64);
                }
            }
        }
        let Some(bytes) = bytes.map(|bytes| bytes * count) else {
            return lexer.unexpected("a type");
        };
        let alignment = alignment.unwrap_or(bytes);
        if !alignment.is_power_of_two() || alignment > 1 << 24 {
            bail!("{alignment} is not a usable alignment");
        }
        Ok(Self { ty, bytes, alignment })
    }

    /// Reads any array dimensions after a name and gives the size in bytes, which is 0 for `[]`.
    pub fn array_bytes(self, lexer: &mut Lexer) -> Result<u64> {
        let mut bytes = self.bytes;
        while lexer.eat("[")? {
            let length = if lexer.peek() == "]" { 0 } else { lexer.integer()? };
            bytes = bytes.saturating_mul(length);
            lexer.expect("]")?;
        }
        Ok(bytes)
    }
}
