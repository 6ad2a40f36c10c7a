//! A parsed module: lays out its variables, decodes its functions and launches its kernels.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::access::Spaces;
use crate::error::{Error, Result, bail, error};
use crate::instruction::{Literal, parse_offset};
use crate::lexer::{Lexer, is_name};
use crate::memory::{GLOBAL_BASE, Region, Regions, VARIABLE_BASE};
use crate::outline::{Outline, Variable};
use crate::program::Function;
use crate::warp::Machine;
use crate::{Launch, Memory, Profile, body, limits};

/// The address of each module variable, or why it cannot be used.
pub(crate) type Addresses<'a> = HashMap<&'a str, Result<u64>>;

/// PTX decoded for the simulator.
pub struct Module {
    /// A function that cannot be simulated keeps its error until a launch can reach it.
    functions: Vec<Result<Function>>,
    kernels: HashMap<String, usize>,
    variables: Regions,
}

impl Module {
    /// Reads `ptx`. Faults inside a function are reported by the launches that can reach it.
    pub fn parse(ptx: &str) -> Result<Module> {
        let outline = Outline::parse(ptx)?;
        let (variables, addresses) = lay_out(&outline.variables);
        let (mut functions, mut kernels, mut room) =
            (Vec::new(), HashMap::new(), limits::OPERATIONS);
        for header in &outline.functions {
            if header.is_entry {
                kernels.insert(header.name.to_owned(), functions.len());
            }
            let function = body::decode(header, &outline, &addresses, &mut room);
            if room == 0 {
                bail!("the module is over the limit of {} operations", limits::OPERATIONS);
            }
            functions.push(function);
        }
        Ok(Self { functions, kernels, variables })
    }

    /// Runs a kernel to completion. The module's variables start each launch at their initial values.
    pub fn launch(&self, memory: &mut Memory, launch: &Launch) -> Result<Profile> {
        let name = launch.kernel;
        let &index =
            self.kernels.get(name).ok_or_else(|| error!("the PTX has no kernel named `{name}`"))?;
        let parameters = &self.check_reachable(index)?.parameters;
        if parameters.len() != launch.parameters.len() {
            bail!(
                "`{name}` takes {} parameters, not {}",
                parameters.len(),
                launch.parameters.len()
            );
        }
        if parameters.iter().any(|rows| rows.len() > 2) {
            bail!("`{name}` takes a parameter of more than 8 bytes");
        }
        if launch.blocks == 0
            || !(1..=limits::THREADS_PER_BLOCK).contains(&launch.threads_per_block)
        {
            bail!(
                "a launch needs at least one block, of 1 to {} threads",
                limits::THREADS_PER_BLOCK
            );
        }
        let spaces = Spaces {
            global: &mut memory.regions,
            variables: Cow::Borrowed(&self.variables),
            local: Default::default(),
            local_bytes: 0,
        };
        Machine::new(&self.functions, launch, spaces).run_grid(index)
    }

    /// Gives the kernel, if it and all that it can call are fit to run.
    fn check_reachable(&self, kernel: usize) -> Result<&Function> {
        let decoded = |index: usize| self.functions[index].as_ref().map_err(Error::clone);
        let mut is_seen = vec![false; self.functions.len()];
        let mut pending = vec![kernel];
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut is_seen[index], true) {
                pending.extend(&decoded(index)?.callees);
            }
        }
        decoded(kernel)
    }
}

fn lay_out<'a>(variables: &[Variable<'a>]) -> (Regions, Addresses<'a>) {
    /// Keeps a small overrun from landing in the next variable.
    const GAP: u64 = 256;
    let (mut regions, mut addresses) = (Regions::default(), Addresses::new());
    let (mut next, mut room) = (VARIABLE_BASE, limits::VARIABLE_BYTES);
    for variable in variables {
        let start = next.next_multiple_of(variable.element.alignment).min(GLOBAL_BASE);
        let address = contents(variable, room, &addresses).map(|bytes| {
            next = start + bytes.len() as u64 + GAP;
            room -= bytes.len() as u64;
            regions.0.push(Region { start, bytes, is_constant: variable.space == ".const" });
            start
        });
        addresses.insert(variable.name, address.map_err(|error| error.at(variable.line)));
    }
    (regions, addresses)
}

fn contents(variable: &Variable, room: u64, addresses: &Addresses) -> Result<Vec<u8>> {
    let name = variable.name;
    if variable.is_external {
        bail!("the variable `{name}` is declared but not defined");
    }
    let (".global" | ".const", Some(ty)) = (variable.space, variable.element.ty) else {
        bail!(
            "the `{}` variable `{name}` is not of a kind that the simulator supports",
            variable.space
        );
    };
    let mut initial = Vec::new();
    if let Some(mut lexer) = variable.initialiser.clone() {
        let mut value = |lexer: &mut Lexer| {
            let bits = if is_name(lexer.peek()) {
                address_value(lexer, addresses)?
            } else {
                Literal::parse(lexer)?.bits(ty)?
            };
            initial.extend(&bits.to_le_bytes()[..ty.bytes()]);
            Ok(())
        };
        if lexer.eat("{")? {
            lexer.list("}", value)?;
        } else {
            value(&mut lexer)?;
        }
        if !matches!(lexer.peek(), "," | ";") {
            return lexer.unexpected("`;`");
        }
    }
    let size = if variable.bytes == 0 { initial.len() as u64 } else { variable.bytes };
    if size > room {
        bail!(
            "`{name}` takes the module's variables over the limit of {} MiB",
            limits::VARIABLE_BYTES >> 20
        );
    }
    if initial.len() as u64 > size {
        bail!("`{name}` has more initial values than elements");
    }
    let mut bytes = vec![0; size as usize];
    bytes[..initial.len()].copy_from_slice(&initial);
    Ok(bytes)
}

/// Reads `table+8` or `generic(table)+8` in an initialiser.
fn address_value(lexer: &mut Lexer, addresses: &Addresses) -> Result<u64> {
    let mut name = lexer.next()?;
    if name == "generic" && lexer.eat("(")? {
        name = lexer.name()?;
        lexer.expect(")")?;
    }
    let address =
        addresses.get(name).ok_or_else(|| error!("`{name}` is not an earlier variable"))?;
    Ok(address.clone()?.wrapping_add(parse_offset(lexer)?))
}
