//! Splits PTX text into tokens, on demand.

use crate::error::{Result, bail};

pub const BRACES: [&str; 2] = ["{", "}"];
pub const PARENTHESES: [&str; 2] = ["(", ")"];

/// A cursor over tokens. A token is a slice of the text, and is empty at the end.
#[derive(Clone)]
pub struct Lexer<'a> {
    rest: &'a str,
    rest_line: u32,
    token: &'a str,
    line: u32,
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'%')
}

pub fn is_name(token: &str) -> bool {
    token.bytes().next().is_some_and(|first| is_word_byte(first) && !first.is_ascii_digit())
}

/// The length of the directive, name, opcode or number that starts `text`.
fn word_length(text: &[u8]) -> usize {
    let is_directive = text[0] == b'.';
    let is_decimal = text[0].is_ascii_digit()
        && !matches!(text.get(1).map(|byte| byte | 32), Some(b'x' | b'f' | b'd'));
    let mut length = 1;
    loop {
        length += match text[length..] {
            [byte, ..] if is_word_byte(byte) => 1,
            [b'.', ..] if !is_directive => 1,
            [b':', b':', ..] => 2,
            [b'+' | b'-', ..] if is_decimal && text[length - 1] | 32 == b'e' => 1,
            _ => return length,
        };
    }
}

pub fn parse_integer(token: &str) -> Option<u64> {
    let digits = token.strip_suffix('U').unwrap_or(token);
    match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => u64::from_str_radix(&digits[2..], 16),
        [b'0', b'b' | b'B', ..] => u64::from_str_radix(&digits[2..], 2),
        [b'0', ..] => u64::from_str_radix(digits, 8),
        _ => digits.parse(),
    }
    .ok()
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let mut lexer = Self { rest: text, rest_line: 1, token: "", line: 1 };
        lexer.next()?;
        Ok(lexer)
    }

    pub fn peek(&self) -> &'a str {
        self.token
    }

    /// The line of the token that `peek` shows.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// Where the token that `peek` shows starts, as its distance from the end of the text.
    pub fn remaining(&self) -> usize {
        self.token.len() + self.rest.len()
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(length);
        self.rest_line += passed.bytes().filter(|&byte| byte == b'\n').count() as u32;
        self.rest = rest;
        passed
    }

    pub fn next(&mut self) -> Result<&'a str> {
        let length = loop {
            self.line = self.rest_line;
            let skipped = match self.rest.as_bytes() {
                [] => break 0,
                [byte, ..] if byte.is_ascii_whitespace() => 1,
                [b'/', b'/', ..] => self.rest.find('\n').unwrap_or(self.rest.len()),
                [b'/', b'*', ..] => match self.rest[2..].find("*/") {
                    Some(end) => end + 4,
                    None => bail!("a comment is never closed"),
                },
                [b'"', ..] => match self.rest[1..].find('"') {
                    Some(end) => break end + 2,
                    None => bail!("a string is never closed"),
                },
                text @ [byte, ..] if is_word_byte(*byte) || *byte == b'.' => {
                    break word_length(text);
                }
                [byte, ..] if byte.is_ascii_graphic() => break 1,
                [byte, ..] => bail!("the byte {byte:#04x} does not belong in PTX text"),
            };
            self.advance(skipped);
        };
        let next = self.advance(length);
        Ok(std::mem::replace(&mut self.token, next))
    }

    pub fn eat(&mut self, token: &str) -> Result<bool> {
        let found = self.token == token;
        if found {
            self.next()?;
        }
        Ok(found)
    }

    pub fn unexpected<T>(&self, expected: &str) -> Result<T> {
        match self.token {
            "" => bail!("expected {expected}, but the text ends"),
            token => bail!("expected {expected}, found `{token}`"),
        }
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token)? { Ok(()) } else { self.unexpected(&format!("`{token}`")) }
    }

    pub fn name(&mut self) -> Result<&'a str> {
        if is_name(self.token) { self.next() } else { self.unexpected("a name") }
    }

    pub fn integer(&mut self) -> Result<u64> {
        match parse_integer(self.token) {
            Some(value) => self.next().map(|_| value),
            None => self.unexpected("an integer"),
        }
    }

    /// Reads items separated by commas, up to and including `close`.
    pub fn list<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close)? {
            if !items.is_empty() && !self.eat(",")? {
                return self.unexpected(&format!("`,` or `{close}`"));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Skips a directive that ends with its line, such as `.loc`.
    pub fn skip_line(&mut self) -> Result<()> {
        let line = self.line;
        while self.line == line && !self.token.is_empty() {
            self.next()?;
        }
        Ok(())
    }

    /// Skips up to and including the next `;`.
    pub fn skip_statement(&mut self) -> Result<()> {
        while !matches!(self.token, ";" | "") {
            self.next()?;
        }
        self.expect(";")
    }

    /// Skips `open` and everything up to the `close` that matches it.
    pub fn skip_group(&mut self, [open, close]: [&str; 2]) -> Result<()> {
        let line = self.line;
        self.expect(open)?;
        let mut depth = 1_usize;
        while depth > 0 {
            match self.next()? {
                token if token == open => depth += 1,
                token if token == close => depth -= 1,
                "" => bail!("the text ends inside the `{open}` that opens on line {line}"),
                _ => {}
            }
        }
        Ok(())
    }
}
