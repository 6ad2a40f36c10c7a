//! The little that the tester needs from a device that runs PTX.

use anyhow::Result;

/// The threads in each block of every launch.
pub const BLOCK_THREADS: u32 = 256;

/// A loaded kernel, numbered by the device that loaded it.
#[derive(Clone, Copy, Debug)]
pub struct KernelId(pub usize);

/// A real or simulated GPU. Its work runs in order, and its memory lives as long as it does.
pub trait Gpu {
    /// Loads a module, for its kernel `name`.
    fn load(&mut self, ptx: &str, name: &str) -> Result<KernelId>;
    /// The address of new memory, aligned to 256 bytes.
    fn allocate(&mut self, bytes: usize) -> Result<u64>;
    fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()>;
    /// Waits for earlier work, and copies from the device.
    fn read(&mut self, address: u64, bytes: &mut [u8]) -> Result<()>;
    fn copy(&mut self, to: u64, from: u64, bytes: usize) -> Result<()>;
    /// Starts a kernel. Each parameter is cut to the size that the kernel declares.
    fn launch(&mut self, kernel: KernelId, blocks: u32, parameters: &[u64]) -> Result<()>;
    /// Waits for earlier work.
    fn synchronise(&mut self) -> Result<()>;

    /// In how many ways this device can make its approximate instructions err.
    fn perturbations(&self) -> usize {
        1
    }

    /// Chooses one of those ways for later launches.
    fn perturb(&mut self, _way: usize) {}

    /// Whether that choice has mattered to any instruction since it was made.
    fn has_approximated(&self) -> bool {
        false
    }

    /// For a simulator, the modelled machine instructions that the last launch issued.
    fn modelled_instructions(&self) -> Option<u64> {
        None
    }

    /// How many of those take the `f64` unit.
    fn double_instructions(&self) -> u64 {
        0
    }
}
