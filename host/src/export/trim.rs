//! The header and the PTX, cut down to some functions and the tables that those read.

use devmath::catalog::Function;
use std::collections::HashSet;

/// A stretch of text, and the name that it defines. One without a name is always kept.
struct Part<'a> {
    name: Option<&'a str>,
    text: &'a str,
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '$')
        .filter(|word| !word.is_empty())
}

/// The parts without a name, the `chosen` ones, and the `shared` ones that a chosen one mentions.
fn keep(parts: &[Part], chosen: impl Fn(&str) -> bool, shared: impl Fn(&str) -> bool) -> String {
    let wanted = parts.iter().filter(|part| part.name.is_some_and(&chosen));
    let mentioned: HashSet<&str> = wanted.flat_map(|part| words(part.text)).collect();
    let is_kept = |name| chosen(name) || shared(name) && mentioned.contains(name);
    parts.iter().filter(|part| part.name.is_none_or(is_kept)).map(|part| part.text).collect()
}

/// `devmath.h` with only these functions.
pub fn header(functions: &[&Function]) -> String {
    let text = device::HEADER;
    let markers = text.match_indices("\n/* == ").map(|(start, _)| start);
    let bounds: Vec<usize> = [0].into_iter().chain(markers).chain([text.len()]).collect();
    let part = |bounds: &[usize]| {
        let text = &text[bounds[0]..bounds[1]];
        let mut words = words(text);
        let is_named = matches!(words.next(), Some("table" | "function"));
        Part { name: words.next().filter(|_| is_named), text }
    };
    keep(
        &bounds.windows(2).map(part).collect::<Vec<_>>(),
        |name| functions.iter().any(|function| function.name == name),
        |name| Function::named(name).is_none(),
    )
}

/// `devmath.ptx` with only these functions.
pub fn ptx(functions: &[&'static Function]) -> String {
    let instances = functions.iter().flat_map(|function| function.instances());
    let symbols: HashSet<String> = instances
        .flat_map(|it| {
            it.function.exported_implementations().map(move |name| it.symbol(name).to_string())
        })
        .collect();
    keep(&ptx_parts(device::PTX), |name| symbols.contains(name), |_| true)
}

/// LLVM starts each definition at the margin, and indents all of a body but its labels and braces.
fn ptx_parts(ptx: &str) -> Vec<Part<'_>> {
    let (mut parts, mut start, mut end, mut name) = (Vec::new(), 0, 0, None);
    for line in ptx.split_inclusive('\n') {
        end += line.len();
        let code = line.split("//").next().unwrap_or_default().trim_end();
        let is_directive = code.starts_with('.');
        if is_directive && (code.contains(".func") || code.ends_with(';')) {
            let declarator = if code.contains(".func") { None } else { code.find(['[', '=']) };
            name = words(&code[..declarator.unwrap_or(code.len())]).next_back();
        }
        if code == "}" || is_directive && !code.contains(".func") || code == ";" {
            parts.push(Part { name: name.take(), text: &ptx[start..end] });
            start = end;
        }
    }
    parts.push(Part { name: None, text: &ptx[start..] });
    parts
}
