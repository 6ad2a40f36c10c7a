//! Files of cases, as people and spreadsheets save them.

use crate::number::{self, Notation};
use crate::text::{self, quotable};
use anyhow::{Context, Result, bail, ensure};
use devmath::catalog::Instance;
use devmath_ctest::Case;
use std::borrow::Cow;
use std::path::Path;

const LIMIT_MIB: u64 = 1024;
const LONGEST_LINE: usize = 1 << 16;
/// What a spreadsheet saves for a formula that failed. As a comment, it would hide its case.
const FAILED_CELLS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

/// The cases in a file, or on standard input for `-`.
pub fn read(instance: Instance, notation: Notation, path: &Path) -> Result<Vec<Case>> {
    let name = if path.as_os_str() == "-" { Path::new("standard input") } else { path };
    parse(instance, notation, &text::read(path, LIMIT_MIB)?)
        .with_context(|| name.display().to_string())
}

/// The cases in `text`, one to a line.
pub fn parse(instance: Instance, notation: Notation, text: &str) -> Result<Vec<Case>> {
    let mut reader = Reader::new(instance, notation);
    let lines = text.trim_end_matches('\u{1a}').lines().flat_map(|line| line.split('\r'));
    for (line, number) in lines.zip(1..) {
        reader.read(line, number).with_context(|| format!("line {number}"))?;
    }
    reader.finish()
}

/// The case whose arguments are `fields`.
pub fn parse_case(
    instance: Instance,
    notation: Notation,
    fields: &[impl AsRef<str>],
) -> Result<Case> {
    check_count(instance, fields.len())?;
    let mut case = Case::default();
    for ((argument, &ty), field) in case.iter_mut().zip(instance.signature.arguments).zip(fields) {
        *argument = number::parse(ty, notation, field.as_ref())?;
    }
    Ok(case)
}

fn check_count(Instance { function, .. }: Instance, count: usize) -> Result<()> {
    ensure!(
        count == function.argument_names.len(),
        "{} takes {}, but {count} {} given",
        function.name,
        function.argument_names.join(" and "),
        if count == 1 { "value was" } else { "values were" }
    );
    Ok(())
}

/// A piece of the file, for a message about it.
#[derive(Clone, Copy)]
struct Quote<'a> {
    line: usize,
    text: &'a str,
}

struct Reader<'a> {
    instance: Instance,
    notation: Notation,
    cases: Vec<Case>,
    /// The last header, with the column of each argument if it names them all.
    header: Option<(Vec<&'a str>, Option<Vec<usize>>)>,
    /// What separates the header's fields, if it has other columns, whose text may hold any mark.
    separator: Option<char>,
    /// The first line of words that only a later header can show to be a title.
    title: Option<Quote<'a>>,
    /// The first number like `1,5`, like `1,234`, and like `1.234`.
    decimal_comma: Option<Quote<'a>>,
    doubtful_comma: Option<Quote<'a>>,
    doubtful_point: Option<Quote<'a>>,
}

impl<'a> Reader<'a> {
    fn new(instance: Instance, notation: Notation) -> Self {
        Reader {
            instance,
            notation,
            cases: Vec::new(),
            header: None,
            separator: None,
            title: None,
            decimal_comma: None,
            doubtful_comma: None,
            doubtful_point: None,
        }
    }

