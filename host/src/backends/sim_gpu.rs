//! The simulator as a GPU.

use crate::backends::gpu::{BLOCK_THREADS, Gpu, KernelId};
use anyhow::Result;
use devmath_ptxsim::{Approximation, Launch, Memory, Module, Profile};

/// Both ends of each approximate instruction's documented error, and points between.
const PERTURBATIONS: [Approximation; 4] =
    [Approximation::Scattered(0), Approximation::Low, Approximation::High, Approximation::Nearest];

/// The cases that one simulated GPU takes at a time.
pub const BATCH: usize = 1 << 15;

#[derive(Default)]
pub struct SimGpu {
    memory: Memory,
    kernels: Vec<(Module, String)>,
    perturbation: usize,
    has_approximated: bool,
    /// That of the last launch.
    profile: Profile,
}

impl Gpu for SimGpu {
    fn load(&mut self, ptx: &str, name: &str) -> Result<KernelId> {
        self.kernels.push((Module::parse(ptx)?, name.to_owned()));
        Ok(KernelId(self.kernels.len() - 1))
    }

    fn allocate(&mut self, bytes: usize) -> Result<u64> {
        Ok(self.memory.allocate(bytes)?)
    }

    fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        Ok(self.memory.write(address, bytes)?)
    }

    fn read(&mut self, address: u64, bytes: &mut [u8]) -> Result<()> {
        Ok(self.memory.read(address, bytes)?)
    }

    fn copy(&mut self, to: u64, from: u64, bytes: usize) -> Result<()> {
        let mut buffer = vec![0; bytes];
        self.read(from, &mut buffer)?;
        self.write(to, &buffer)
    }

    fn launch(&mut self, kernel: KernelId, blocks: u32, parameters: &[u64]) -> Result<()> {
        let (module, kernel) = &self.kernels[kernel.0];
        let approximation = PERTURBATIONS[self.perturbation];
        let launch =
            Launch { kernel, blocks, threads_per_block: BLOCK_THREADS, parameters, approximation };
        self.profile = module.launch(&mut self.memory, &launch)?;
        self.has_approximated |= self.profile.approximate_instructions > 0;
        Ok(())
    }

    fn synchronise(&mut self) -> Result<()> {
        Ok(())
    }

    fn perturbations(&self) -> usize {
        PERTURBATIONS.len()
    }

    fn perturb(&mut self, way: usize) {
        (self.perturbation, self.has_approximated) = (way, false);
    }

    fn has_approximated(&self) -> bool {
        self.has_approximated
    }

    fn modelled_instructions(&self) -> Option<u64> {
        Some(self.profile.modelled_instructions)
    }

    fn double_instructions(&self) -> u64 {
        self.profile.double_instructions
    }
}
