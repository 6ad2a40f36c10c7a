//! Cuts a module down to what one function needs, so that a caller can be appended to it.

use std::collections::{HashMap, HashSet};

use crate::error::{Result, error};
use crate::lexer::Lexer;
use crate::outline::{Extent, Outline, Parameter, trimmed};

/// A function, with all that it needs and the means to call it.
#[derive(Clone, Debug)]
pub struct Excerpt {
    /// The module without the functions that are out of reach. Every line keeps its number.
    pub text: String,
    /// The function's parameters.
    pub parameters: Vec<Declaration>,
    /// Its return values.
    pub results: Vec<Declaration>,
}

/// How a parameter is declared. A caller must declare its argument alike.
#[derive(Clone, Debug)]
pub struct Declaration {
    /// Whether it is in `.reg` space, not `.param`.
    pub is_register: bool,
    /// Its size.
    pub bytes: usize,
    around_name: [String; 2],
}

impl Declaration {
    /// The same declaration for another name.
    pub fn named(&self, name: &str) -> String {
        self.around_name.join(name)
    }
}

/// The function `name` in `ptx`, whether or not it can be simulated.
pub fn excerpt(ptx: &str, name: &str) -> Result<Excerpt> {
    let (outline, ptx) = (Outline::parse(ptx)?, trimmed(ptx));
    let slice = |[start, end]: Extent| &ptx[ptx.len() - start..ptx.len() - end];
    let index = outline.function_indices.get(name);
    let header =
        &outline.functions[*index.ok_or_else(|| error!("no function is named `{name}`"))?];
    let declare = |parameter: &Parameter| {
        let text = slice(parameter.extent);
        let (before, rest) = text.split_at(parameter.name.as_ptr().addr() - text.as_ptr().addr());
        Declaration {
            is_register: parameter.is_register,
            bytes: parameter.bytes as usize,
            around_name: [before, &rest[parameter.name.len()..]].map(str::to_owned),
        }
    };

    // The text between functions has no owner, and is always kept.
    let (mut pieces, mut position) = (Vec::new(), ptx.len());
    for &(owner, [start, end]) in &outline.extents {
        pieces.extend([("", slice([position, start])), (owner, slice([start, end]))]);
        position = end;
    }
    pieces.push(("", slice([position, 0])));
    let reached = reach(&pieces, name)?;
    let mut text = String::new();
    for (owner, piece) in pieces {
        // Full debug information refers to labels inside every function.
        if outline.has_debug_info || reached.contains(owner) {
            text.push_str(piece);
        } else {
            text.extend(piece.matches('\n'));
        }
    }
    let [parameters, results] =
        [&header.parameters, &header.results].map(|list| list.iter().map(declare).collect());
    Ok(Excerpt { text, parameters, results })
}

/// The owners of the pieces that `root` or the text between functions names, directly or not.
fn reach<'a>(pieces: &[(&'a str, &'a str)], root: &'a str) -> Result<HashSet<&'a str>> {
    let mut unread = HashMap::<&str, Vec<&str>>::new();
    for (owner, piece) in pieces {
        unread.entry(owner).or_default().push(piece);
    }
    let (mut reached, mut pending) = (HashSet::from(["", root]), vec!["", root]);
    while let Some(owner) = pending.pop() {
        for piece in unread.remove(owner).unwrap_or_default() {
            let mut lexer = Lexer::new(piece)?;
            while !lexer.peek().is_empty() {
                let word = lexer.next()?;
                if unread.contains_key(word) && reached.insert(word) {
                    pending.push(word);
                }
            }
        }
    }
    Ok(reached)
}
