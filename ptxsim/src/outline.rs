//! Reads a module's top level. Bodies and initialisers are only located, so any well-formed PTX passes.

use std::collections::HashMap;

use crate::declaration::Element;
use crate::error::{Error, Result, bail};
use crate::lexer::{BRACES, Lexer, PARENTHESES, is_name};
use crate::limits;

/// How a function is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    /// The name in the PTX text.
    pub name: String,
    /// Whether it is a kernel (`.entry`), not a device function (`.func`).
    pub is_entry: bool,
    /// Whether the text holds its body, not only a declaration.
    pub is_defined: bool,
    /// The size of each parameter. Compilers widen a `.func`'s 8 and 16-bit integers to 4 bytes.
    pub parameter_bytes: Vec<usize>,
    /// The size of the return value, or 0 without one.
    pub return_bytes: usize,
}

/// Lists the functions in `ptx`, each once, whether or not their bodies can be simulated.
pub fn signatures(ptx: &str) -> Result<Vec<Signature>> {
    let sizes = |list: &[Parameter]| {
        list.iter().map(|parameter| parameter.bytes as usize).collect::<Vec<_>>()
    };
    let signature = |header: &Header| Signature {
        name: header.name.to_owned(),
        is_entry: header.is_entry,
        is_defined: header.body.is_some(),
        parameter_bytes: sizes(&header.parameters),
        return_bytes: sizes(&header.results).iter().sum(),
    };
    Ok(Outline::parse(ptx)?.functions.iter().map(signature).collect())
}

pub struct Parameter<'a> {
    pub is_register: bool,
    pub name: &'a str,
    pub bytes: u64,
    pub extent: Extent,
}

/// A start and an end in the text, each as in [`Lexer::remaining`].
pub type Extent = [usize; 2];

pub struct Header<'a> {
    pub name: &'a str,
    pub line: u32,
    pub is_entry: bool,
    pub parameters: Vec<Parameter<'a>>,
    pub results: Vec<Parameter<'a>>,
    /// Positioned at the opening brace.
    pub body: Option<Lexer<'a>>,
}

pub struct Variable<'a> {
    pub name: &'a str,
    pub line: u32,
    pub space: &'a str,
    pub is_external: bool,
    pub element: Element,
    pub bytes: u64,
    /// Positioned after the `=`.
    pub initialiser: Option<Lexer<'a>>,
}

#[derive(Default)]
pub struct Outline<'a> {
    pub functions: Vec<Header<'a>>,
    pub function_indices: HashMap<&'a str, usize>,
    pub variables: Vec<Variable<'a>>,
    /// Every declaration and definition of a function, in order.
    pub extents: Vec<(&'a str, Extent)>,
    pub has_debug_info: bool,
}

/// Editors add the byte-order mark, and NVRTC the final NUL.
pub fn trimmed(ptx: &str) -> &str {
    ptx.trim_start_matches('\u{feff}').trim_end_matches('\0')
}

impl<'a> Outline<'a> {
    pub fn parse(ptx: &'a str) -> Result<Self> {
        if ptx.len() > limits::TEXT_BYTES {
            bail!("the PTX text is over the limit of {} MiB", limits::TEXT_BYTES >> 20);
        }
        let mut lexer = Lexer::new(trimmed(ptx))?;
        let mut outline = Self::default();
        outline.read(&mut lexer).map_err(|error| error.at(lexer.line()))?;
        Ok(outline)
    }

    fn read(&mut self, lexer: &mut Lexer<'a>) -> Result<()> {
        if !lexer.eat(".version")? {
            return lexer.unexpected("`.version`, with which PTX starts");
        }
        lexer.next()?;
        lexer.expect(".target")?;
        lexer.name()?;
        while lexer.eat(",")? {
            lexer.name()?;
        }
        if !lexer.eat(".address_size")? || lexer.integer()? != 64 {
            bail!("only PTX with `.address_size 64` is supported");
        }
        while !lexer.peek().is_empty() {
            let (start, is_external) = (lexer.remaining(), lexer.peek() == ".extern");
            if matches!(lexer.peek(), ".extern" | ".visible" | ".weak" | ".common") {
                lexer.next()?;
            }
            match lexer.peek() {
                ".entry" | ".func" => self.read_function(lexer, start)?,
                ".global" | ".const" | ".shared" | ".local" => {
                    self.read_variables(lexer, is_external)?
                }
                ".file" | ".loc" => lexer.skip_line()?,
                ".pragma" | ".alias" => lexer.skip_statement()?,
                ".section" => {
                    lexer.next()?;
                    self.has_debug_info |= lexer.next()? == ".debug_info";
                    lexer.skip_group(BRACES)?;
                }
                _ => return lexer.unexpected("a function or a variable"),
            }
        }
        Ok(())
    }

