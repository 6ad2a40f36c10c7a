//! `--symbol`: the names of functions in someone's file.

use crate::model::subject::Subject;
use anyhow::{Result, ensure};
use devmath::Type;
use devmath::catalog::{Function, Instance, Library::C};
use std::{fmt, str::FromStr};

const FUNCTION: &str = "{function}";
const TYPE: &str = "{type}";
pub const C_NAME: &str = "{c}";

/// A symbol, or a pattern that gives one for each function and type.
#[derive(Clone)]
pub struct Pattern(String);

impl FromStr for Pattern {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Pattern> {
        let rest = text.replace(FUNCTION, "").replace(TYPE, "").replace(C_NAME, "");
        ensure!(!rest.contains(['{', '}']), "a pattern has only {FUNCTION}, {TYPE} and {C_NAME}");
        Ok(Pattern(text.to_owned()))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// Each symbol that C has for `function` in `ty`, the usual one first, with the name that it spells.
fn c_symbols(function: &Function, ty: Type) -> impl Iterator<Item = (String, &'static str)> {
    let spell = move |name| C.symbols(name, ty).map(move |symbol| (symbol.to_string(), name));
    function.names_in(C).flat_map(spell)
}

impl Pattern {
    pub fn has_c_name(&self) -> bool {
        self.0.contains(C_NAME)
    }

    fn fill(&self, Instance { function, signature }: Instance, c_symbol: &str) -> String {
        let named = self.0.replace(FUNCTION, function.name);
        named.replace(TYPE, signature.ty.name()).replace(C_NAME, c_symbol)
    }

    /// The symbols that `instance` may have, the preferred one first.
    pub fn symbols(&self, instance: Instance) -> Vec<String> {
        if !self.has_c_name() {
            return vec![self.fill(instance, "")];
        }
        let in_c = c_symbols(instance.function, instance.signature.ty);
        in_c.map(|(symbol, _)| self.fill(instance, &symbol)).collect()
    }

    /// The function of C's that `subject` is, if its symbol is C's or comes from `{c}`.
    pub fn c_name(&self, Subject { instance, implementation }: &Subject) -> Option<&'static str> {
        let is_meant = |symbol: &str| {
            symbol == implementation
                || self.has_c_name() && self.fill(*instance, symbol) == *implementation
        };
        let mut in_c = c_symbols(instance.function, instance.signature.ty);
        in_c.find(|(symbol, _)| is_meant(symbol)).map(|(_, name)| name)
    }

    /// The value of `--symbol` that chooses `subject` again, with the same conventions.
    pub fn for_one<'a>(&'a self, subject: &'a Subject) -> &'a str {
        if self.has_c_name() && self.0 != C_NAME { &self.0 } else { &subject.implementation }
    }
}

/// Fails if C gives the subject's symbol to the same function with other types.
pub fn check_against_c(Subject { instance, implementation: symbol }: &Subject) -> Result<()> {
    let Instance { function, signature } = instance;
    for ty in function.signatures.iter().map(|signature| signature.ty) {
        let is_spelled = C.symbols(function.name, ty).any(|it| it.to_string() == *symbol);
        ensure!(
            function.is_named_so_in_c || !is_spelled,
            "C's `{symbol}` takes other arguments than {instance}"
        );
        ensure!(
            ty == signature.ty || c_symbols(function, ty).all(|(it, _)| it != *symbol),
            "C's `{symbol}` is for {ty}, not {}; pass --type {ty}",
            signature.ty
        );
    }
    Ok(())
}