    fn read(&mut self, text: &'a str, line: usize) -> Result<()> {
        ensure!(text.len() <= LONGEST_LINE, "it is over the limit of {LONGEST_LINE} bytes");
        let (mut fields, separator) = split(text, self.separator)?;
        // Tabs may only line the values up, unless a header gives each column a meaning.
        let arity = self.instance.signature.arguments.len();
        let has_more_columns = match &self.header {
            Some((names, _)) => names.len() > arity,
            None => self.cases.is_empty() && fields.iter().all(|field| is_word(field)),
        };
        if separator == ' ' || separator == '\t' && !has_more_columns {
            fields.retain(|field| !field.is_empty());
        }
        if fields.is_empty()
            || text.starts_with("```")
            || self.header.as_ref().is_some_and(|(names, _)| *names == fields)
        {
            return Ok(());
        }
        if self.cases.is_empty() && self.take_header(&fields, Quote { line, text })? {
            let is_wide = self.title.is_none() && fields.len() > arity;
            self.separator = (is_wide && separator != ' ').then_some(separator);
            return Ok(());
        }
        if let Some(Quote { line, text }) = self.title {
            bail!(
                "it follows line {line}, `{}`, which is neither a case nor a header that names {}",
                quotable(text),
                self.instance.function.argument_names.join(" and ")
            );
        }
        let chosen = match &self.header {
            Some((names, Some(columns))) => {
                let (found, named) = (fields.len(), names.len());
                ensure!(
                    found <= named && columns.iter().all(|&column| column < found),
                    "the header has {named} columns, but this line fills {found}"
                );
                columns.iter().map(|&column| fields[column]).collect()
            }
            _ => fields,
        };
        let numbers: Vec<_> =
            chosen.into_iter().map(|text| self.with_point(Quote { line, text })).collect();
        let may_have_decimal_comma =
            numbers.len() > arity && text.contains(',') && !text.contains(['.', ';']);
        match parse_case(self.instance, self.notation, &numbers) {
            Ok(case) => self.cases.push(case),
            Err(error) if may_have_decimal_comma => {
                bail!("{error}; if those are decimal commas, write points")
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Notes a line before the first case, if it is a header or a title.
    fn take_header(&mut self, fields: &[&'a str], quote: Quote<'a>) -> Result<bool> {
        let names = self.instance.function.argument_names;
        let columns_of = |name: &str| -> Vec<usize> {
            (0..fields.len()).filter(|&column| fields[column].eq_ignore_ascii_case(name)).collect()
        };
        let found: Vec<Vec<usize>> = names.iter().map(|name| columns_of(name)).collect();
        if found.iter().all(|columns| !columns.is_empty()) {
            ensure!(found.iter().all(|it| it.len() == 1), "the header names an argument twice");
            self.title = None;
            self.header = Some((fields.to_vec(), Some(found.concat())));
            return Ok(true);
        }
        if matches!(self.header, Some((_, Some(_)))) || !is_word(fields[0]) {
            return Ok(false);
        }
        let is_header = self.header.is_none()
            && fields.len() == names.len()
            && fields.iter().all(|field| is_word(field) && !may_mean_a_value(field));
        if is_header {
            let is_moved = |(at, columns): &(usize, &Vec<usize>)| columns.iter().any(|it| it != at);
            ensure!(
                !found.iter().enumerate().any(|pair| is_moved(&pair)),
                "the header leaves the order in doubt; name the columns {}",
                names.join(" and ")
            );
            self.header = Some((fields.to_vec(), None));
        } else {
            self.title.get_or_insert(quote);
        }
        Ok(true)
    }

    /// The number with a point for any decimal comma. Notes what its mark says about the file.
    fn with_point(&mut self, number: Quote<'a>) -> Cow<'a, str> {
        let Some((whole, fraction)) = number.text.split_once([',', '.']) else {
            return number.text.into();
        };
        let has_comma = number.text[whole.len()..].starts_with(',');
        let whole = whole.trim_start_matches(['-', '+', '\u{2212}']);
        let may_be_thousands = (1..=3).contains(&whole.len())
            && !whole.starts_with('0')
            && fraction.len() == 3
            && fraction.bytes().all(|digit| digit.is_ascii_digit());
        let first = match (has_comma, may_be_thousands) {
            _ if fraction.contains([',', '.']) => return number.text.into(),
            (false, false) => return number.text.into(),
            (false, true) => &mut self.doubtful_point,
            (true, false) => &mut self.decimal_comma,
            (true, true) => &mut self.doubtful_comma,
        };
        first.get_or_insert(number);
        number.text.replace(',', ".").into()
    }

    fn finish(self) -> Result<Vec<Case>> {
        match (self.doubtful_comma, self.decimal_comma, self.doubtful_point, self.title) {
            (Some(Quote { line, text }), None, ..) => bail!(
                "line {line}: the comma in `{}` may mark decimals or thousands; write a point, \
                 or leave it out",
                quotable(text)
            ),
            (_, Some(comma), Some(point), _) => bail!(
                "line {} has a decimal comma in `{}`, so the point on line {} in `{}` may mark \
                 thousands; write decimal points throughout",
                comma.line,
                quotable(comma.text),
                point.line,
                quotable(point.text)
            ),
            (.., Some(Quote { line, text })) => {
                bail!("line {line}: `{}` is not a case", quotable(text))
            }
            _ => ensure!(!self.cases.is_empty(), "it has no cases"),
        }
        Ok(self.cases)
    }
}

fn is_word(field: &str) -> bool {
    let is_number = ["inf", "infinity", "nan"].iter().any(|word| field.eq_ignore_ascii_case(word));
    // An empty name heads the index column of a data frame.
    field.is_empty() || field.starts_with(char::is_alphabetic) && !is_number
}

/// Whether a word may be a value that cannot be read. As a header, it would hide its case.
fn may_mean_a_value(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    ["inff", "nanf", "na", "n/a", "none", "null", "pi"].contains(&word.as_str())
        || ["nan(", "qnan", "snan", "flt_", "dbl_", "m_"].iter().any(|it| word.starts_with(it))
        || word.len() >= 4 && word.bytes().all(|digit| digit.is_ascii_hexdigit())
        || word.contains('.')
}

/// The fields of a line, without its comment, quotes, padding and empty last fields, and what
/// separates them. That is `usual` if the line has it.
fn split(line: &str, usual: Option<char>) -> Result<(Vec<&str>, char)> {
    let unquoted = |text| {
        let mut is_quoted = false;
        str::char_indices(text).filter(move |&(_, next)| {
            is_quoted ^= next == '"';
            !is_quoted
        })
    };
    let is_comment = |(before, rest): (&str, &str)| match rest.starts_with('#') {
        // Microsoft's C library printed an infinity as `1.#INF`.
        true => !before.ends_with("1.") && !FAILED_CELLS.iter().any(|cell| rest.starts_with(cell)),
        false => rest.starts_with("//"),
    };
    let comment = unquoted(line).find(|&(at, _)| is_comment(line.split_at(at)));
    let line = comment.map_or(line, |(at, _)| &line[..at]).trim_end();
    ensure!(line.matches('"').count().is_multiple_of(2), "a quotation mark is never closed");

    let has = |separator| unquoted(line.trim_start()).any(|(_, next)| next == separator);
    // In `1,<tab>2` the tab is padding, and in `1,5<tab>2` the comma is a decimal one.
    let separator = match usual {
        Some(usual) if has(usual) => usual,
        _ if has(';') => ';',
        _ if has('\t') && !line.contains(",\t") && !line.contains("\t,") => '\t',
        _ if has(',') => ',',
        _ => ' ',
    };
    let is_separator = |next: char| next == separator || separator == ' ' && next == '\t';
    let is_padding = |next: char| next.is_whitespace() || "\"\u{feff}\u{200b}".contains(next);
    let (mut fields, mut start) = (Vec::new(), 0);
    for end in unquoted(line).filter(|&(_, next)| is_separator(next)).map(|(at, _)| at) {
        fields.push(line[start..end].trim_matches(is_padding));
        start = end + 1;
    }
    fields.push(line[start..].trim_matches(is_padding));
    fields.truncate(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
    Ok((fields, separator))
}
