//! The GPU targets.

use anyhow::{Context, Result, anyhow};
use inkwell::OptimizationLevel;
use inkwell::targets::{
    self, CodeModel, InitializationConfig, RelocMode, TargetMachine, TargetTriple,
};
use std::sync::Once;

/// An architecture that artifacts are made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// NVIDIA, from sm_75 up.
    Nvptx64,
    /// No processor: only LLVM's generic intrinsics, and a division for each estimate.
    Neutral,
}

impl Target {
    /// The name in file names.
    pub fn name(self) -> &'static str {
        match self {
            Target::Nvptx64 => "nvptx64",
            Target::Neutral => "neutral",
        }
    }

    /// LLVM IR for the `devmath.*` symbols that this target defines in its own way. The others
    /// come from `primitives/common.ll`.
    pub(crate) fn primitives(self) -> &'static str {
        match self {
            Target::Nvptx64 => include_str!("primitives/nvptx64.ll"),
            Target::Neutral => "",
        }
    }

    pub(crate) fn machine(self) -> Result<TargetMachine> {
        static INITIALISE: Once = Once::new();
        INITIALISE
            .call_once(|| targets::Target::initialize_nvptx(&InitializationConfig::default()));
        let (triple, cpu, features) = match self {
            // PTX 6.3 is the first version that knows sm_75.
            Target::Nvptx64 | Target::Neutral => ("nvptx64-nvidia-cuda", "sm_75", "+ptx63"),
        };
        let triple = TargetTriple::create(triple);
        let level = OptimizationLevel::Aggressive;
        targets::Target::from_triple(&triple)
            .map_err(|error| anyhow!("{}", error.to_string_lossy()))?
            .create_target_machine(
                &triple,
                cpu,
                features,
                level,
                RelocMode::Default,
                CodeModel::Default,
            )
            .with_context(|| format!("LLVM cannot generate code for {}", self.name()))
    }
}
