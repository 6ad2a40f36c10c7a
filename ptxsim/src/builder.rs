//! Gives a function's names their rows, and collects the actions of the instruction being decoded.

use std::collections::HashMap;
use std::ops::Range;

use crate::error::{Result, bail, error};
use crate::instruction::{Instruction, Operand};
use crate::lanes::{Operation, RESERVED_ROWS, SINK, Slot, Slots, unary};
use crate::limits;
use crate::module::Addresses;
use crate::outline::Outline;
use crate::program::{Action, Special};
use crate::types::Type;

/// Consecutive rows. Parameters live in rows like registers, so passing them is a copy.
#[derive(Clone, Copy)]
pub struct Storage {
    pub row: u32,
    pub bytes: u64,
    pub is_parameter: bool,
}

impl Storage {
    pub fn rows(self) -> Range<u32> {
        self.row..self.row + self.bytes.div_ceil(4) as u32
    }
}

#[derive(Clone, Copy)]
pub enum Symbol {
    Stored(Storage),
    /// A `.local` variable at this offset.
    Local(u64),
}

#[derive(Default)]
pub struct Scope<'a> {
    pub symbols: HashMap<&'a str, Symbol>,
    /// The count and size in each `%r<count>`. Only the registers in use get rows.
    pub families: HashMap<&'a str, (u64, u64)>,
}

pub struct Builder<'a> {
    pub outline: &'a Outline<'a>,
    addresses: &'a Addresses<'a>,
    pub scopes: Vec<Scope<'a>>,
    pub rows: u32,
    pub constants: HashMap<(u64, bool), Slot>,
    pub specials: HashMap<Special, Slot>,
    pub actions: Vec<Action>,
}

impl<'a> Builder<'a> {
    pub fn new(outline: &'a Outline<'a>, addresses: &'a Addresses<'a>) -> Self {
        Self {
            outline,
            addresses,
            scopes: vec![Scope::default()],
            rows: RESERVED_ROWS,
            constants: HashMap::new(),
            specials: HashMap::new(),
            actions: Vec::new(),
        }
    }

    pub fn allocate(&mut self, bytes: u64) -> Result<Storage> {
        if u64::from(self.rows) + bytes.div_ceil(4) > limits::ROWS as u64 {
            bail!("the function needs more than the limit of {} registers", limits::ROWS);
        }
        let storage = Storage { row: self.rows, bytes, is_parameter: false };
        self.rows = storage.rows().end;
        Ok(storage)
    }

    /// A slot that can be both written and read.
    pub fn temporary(&mut self) -> Result<Slot> {
        Ok(Slot::wide(self.allocate(8)?.row))
    }

