//! Global memory, and the layout of the one address space that all state spaces share.

use crate::error::{Error, bail, error};

/// Local memory and module variables lie below 2^32, because compilers may keep their addresses
/// in 32 bits.
pub(crate) const LOCAL_BASE: u64 = 1 << 28;
pub(crate) const VARIABLE_BASE: u64 = 1 << 29;
pub(crate) const GLOBAL_BASE: u64 = 1 << 40;

#[derive(Clone)]
pub(crate) struct Region {
    pub start: u64,
    pub bytes: Vec<u8>,
    pub is_constant: bool,
}

/// Separate blocks of memory, in address order.
#[derive(Clone, Default)]
pub(crate) struct Regions(pub Vec<Region>);

impl Regions {
    /// The index of the region that may hold `address`, and the range that the access has in it.
    #[inline]
    fn locate(&self, address: u64, length: usize) -> Option<(usize, std::ops::Range<usize>)> {
        let index = self.0.partition_point(|region| region.start <= address).checked_sub(1)?;
        let offset = usize::try_from(address - self.0[index].start).ok()?;
        Some((index, offset..offset.checked_add(length)?))
    }

    #[inline]
    pub fn get(&self, address: u64, length: usize) -> Option<&[u8]> {
        let (index, range) = self.locate(address, length)?;
        self.0[index].bytes.get(range)
    }

    #[inline]
    pub fn get_mut(&mut self, address: u64, length: usize) -> Option<&mut [u8]> {
        let (index, range) = self.locate(address, length)?;
        let region = &mut self.0[index];
        region.bytes.get_mut(range).filter(|_| !region.is_constant)
    }
}

/// The simulated device's global memory.
#[derive(Default)]
pub struct Memory {
    pub(crate) regions: Regions,
    used_addresses: u64,
}

fn outside(address: u64, length: usize) -> Error {
    error!("{length} bytes at {address:#x} do not lie within one allocation")
}

impl Memory {
    /// Allocates zeroed memory at an address that is a multiple of 256.
    pub fn allocate(&mut self, bytes: usize) -> Result<u64, Error> {
        /// Keeps an overrun from landing in the next allocation.
        const GAP: u64 = 1 << 32;
        let mut storage = Vec::new();
        if storage.try_reserve_exact(bytes).is_err() {
            bail!("there is not enough memory to allocate {bytes} bytes");
        }
        storage.resize(bytes, 0);
        let start = GLOBAL_BASE + self.used_addresses;
        self.used_addresses += (bytes as u64).next_multiple_of(256) + GAP;
        self.regions.0.push(Region { start, bytes: storage, is_constant: false });
        Ok(start)
    }

    /// Copies `bytes` to the device.
    pub fn write(&mut self, address: u64, bytes: &[u8]) -> Result<(), Error> {
        let target = self.regions.get_mut(address, bytes.len());
        target.ok_or_else(|| outside(address, bytes.len()))?.copy_from_slice(bytes);
        Ok(())
    }

    /// Fills `bytes` from the device.
    pub fn read(&self, address: u64, bytes: &mut [u8]) -> Result<(), Error> {
        let source = self.regions.get(address, bytes.len());
        bytes.copy_from_slice(source.ok_or_else(|| outside(address, bytes.len()))?);
        Ok(())
    }
}
