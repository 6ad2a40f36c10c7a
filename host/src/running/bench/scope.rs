//! Which interfaces and inputs a benchmark covers.

use devmath::catalog::Instance;
use devmath_ctest::plan::samples::InputSet;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Interface {
    /// Timed on a GPU, or else modelled in the simulator
    Ptx,
    /// devmath.h through NVRTC, on the same device
    CudaHeader,
    /// The amdgcn bitcode, by a static count of its machine instructions
    Amdgcn,
    /// devmath.h, through the C compiler
    Header,
    /// The installed C library in a vectorised loop, and the drop-in libm
    Library,
    /// Rust's scalar calls
    Scalar,
    /// Rust's slice forms
    Slices,
}

/// How much a run measures.
pub struct Scope {
    pub all: bool,
    /// An empty list means every one.
    pub interfaces: Vec<Interface>,
    /// The same.
    pub inputs: Vec<InputSet>,
}

impl Scope {
    pub fn has(&self, interface: Interface) -> bool {
        self.interfaces.is_empty() || self.interfaces.contains(&interface)
    }

    pub fn input_sets(&self, instance: Instance) -> impl Iterator<Item = InputSet> {
        let is_always = |set| InputSet::USUAL.contains(&set) || set == InputSet::HardToRound;
        InputSet::ALL
            .into_iter()
            .filter(|set| self.inputs.is_empty() || self.inputs.contains(set))
            .filter(move |&set| (self.all || is_always(set)) && set.suits(instance))
    }
}