    pub fn scope(&mut self) -> &mut Scope<'a> {
        self.scopes.last_mut().expect("the parameters' scope is never closed")
    }

    fn symbol(&mut self, name: &'a str) -> Result<Option<Symbol>> {
        let prefix = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let number = name[prefix.len()..].parse::<u64>().ok();
        for depth in (0..self.scopes.len()).rev() {
            let scope = &self.scopes[depth];
            if let Some(&symbol) = scope.symbols.get(name) {
                return Ok(Some(symbol));
            }
            if let (Some(number), Some(&(count, bytes))) = (number, scope.families.get(prefix))
                && number < count
            {
                let symbol = Symbol::Stored(self.allocate(bytes)?);
                self.scopes[depth].symbols.insert(name, symbol);
                return Ok(Some(symbol));
            }
        }
        Ok(None)
    }

    pub fn storage(&mut self, name: &'a str) -> Result<Storage> {
        match self.symbol(name)? {
            Some(Symbol::Stored(storage)) => Ok(storage),
            _ => bail!("`{name}` is not a declared register or parameter"),
        }
    }

    pub fn constant(&mut self, value: u64, is_wide: bool) -> Result<Slot> {
        let key = (if is_wide { value } else { value & 0xffff_ffff }, is_wide);
        if let Some(&slot) = self.constants.get(&key) {
            return Ok(slot);
        }
        let slot = if is_wide { self.temporary()? } else { Slot::source(self.allocate(4)?.row) };
        self.constants.insert(key, slot);
        Ok(slot)
    }

    fn special(&mut self, special: Special) -> Result<Slot> {
        if let Some(&slot) = self.specials.get(&special) {
            return Ok(slot);
        }
        let slot = Slot::source(self.allocate(4)?.row);
        self.specials.insert(special, slot);
        Ok(slot)
    }

    /// The value of a register or the address of a variable, whatever its width.
    pub fn named(&mut self, name: &'a str, offset: u64) -> Result<Slot> {
        match self.symbol(name)? {
            Some(Symbol::Stored(Storage { row, bytes: 8, .. })) if offset == 0 => {
                Ok(Slot::wide(row))
            }
            Some(Symbol::Stored(Storage { row, bytes: 1..=4, .. })) if offset == 0 => {
                Ok(Slot::source(row))
            }
            Some(Symbol::Stored(_)) => {
                bail!("`{name}` cannot be used as an address or a value here")
            }
            Some(Symbol::Local(start)) => self.special(Special::Local(start.wrapping_add(offset))),
            None => match (self.addresses.get(name), name) {
                (Some(address), _) => self.constant(address.clone()?.wrapping_add(offset), true),
                (_, "%tid.x") => self.special(Special::Thread),
                (_, "%ntid.x") => self.special(Special::ThreadsPerBlock),
                (_, "%ctaid.x") => self.special(Special::Block),
                (_, "%nctaid.x") => self.special(Special::Blocks),
                (_, "%laneid") => self.special(Special::Lane),
                (_, "%tid.y" | "%tid.z" | "%ctaid.y" | "%ctaid.z") => self.constant(0, false),
                (_, "%ntid.y" | "%ntid.z" | "%nctaid.y" | "%nctaid.z") => self.constant(1, false),
                (_, "WARP_SZ") => self.constant(32, false),
                _ => bail!(
                    "`{name}` is neither declared nor a special register that the simulator supports"
                ),
            },
        }
    }

    pub fn source(&mut self, operand: &Operand<'a>, ty: Type) -> Result<Slot> {
        match *operand {
            Operand::Name(name) => {
                if let Some(Symbol::Stored(storage)) = self.symbol(name)? {
                    if storage.is_parameter {
                        bail!(
                            "the simulator does not support taking the address of the parameter `{name}`"
                        );
                    }
                    if storage.bytes < ty.bytes() as u64 {
                        bail!("`{name}` is narrower than the instruction's type");
                    }
                }
                self.named(name, 0)
            }
            Operand::Displaced(name, offset) => self.named(name, offset),
            Operand::Literal(literal) => self.constant(literal.bits(ty)?, ty.is_wide()),
            Operand::Not(name) if ty == Type::PRED => {
                let (predicate, inverse) = (self.named(name, 0)?, self.temporary()?);
                self.emit(unary(|a: bool| !a), inverse, &[predicate]);
                Ok(inverse)
            }
            _ => bail!("a source operand must be a register, a variable or a constant"),
        }
    }

    /// A destination that may be wider than `ty`, as those of `ld` and `cvt` may.
    pub fn extending_destination(&mut self, operand: &Operand<'a>, ty: Type) -> Result<Slot> {
        let &Operand::Name(name) = operand else {
            bail!("a destination must be a register");
        };
        if name == "_" {
            return Ok(Slot::destination(SINK));
        }
        match self.storage(name)? {
            Storage { row, bytes: 8, .. } => Ok(Slot::wide(row)),
            Storage { row, bytes: bytes @ ..=4, .. } if bytes >= ty.bytes() as u64 => {
                Ok(Slot::destination(row))
            }
            _ => bail!("`{name}` does not have the width of the instruction's type"),
        }
    }

    pub fn destination(&mut self, operand: &Operand<'a>, ty: Type) -> Result<Slot> {
        let slot = self.extending_destination(operand, ty)?;
        (slot.high == SINK || ty.is_wide())
            .then_some(slot)
            .ok_or_else(|| error!("the destination is wider than the instruction's type"))
    }

    pub fn emit(&mut self, operation: Operation, destination: Slot, sources: &[Slot]) {
        let mut slots = Slots { destination, ..Slots::default() };
        slots.sources[..sources.len()].copy_from_slice(sources);
        self.actions.push(Action::Compute(operation, slots));
    }

    /// The slots of an instruction that has one destination and then one source of each type.
    pub fn operands(
        &mut self,
        instruction: &Instruction<'a>,
        result: Type,
        types: &[Type],
    ) -> Result<(Slot, Vec<Slot>)> {
        let operands = instruction.counted(1 + types.len())?;
        let sources =
            operands[1..].iter().zip(types).map(|(operand, &ty)| self.source(operand, ty));
        let sources = sources.collect::<Result<_>>()?;
        Ok((self.destination(&operands[0], result)?, sources))
    }

    /// Emits an instruction that is a single operation.
    pub fn compute(
        &mut self,
        instruction: &Instruction<'a>,
        operation: Operation,
        result: Type,
        types: &[Type],
    ) -> Result<()> {
        let (destination, sources) = self.operands(instruction, result, types)?;
        self.emit(operation, destination, &sources);
        Ok(())
    }
}
