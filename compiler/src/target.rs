//! The targets.

use crate::llvm;
use anyhow::{Context, Result};
use inkwell::OptimizationLevel;
use inkwell::targets::{
    self, CodeModel, InitializationConfig, RelocMode, TargetMachine, TargetTriple,
};
use std::sync::Once;

/// An architecture that code is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// NVIDIA, from sm_75 up.
    Nvptx64,
    /// AMD.
    Amdgcn,
    /// OpenCL's SPIR-V.
    Spirv64,
    /// No processor: what the C header is written from.
    Neutral,
    /// x86-64 with Linux, for `devmath-link`.
    X86_64,
    /// 64-bit Arm with Linux, for `devmath-link`.
    Aarch64,
}

impl Target {
    /// The targets that have IR and bitcode among the artifacts.
    pub const PUBLISHED: [Target; 3] = [Target::Nvptx64, Target::Amdgcn, Target::Spirv64];

    /// Whether it is a CPU.
    pub fn is_cpu(self) -> bool {
        matches!(self, Target::X86_64 | Target::Aarch64)
    }

    /// The name in file names.
    pub fn name(self) -> &'static str {
        match self {
            Target::Nvptx64 => "nvptx64",
            Target::Amdgcn => "amdgcn",
            Target::Spirv64 => "spirv64",
            Target::Neutral => "neutral",
            Target::X86_64 => "x86_64",
            Target::Aarch64 => "aarch64",
        }
    }

    /// The target triple.
    pub(crate) fn triple(self) -> &'static str {
        match self {
            Target::Nvptx64 | Target::Neutral => "nvptx64-nvidia-cuda",
            Target::Amdgcn => "amdgcn-amd-amdhsa",
            Target::Spirv64 => "spirv64-unknown-unknown",
            Target::X86_64 => "x86_64-unknown-linux-gnu",
            Target::Aarch64 => "aarch64-unknown-linux-gnu",
        }
    }

    /// The processor that code is generated for, unless the user names another.
    pub fn default_processor(self) -> &'static str {
        match self {
            Target::Amdgcn => "gfx90a",
            // The first level with an fma.
            Target::X86_64 => "x86-64-v3",
            Target::Aarch64 => "generic",
            _ => "sm_75",
        }
    }

    /// The calling convention of the library's functions, as it stands before a return type.
    pub fn convention(self) -> &'static str {
        if self == Target::Spirv64 { "spir_func " } else { "" }
    }

    /// LLVM 22's data layout.
    pub(crate) fn layout(self) -> Result<String> {
        if self == Target::Spirv64 {
            return Ok(SPIRV_LAYOUT.to_owned());
        }
        let layout =
            self.machine(self.default_processor(), "")?.get_target_data().get_data_layout();
        Ok(layout.as_str().to_string_lossy().into_owned())
    }

    /// Rust's LLVM has no SPIR-V back end, so NVIDIA's guides the optimiser in its place.
    pub(crate) fn machine(self, processor: &str, features: &str) -> Result<TargetMachine> {
        static INITIALISE: Once = Once::new();
        INITIALISE.call_once(|| {
            targets::Target::initialize_nvptx(&InitializationConfig::default());
            targets::Target::initialize_amd_gpu(&InitializationConfig::default());
            targets::Target::initialize_x86(&InitializationConfig::default());
            targets::Target::initialize_aarch64(&InitializationConfig::default());
        });
        let back_end = if self == Target::Spirv64 { Target::Nvptx64 } else { self };
        let triple = TargetTriple::create(back_end.triple());
        let level = OptimizationLevel::Aggressive;
        targets::Target::from_triple(&triple)
            .map_err(llvm::error)?
            .create_target_machine(
                &triple,
                processor,
                features,
                level,
                if self.is_cpu() { RelocMode::PIC } else { RelocMode::Default },
                CodeModel::Default,
            )
            .with_context(|| format!("LLVM cannot generate code for {}", self.name()))
    }
}

pub(crate) const SPIRV_LAYOUT: &str = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1";
