//! Executes loads, stores and atomics.

use std::borrow::Cow;

use crate::error::{Error, Result, error};
use crate::lanes::{ALL_LANES, LANES, Row, Slot, active};
use crate::memory::{GLOBAL_BASE, LOCAL_BASE, Regions, VARIABLE_BASE};
use crate::types::Type;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Generic,
    Global,
    Constant,
    Local,
}

/// Gives the new value from the old one and the instruction's two operands.
pub type Update = Box<dyn Fn(u64, u64, u64) -> u64 + Send + Sync>;

pub enum Transfer {
    Load(Vec<Slot>),
    Store(Vec<Slot>),
    Atomic { old: Slot, operands: [Slot; 2], update: Update },
}

pub struct Access {
    pub space: Space,
    pub ty: Type,
    pub base: Slot,
    pub offset: u64,
    pub transfer: Transfer,
}

/// All the memory that a warp can address.
pub struct Spaces<'a> {
    pub global: &'a mut Regions,
    /// Copied at the first store, so that the module stays shareable.
    pub variables: Cow<'a, Regions>,
    pub local: [Vec<u8>; LANES],
    /// How much of each lane's local memory the active calls own.
    pub local_bytes: u64,
}

impl Spaces<'_> {
    #[inline]
    fn local_range(&self, address: u64, length: usize) -> Option<std::ops::Range<usize>> {
        let offset = address.checked_sub(LOCAL_BASE)?;
        (offset + length as u64 <= self.local_bytes)
            .then(|| offset as usize..offset as usize + length)
    }

    #[inline]
    fn get(&self, space: Space, lane: usize, address: u64, length: usize) -> Option<&[u8]> {
        match (address, space) {
            (GLOBAL_BASE.., Space::Generic | Space::Global) => self.global.get(address, length),
            (..VARIABLE_BASE, Space::Generic | Space::Local) => {
                self.local[lane].get(self.local_range(address, length)?)
            }
            (_, Space::Local) => None,
            _ => self.variables.get(address, length),
        }
    }

    #[inline]
    fn get_mut(
        &mut self,
        space: Space,
        lane: usize,
        address: u64,
        length: usize,
    ) -> Option<&mut [u8]> {
        match (address, space) {
            (GLOBAL_BASE.., Space::Generic | Space::Global) => self.global.get_mut(address, length),
            (..VARIABLE_BASE, Space::Generic | Space::Local) => {
                let range = self.local_range(address, length)?;
                self.local[lane].get_mut(range)
            }
            (_, Space::Local | Space::Constant) => None,
            _ => self.variables.to_mut().get_mut(address, length),
        }
    }
}

#[inline(always)]
fn read<const SIZE: usize>(bytes: &[u8], index: usize) -> u64 {
    let mut value = [0; 8];
    value[..SIZE].copy_from_slice(&bytes.as_chunks::<SIZE>().0[index]);
    u64::from_le_bytes(value)
}

#[inline(always)]
fn write<const SIZE: usize>(bytes: &mut [u8], index: usize, value: u64) {
    bytes.as_chunks_mut::<SIZE>().0[index].copy_from_slice(&value.to_le_bytes()[..SIZE]);
}

impl Access {
    pub fn run(&self, spaces: &mut Spaces, rows: &mut [Row], mask: u32) -> Result<()> {
        match self.ty.bytes() {
            1 => self.run_sized::<1>(spaces, rows, mask),
            2 => self.run_sized::<2>(spaces, rows, mask),
            4 => self.run_sized::<4>(spaces, rows, mask),
            _ => self.run_sized::<8>(spaces, rows, mask),
        }
    }

    fn run_sized<const SIZE: usize>(
        &self,
        spaces: &mut Spaces,
        rows: &mut [Row],
        mask: u32,
    ) -> Result<()> {
        let mut addresses = self.base.get_all(rows);
        addresses.iter_mut().for_each(|address| *address = address.wrapping_add(self.offset));
        let length = match &self.transfer {
            Transfer::Load(slots) | Transfer::Store(slots) => SIZE * slots.len(),
            Transfer::Atomic { .. } => SIZE,
        };
        if mask == ALL_LANES
            && length == SIZE
            && self.run_contiguous::<SIZE>(spaces, rows, &addresses).is_some()
        {
            return Ok(());
        }
        for lane in active(mask) {
            let address = addresses[lane];
            if address & (length as u64 - 1) != 0 {
                return Err(self.fault(address, length, "is misaligned"));
            }
            let stray = || self.fault(address, length, "is outside the memory that it may use");
            match &self.transfer {
                Transfer::Load(slots) => {
                    let bytes = spaces.get(self.space, lane, address, length).ok_or_else(stray)?;
                    for (index, slot) in slots.iter().enumerate() {
                        slot.set(rows, lane, self.ty.extend(read::<SIZE>(bytes, index)));
                    }
                }
                Transfer::Store(slots) => {
                    let bytes =
                        spaces.get_mut(self.space, lane, address, length).ok_or_else(stray)?;
                    for (index, slot) in slots.iter().enumerate() {
                        write::<SIZE>(bytes, index, slot.get(rows, lane));
                    }
                }
                Transfer::Atomic { old, operands: [b, c], update } => {
                    let bytes =
                        spaces.get_mut(Space::Global, lane, address, length).ok_or_else(stray)?;
                    let value = read::<SIZE>(bytes, 0);
                    write::<SIZE>(bytes, 0, update(value, b.get(rows, lane), c.get(rows, lane)));
                    old.set(rows, lane, value);
                }
            }
        }
        Ok(())
    }

    /// Handles a whole warp on consecutive global elements with one bounds check, or does nothing.
    fn run_contiguous<const SIZE: usize>(
        &self,
        spaces: &mut Spaces,
        rows: &mut [Row],
        addresses: &[u64; LANES],
    ) -> Option<()> {
        let first = addresses[0];
        let strays = (0..LANES).fold(0, |strays, lane| {
            strays | addresses[lane] ^ first.wrapping_add((lane * SIZE) as u64)
        });
        if strays != 0 || first < GLOBAL_BASE || !first.is_multiple_of(SIZE as u64) {
            return None;
        }
        match &self.transfer {
            Transfer::Load(slots) => {
                let bytes = &spaces.get(self.space, 0, first, LANES * SIZE)?[..LANES * SIZE];
                slots[0].set_all(
                    rows,
                    std::array::from_fn(|lane| self.ty.extend(read::<SIZE>(bytes, lane))),
                );
            }
            Transfer::Store(slots) => {
                let bytes =
                    &mut spaces.get_mut(self.space, 0, first, LANES * SIZE)?[..LANES * SIZE];
                for (lane, value) in slots[0].get_all(rows).into_iter().enumerate() {
                    write::<SIZE>(bytes, lane, value);
                }
            }
            Transfer::Atomic { .. } => return None,
        }
        Some(())
    }

    #[cold]
    fn fault(&self, address: u64, length: usize, problem: &str) -> Error {
        let verb = match self.transfer {
            Transfer::Load(_) => "load",
            Transfer::Store(_) => "store",
            Transfer::Atomic { .. } => "atomic update",
        };
        error!("the {verb} of {length} bytes at {address:#x} {problem}")
    }
}