    fn check_room(&self) -> Result<()> {
        if self.functions.len() + self.variables.len() >= limits::DEFINITIONS {
            bail!(
                "the module is over the limit of {} functions and variables",
                limits::DEFINITIONS
            );
        }
        Ok(())
    }

    fn read_function(&mut self, lexer: &mut Lexer<'a>, start: usize) -> Result<()> {
        let line = lexer.line();
        let is_entry = lexer.next()? == ".entry";
        if lexer.eat(".attribute")? {
            lexer.skip_group(PARENTHESES)?;
        }
        let results = read_parameters(lexer)?;
        let name = lexer.name()?;
        let parameters = read_parameters(lexer)?;
        // Directives such as `.maxntid 256, 1, 1` do not change results.
        while !matches!(lexer.peek(), "{" | ";") {
            match lexer.peek() {
                ".pragma" => lexer.skip_statement()?,
                token if token.is_empty() || is_name(token) => {
                    return lexer.unexpected(&format!("the body of `{name}`"));
                }
                _ => drop(lexer.next()?),
            }
        }
        let body = (!lexer.eat(";")?).then(|| lexer.clone());
        if body.is_some() {
            lexer.skip_group(BRACES)?;
        }
        self.extents.push((name, [start, lexer.remaining()]));
        let header = Header { name, line, is_entry, parameters, results, body };
        let index = *self.function_indices.entry(name).or_insert(self.functions.len());
        match self.functions.get_mut(index) {
            None => {
                self.check_room()?;
                self.functions.push(header);
            }
            Some(earlier) if earlier.body.is_none() => *earlier = header,
            Some(_) if header.body.is_none() => {}
            Some(_) => return Err(Error::new(format!("`{name}` is defined twice")).at(line)),
        }
        Ok(())
    }

    fn read_variables(&mut self, lexer: &mut Lexer<'a>, is_external: bool) -> Result<()> {
        let line = lexer.line();
        let space = lexer.next()?;
        let element = Element::parse(lexer)?;
        let declare = |lexer: &mut Lexer<'a>| {
            let name = lexer.name()?;
            let bytes = element.array_bytes(lexer)?;
            let initialiser = lexer.eat("=")?.then(|| lexer.clone());
            while initialiser.is_some() && !matches!(lexer.peek(), "," | ";" | "") {
                match lexer.peek() {
                    "{" => lexer.skip_group(BRACES)?,
                    _ => drop(lexer.next()?),
                }
            }
            self.check_room()?;
            self.variables.push(Variable {
                name,
                line,
                space,
                is_external,
                element,
                bytes,
                initialiser,
            });
            Ok(())
        };
        lexer.list(";", declare).map(drop)
    }
}

fn read_parameters<'a>(lexer: &mut Lexer<'a>) -> Result<Vec<Parameter<'a>>> {
    if !lexer.eat("(")? {
        return Ok(Vec::new());
    }
    lexer.list(")", |lexer| {
        let start = lexer.remaining();
        let is_register = lexer.eat(".reg")?;
        if !is_register && !lexer.eat(".param")? {
            return lexer.unexpected("`.param`");
        }
        let element = Element::parse(lexer)?;
        let name = lexer.name()?;
        let bytes = element.array_bytes(lexer)?;
        if bytes > limits::PARAMETER_BYTES {
            bail!(
                "`{name}` is over the limit of {} bytes for a parameter",
                limits::PARAMETER_BYTES
            );
        }
        Ok(Parameter { is_register, name, bytes, extent: [start, lexer.remaining()] })
    })
}
